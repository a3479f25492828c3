N = 11
column = [False] * (2 * N + 1)
rising = column.copy()
falling = column.copy()
found = 0


def is_free(row: int, c: int) -> bool:
    return not (column[c] or rising[row + c] or falling[row - c + N])


def place(row: int) -> None:
    global found
    if row > N:
        found += 1
        return
    for c in range(1, N + 1):
        if is_free(row, c):
            column[c] = rising[row + c] = falling[row - c + N] = True
            place(row + 1)
            column[c] = rising[row + c] = falling[row - c + N] = False


place(1)
print(found)
