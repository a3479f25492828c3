title: The guessing game, from a sketch
kind: finish
task: |
  A large chart is designed from the top down: sketch it in plain words, and then refine one To do at a time. Press Play
  after each, and the game runs a little further.

  1. Random picks a value by chance. Pick `number`, with 4 digits. Then Set `secret = text(number)`, so that its digits
     can be looked at later.
  2. Repeat is a loop that asks its question after each pass. Repeat an Input `guess`, of the Type Text, until it equals
     the secret. After the loop, print `You win`.
  3. Count the guesses, and print how many there were.

steps:
  - output: "Guess my number!"
  - todo: 1. pick the secret
  - todo: 2. ask until the guess is right, and say You win
  - todo: 3. say how many guesses it took

tests:
  - name: it picks a secret
    rand: {number: 1234}
    partial: true
    hints:
      - The first To do becomes a Random. Its variable is `number`, and its number of digits is 4.
  - name: a right guess wins
    rand: {number: 1234}
    input: [1234]
    says: [You win]
    partial: true
    hints:
      - if_error: text
        then: The secret is text, so the Input needs the Type Text, or the two cannot be compared.
      - if_error: no value yet
        then: A variable is used before it has a value. A counter needs a Set that starts it at 0, before the loop.
      - The second To do becomes the Repeat `guess == secret`. Put the Input inside it, and the Output after it.
  - name: a wrong guess does not win
    rand: {number: 1234}
    input: [5678]
    never: [You win]
    partial: true
    hints: The Output `"You win"` belongs after the loop, and not inside it.
  - name: it counts three guesses
    rand: {number: 1234}
    input: [5678, 9876, 1234]
    says: [You win, 3]
    hints:
      - if_says: [You win, 1]
        then: The count goes up only once. Add 1 inside the loop, and start at 0 before it.
      - if_says: [You win, 4]
        then: That is one too many. Start the count at 0.
      - A counter starts at 0 before the loop, and goes up by 1 inside it.
      - Set `tries = 0` before the loop, and `tries = tries + 1` inside it. The last To do becomes the Output `"Guesses:", tries`.
  - name: it counts one guess
    rand: {number: 5072}
    input: [5072]
    says: [You win, 1]
    hints: The winning guess counts too.
