title: Euclid's greatest common divisor
about: Whatever divides two numbers divides their remainder too, so the pair can shrink until one is 0.

steps:
  - input: a
    prompt: "First number: "
    min: 1
    try: {min: 1, max: 60}
  - input: b
    prompt: "Second number: "
    min: 0
    try: {min: 0, max: 60}
  - while: b != 0
    do:
      - set:
          - remainder = a mod b
          - a = b
          - b = remainder
  - output: "The greatest common divisor is {a}"

tests:
  - input: [48, 18]
    output: The greatest common divisor is 6
  - name: the smaller number first
    input: [462, 1071]
    output: The greatest common divisor is 21
  - name: the loop makes no pass
    input: [7, 0]
    output: The greatest common divisor is 7
