title: Insertion sort
about: Slide each item left into its place, as one sorts a hand of cards.

steps:
  - set: items = fill(5, 0)
  - for: i = 0 to 4
    do:
      - input: items[i]
        prompt: "Number {i + 1} of 5: "
        as: int
        try: {min: 1, max: 5}
  - call: insertion_sort(items)
  - assert: items == sorted(items)
  - output: join(items, " ")

functions:
  # A list is shared with the function that it is passed to, so there is nothing to return.
  insertion_sort(items):
    - for: i = 1 to len(items) - 1
      do:
        - set:
            - held = items[i]
            - gap = i
        - while: gap > 0 and items[gap - 1] > held
          do:
            - set:
                - items[gap] = items[gap - 1]
                - gap = gap - 1
        - set: items[gap] = held

tests:
  - input: [12, 11, 13, 5, 6]
    output: 5 6 11 12 13
  - name: sorted already, the best case
    input: [1, 2, 3, 4, 5]
    output: 1 2 3 4 5
  - name: repeats and negatives
    input: [3, -1, 3, 0, -1]
    output: -1 -1 0 3 3
