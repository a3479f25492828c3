title: A polygon
about: The turtle turns all the way round once, so each of its turns is 360 degrees over the number of sides.

steps:
  - const: SIDE = 100
  - input: sides
    prompt: "How many sides? "
    min: 3
    try: {min: 3, max: 20}
  - set: angle = 360 / sides
  - call: pen("blue")
  - for: i = 1 to sides
    do:
      - call: forward(SIDE)
      - call: turn(angle)
  - assert: position() == [0, 0]
    note: It ends where it began
  - output: "Each corner is {180 - angle:.1} degrees"

tests:
  - input: [4]
    output: Each corner is 90.0 degrees
  - name: an angle that is not whole
    input: [7]
    output: Each corner is 128.6 degrees
