title: The sieve of Eratosthenes
about: Cross out the multiples of each prime, and only primes are left.

steps:
  - input: limit
    prompt: "Primes up to: "
    min: 2
    max: 10000
    try: {min: 2, max: 100}
  - set:
      - crossed = fill(limit + 1, false)
      - primes = []
  - for: n = 2 to limit
    do:
      - if: not crossed[n]
        then:
          - call: append(primes, n)
          # Each smaller multiple has a smaller prime factor, so it is crossed out already.
          - for: multiple = n * n to limit step n
            do:
              - set: crossed[multiple] = true
  - output: join(primes, " ")

tests:
  - input: [30]
    output: 2 3 5 7 11 13 17 19 23 29
  - name: the limit is the square of a prime
    input: [9]
    output: 2 3 5 7
  - name: the limit is a prime
    input: [3]
    output: 2 3
