title: Comparisons and logic
steps:
  - output: 1 == 1.0, 1 = 2, 1 != 2, 1 <> 1, 1 ≠ 2
  - output: 1 < 2, 2 <= 2, 3 ≤ 2, 1 > 2, 2 >= 2, 1 ≥ 2
  - output: 1 <= 2 <= 3, 1 <= 4 <= 3, 9007199254740993 > 9007199254740992.0
  - output: ("Z" < "a"), "z" < "é", "10" < "9", [1, 2] < [1, 3], [1] < [1, 0]
  - output: 1 == true, 1 == "one", [1] == 1, [1, [2]] == [1.0, [2]]
  - output: 2 in [1, 2], 2 not in [1, 2], "ell" in "hello", [1] in [[1]]
  - output: not 1 == 2, !true, true or false and false, false || true && TRUE
  - set: a = [1]; i = 1
  - output: i < len(a) and a[i] > 0, i == 1 or a[i] > 0
  - output: 1 < say(2) < say(0) < say(9)
  - output: say(1) - say(2) * say(3)
  - set: a[say(0)] = say(7)
  - if: i == 1?
    then:
      - output: a
functions:
  say(n):
    - output: n
    - return: n
tests:
  - name: conditions
    output: |
      true false true false true
      true true false false true false
      true false true
      true true true true true
      false false false true
      true false true true
      true false true true
      false true
      2
      0
      false
      1
      2
      3
      -5
      7
      0
      [7]
