SIZE = 60
GENERATIONS = 350


def neighbours(grid: list[list[int]], r: int, c: int) -> int:
    total = 0
    for i in range(r - 1, r + 2):
        for j in range(c - 1, c + 2):
            total += grid[i][j]
    return total - grid[r][c]


def main() -> None:
    # Row 0 and column 0 are not used.
    grid = [[0] * (SIZE + 1) for _ in range(SIZE + 1)]
    new_grid = [[0] * (SIZE + 1) for _ in range(SIZE + 1)]
    seed = 7
    for r in range(2, SIZE):
        for c in range(2, SIZE):
            seed = seed * 16807 % 2147483647
            if seed % 3 == 0:
                grid[r][c] = 1
    for _ in range(1, GENERATIONS + 1):
        for r in range(2, SIZE):
            for c in range(2, SIZE):
                n = neighbours(grid, r, c)
                if n == 3 or (n == 2 and grid[r][c] == 1):
                    new_grid[r][c] = 1
                else:
                    new_grid[r][c] = 0
        temp = grid
        grid = new_grid
        new_grid = temp
    alive = 0
    for r in range(1, SIZE + 1):
        for c in range(1, SIZE + 1):
            alive += grid[r][c]
    print(f"Alive: {alive}")


main()
