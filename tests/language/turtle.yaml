steps:
  - call: forward(10)
  - call: clear()
  - call: pen("#FF8800")
  - call: forward(100)
  - call: turn(90)
  - call: move(-50)
  - output: position()
  - call: turn(-45)
  - call: pen("Red")
  - call: forward(1)
  - output: position()
  - call: home()
  - call: forward(5)
  - output: position()
  - output: left("pear", 2), right("pear", 9), right([1, 2], 0), right("pear", 1), mid("pear", 1, 2)
  - output: random() * 4
tests:
  - draws: [0.25]
    output: |
      [-50, 100]
      [-49.292893, 100.707107]
      [0, 5]
      pe pear [] r ea
      1
