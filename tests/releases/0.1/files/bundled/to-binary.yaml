title: From decimal to binary
about: Keep halving. The remainders are the bits, from right to left.

steps:
  - input: n
    prompt: "A whole number, 0 or more: "
    min: 0
    try: {min: 0, max: 255}
  - set: bits = ""
  # The test comes after the pass, so that even 0 gets one bit.
  - repeat:
      - set:
          - bits = text(n mod 2) + bits
          - n = n div 2
    until: n == 0
  - output: bits

tests:
  - input: [13]
    output: "1101"
  - input: [256]
    output: "100000000"
  - input: [0]
    output: "0"
