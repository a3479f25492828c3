steps:
  - record: Book(code as text)
  - record: Room(code as int)
  - declare: book
    as: Book
  - declare: pin, words[1]
    as: text
  - call: ask(pin)
  - call: pass_on(words, book)
  - output: [pin, words, book]
  - output: len(pin)
functions:
  ask(ref answer):
    - input: answer
  pass_on(list, item):
    - call: ask(list[0])
    - input: item.code
tests:
  - input: [12, 34, 56]
    output: ['12 ["34"] Book(code="56")', "2"]
