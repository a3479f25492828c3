title: Built-ins on numbers
steps:
  - output: abs(-3), abs(-2.5), sign(-7), sign(0), sign(0.1), sqrt(2)
  - output: exp(1), ln(10), log10(1000)
  - output: sin(1), cos(1), tan(1)
  - output: asin(1), acos(-1), atan(1)
  - output: floor(-2.5), ceil(-2.5), round(2.5), round(-2.5), round(2.675, 2), round(1250, -2)
  - output: div(-9, 2), mod(-9, 4), min(3, 1.5, 2), max([3, 7]), max("a", "b")
  - output: sum([]), sum([1, 2.5]), digits(1204), digits(0), digits(-12)
  - output: int(-3.7), int(" 12 "), int("3.7"), real("1e3"), float(2 ^ 62)
  - output: ([text(1.50), str([1]), fixed(2.675, 2), fixed(3, 1)])
  - output: is_int("-12"), is_int("1.5"), is_number("1.5"), is_number("nan"), is_number("")
  - output: ord("é"), chr(65)
tests:
  - name: numbers
    output: |
      3 2.5 -1 0 1 1.4142135623731
      2.71828182845905 2.30258509299405 3
      0.841470984807897 0.54030230586814 1.5574077246549
      1.5707963267949 3.14159265358979 0.785398163397448
      -3 -2 3 -3 2.68 1300
      -5 3 1.5 7 b
      0 3.5 [1, 2, 0, 4] [0] [1, 2]
      -3 12 3 1000 4.61168601842739e+18
      ["1.5", "[1]", "2.68", "3.0"]
      true false true false false
      233 A
