title: Typed input, and lines that are asked for again
steps:
  - for: i = 1 to 7
    do:
      - input: x
      - output: ([x])
  - input: a, b
    as: text
  - input: n
    as: int
    prompt: "After {b}: "
  - input: x
    as: real
  - input: p, q, r
    as: bool
  - output: a, b, n, x, p, q, r
  - set: a = fill(4, 0)
  - {input: "a[0]", as: integer}
  - {input: "a[1]", as: string}
  - {input: "a[2]", as: float}
  - {input: "a[3]", as: boolean}
  - output: a
  - {input: "a, b", min: 1, max: 3}
  - {input: c, max: 0.5, as: real}
  - {input: d, digits: 3, distinct: true}
  - {input: e, digits: 2, as: text}
  - {input: f, from: ["rock", 2]}
  - {input: g, shuffle: "abc"}
  - {input: h, try: {digits: 4}}
  - output: [a, b, c, d, e, f + 1, g, h]
tests:
  - name: typed-input
    input: [
      " 12 ", "-1.50", "1e3", "0042", "7,5", "", "99999999999999999999",
      'D:\tmp', "007",
      "1.5", " 12 ",
      "2,5", nan, inf, "", "2.5",
      maybe, Y, "No", "TRUE",
      x, 1,
      2,
      x, 3,
      x, n,
      0, 4, 1.5, 1, 3,
      0.6, -9.5,
      "012", 112, 12, 102,
      7, "07",
      paper, 2,
      aab, cab,
      5, unread,
      ]
    output: |
      [12]
      [-1.5]
      [1000]
      ["0042"]
      ["7,5"]
      [""]
      ["99999999999999999999"]
      D:\tmp 007 12 2.5 true false true
      [1, "2", 3, false]
      1 3 -9.5 102 07 3 cab 5
