title: Binary search
about: Find a number in a sorted list by halving the part where it can still be.

steps:
  - input: wanted
    prompt: "Look for: "
    as: int
    try: {min: 0, max: 100}
  - set:
      - items = [2, 5, 8, 12, 16, 23, 38, 56, 72, 91]
      - low = 0
      - high = len(items) - 1
  - while: low <= high
    do:
      - set: middle = (low + high) div 2
      - if: items[middle] == wanted
        then:
          - output: "{wanted} is at position {middle}"
          - stop
      - if: items[middle] < wanted
        then:
          - set: low = middle + 1
        else:
          - set: high = middle - 1
  - assert: wanted not in items
  - output: "{wanted} is not in the list"

tests:
  - name: the first item
    input: [2]
    output: 2 is at position 0
  - name: the last item
    input: [91]
    output: 91 is at position 9
  - name: between two items
    input: [20]
    output: 20 is not in the list
