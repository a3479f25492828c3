title: "`ref` calls: a heap sort that swaps through a function"
first_index: 1
steps:
  - set: n = 150000; seed = 1; a = fill(n, 0)
  - for: i = 1 to n
    do:
      - call: scramble(seed)
      - set: a[i] = seed mod 1000000
  - for: top = n div 2 down to 1
    do:
      - call: sift(a, top, n)
  - for: last = n down to 2
    do:
      - call: swap(a[1], a[last])
      - call: sift(a, 1, last - 1)
  - output: a[1], a[75000], a[n]
functions:
  scramble(ref seed):
    - set: seed = seed * 48271 mod 2147483647
  swap(ref x, ref y):
    - set: held = x; x = y; y = held
  sift(a, parent, last):
    - while: 2 * parent <= last
      do:
        - set: child = 2 * parent
        - if: child < last and a[child] < a[child + 1]
          then:
            - set: child += 1
        - if: a[parent] >= a[child]
          then: break
        - call: swap(a[parent], a[child])
        - set: parent = child
