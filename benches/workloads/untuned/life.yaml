title: "Tables: the game of life"
first_index: 1
steps:
  - const: SIZE = 60
  - const: GENERATIONS = 350
  - set: grid = fill(SIZE, fill(SIZE, 0)); new_grid = fill(SIZE, fill(SIZE, 0))
  - set: seed = 7
  - for: r = 2 to SIZE - 1
    do:
      - for: c = 2 to SIZE - 1
        do:
          - set: seed = seed * 16807 mod 2147483647
          - if: seed mod 3 == 0
            then:
              - set: grid[r][c] = 1
  - for: generation = 1 to GENERATIONS
    do:
      - for: r = 2 to SIZE - 1
        do:
          - for: c = 2 to SIZE - 1
            do:
              - set: n = neighbours(grid, r, c)
              - if: n == 3 or (n == 2 and grid[r][c] == 1)
                then:
                  - set: new_grid[r][c] = 1
                else:
                  - set: new_grid[r][c] = 0
      - set: temp = grid; grid = new_grid; new_grid = temp
  - set: alive = 0
  - for: r = 1 to SIZE
    do:
      - for: c = 1 to SIZE
        do:
          - set: alive += grid[r][c]
  - output: "Alive: {alive}"
functions:
  neighbours(grid, r, c):
    - set: total = 0
    - for: i = r - 1 to r + 1
      do:
        - for: j = c - 1 to c + 1
          do:
            - set: total += grid[i][j]
    - return: total - grid[r][c]
