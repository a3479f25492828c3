title: "Lists: quicksort"
first_index: 1
steps:
  - const: N = 300000
  - set: numbers = fill(N, 0); seed = 42
  - for: i = 1 to N
    do:
      - set: seed = seed * 16807 mod 2147483647
      - set: numbers[i] = seed mod 1000000
  - call: quicksort(numbers, 1, N)
  - set: checksum = 0
  - for: i = 1 to N
    do:
      - set: checksum = (checksum * 31 + numbers[i]) mod 1000003
  - output: numbers[1], numbers[N], checksum
functions:
  quicksort(a, low, high):
    - if: low < high
      then:
        - set: p = partition(a, low, high)
        - call: quicksort(a, low, p - 1)
        - call: quicksort(a, p + 1, high)
  partition(a, low, high):
    - set: pivot = a[high]; i = low - 1
    - for: j = low to high - 1
      do:
        - if: a[j] <= pivot
          then:
            - set: i += 1
            - set: temp = a[i]; a[i] = a[j]; a[j] = temp
    - set: temp = a[i + 1]; a[i + 1] = a[high]; a[high] = temp
    - return: i + 1
