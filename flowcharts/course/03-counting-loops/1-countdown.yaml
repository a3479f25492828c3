title: Countdown
kind: order
task: |
  An arrow that leads back makes a loop. This diamond is a While: as long as its answer is Yes, the blocks on its Yes
  arrow run, and the question is asked again.

  Given 3, the chart should print 3, 2, 1 and then `Lift off!`. Move the blocks into place. Two belong inside the loop.

steps:
  - output: "Lift off!"
  - set: count = count - 1
  - while: count > 0
    do: []
  - output: count
  - input: count
    prompt: "Count down from: "
    as: int

tests:
  - name: from 3
    input: 3
    output: [3, 2, 1, Lift off!]
    hints:
      - if_says: [Lift off, Lift off]
        then: It lifts off more than once. What happens only once belongs after the loop, on the No arrow.
      - if_says: [2, 1, 0]
        then: It starts at 2 and ends at 0. Print the count before it goes down.
      - if_says: [3, 3]
        then: The count never changes, so the loop never ends. The block that lowers it belongs inside the loop.
      - The Input comes first. Which two blocks must happen again and again?
      - Inside the loop, print the count and then lower it. `Lift off!` comes after the loop.
  - name: from 0
    input: 0
    output: Lift off!
