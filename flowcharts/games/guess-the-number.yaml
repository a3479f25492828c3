title: Guess the number
about: Find a secret number of four different digits, with a hint after every wrong guess.

steps:
  - input: rand(number)
    digits: 4
    distinct: true
  - set:
      - secret = text(number)
      - tries = 1
  - set: guess = ask_guess()
  - while: guess != secret
    do:
      - set: clue = hint(secret, guess)
      - output: "hint: {clue}"
      - set: tries = tries + 1
      - set: guess = ask_guess()
  - output: "Congrats :) You did it! number of total predictions: {tries}"

functions:
  ask_guess():
    - input: guess
      prompt: "guess: "
      as: text
      try: {digits: 4}
    - while: not is_four_digits(guess)
      do:
        - output: "Please enter exactly four digits."
        - input: guess
          prompt: "guess: "
          as: text
          try: {digits: 4}
    - return: guess

  is_four_digits(line):
    - for: symbol in line
      do:
        - if: symbol not in "0123456789"
          text: symbol is not a digit?
          then:
            - return: false
    - return: len(line) == 4

  # Each digit of the secret is looked at once, so it counts once however often it was guessed.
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
    - if: plus + minus == 0
      then:
        - return: "0"
    - elif: minus == 0
      then:
        - return: "+{plus}"
    - elif: plus == 0
      then:
        - return: "-{minus}"
    - return: "+{plus} -{minus}"

tests:
  - name: found in four guesses
    rand: {number: 1234}
    input: [5678, 3194, 1324, 1234]
    output: |
      hint: 0
      hint: +1 -2
      hint: +2 -2
      Congrats :) You did it! number of total predictions: 4
  - name: a line that is no guess is not counted
    rand: {number: 1234}
    input: [12x4, 123, 1234]
    output: |
      Please enter exactly four digits.
      Please enter exactly four digits.
      Congrats :) You did it! number of total predictions: 1
  - name: a repeated digit counts once
    call: hint("1234", "1111")
    returns: "+1"
  - name: every digit out of place
    call: hint("1234", "4321")
    returns: "-4"
