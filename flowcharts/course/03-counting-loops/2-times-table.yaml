title: A times table
kind: build
task: |
  Ask for a number, and print its times table from 1 to 10. For 3, that is 3, 6, 9 and so on, up to 30.

  A For counts for you. With `i = 1 to 10`, the blocks inside it run ten times: first with `i` at 1, then at 2, and so on.
  The sign for times is `*`.
require: [loop]

steps: []

tests:
  - name: the table of 13
    input: 13
    says: [13, 26, 39, 52, 65, 78, 91, 104, 117, 130]
    never: [0, 143]
    hints:
      - if_says: 0
        then: The table starts at 0. Count from 1.
      - if_says: [143]
        then: It goes past 10. End the count at 10, and keep the Output inside the loop, since after it `i` is 11.
      - if_says: '/117\s*$/'
        then: It stops one short. A For includes its last number, so count to 10.
      - You need an Input, a For, and an Output inside the For.
  - name: the table of 20
    input: 20
    says: [20, 40, 60, 80, 100, 120, 140, 160, 180, 200]
    hints: Multiply by the number that was typed.

hints:
  - If the Input is `n` and the For is `i = 1 to 10`, the Output is `n * i`.
