def scrambled(seed: int) -> int:
    return seed * 48271 % 2147483647


def swap(a: list[int], x: int, y: int) -> None:
    a[x], a[y] = a[y], a[x]


def sift(a: list[int], parent: int, last: int) -> None:
    while 2 * parent <= last:
        child = 2 * parent
        if child < last and a[child] < a[child + 1]:
            child += 1
        if a[parent] >= a[child]:
            break
        swap(a, parent, child)
        parent = child


def main() -> None:
    n, seed = 150_000, 1
    a = [0] * (n + 1)
    for i in range(1, n + 1):
        seed = scrambled(seed)
        a[i] = seed % 1000000
    for top in range(n // 2, 0, -1):
        sift(a, top, n)
    for last in range(n, 1, -1):
        swap(a, 1, last)
        sift(a, 1, last - 1)
    print(a[1], a[75000], a[n])


main()
