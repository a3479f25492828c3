steps:
  - const: TAX = 0.25; TWICE = 2 * TAX
  - declare: count
    as: int
  - const: DAYS = [31, 28]
  - const: GRID = [[1], [round(TAX, 1)]]
  - declare: code, names[2]
    as: text
  - declare: table[2, 3]
    as: real
  - input: code, count
  - declare: seen[count]
    as: bool
  - set: table[0, 1] = 1.5
  - output: code & "!", names, table, seen
  - set: days = DAYS; row = GRID[0]
  - set: days[1] = 29; row[0] = 5
  - call: spoil(DAYS)
  - output: DAYS, days, GRID, TWICE
  - set: total = 0
  - call: add(4)
  - output: total + add(8) + total
  - call: start()
  - for: i = 1 to limit
    do:
      - call: shorten()
      - output: i
  - output: own(), total
functions:
  spoil(list):
    - call: append(list, 0)
  add(amount):
    - global: total
    - set: total += amount * (1 + TAX)
    - return: 100
  start():
    - global: limit
    - set: limit = 4
  shorten():
    - call: deeper()
  deeper():
    - global: limit
    - set: limit -= 1
  own():
    - set: total = -1
    - return: total
tests:
  - input: [42, x, 2]
    output: |
      42! ["", ""] [[0, 1.5, 0], [0, 0, 0]] [false, false]
      [31, 28] [31, 29] [[1], [0.3]] 0.5
      120
      1
      2
      -1 15
