steps:
  - declare: marks[30]
    as: int
  - output: marks, name, best()
functions:
  best():
    - global: marks
    - return: max(marks)
  unused():
    - global: name
    - input: name
tests:
  - given: {marks: [70, 40], name: "7"}
    output: "[70, 40] 7 70"
