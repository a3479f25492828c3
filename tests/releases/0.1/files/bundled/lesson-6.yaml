title: The whole game (a function)

steps:
  - input: rand(number)
    digits: 4
    distinct: true
  - set:
      - secret = text(number)
      - tries = 0
  - repeat:
      - input: guess
        prompt: "guess: "
        as: text
        digits: 4
      - set: tries = tries + 1
      - if: guess != secret
        then:
          - output: "hint: {hint(secret, guess)}"
    until: guess == secret
  - output: "You did it! Tries: {tries}"

functions:
  hint(secret, guess):
    - set:
        - plus = 0
        - minus = 0
    - for: i = 0 to 3
      do:
        - if: secret[i] == guess[i]
          then:
            - set: plus = plus + 1
        - elif: secret[i] in guess
          then:
            - set: minus = minus + 1
    - return: "+{plus} -{minus}"

tests:
  - rand: {number: 1234}
    input: [5678, 3194, 1324, 1234]
    output: |
      hint: +0 -0
      hint: +1 -2
      hint: +2 -2
      You did it! Tries: 4
