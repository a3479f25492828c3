title: Guess the number, the basic way
about: The guessing game as one plain chart. It trusts each guess to have four different digits.

steps:
  - input: rand(number)
    digits: 4
    distinct: true
  - set:
      - n1 = number div 1000
      - n2 = number div 100 mod 10
      - n3 = number div 10 mod 10
      - n4 = number mod 10
      - tries = 1
  - label: ask
    input: guess
    prompt: "guess: "
    as: int
    try: {digits: 4, distinct: true}
  - if: guess == number
    then:
      - output: "Congrats :) You did it! number of total predictions: {tries}"
      - stop
    else:
      - set:
          - tries = tries + 1
          - plus = 0; minus = 0
          - place = 1
      # g and n are the digits of the guess and of the number in the ones, the tens, and so on.
      - repeat:
          - set:
              - g = guess div place mod 10
              - n = number div place mod 10
              - place = place * 10
          - if: g == n
            then:
              - set: plus = plus + 1
          - elif: g == n1 or g == n2 or g == n3 or g == n4
            then:
              - set: minus = minus + 1
        until: place > 1000
      - if: plus + minus == 0
        then:
          - output: "hint: 0"
      - elif: minus == 0
        then:
          - output: "hint: +{plus}"
      - elif: plus == 0
        then:
          - output: "hint: -{minus}"
      - else:
          - output: "hint: +{plus} -{minus}"
      - goto: ask

tests:
  - name: found in four guesses
    rand: {number: 1234}
    input: [5678, 3194, 1324, 1234]
    output: |
      hint: 0
      hint: +1 -2
      hint: +2 -2
      Congrats :) You did it! number of total predictions: 4
  - name: only PLUS, and only MINUS
    rand: {number: 5072}
    input: [5981, 2750, 5072]
    output: |
      hint: +1
      hint: -4
      Congrats :) You did it! number of total predictions: 3
