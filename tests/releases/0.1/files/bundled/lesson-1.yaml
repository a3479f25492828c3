title: One guess (a decision)

steps:
  - set: secret = "2483"
  - input: guess
    prompt: "guess: "
    as: text
    digits: 4
  - if: guess == secret
    then:
      - output: "You did it!"
    else:
      - output: "No, it was {secret}"

tests:
  - input: [2483]
    output: You did it!
  - input: [1234]
    output: No, it was 2483
