title: The guessing game's hints
kind: finish
task: |
  Without hints, your game is only luck. So a wrong guess now calls `give_hint`, and that hands its hard parts to two
  more functions. Refine them one at a time, on their tabs.

  1. `count_plus` returns how many digits are in the right place. The digits of the secret are `secret[0]` to `secret[3]`.
  2. `count_minus` returns how many digits of the secret are in the guess, but in a wrong place. `"8" in "8253"` is Yes.
  3. `give_hint` prints both, as in `+1 -2`. Braces put a value into words: `"+{plus}"`.

steps:
  - input: rand(number)
    digits: 4
    distinct: true
  - set: secret = text(number); tries = 0
  - repeat:
      - input: guess
        prompt: "Your guess: "
        as: text
        digits: 4
      - set: tries = tries + 1
      - if: guess != secret
        then:
          - call: give_hint(secret, guess)
    until: guess == secret
  - output: ["You win! Guesses:", tries]

functions:
  count_plus(secret, guess):
    - set: plus = 0
    - todo: 1. count the digits that are in the right place
    - return: plus

  count_minus(secret, guess):
    - set: minus = 0
    - todo: 2. count the digits that are in a wrong place
    - return: minus

  give_hint(secret, guess):
    - set: plus = count_plus(secret, guess)
    - set: minus = count_minus(secret, guess)
    - todo: 3. print the hint

tests:
  - name: the first and the last are in place
    call: count_plus("2483", "2913")
    returns: 2
    hints:
      - if_says: 1
        then: One is missed. The four positions are 0, 1, 2 and 3.
      - if_error: position
        then: There is no position 4. The four positions are 0, 1, 2 and 3.
      - Ask the same question at each position, with the For `i = 0 to 3`.
      - Inside the For, put the If `secret[i] == guess[i]`, and on its Yes arrow the Set `plus = plus + 1`.
  - name: none is in place
    call: count_plus("2483", "3842")
    returns: 0
    hints: A digit counts only if it is at the same position in both.
  - name: two are out of place, and one is in place
    call: count_minus("2483", "8253")
    returns: 2
    hints:
      - if_says: 3
        then: The 3 is in its right place, so it is not a minus. Ask that too, with `and`.
      - It is the same loop as in `count_plus`, with another question.
      - The If is `secret[i] != guess[i] and secret[i] in guess`.
  - name: a repeated digit counts once
    call: count_minus("2483", "4144")
    returns: 1
    hints: Look for each digit of the secret in the guess, and not the other way round.
  - name: a whole game
    rand: {number: 1234}
    input: [3194, 1324, 1234]
    output: ["+1 -2", "+2 -2", "You win! Guesses: 3"]
    hints: The Output is `"+{plus} -{minus}"`, with one space in the middle.
