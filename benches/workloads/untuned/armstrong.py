LIMIT = 450000


def count_digits(n: int) -> int:
    width = 0
    while n > 0:
        width += 1
        n = n // 10
    return width


def power(base: int, exponent: int) -> int:
    result = 1
    for _ in range(1, exponent + 1):
        result *= base
    return result


def main() -> None:
    found = 0
    largest = 0
    for n in range(1, LIMIT + 1):
        width = count_digits(n)
        total = 0
        rest = n
        while rest > 0:
            total += power(rest % 10, width)
            rest = rest // 10
        if total == n:
            found += 1
            largest = n
    print(found, largest)


main()
