title: Leap years
kind: break
task: |
  These are the rules for leap years:

  - A year that divides by 4 is `Leap`, and any other is `Ordinary`.
  - But a year that divides by 100 is `Ordinary`.
  - But a year that divides by 400 is `Leap` after all.

  Tests can take every arrow of a chart and still miss its mistake, if a whole rule was left out. So choose tests from
  the rules, and not from the chart. Write one that this chart fails.

steps:
  - input: year
    prompt: "Year: "
    as: int
    min: 1
  - if: year mod 100 == 0
    then:
      - output: "Ordinary"
  - elif: year mod 4 == 0
    then:
      - output: "Leap"
    else:
      - output: "Ordinary"

hints:
  - if_says: Leap
    then: That tests the first rule, which the chart keeps. There are two more.
  - Write one test for each rule. Which rule has no diamond?
  - Try a year that divides by 400.

tests:
  # - input: [2024]
  #   output: Leap

# Your test is judged by this chart, which is right. Reading it spoils the exercise.
model:
  - input: year
    as: int
    min: 1
  - if: year mod 4 == 0 and year mod 100 != 0 or year mod 400 == 0
    then:
      - output: "Leap"
    else:
      - output: "Ordinary"
