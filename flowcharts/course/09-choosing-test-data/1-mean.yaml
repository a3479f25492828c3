title: A mean that breaks
kind: break
task: |
  The chart reads marks until it is given -1. It should print their mean, or `No marks` if it cannot.

  Good test data has ordinary cases and extreme ones: the largest, the smallest, the longest and the shortest. Write a
  test that this chart fails. The input `4, 8, -1` should print `6`, but that does not catch it.

steps:
  - set: total = 0; count = 0
  - input: mark
    prompt: "Mark, or -1 to end: "
    as: int
  - while: mark != -1
    do:
      - set: total = total + mark; count = count + 1
      - input: mark
        prompt: "Mark, or -1 to end: "
        as: int
  - if: total > 0
    then:
      - output: total / count
    else:
      - output: "No marks"

hints:
  - if_says: No marks
    then: The chart is right when there are no marks. Can it be made to say so when there are some?
  - Look at the last diamond. It asks about the total. What should it ask about?
  - Which marks have a total of 0? Their mean is 0.

tests:
  # - input: [4, 8, -1]
  #   output: 6

# Your test is judged by this chart, which is right. Reading it spoils the exercise.
model:
  - set: marks = []
  - input: mark
    as: int
  - while: mark != -1
    do:
      - call: append(marks, mark)
      - input: mark
        as: int
  - if: len(marks) > 0
    then:
      - output: sum(marks) / len(marks)
    else:
      - output: "No marks"
