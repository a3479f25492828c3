title: 'Names and words that other languages mind """ \'
about: 'It ends in a "quote"'
steps:
  - set: l = 1; O = 2; None = 3; __name__ = 4; ﬁn = 5; fin = 6; _ = 7; twice = 8
    note: "coding: latin-1\rprint(0)"
  - output: l, O, None, __name__, ﬁn, fin, _, twice(twice), main(), isinstance(0.5)
  - set: digit = 12; str = digits(digit); grid = fill(2, fill(2, _))
  - set: grid[0][1] = 0
  - output: str, grid, true in [false], _ == true, true == true != false
  - output: '{"it''s" + text(l)} {len("#\n"):03} {[digit]:>6} {{"}}'
  - for: pass = 1 to 2
    do:
      - if: pass == 2
        then:
          - output: late
      - set: late = pass / 2
  - call: as_text()
  - output: "not reached"
functions:
  twice(twice):
    - return: twice * 2
  main():
    - return: [1.0, "a\\b"]
  isinstance(value):
    - return: value
  as_text():
    - stop
tests:
  - output: |
      1 2 3 4 5 6 7 16 [1, "a\\b"] 0.5
      [1, 2] [[7, 0], [7, 7]] false false true
      it's1 002   [12] {"}
      0.5
