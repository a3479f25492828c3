title: Tall enough to ride
kind: finish
task: |
  A diamond asks a question, and the run follows either its Yes arrow or its No arrow.

  Anyone who is 120 cm or taller may ride. Print `Get on` for them, and `Sorry` for the others.

  Replace the To do with an If, and then put an Output on each of its arrows. A question can use `<`, `>`, `<=` (at most),
  `>=` (at least), `==` (equal) or `!=` (not equal).

steps:
  - input: height
    prompt: "Height in cm: "
    as: int
  - todo: say whether they may ride

tests:
  - name: someone tall
    input: 150
    says: [Get on]
    never: [Sorry]
    hints:
      - if_says: [Get on, Sorry]
        then: It prints both. Put `"Sorry"` on the No arrow, above the place where the two arrows meet.
      - if_says: Sorry
        then: A tall rider is sent away. Does the If ask "at least 120", and is each Output on the right arrow?
  - name: someone short
    input: 95
    says: [Sorry]
    never: [Get on]
    hints:
      - if_says: Get on
        then: A short rider is told `Get on`. Those words belong only on the Yes arrow, so print just `Sorry` on No.
      - A short rider follows the No arrow, which needs an Output of its own.
  - name: exactly 120 cm
    input: 120
    says: [Get on]
    never: [Sorry]
    hints: Is 120 more than 120? The sign for "at least" is `>=`.
  - name: just too short
    input: 119
    says: [Sorry]
    never: [Get on]
    hints: The limit is 120.

hints:
  - The If compares `height` with 120.
  - The If is `height >= 120`, with the Output `"Get on"` on Yes and the Output `"Sorry"` on No.
