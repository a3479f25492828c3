title: Ask until it makes sense
kind: finish
task: |
  People type wrong things. To validate an input is to keep asking until it makes sense.

  A month is from 1 to 12. While the month is wrong, print `Try again` with an Output, and then ask for it again.

  Two questions can be joined: `age < 5 or age > 90` is Yes when either of them is.
forbid: [validation]

steps:
  - input: month
    prompt: "Month: "
    as: int
  - todo: while the month is wrong, complain and ask again
  - output: ["Booked for month", month]

tests:
  - name: a good month at once
    input: 6
    says: [Booked, 6]
    never: [Try again]
    hints:
      - if_says: Try again
        then: It complains of a good month. The loop's question must be Yes only for a wrong one.
      - This needs a While. Its question is whether the month is wrong.
  - name: too large, and then good
    input: [13, 4]
    says: [Try again, Booked, 4]
    hints:
      - if_says: [Try again, Try again]
        then: It complains for ever. The loop needs an Input inside it, or the month never changes.
      - if_says: [Booked, 13]
        then: 13 got through. No month is too small and too large at once, so join the two questions with `or`.
      - The words `Try again` must come from an Output. A test does not see an Input's prompt.
  - name: wrong twice
    input: [0, 99, 7]
    says: [Try again, Try again, Booked, 7]
    hints: 0 is wrong too, and so is the second try. An If asks once, but a While keeps asking.
  - name: January
    input: 1
    says: [Booked, 1]
    never: [Try again]
    hints: 1 is a good month. Too small means `month < 1`.
  - name: December
    input: 12
    says: [Booked, 12]
    never: [Try again]
    hints: 12 is a good month. Too large means `month > 12`.

hints:
  - The While is `month < 1 or month > 12`. Inside it, put the Output `"Try again"` and then the Input `month`.
