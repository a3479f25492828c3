title: Addition puzzle
about: One to four players take turns to uncover a sum whose digits are hidden behind letters.

steps:
  - section: Main logic
  # names[i] has points[i], from game to game.
  - set:
      - names = ask_names()
      - points = fill(len(names), 0)
  - repeat:
      - input: size
        prompt: "Choose number of digits for each number in addition (1-3): "
        as: int
        try: {min: 0, max: 4}
        note: Digits per number
    until: size >= 1 and size <= 3
  - output: "{len(names)}-player Game"
  - repeat:
      - call: play_game(names, points, size)
      - input: again
        prompt: "Enter any non-whitespace character to play again or <ENTER> to end: "
        as: text
        try: {from: ["", " ", "y"]}
    until: trim(again) == ""
  - call: show_table(names, points)
  - output: "Application ends"

functions:
  ask_names():
    - set: names = []
    - repeat:
        - input: line
          prompt: "Player name or <ENTER> to end: "
          as: text
          try: {from: ["", "ann", " Ann ", "bob", "cem", "dee"]}
        - set: name = capitalize(trim(line))
        - if: name in names
          then:
            - output: "{name} is already in player list"
        - elif: name != ""
          then:
            - call: append(names, name)
        - elif: len(names) == 0
          then:
            - output: "There must be at least one player!"
      until: len(names) == 4 or (name == "" and len(names) > 0)
      text: Four names, or an empty line after a name?
    - return: names

  show_table(names, points):
    - set: rows = []
    - for: i = 0 to len(names) - 1
      do:
        - call: append(rows, [-points[i], names[i]])
          note: Negated, so that the highest points sort first. Names break ties.
    - output: "Player Name  Points"
    - for: row in sorted(rows)
      do:
        - output: "{row[1]:<12} {-row[0]:>6}"

  play_game(names, points, size):
    - section: Game logic
    - set: answer = draw_sum(size)
    - input: rand(letters)
      shuffle: "abcdefghij"
      note: letters[d] hides the digit d.
    - set:
        - puzzle = hide_digits(answer, letters)
        - player = 0
    - call: show_cheat_sheet(answer)
    - output: puzzle
    - repeat:
        - output: ">>>>> Player {names[player]} Current points = {points[player]}"
        - set:
            - before = puzzle
            - puzzle = take_turn(puzzle, letters)
        - if: puzzle == answer
          text: Solved?
          then:
            - set: points[player] = points[player] + 5
            - output: "Player {names[player]} wins this game. Updated points = {points[player]}"
        - elif: puzzle != before
          text: A letter uncovered?
          then:
            - set: points[player] = points[player] + 2
        - set: player = (player + 1) mod len(names)
      until: puzzle == answer
      text: Solved?

  show_cheat_sheet(answer):
    - output: "*Cheat Sheet*"
    - output: answer
    - output: "*End Cheat Sheet*"

  take_turn(puzzle, letters):
    - set: letter = ask_letter()
    - input: digit
      prompt: "Enter a digit: "
      from: "0123456789"
    - set: correct = is_right(puzzle, letters, letter, digit)
    - if: correct
      then:
        - set: puzzle = uncover(puzzle, letter, digit)
        - output: "You guessed {digit} for {letter} correctly. Well done"
        - output: puzzle
      else:
        - output: "({letter}, {digit}) is not correct. Try again"
    - return: puzzle

  ask_letter():
    - input: letter
      prompt: "Enter a letter: "
      from: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    - return: lower(letter)

  # A sum is one text of five lines, and a puzzle is that text with letters for digits.
  draw_sum(size):
    - section: Puzzle logic
    - input: rand(first)
      digits: size
    - input: rand(second)
      digits: size
    - return: write_sum(first, second)

  write_sum(first, second):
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

  uncover(puzzle, letter, digit):
    - return: replace(puzzle, letter, digit)

tests:
  - name: turns go round, and a letter scores only while it is hidden
    rand: {first: 4, second: 4, letters: abcdefghij}
    input: ["", ada, ADA, bo, "", 0, 4, 1, e, 4, e, 4, i, 9, i, 8, ""]
    match: contains
    output: |
      There must be at least one player!
      Ada is already in player list
      2-player Game
      >>>>> Player Ada Current points = 0
      You guessed 4 for e correctly. Well done
      >>>>> Player Bo Current points = 0
      (e, 4) is not correct. Try again
      >>>>> Player Ada Current points = 2
      (i, 9) is not correct. Try again
      >>>>> Player Bo Current points = 0
      Player Bo wins this game. Updated points = 5
      Player Name  Points
      Bo                5
      Ada               2
      Application ends
  - name: points carry over to the next game
    rand: {first: [4, 1], second: [4, 1], letters: [abcdefghij, jihgfedcba]}
    input: [ada, "", 1, e, 4, i, 8, again, i, 1, h, 2, ""]
    match: contains
    output: |
      Player Ada wins this game. Updated points = 7
      Player Ada wins this game. Updated points = 14
  - name: names break a tie
    call: show_table(["Cy", "Bo", "Ada"], [2, 7, 2])
    output: |
      Player Name  Points
      Bo                7
      Ada               2
      Cy                2
