title: Fill a ride, with two counters
about: A ride leaves with eight people who are taller than 1.2 m. How many were turned away?

steps:
  - set:
      - Riders = 0
      - Reject = 0
  - repeat:
      - input: Height
        prompt: "Height in metres: "
        as: real
        try: {from: [1.1, 1.2, 1.3]}
      - if: Height > 1.2
        then:
          - set: Riders = Riders + 1
        else:
          - set: Reject = Reject + 1
    until: Riders == 8
  - output: "Ready to go {Reject}"

tests:
  - name: exactly 1.2 is too short
    input: [1.4, 1.3, 1.1, 1.3, 1.0, 1.5, 1.2, 1.3, 1.4, 1.3, 0.9, 1.5, 1.6, 1.0]
    output: Ready to go 4
  - name: nobody is turned away
    input: [2, 2, 2, 2, 2, 2, 2, 2]
    output: Ready to go 0
