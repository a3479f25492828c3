steps:
  - input: x
  - case: x
  - when: 1 or 2
    then:
      - output: "small"
  - when: 2 to 10
    then:
      - output: "up to ten"
  - when: ["Q", "X"]
    then: stop
  - when: '"a" to "m"'
    then:
      - output: "first half"
  - when: [-1.5, "11", "{noisy(12)}"]
    then:
      - output: "odd one"
  - else:
      - output: "other"
  - case: x == 2
  - when: true
    then:
      - output: "two"
  - case: len(text(x)) + 1
  - when: noisy(3) to noisy(4)
    then:
      - output: "long"
  - output: "done"
functions:
  noisy(n):
    - output: "asked {n}"
    - return: n
tests:
  - input: [2]
    output: [small, two, asked 3, done]
  - input: [10.0]
    output: [up to ten, asked 3, asked 4, long, done]
  - input: [2.5]
    output: [up to ten, asked 3, asked 4, long, done]
  - input: [m]
    output: [first half, asked 3, done]
  - input: [q]
    output: [asked 12, other, asked 3, done]
  - input: [11]
    output: [asked 12, other, asked 3, asked 4, long, done]
  - input: [-1.5]
    output: [odd one, asked 3, asked 4, done]
  - input: [12]
    output: [asked 12, odd one, asked 3, asked 4, long, done]
