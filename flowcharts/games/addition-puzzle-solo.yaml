title: Addition puzzle for one
about: Uncover a sum of two one-digit numbers whose digits are hidden behind letters.

steps:
  - section: Game logic
  - input: rand(first)
    digits: 1
  - input: rand(second)
    digits: 1
  - input: rand(letters)
    shuffle: "abcdefghij"
    note: letters[d] hides the digit d.
  - set:
      - answer = write_sum(first, second)
      - puzzle = hide_digits(answer, letters)
  - call: show_cheat_sheet(answer)
  - output: puzzle
  - repeat:
      - set: puzzle = take_turn(puzzle, letters)
    until: puzzle == answer
    text: Solved?
  - output: "Application ends"

functions:
  take_turn(puzzle, letters):
    - set: letter = ask_letter()
    - input: digit
      prompt: "Enter a digit: "
      from: "0123456789"
    - set: correct = is_right(puzzle, letters, letter, digit)
    - if: correct
      then:
        - set: puzzle = replace(puzzle, letter, digit)
        - output: "You guessed {digit} for {letter} correctly. Well done"
        - output: puzzle
      else:
        - output: "({letter}, {digit}) is not correct. Try again"
    - return: puzzle

  show_cheat_sheet(answer):
    - output: "*Cheat Sheet*"
    - output: answer
    - output: "*End Cheat Sheet*"

  ask_letter():
    - input: letter
      prompt: "Enter a letter: "
      from: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    - return: lower(letter)

  # A sum is one text of five lines, and a puzzle is that text with letters for digits.
  write_sum(first, second):
    - section: Puzzle logic
    - set:
        - width = len(text(first)) + 2
        - rule = "-" * width
    - set:
        - top = pad_left(first, width)
        - middle = "+ " & second
        - bottom = pad_left(first + second, width)
    - return: join([top, middle, rule, bottom, rule], "\n")

  hide_digits(answer, letters):
    - set: puzzle = answer
    - for: digit = 0 to 9
      do:
        - set: puzzle = replace(puzzle, text(digit), letters[digit])
    - return: puzzle

  is_right(puzzle, letters, letter, digit):
    - if: letter in puzzle
      text: Is the letter still hidden?
      then:
        - return: letters[int(digit)] == letter
    - return: false

tests:
  - name: a wrong digit, a capital, and a letter that is no longer hidden
    rand: {first: 4, second: 4, letters: abcdefghij}
    input: [e, 5, E, 4, e, 4, i, 8]
    output: |
      *Cheat Sheet*
        4
      + 4
      ---
        8
      ---
      *End Cheat Sheet*
        e
      + e
      ---
        i
      ---
      (e, 5) is not correct. Try again
      You guessed 4 for e correctly. Well done
        4
      + 4
      ---
        i
      ---
      (e, 4) is not correct. Try again
      You guessed 8 for i correctly. Well done
        4
      + 4
      ---
        8
      ---
      Application ends
  - name: a carry widens the sum
    call: write_sum(7, 5)
    returns: "  7\n+ 5\n---\n 12\n---"
