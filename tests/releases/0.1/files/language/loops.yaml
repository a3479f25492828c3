title: Loops
steps:
  - set: seen = []
  - for: i = 2 to 4
    do: {call: "append(seen, i)"}
  - output: seen, i
  - for: i <- 5 to 1
    do: stop
  - output: i
  - for: i := 5 down to 1 step 2
    do: {output: i}
  - for: i ← 2 downto 1
    do: {output: i}
  - for: x = 1 to 0 step -0.5
    do: {output: x}
  - set: last = 10
  - for: i = 1 to last
    do: {set: last -= 1; i += 1}
  - output: i, last
  - for: i = 1 to 9
    do:
      - if: i mod 2 == 0
        then: continue
      - for: letter in "çab"
        do:
          - if: letter == "b"
            then: break
          - output: i & letter
      - if: i == 3
        then: break
  - for: item in seen
    do:
      - set: seen[2] = 0
      - call: append(seen, item)
  - output: seen
  - while: false
    do: stop
  - repeat:
      - set: i += 1
      - continue
    until: true
  - repeat: {set: i += 1}
    while: i < 7
  - repeat: {set: i *= 2}
  - until: i > 20
  - output: i
tests:
  - name: loops
    output: |
      [2, 3, 4] 5
      5
      5
      3
      1
      2
      1
      1
      0.5
      0
      9 6
      1ç
      1a
      3ç
      3a
      [2, 3, 0, 2, 3, 4]
      28
