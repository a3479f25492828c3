title: The laws of the hint
about: What must be true of every hint in guess-the-number, for `lozenge verify` to try on every pair.

steps:
  - input: rand(number)
    digits: 4
    distinct: true
  - input: guess
    prompt: "Four different digits: "
    as: text
    digits: 4
    distinct: true
  - set:
      - secret = text(number)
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
  # Only the secret itself earns +4.
  - assert: (plus == 4) == (guess == secret)
  # Three digits in place leave no wrong place for the fourth.
  - assert: not (plus == 3 and minus == 1)
  # Each digit that the two share counts once, whichever of them one looks from.
  - assert: plus + minus == shared(guess, secret)
  - output: "+{plus} -{minus}"

functions:
  shared(one, other):
    - set: total = 0
    - for: symbol in one
      do:
        - if: symbol in other
          then:
            - set: total = total + 1
    - return: total

tests:
  - rand: {number: 2483}
    input: [8253]
    output: "+1 -2"
  - name: the secret itself
    rand: {number: 2483}
    input: [2483]
    output: "+4 -0"
  - name: a guess may start with 0
    rand: {number: 1230}
    input: ["0123"]
    output: "+0 -4"
