title: Functions
steps:
  - set: n = 5; list = [1]
  - output: factorial(20), n, abs(-1), pi, own_pi(3)
  - call: outer(list)
  - call: factorial(1)
  - output: list, parts(), letters("ab")
  - call: finish()
  - output: "never"
functions:
  factorial(n):
    - if: n <= 1
      then: {return: 1}
    - return: n * factorial(n - 1)
  abs(x):
    - return: "mine"
  own_pi(pi):
    - return: pi
  outer(items):
    - call: inner(items)
    - set: items = []
    - return
  inner(items):
    - call: append(items, 2)
    - end
  parts():
    - return: ["a", 2 + 3]
  letters(word):
    - set: all = ""
    - for: letter in word
      do:
        - set: all = all & letter & letters(slice(word, find(word, letter) + 1, 9))
    - return: all
  finish():
    - output: "bye"
    - stop
tests:
  - name: functions
    output: |
      2432902008176640000 5 mine 3.14159265358979 3
      [1, 2] ["a", 5] abb
      bye
