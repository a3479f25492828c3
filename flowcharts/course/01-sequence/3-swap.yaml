title: Swap two cups
kind: fix
task: |
  Two cups hold a drink each. The chart should swap the drinks, but one of them gets lost.

  Press Check, and then Step through it. Step forward, and watch the variables to see where the drink goes.

  Then go back to Edit. Press a + to add a block, or press a block twice to change it.

steps:
  - input: red
    prompt: "In the red cup: "
  - input: blue
    prompt: "In the blue cup: "
  - set: red = blue
  - set: blue = red
  - output: ["Red has", red, "and blue has", blue]

tests:
  - name: tea and milk
    input: [tea, milk]
    output: Red has milk and blue has tea
    match: contains
    hints:
      - if_says: [tea, tea]
        then: Now the milk is lost. Whichever cup is filled first, its drink must be kept somewhere before that.
      - if_says: [tea, milk]
        then: Nothing is lost, and nothing is swapped. Each cup must get what the other one had.
      - A variable holds one value, so `red = blue` pours the tea away. How would you do it with real cups?
      - Use a third cup. Add the Set `spare = red` before `red = blue`.
      - The last Set must then be `blue = spare`.
  - name: other drinks
    input: [juice, water]
    output: Red has water and blue has juice
    match: contains
    hints: It must work for any drinks, so use only variables.
