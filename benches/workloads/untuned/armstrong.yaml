title: "Ints: Armstrong numbers"
steps:
  - const: LIMIT = 450000
  - set: found = 0; largest = 0
  - for: n = 1 to LIMIT
    do:
      - set: width = count_digits(n)
      - set: total = 0; rest = n
      - while: rest > 0
        do:
          - set: total += power(rest mod 10, width)
          - set: rest = rest div 10
      - if: total == n
        then:
          - set: found += 1; largest = n
  - output: found, largest
functions:
  count_digits(n):
    - set: width = 0
    - while: n > 0
      do:
        - set: width += 1
        - set: n = n div 10
    - return: width
  power(base, exponent):
    - set: result = 1
    - for: i = 1 to exponent
      do:
        - set: result *= base
    - return: result
