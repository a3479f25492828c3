title: The computer guesses your number
about: Plays guess-the-number from the other side, always guessing the smallest number that fits every hint.

steps:
  - output: "Think of a number of four different digits, which does not start with 0."
  - set:
      - candidates = all_secrets()
      - tries = 0
  - while: len(candidates) > 0
    do:
      - set:
          - guess = candidates[0]
          - tries = tries + 1
      - output: "My guess is {guess}"
      - input: plus
        prompt: "Digits in the right place (+): "
        min: 0
        max: 4
      - if: plus == 4
        then:
          - output: "Found it! Guesses: {tries}"
          - stop
      - input: minus
        prompt: "Digits in the wrong place (-): "
        min: 0
        max: 4 - plus
      - set: candidates = fitting(candidates, guess, plus, minus)
      # The list gets shorter on every pass, so the game must end.
      - assert: guess not in candidates
  - output: "No number fits all of those hints."

functions:
  all_secrets():
    - set: secrets = []
    - for: number = 1023 to 9876
      do:
        - if: all_different(text(number))
          then:
            - call: append(secrets, number)
    - return: secrets

  all_different(symbols):
    - for: symbol in symbols
      do:
        - if: count(symbols, symbol) > 1
          then:
            - return: false
    - return: true

  fitting(candidates, guess, plus, minus):
    - set: kept = []
    - for: secret in candidates
      do:
        - if: fits(text(secret), text(guess), plus, minus)
          then:
            - call: append(kept, secret)
    - return: kept

  # Would this secret have given this hint for this guess?
  fits(secret, guess, plus, minus):
    - set:
        - placed = 0
        - misplaced = 0
    - for: i = 0 to 3
      do:
        - if: secret[i] == guess[i]
          then:
            - set: placed = placed + 1
        - elif: secret[i] in guess
          then:
            - set: misplaced = misplaced + 1
    - return: placed == plus and misplaced == minus

tests:
  - name: the secret is 4567
    input: [0, 0, 4]
    output: |
      Think of a number of four different digits, which does not start with 0.
      My guess is 1023
      My guess is 4567
      Found it! Guesses: 2
  - name: three in place leave no wrong place for the fourth
    input: [3, 1]
    output: |
      Think of a number of four different digits, which does not start with 0.
      My guess is 1023
      No number fits all of those hints.
