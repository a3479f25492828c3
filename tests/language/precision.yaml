steps:
  - precision: 15
  - output: 0.1 + 0.2 == 0.3, int(4.35 * 100), 1 / 3 * 3, sqrt(2) == 1.4142135623731, 2 ^ 62 + 1
  - for: x = 1 to 2 step 0.1
    do: pass
  - set: y = 0.7
  - set: y += 0.1
  - output: x, y == 0.8, 1e300 / 3 * 3, 0.0 * 5, half(1e-30 / 3) * 6
functions:
  half(x):
    - return: x / 2
tests:
  - output: |
      true 435 0.999999999999999 true 4611686018427387905
      2.1 true 9.99999999999999e+299 0 9.99999999999996e-31
