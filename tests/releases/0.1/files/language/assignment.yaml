title: Assignment, names and sharing
steps:
  - set: a <- 1; b ← 2; c := 3
  - set: |
      a += 4
      b -= 1 + 2
  - set: [c *= 1 + 1, a /= 2]
  - output: a, b, c
  - SET: step = 1; to = 2; end = 3; text = 4; no = 5; No = 6; sayı = 7; 数 = 8
  - Output: step, to, end, text, no, No, sayı, 数
  - set: marks = [1, 2]; shared = marks; sum = SUM(marks); shared[0] = 9
  - set: shared += [3]
  - output: marks, shared, sum
  - set: g = fill(2, fill(2, 0)); g[0][0] = 1; g[1, 1] += 2
  - set: twin = copy(g); twin[0][1] = 5
  - output: g, twin, g[1, 1]
  - set: stem = "a" & "b"; left = stem & "ç"; right = stem & "d"
  - output: stem, left, right, left[2]
tests:
  - name: assignment
    output: |
      2.5 -1 6
      1 2 3 4 5 6 7 8
      [9, 2] [9, 2, 3] 3
      [[1, 0], [0, 2]] [[1, 5], [0, 2]] 2
      ab abç abd ç
