title: At the till
kind: finish
task: |
  A till adds up prices. Nobody knows how many there will be, so typing 0 means "that is all". Such a value is called a
  sentinel.

  Keep a running total: start it at 0, and add each price with `total = total + price`. The chart has asked for the
  first price already.

steps:
  - set: total = 0
  - input: price
    prompt: "Price, or 0 to end: "
    as: real
  - todo: while the price is not 0, add it and ask for the next
  - output: ["Total:", total]

tests:
  - name: three things
    input: [5, 20, 100, 0]
    says: [Total, 125]
    hints:
      - if_says: 120
        then: The first price is missing. Add a price before you ask for the next one.
      - if_says: 100
        then: That is only the last price. `total = price` forgets the total so far.
      - if_says: 5
        then: That is only the first price. An If runs once, but a While goes round again.
      - if_error: steps
        then: The loop never ends. It needs an Input inside it, or the price never changes.
      - This needs a While. "Not equal" is `!=`.
  - name: nothing is bought
    input: [0]
    says: [Total, 0]
    hints: When the first price is 0, the loop must not run at all. A While asks before its first pass.

hints:
  - The While is `price != 0`. Inside it, put the Set `total = total + price` and then the Input `price`.
