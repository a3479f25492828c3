title: A recursive tree
about: A tree is a trunk with two smaller trees on top. Each call leaves the turtle where it found it.

steps:
  - const: SPREAD = 25
  - const: SHRINK = 0.72
  - input: levels
    prompt: "How many levels? "
    min: 1
    max: 12
  - output: "Twigs: {tree(100, levels)}"

functions:
  tree(size, levels):
    - if: levels == 1
      then:
        - call: pen("green")
        - call: forward(size)
        - set: twigs = 1
      else:
        - call: pen("saddlebrown")
        - call: forward(size)
        - call: turn(-SPREAD)
        - set: twigs = tree(size * SHRINK, levels - 1)
        - call: turn(2 * SPREAD)
        - set: twigs += tree(size * SHRINK, levels - 1)
        - call: turn(-SPREAD)
    - call: move(-size)
      note: Back to the foot of this trunk
    - return: twigs

tests:
  - input: [1]
    output: "Twigs: 1"
  - input: [6]
    output: "Twigs: 32"
