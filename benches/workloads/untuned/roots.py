LIMIT = 500000
TOLERANCE = 0.000001


def square_root(x: float) -> float:
    guess = x / 2
    while abs(guess * guess - x) > TOLERANCE:
        guess = (guess + x / guess) / 2
    return guess


def main() -> None:
    total = 0.0
    for n in range(1, LIMIT + 1):
        total += square_root(n / 10)
    print(f"Mean root: {total / LIMIT:.6f}")


main()
