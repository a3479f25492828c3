steps:
  - record: Box(content)
  - set: a = [2, 1]; grid = [[1, 2], [3, 4]]; i = 0
  - call: swap(a[0], a[1])
  - call: swap(grid[0][1], grid[1, 0])
  - output: a, grid
  - call: ask(price)
  - output: price
  - call: swap(i, a[i])
  - output: i, a
  - set: x = 1
  - call: bump_first(x, x)
  - output: x
  - set: x = bumped(x)
  - output: x, bumped(x) + bumped(a[1]), x, a
  - while: bumped(i) < 40
    do:
      - output: i
  - declare: box
    as: Box
  - call: ask(box.content)
  - output: bumped(box.content), box
  - call: leave_alone(never)
  - call: replace_all(a)
  - output: a, plain(5)
  - call: relay(late)
  - output: late
functions:
  swap(ref x, BYREF y):
    - set: held = x; x = y; y = held
  ask(ref value):
    - input: value
  bump_first(ref first, ref second):
    - set: first += 1
  bumped(Ref n):
    - set: n += 1
    - return: n * 10
  leave_alone(ref value):
    - if: false
      then:
        - set: value = 1
  replace_all(ref list):
    - set: list = [9]
  plain(ref):
    - return: ref
  relay(ref value):
    - call: ask(value)
tests:
  - input: [3.5, 7, last]
    output: |
      [1, 2] [[1, 3], [2, 4]]
      3.5
      1 [0, 2]
      1
      20 240 21 [0, 3]
      2
      3
      80 Box(content=8)
      [9] 5
      last
