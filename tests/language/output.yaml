title: Output, placeholders and formats
steps:
  - set: n = 42; x = -3.14159; s = "çay"
  - output: ["Total", n]
  - output: "no break, "
    newline: false
  - output: “curly”
  - output:
  - output: |
      {n + 1} {{n}}
      {s}
  - output: "[{n:5}] [{n:<5}] [{n:^5}] [{n:05}] [{n:1}] [{n:.1f}]"
  - output: "[{x:.2}] [{x:8.3f}] [{x:07.2}] [{x:.0}] [{-0.001:.2}]"
  - output: "[{s:5}] [{s:>5}] [{s:^6}] [{true:5}] [{2.675:.2}]"
  - output: s & "\\ \" \' {n}" & 'a' & “b”, len("\n\t")
  - output: n, [1, 2.5, "a", [true], []]
  - output: len(lone_hole())
functions:
  lone_hole():
    - return: "{split('a: b', ': ')}"
tests:
  - name: output
    output: |
      Total 42
      no break, curly

      43 {n}
      çay
      [   42] [42   ] [ 42  ] [00042] [42] [42.0]
      [-3.14] [  -3.142] [-003.14] [-3] [0.00]
      [çay  ] [  çay] [ çay  ] [true ] [2.68]
      çay\ " ' {n}ab 2
      42 [1, 2.5, "a", [true], []]
      2
