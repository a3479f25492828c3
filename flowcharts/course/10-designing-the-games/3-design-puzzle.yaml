title: The addition puzzle, from a sketch
kind: finish
task: |
  A sum such as `12 + 30 = 42` is shown with a letter for each digit, and the player uncovers it. `letters[0]` stands
  for 0, `letters[1]` for 1, and so on. Refine one To do at a time.

  1. `make_sum` picks two numbers from 10 to 99, and returns a text like `"12 + 30 = 42"`.
  2. `hide` returns the answer with each digit replaced by its letter. `replace("12", "1", "b")` is `"b2"`, and `text(1)` is `"1"`.
  3. `take_turn` has asked for a letter and a digit. If they match, it returns the puzzle with the digit put back. If not,
     it returns it unchanged.
  4. At the end, print `Solved` and the answer.

steps:
  - set: answer = make_sum()
  - input: rand(letters)
    shuffle: "abcdefghij"
  - set: puzzle = hide(answer, letters)
  - while: puzzle != answer
    do:
      - output: puzzle
      - set: puzzle = take_turn(puzzle, letters)
  - todo: 4. say that it is solved

functions:
  make_sum():
    - todo: 1. pick two numbers, and write out their addition

  hide(answer, letters):
    - set: puzzle = answer
    - todo: 2. replace each digit in the puzzle by its letter
    - return: puzzle

  take_turn(puzzle, letters):
    - input: letter
      prompt: "Which letter? "
      from: "abcdefghij"
    - input: digit
      prompt: "Which digit is it? "
      as: int
      min: 0
      max: 9
    - todo: 3. if the guess is right, uncover the digit
    - return: puzzle

tests:
  - name: it makes a sum
    call: make_sum()
    draws: [12, 30]
    returns: "12 + 30 = 42"
    hints:
      - You need two Random blocks, such as `a` and `b`, each with the minimum 10 and the maximum 99, and then a Return.
      - The Return is `"{a} + {b} = {a + b}"`.
  - name: it makes the largest sum
    call: make_sum()
    draws: [99, 99]
    returns: "99 + 99 = 198"
    hints: Each number may be as large as 99.
  - name: it hides the digits
    call: hide("19 + 30 = 49", "abcdefghij")
    returns: "bj + da = ej"
    hints:
      - if_says: d0
        then: The 0 still shows. The digits go from 0 to 9.
      - if_says: 30
        then: Some digits still show. Each pass must work on `puzzle`, and keep its result in `puzzle`.
      - Use the For `digit = 0 to 9`, with one Set inside it.
      - The Set is `puzzle = replace(puzzle, text(digit), letters[digit])`.
  - name: a right guess uncovers its digit
    call: take_turn("bc + da = ec", "abcdefghij")
    input: [c, 2]
    returns: "b2 + da = e2"
    hints:
      - The guess is right if `letters[digit] == letter`.
      - On Yes, Set `puzzle = replace(puzzle, letter, text(digit))`.
  - name: a wrong guess changes nothing
    call: take_turn("bc + da = ec", "abcdefghij")
    input: [c, 7]
    returns: "bc + da = ec"
    hints: Uncover the digit only if `letters[digit] == letter`.
  - name: a whole game
    draws: [11, 11, abcdefghij]
    input: [b, 1, c, 5, c, 2]
    says: ["bb + bb = cc", "11 + 11 = cc", Solved, 22]
    hints: The last Output is `"Solved:", answer`.
