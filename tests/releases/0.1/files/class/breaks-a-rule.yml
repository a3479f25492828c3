steps:
  - input: n
    as: int
    min: 1
    max: 20
  - input: rand(die)
    min: 1
    max: 6
  - set: total = 0
  - for: i = 1 to n
    do:
      - set: total = sum([total, double(i)])
  - output: "Total: {total + die}"
  - output: "Mean: {total / n:.2}"
functions:
  double(x):
    - return: 2 * x
