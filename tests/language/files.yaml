# Each file is opened and closed in one list of steps, so its Python has `with open`.
steps:
  - open: "marks.txt"
  - open: "passed.txt"
    mode: write
  - while: not eof()
    do:
      - read: mark
        as: int
      - if: mark >= 50
        then:
          - write: "Mark: {mark}"
  - close: read
  - write: 1.0, true
  - close: write
  - open: "log.csv"
    mode: append
  - write: "é"
  - close
  - open: "passed.txt"
  - open: "mixed.dat"
  - read: first
    file: "passed.txt"
    as: text
  - read: a, b
    file: "mixed.dat"
  - read: c
    file: "mixed.dat"
    as: bool
  - read: d
    file: "mixed.dat"
    from: [1.5, "x"]
  - read: e
    file: "mixed.dat"
    min: 1
  - output: [[first, a, b, c, d, e], eof("passed.txt"), eof("mixed.dat")]
  - close: "passed.txt"
  - open: "left-open.txt"
    mode: write
  - write:
tests:
  - files:
      marks.txt: "\uFEFF70\r\n40\r\n 50 "
      log.csv: "no line break"
      mixed.dat: [007, 2.5, Yes, x, 3]
    output: '["Mark: 70", "007", 2.5, true, "x", 3] false true'
    writes:
      passed.txt: "Mark: 70\nMark: 50\n1 true\n"
      log.csv: "no line break\né\n"
      left-open.txt: "\n"
