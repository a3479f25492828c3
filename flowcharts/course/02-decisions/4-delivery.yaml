title: Free delivery
kind: break
task: |
  A shop delivers an order of 50 or more for nothing. Its chart should print `Free` for those, and `Pay 5` for smaller ones.

  This chart is right for nearly every order. Do not mend it: catch it out. A test is an input, together with what a
  right chart would print for it. Write a test that this chart fails.

steps:
  - input: order
    prompt: "Value of the order: "
    as: real
    min: 1
  - if: order > 50
    then:
      - output: "Free"
    else:
      - output: "Pay 5"

hints:
  - if_says: Free
    then: That order is well over the limit, and the chart is right there. Mistakes hide at the edges.
  - Where does the answer change from `Pay 5` to `Free`? Try on each side of that, and exactly on it.
  - An order of 50 should print `Free`.

tests:
  # - input: [20]
  #   output: Pay 5

# Your test is judged by this chart, which is right. Reading it spoils the exercise.
model:
  - input: order
    as: real
    min: 1
  - if: order >= 50
    then:
      - output: "Free"
    else:
      - output: "Pay 5"
