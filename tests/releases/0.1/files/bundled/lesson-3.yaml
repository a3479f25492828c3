title: Count the tries (a counter)

steps:
  - set:
      - secret = "2483"
      - tries = 0
  - repeat:
      - input: guess
        prompt: "guess: "
        as: text
        digits: 4
      - set: tries = tries + 1
      - if: guess != secret
        then:
          - output: "Try again"
    until: guess == secret
  - output: "You did it! Tries: {tries}"

tests:
  - name: a line that is refused is not a try
    input: [1234, 99, 2483]
    output: |
      Try again
      You did it! Tries: 2
