title: Give change
kind: order
task: |
  This chart should ask for a price, then for the money that was paid, and then print the change.

  A rectangle stores a value: `change = paid - price` works out the right side, and keeps it under the name on the left.

  The blocks are right, but their order is not. Drag each one to the + where it belongs.

steps:
  - output: ["Your change is", change]
  - input: paid
    prompt: "Paid: "
    as: real
  - set: change = paid - price
  - input: price
    prompt: "Price: "
    as: real

tests:
  - name: 7 is paid for with 10
    input: [7, 10]
    output: Your change is 3
    hints:
      - if_says: -3
        then: The first number that is typed is the price. Which Input comes first?
      - A variable has no value until a block has given it one. Which blocks need nothing before them?
      - Both Inputs come first, then the subtraction, and the Output last.
  - name: the exact money
    input: [2.5, 2.5]
    output: Your change is 0
