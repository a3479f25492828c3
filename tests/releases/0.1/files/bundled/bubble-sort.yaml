title: Bubble sort
about: Swap neighbours that are out of order, until a whole pass swaps nothing.

steps:
  - set: items = fill(5, 0)
  - for: i = 0 to 4
    do:
      - input: items[i]
        prompt: "Number {i + 1} of 5: "
        as: int
        try: {min: 1, max: 5}
  - set: last = 4
  - repeat:
      - set: swapped = false
      - for: i = 1 to last
        do:
          - if: items[i - 1] > items[i]
            then:
              - set:
                  - held = items[i]
                  - items[i] = items[i - 1]
                  - items[i - 1] = held
                  - swapped = true
      # The pass has carried the largest item to `last`, where it can stay.
      - set: last = last - 1
    until: not swapped
  - assert: items == sorted(items)
  - output: join(items, " ")

tests:
  - input: [5, 1, 4, 2, 8]
    output: 1 2 4 5 8
  - name: backwards, the worst case
    input: [5, 4, 3, 2, 1]
    output: 1 2 3 4 5
  - name: repeats and negatives
    input: [3, -1, 3, 0, -1]
    output: -1 -1 0 3 3
