title: Fibonacci numbers
about: Each number is the sum of the two before it, so only two need remembering.

steps:
  - input: count
    prompt: "How many, up to 90? "
    min: 1
    max: 90
  - set:
      - current = 0
      - next = 1
  - for: i = 1 to count
    do:
      - output: current
      - set:
          - after = current + next
          - current = next
          - next = after

tests:
  - input: [8]
    output: |
      0
      1
      1
      2
      3
      5
      8
      13
  - input: [1]
    output: "0"
