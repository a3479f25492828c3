title: Ticket prices
kind: finish
task: |
  A function is a small chart with a name. The main chart calls `price` twice, each time with an age, and waits for it
  to return a value. So the rule for prices is written only once.

  Press the tab `price` above the drawing, and finish the function. A ticket costs 4 for anyone under 16, and 9 for the
  others. A Return block hands the value back.

steps:
  - input: first
    prompt: "First age: "
    as: int
  - input: second
    prompt: "Second age: "
    as: int
  - set: total = price(first) + price(second)
  - output: ["To pay:", total]

functions:
  price(age):
    - todo: return the price for this age

tests:
  - name: a child
    call: price(10)
    returns: 4
    hints:
      - if_says: 9
        then: A child pays the full price. Is each Return on the right arrow?
      - if_says: '/"4"/'
        then: In quotes, `"4"` is a word and cannot be added up. Return the number, without quotes.
      - if_says: 4
        if_error: no value
        then: It prints the price, and the main chart gets nothing. Use a Return in place of the Output.
      - This needs an If. The function needs no Input, since it is given `age`.
  - name: an adult
    call: price(40)
    returns: 9
    hints: The No arrow needs a Return too.
  - name: exactly 16
    call: price(16)
    returns: 9
    hints: 16 is not under 16.
  - name: the whole chart
    input: [15, 30]
    output: "To pay: 13"

hints:
  - The If is `age < 16`, with the Return `4` on Yes and the Return `9` on No.
