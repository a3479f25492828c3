title: PLUS (a counting loop)

steps:
  - set: secret = "2483"
  - input: guess
    prompt: "guess: "
    as: text
    digits: 4
  - set: plus = 0
  - for: i = 0 to 3
    do:
      - if: secret[i] == guess[i]
        then:
          - set: plus = plus + 1
  - output: "hint: +{plus}"

tests:
  - input: [2913]
    output: "hint: +2"
  - name: the right digits, all in the wrong places
    input: [3842]
    output: "hint: +0"
