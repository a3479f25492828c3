# Which file a step means is known only in a run, so its Python has a table of open files.
steps:
  - call: begin("numbers.txt")
  - for: i = 1 to 3
    do:
      - call: put(i)
  - close: "numbers.txt"
  - open: "numbers.txt"
  - output: next(), eof()
  - open: "last.txt"
    mode: append
  - call: finish()
functions:
  begin(name):
    - open: name
      mode: write
  put(n):
    - write: n
      newline: false
  next():
    - read: n
    - return: n + 1
  finish():
    - write: "end"
    - stop
tests:
  - output: 124 true
    writes: {numbers.txt: "123", last.txt: "end\n"}
