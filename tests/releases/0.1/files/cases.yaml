title: Every key of a cases file
about: It marks the charts in class/.
forbid: [goto, sum, recursion, nested-lists]
except: [double]
require: [loop, function]
tests:
  - name: by lines
    input: [3]
    rand: {die: 2}
    output: |
      Total: 14
      Mean: 4.00
    points: 2.5
  - input: 1
    draws: [6]
    output: ["TOTAL: 8"]
    match: contains
    ignore_case: true
    hidden: true
  - input: [20]
    rand: {die: [1]}
    output: 421 21.1
    match: numbers
    tolerance: 0.01
  - call: double(4)
    returns: 8
