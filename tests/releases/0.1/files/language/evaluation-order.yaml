title: When each part is worked out, and how often
steps:
  - set: a = [0.5]
  - output: a, grow(a)
  - output: "{a} {grow(a)} {a}"
  - output: a & grow(a) & a
  - output: pad_left(a, grow(a))
  - set: flags = [true]
  - output: flags == [true, grow(flags)], find([1, true], true), count([1, true, 1.0], 1)
  - output: join(say(["x", "y"]), say("-")), fill(say(2), say(7))
  - output: slice("abcdef", say(1), say(2))
  - set: b = [1, 2]; c = b; b += [3]
  - set: b[say(0)] += say(5)
  - output: b, c
  - for: i = 0 to len(c) - 1
    do:
      - if: len(c) < 4
        then:
          - call: append(c, i)
  - for: item in c
    do:
      - set: c[3] = 9
      - output: item
        newline: false
  - for: k = 1 to say(2) step say(1)
    do: continue
  - set: n = 1
  - input: n, m
    prompt: "{n}? "
    min: n
  - output: n, m
functions:
  grow(list):
    - call: append(list, len(list))
    - return: len(list) - 1
  say(value):
    - output: "<{value}>"
      newline: false
    - return: value
tests:
  - input: [5, 2]
    output: |
      [0.5, 1] 1
      [0.5, 1] 2 [0.5, 1, 2]
      [0.5, 1, 2, 3]3[0.5, 1, 2, 3]
      [0.5, 1, 2, 3, 4]
      true 1 2
      <["x", "y"]><-><2><7>x-y [7, 7]
      <1><2>bc
      <0><5><0>[6, 2, 3] [1, 2]
      1201<1><2><1><2><1><2>5 2
