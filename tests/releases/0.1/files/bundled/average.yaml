title: An average, with a sentinel
about: Read marks until -1, a value that no mark can have, says that there are no more.

steps:
  - set:
      - total = 0
      - count = 0
  # One input before the loop and one at its foot keep the sentinel out of the total.
  - input: mark
    prompt: "First mark, or -1 to finish: "
    min: -1
    max: 100
    try: {from: [-1, 0, 55, 100]}
  - while: mark != -1
    do:
      - set:
          - total = total + mark
          - count = count + 1
      - input: mark
        prompt: "Next mark, or -1 to finish: "
        min: -1
        max: 100
        try: {from: [-1, 0, 55, 100]}
  - if: count > 0
    then:
      - output: "The average is {total / count:.1}"
    else:
      - output: "There are no marks"

tests:
  - input: [70, 85, 90, -1]
    output: The average is 81.7
  - name: 0 is a mark
    input: [0, 100, -1]
    output: The average is 50.0
  - name: nothing to divide by
    input: [-1]
    output: There are no marks
