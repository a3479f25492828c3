title: "Globals and backtracking: eleven queens"
first_index: 1
steps:
  - const: N = 11
  - set: column = fill(N, false); rising = fill(2 * N, false); falling = fill(2 * N, false)
  - set: found = 0
  - call: place(1)
  - output: found
functions:
  place(row):
    - global: column, rising, falling, found
    - if: row > N
      then:
        - set: found += 1
        - return
    - for: c = 1 to N
      do:
        - if: is_free(row, c)
          then:
            - set: column[c] = true; rising[row + c] = true; falling[row - c + N] = true
            - call: place(row + 1)
            - set: column[c] = false; rising[row + c] = false; falling[row - c + N] = false
  is_free(row, c):
    - global: column, rising, falling
    - return: not (column[c] or rising[row + c] or falling[row - c + N])
