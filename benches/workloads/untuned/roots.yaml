title: "Reals: square roots by repeated averaging"
steps:
  - const: LIMIT = 500000
  - const: TOLERANCE = 0.000001
  - set: total = 0.0
  - for: n = 1 to LIMIT
    do:
      - set: total += square_root(n / 10)
  - output: "Mean root: {total / LIMIT:.6}"
functions:
  square_root(x):
    - set: guess = x / 2
    - while: abs(guess * guess - x) > TOLERANCE
      do:
        - set: guess = (guess + x / guess) / 2
    - return: guess
