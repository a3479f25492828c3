title: The larger number
kind: build
task: |
  This time the chart is empty. Make one that asks for two numbers, and prints only the larger of them.

  Plan it in words first: what is read, what is asked, and what is printed. Then press a + for each block. The names of
  the variables are yours to choose.
forbid: [max, min, sorted]

steps: []

tests:
  - name: the first is larger
    input: [8, 3]
    says: [8]
    never: [3]
    hints:
      - if_says: 3
        then: It prints the smaller number, and should print only the larger. If that is all it prints, look at the sign in your If.
      - Start with two Inputs, such as `a` and `b`.
  - name: the second is larger
    input: [4, 11]
    says: [11]
    never: [4]
    hints: Either number may be the larger, so an If must choose between two Outputs.
  - name: they are equal
    input: [6, 6]
    says: [6]
    hints: When they are equal, neither is larger, but one must still be printed. One If is enough.

hints:
  - After the Inputs, add the If `a > b`. Put the Output `a` on Yes, and the Output `b` on No.
