title: Say hello
kind: finish
task: |
  A flowchart is a list of steps. A run begins at Start and follows the arrows.

  This one asks for a name, and keeps it in a variable called `name`. The dashed block is a To do: a part that is
  still to be made. Make the chart print `Hello` and then the name.

  1. Press the To do, then Replace, then Output.
  2. Type `"Hello", name` and press Enter. Words in quotes are printed as they are.
  3. Press Play to try it, and Check to have it marked.

steps:
  - input: name
    prompt: "What is your name? "
  - todo: say hello

tests:
  - name: it greets Ada
    input: Ada
    says: [Hello, Ada]
    hints:
      - if_says: name
        then: It printed the word name. Leave the quotes off `name`, and its value is printed.
      - if_says: HelloAda
        then: The two words run together. A comma between two values prints a space.
      - if_says: Ada
        then: The name is there. Put `"Hello"` before it, with a comma between the two.
  - name: it greets Bo too
    input: Bo
    says: [Hello, Bo]
    never: [Ada]
    hints: The chart must greet whoever is there, so print the variable `name` and not one person's name.

hints:
  - if_error: still to do
    then: The To do must go, and an Output must take its place.
  - The Output is `"Hello", name`.
