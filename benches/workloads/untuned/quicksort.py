N = 300000


def partition(a: list[int], low: int, high: int) -> int:
    pivot = a[high]
    i = low - 1
    for j in range(low, high):
        if a[j] <= pivot:
            i += 1
            temp = a[i]
            a[i] = a[j]
            a[j] = temp
    temp = a[i + 1]
    a[i + 1] = a[high]
    a[high] = temp
    return i + 1


def quicksort(a: list[int], low: int, high: int) -> None:
    if low < high:
        p = partition(a, low, high)
        quicksort(a, low, p - 1)
        quicksort(a, p + 1, high)


def main() -> None:
    # Position 0 is not used.
    numbers = [0] * (N + 1)
    seed = 42
    for i in range(1, N + 1):
        seed = seed * 16807 % 2147483647
        numbers[i] = seed % 1000000
    quicksort(numbers, 1, N)
    checksum = 0
    for i in range(1, N + 1):
        checksum = (checksum * 31 + numbers[i]) % 1000003
    print(numbers[1], numbers[N], checksum)


main()
