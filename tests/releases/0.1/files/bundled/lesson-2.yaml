title: Guess again (a loop)

steps:
  - set: secret = "2483"
  - repeat:
      - input: guess
        prompt: "guess: "
        as: text
        digits: 4
      - if: guess != secret
        then:
          - output: "Try again"
    until: guess == secret
  - output: "You did it!"

tests:
  - input: [1234, 5678, 2483]
    output: |
      Try again
      Try again
      You did it!
