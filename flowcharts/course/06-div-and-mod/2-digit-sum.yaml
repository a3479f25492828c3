title: Add up the digits
kind: order
task: |
  `n mod 10` is the last digit of a number, and `n div 10` is the number without that digit. So a loop can take a
  number apart.

  Put the blocks in order, so that 472 gives 4 + 7 + 2, which is 13.

steps:
  - input: n
    prompt: "A whole number: "
    as: int
    min: 0
  - set: n = n div 10
  - output: ["The digits add up to", total]
  - while: n > 0
    do:
      - set: total = 0
  - set: total = total + n mod 10

tests:
  - name: three digits
    input: 472
    output: The digits add up to 13
    hints:
      - if_says: 11
        then: The last digit is missed. Add it to the total before it is cut off.
      - if_says: [add up, add up]
        then: It prints on every pass. The Output belongs after the loop.
      - if_says: 4
        then: Only one digit is counted. Is the total set to 0 again on every pass?
      - What happens once before the loop, what happens for each digit, and what happens once after it?
      - Inside the loop, add the last digit and then cut it off. `total = 0` comes before the loop.
  - name: zero
    input: 0
    output: The digits add up to 0
