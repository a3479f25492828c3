title: "Ints: prime factors by trial division"
steps:
  - const: LIMIT = 160000
  - set: total = 0; most = 0; best = 0
  - for: n = 2 to LIMIT
    do:
      - set: rest = n; divisor = 2; factors = 0
      - while: divisor * divisor <= rest
        do:
          - if: rest mod divisor == 0
            then:
              - set: rest = rest div divisor
              - set: factors += 1
            else:
              - set: divisor += 1
      - if: rest > 1
        then:
          - set: factors += 1
      - set: total += factors
      - if: factors > most
        then:
          - set: most = factors; best = n
  - output: total, best, most
