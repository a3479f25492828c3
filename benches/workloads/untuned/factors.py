LIMIT = 160000


def main() -> None:
    total = 0
    most = 0
    best = 0
    for n in range(2, LIMIT + 1):
        rest = n
        divisor = 2
        factors = 0
        while divisor * divisor <= rest:
            if rest % divisor == 0:
                rest = rest // divisor
                factors += 1
            else:
                divisor += 1
        if rest > 1:
            factors += 1
        total += factors
        if factors > most:
            most = factors
            best = n
    print(total, best, most)


main()
