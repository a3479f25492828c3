title: "Text: a shift cipher, there and back"
steps:
  - const: ROUNDS = 10000
  - set: message = "The quick brown fox jumps over the lazy dog."
  - set: correct = 0; secret = ""
  - for: i = 1 to ROUNDS
    do:
      - set: key = i mod 25 + 1
      - set: secret = shift(message, key)
      - if: shift(secret, 26 - key) == message
        then:
          - set: correct += 1
  - output: correct, secret
functions:
  shift(message, key):
    - set: result = ""
    - for: letter in message
      do:
        - set: code = ord(letter)
        - if: code >= 65 and code <= 90
          then:
            - set: result = result & chr((code - 65 + key) mod 26 + 65)
        - elif: code >= 97 and code <= 122
          then:
            - set: result = result & chr((code - 97 + key) mod 26 + 97)
        - else:
            - set: result = result & letter
    - return: result
