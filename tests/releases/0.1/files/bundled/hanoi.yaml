title: The towers of Hanoi
about: To move a tower, set aside all but its bottom disc, move that, and put the rest back on top.

steps:
  - input: discs
    prompt: "How many discs, up to 10? "
    min: 1
    max: 10
  - set: moves = move(discs, "A", "C", "B")
  - assert: moves == 2 ^ discs - 1
  - output: "Moves: {moves}"

functions:
  # Prints the moves, and returns how many there were.
  move(discs, source, target, spare):
    - if: discs == 0
      then:
        - return: 0
    - set: before = move(discs - 1, source, spare, target)
    - output: "Disc {discs}: {source} to {target}"
    - set: after = move(discs - 1, spare, target, source)
    - return: before + 1 + after

tests:
  - input: [3]
    output: |
      Disc 1: A to C
      Disc 2: A to B
      Disc 1: C to B
      Disc 3: A to C
      Disc 1: B to A
      Disc 2: B to C
      Disc 1: A to C
      Moves: 7
