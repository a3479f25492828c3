title: MINUS (a second question)

steps:
  - set: secret = "2483"
  - input: guess
    prompt: "guess: "
    as: text
    digits: 4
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
  - output: "hint: +{plus} -{minus}"

tests:
  - input: [8253]
    output: "hint: +1 -2"
  - name: a repeated digit counts once
    input: [2222]
    output: "hint: +1 -0"
