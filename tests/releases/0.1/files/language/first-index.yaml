title: Counting positions from 1
first_index: 1
steps:
  - set: a = [10, 20, 30]; a[3] = 31; word = "çay"
  - output: a[1], a[3], word[1], word[3], slice(word, 2, 2), slice(a, 1, 1)
  - output: find(a, 10), find(a, 99), find(word, "y"), find(word, "z")
  - call: insert(a, 4, 40)
  - output: remove_at(a, 1), a
tests:
  - name: first-index
    output: |
      10 31 ç y ay [10]
      1 0 3 0
      10 [20, 31, 40]
