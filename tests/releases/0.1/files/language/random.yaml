title: Draws from every domain
steps:
  - {input: rand(a), min: 1, max: 6}
  - {input: rand(b), min: 0, max: 1, as: real}
  - {input: rand(c), digits: 4, distinct: true}
  - {input: rand(d), digits: 3, as: text}
  - {input: rand(e), from: "xyz"}
  - {input: rand(f), shuffle: [1, 2, 3]}
  - input: rand(f[0])
    from: [7, 8]
  - output: a, b, c, d, e, f, random(1, 9)
tests:
  - name: random
    draws: [6, 0.25, 1234, "007", y, "[3, 1, 2]", 8, 4]
    output: |
      6 0.25 1234 007 y [8, 1, 2] 4
  - name: by name
    rand: {random: 4, f: ["[3, 1, 2]", 8], e: y, d: "007", c: 1234, b: 0.25, a: 6}
    output: |
      6 0.25 1234 007 y [8, 1, 2] 4
