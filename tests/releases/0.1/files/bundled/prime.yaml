title: Is it prime?
about: Divisors come in pairs, so it is enough to look for one up to the square root.

steps:
  - input: n
    prompt: "A whole number, 2 or more: "
    min: 2
    try: {min: 2, max: 500}
  - set: divisor = 2
  - while: divisor * divisor <= n and n mod divisor != 0
    do:
      - set: divisor = divisor + 1
  - if: divisor * divisor > n
    then:
      - output: "{n} is prime"
    else:
      - output: "{n} is {divisor} times {n div divisor}"

tests:
  - name: the only even prime
    input: [2]
    output: 2 is prime
  - name: a square, whose divisor is the last one tried
    input: [49]
    output: 49 is 7 times 7
  - input: [91]
    output: 91 is 7 times 13
  - input: [97]
    output: 97 is prime
