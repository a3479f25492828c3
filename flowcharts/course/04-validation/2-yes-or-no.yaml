title: Yes or no
kind: fix
task: |
  This chart should keep asking until the answer is `y` or `n`. Play it: it refuses everything.

  `or` is Yes when either of its questions is. `and` is Yes only when both are.

steps:
  - input: answer
    prompt: "Save your work? (y/n) "
    as: text
  - while: answer != "y" or answer != "n"
    do:
      - output: "Please type y or n"
      - input: answer
        prompt: "Save your work? (y/n) "
        as: text
  - output: ["You chose", answer]

tests:
  - name: y is accepted
    input: [y]
    output: You chose y
    hints:
      - Step through it. `y` is not `n`, so what does the right half of the question say?
      - An answer is wrong only when it is not `y`, and is not `n` either.
  - name: n is accepted
    input: [n]
    output: You chose n
    hints: '`n` is a good answer too, so the question needs both of its halves.'
  - name: anything else is refused
    input: [maybe, ok, y]
    output: [Please type y or n, Please type y or n, You chose y]
    hints: Now it accepts everything. The loop must go round when the answer differs from both, so keep the `!=` signs.

hints:
  - Change `or` to `and`.
