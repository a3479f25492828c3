# The answers to the course, which tests/suite/course.rs marks.
#
# A change is a pair: some text of the exercise, and what takes its place. `STEPS` stands for all of
# the main chart. The changes under `solution` are made in turn. Each under `wrong` is made to the
# solution, and comes with words of the first hint that it must be given.

greeting:
  solution:
    - ["- todo: say hello", '- output: ["Hello", name]']
  wrong:
    - ['["Hello", name]', '["Hello", "name"]', Leave the quotes off]
    - ['["Hello", name]', '"Hello Ada"', whoever is there]

change:
  solution:
    - - STEPS
      - |
        - {input: price, prompt: "Price: ", as: real}
        - {input: paid, prompt: "Paid: ", as: real}
        - set: change = paid-price
        - output: ["Your change is", change]
  wrong:
    - - STEPS
      - |
        - {input: paid, prompt: "Paid: ", as: real}
        - {input: price, prompt: "Price: ", as: real}
        - set: change = paid - price
        - output: ["Your change is", change]
      - Which Input comes first
    - - STEPS
      - |
        - {input: price, prompt: "Price: ", as: real}
        - {input: paid, prompt: "Paid: ", as: real}
        - output: ["Your change is", change]
        - set: change = paid - price
      - has no value until

swap:
  solution:
    - ["- set: red = blue\n  - set: blue = red", "- set: spare = red\n- set: red = blue\n- set: blue = spare"]
  wrong:
    - ["spare = red\n  - set: red = blue\n  - set: blue = spare", "blue = red; red = blue", the milk is lost]
    - ["spare = red\n  - set: red = blue\n  - set: blue = spare", "spare = red; red = spare", nothing is swapped]

ride:
  solution:
    - - "- todo: say whether they may ride"
      - |
        - if: height >= 120
          then: {output: "Get on"}
          else: {output: "Sorry"}
  wrong:
    - ["if: height >= 120", "if: height > 120", Is 120 more than 120]
    - ['  else: {output: "Sorry"}', '- output: "Sorry"', It prints both]

medals:
  solution:
    - - STEPS
      - |
        - input: score
        - {if: score >= 90, then: {output: "Gold"}}
        - {elif: score >= 70, then: {output: "Silver"}, else: {output: "No medal"}}
  wrong:
    - ['{output: "Silver"}', '{output: "Gold"}', Gold is too easy]
    - ["if: score >= 90", "if: score > 90", 90 itself]

larger:
  solution:
    - [STEPS, "- input: a, b\n- {if: a > b, then: {output: a}, else: {output: b}}"]
  wrong:
    - ["if: a > b", "if: a < b", the smaller number]
    - ["else: {output: b}", "else: {if: b > a, then: {output: b}}", neither is larger]

delivery:
  solution:
    - ["tests:", "tests:\n  - {input: 50, output: Free}"]
  wrong:
    - ["input: 50,", "input: 80,", well over the limit]
    - ["output: Free}", "output: Pay 5}", from the task]

countdown:
  solution:
    - - STEPS
      - |
        - {input: count, prompt: "Count down from: ", as: int}
        - while: count > 0
          do: [output: count, set: count = count - 1]
        - output: "Lift off!"
  wrong:
    - ["[output: count, set: count = count - 1]", "[set: count = count - 1, output: count]", before it goes down]
    - ["  do: [output: count, set: count = count - 1]", "  do: [output: count]\n- set: count = count - 1", never changes]

times-table:
  solution:
    - [STEPS, "- input: n\n- for: i = 1 to 10\n  do: [output: n * i]"]
  wrong:
    - ["for: i = 1 to 10", "for: i = 0 to 9", Count from 1]
    - ["  do: [output: n * i]", "  do: []\n- output: n * i", inside the loop]

month:
  solution:
    - - "- todo: while the month is wrong, complain and ask again"
      - |
        - while: month < 1 or month > 12
          do: [output: "Try again", input: month]
  wrong:
    - ["while: month < 1 or", "while: month < 1 and", too small and too large at once]
    - [", input: month]", "]", needs an Input inside it]
    - ["while: month < 1 or month > 12\n    do:", "if: month < 1 or month > 12\n  then:", An If asks once]

yes-or-no:
  solution:
    - ['"y" or answer', '"y" and answer']
  wrong:
    - [' and answer != "n"', "", both of its halves]
    - ['!= "y" and answer != "n"', '== "y" and answer == "n"', accepts everything]

till:
  solution:
    - - "- todo: while the price is not 0, add it and ask for the next"
      - |
        - while: price != 0
          do: [set: total = total + price, input: price]
  wrong:
    - ["[set: total = total + price, input: price]", "[input: price, set: total = total + price]", first price is missing]
    - ["set: total = total + price", "set: total = price", only the last price]
    - [", input: price]", "]", never ends]

coldest:
  solution:
    - ["if: degrees < coldest", "if: night == 1 or degrees < coldest"]
  wrong:
    - ["if: night == 1 or degrees < coldest", "if: degrees > coldest", Keep the question]
    - ["if: night == 1 or degrees < coldest", "if: night == 1 and degrees < 1000000000 or degrees < coldest", only moves the mistake]

minutes:
  solution:
    - [STEPS, "- input: length\n- output: length div 60, length mod 60"]
  wrong:
    - ["output: length div 60", "output: length / 60", keeps the fraction]
    - ["output: length div 60, length mod 60", "output: length mod 60, length div 60", minutes come out first]

digit-sum:
  solution:
    - - STEPS
      - |
        - {input: n, prompt: "A whole number: ", as: int, min: 0}
        - set: total = 0
        - while: n > 0
          do: [set: total = total + n mod 10, set: n = n div 10]
        - output: ["The digits add up to", total]
  wrong:
    - ["total = total + n mod 10, set: n = n div 10", "n = n div 10, set: total = total + n mod 10", before it is cut off]
    - ["- set: total = 0\n  - while: n > 0\n    do: [", "- while: n > 0\n  do: [set: total = 0, ", again on every pass]

above-the-mean:
  solution:
    - - "- todo: add 1 to above for each mark that is over the mean"
      - |
        - for: mark in marks
          do: {if: mark > mean, then: {set: above = above + 1}}
  wrong:
    - ["if: mark > mean", "if: mark >= mean", equals the mean]
    - ["set: above = above + 1", "set: above = above + mark", add 1 each time]

guest-list:
  solution:
    - ["\n        else:\n          - set: found = false", ""]
    - ["for: i = 1 to 3", "for: i = 0 to 3"]
  wrong:
    - ["for: i = 0 to 3", "for: i = 1 to 3", at which is Ada]
    - ["for: i = 0 to 3", "for: i = 0 to 4", no position 4]

ticket-price:
  solution:
    - ["- todo: return the price for this age", "- {if: age < 16, then: {return: 4}, else: {return: 9}}"]
  wrong:
    - ["if: age < 16", "if: age <= 16", 16 is not under 16]
    - ["{return: 4}", "{output: 4}", Use a Return]
    - ["{return: 4}", '{return: "4"}', without quotes]

mean:
  solution:
    - ["tests:", "tests:\n  - {input: [0, 0, -1], output: 0}"]
  wrong:
    - ["[0, 0, -1], output: 0", "[-1], output: No marks", right when there are no marks]
    - ["[0, 0, -1], output: 0", "[100, -1], output: 100", Look at the last diamond]
    - ["[0, 0, -1], output: 0", "[0, 0], output: 0", ends with]

leap-year:
  solution:
    - ["tests:", "tests:\n  - {input: 2000, output: Leap}"]
  wrong:
    - ["input: 2000,", "input: 2024,", tests the first rule]
    - ["2000, output: Leap", "1900, output: Ordinary", Which rule has no diamond]

design-guessing:
  solution:
    - - "- todo: 1. pick the secret"
      - |
        - {input: rand(number), digits: 4, distinct: true}
        - set: secret = text(number)
    - - "- todo: 2. ask until the guess is right, and say You win"
      - |
        - repeat: [{input: guess, as: text}]
          until: guess == secret
        - output: "You win"
    - - "- repeat: [{input: guess, as: text}]\n    until: guess == secret\n  - output: \"You win\"\n  - todo: 3. say how many guesses it took"
      - |
        - set: tries = 0
        - repeat: [{input: guess, as: text}, set: tries = tries + 1]
          until: guess == secret
        - output: "You win"
        - output: tries
  wrong:
    - ["guess, as: text", "guess", needs the Type Text]
    - ["set: tries = tries + 1]", 'set: tries = tries + 1, output: "You win"]', after the loop]
    - ["set: tries = 0", "set: tries = 1", one too many]
    - ["- set: tries = 0", "- pass", starts it at 0]

design-hints:
  solution:
    - - "- todo: 1. count the digits that are in the right place"
      - |
        - for: i = 0 to 3
          do:
            - if: secret[i] == guess[i]
              then: {set: plus = plus + 1}
    - - "- todo: 2. count the digits that are in a wrong place"
      - |
        - for: j = 0 to 3
          do:
            - if: secret[j] != guess[j] and secret[j] in guess
              then: {set: minus = minus + 1}
    - ["- todo: 3. print the hint", '- output: "+{plus} -{minus}"']
  wrong:
    - ["for: i = 0 to 3", "for: i = 1 to 3", One is missed]
    - ["secret[j] != guess[j] and ", "", not a minus]
    - ["secret[j] in guess", "guess[j] in secret", the other way round]

design-puzzle:
  solution:
    - - "- todo: 1. pick two numbers, and write out their addition"
      - |
        - {input: rand(a), min: 10, max: 99}
        - {input: rand(b), min: 10, max: 99}
        - return: "{a} + {b} = {a + b}"
    - - "- todo: 2. replace each digit in the puzzle by its letter"
      - |
        - for: digit = 0 to 9
          do:
            - set: puzzle = replace(puzzle, text(digit), letters[digit])
    - - "- todo: 3. if the guess is right, uncover the digit"
      - |
        - if: letters[digit] == letter
          then:
            - set: puzzle = replace(puzzle, letter, text(digit))
    - ["- todo: 4. say that it is solved", '- output: ["Solved:", answer]']
  wrong:
    - ["for: digit = 0 to 9", "for: digit = 1 to 9", The 0 still shows]
    - ["set: puzzle = replace(puzzle, text", "set: puzzle = replace(answer, text", Some digits still show]
    - ["if: letters[digit] == letter", "if: letter in puzzle", only if]
