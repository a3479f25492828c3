title: Above the mean
kind: finish
task: |
  A list keeps many values under one name. This chart puts four marks in the list `marks`, and works out their mean. It
  needs a list, since no mark can be compared with the mean until all have been read.

  Count the marks that are above the mean. A For each, such as `mark in marks`, runs its blocks once for each item.

steps:
  - set: marks = []
  - for: i = 1 to 4
    do:
      - input: mark
        prompt: "Mark {i}: "
        as: real
      - call: append(marks, mark)
  - set: mean = sum(marks) / 4
  - set: above = 0
  - todo: add 1 to above for each mark that is over the mean
  - output: ["Above the mean:", above]

tests:
  - name: three are above it
    input: [70, 80, 90, 20]
    output: "Above the mean: 3"
    match: contains
    hints:
      - if_says: 240
        then: It adds up the marks. To count them, add 1 each time.
      - if_says: 4
        then: It counts every mark. The Set belongs on the Yes arrow of an If.
      - This needs a For each. Inside it, an If compares the one `mark` with `mean`.
  - name: all are the same
    input: [50, 50, 50, 50]
    output: "Above the mean: 0"
    match: contains
    hints: A mark that equals the mean is not above it.

hints:
  - The For each is `mark in marks`, the If is `mark > mean`, and the Set on its Yes arrow is `above = above + 1`.
