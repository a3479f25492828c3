title: "Dynamic programming: the edit distance between two texts"
first_index: 1
steps:
  - set: a = "intention " * 160; b = "execution" * 170
  - set: cost = fill(len(a) + 1, fill(len(b) + 1, 0))
  - for: i = 0 to len(a)
    do:
      - for: j = 0 to len(b)
        do:
          - if: i == 0 or j == 0
            then:
              - set: cost[i + 1][j + 1] = i + j
          - elif: a[i] == b[j]
            then:
              - set: cost[i + 1][j + 1] = cost[i][j]
          - else:
              - set: cost[i + 1][j + 1] = 1 + min(cost[i][j], cost[i][j + 1], cost[i + 1][j])
  - output: cost[len(a) + 1][len(b) + 1]
