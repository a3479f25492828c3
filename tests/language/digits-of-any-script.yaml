title: An input that wants a number reads the digits of any script
steps:
  - {input: "a, b, c", as: int}
  - {input: d, as: real}
  - {input: e, min: 1, max: 9}
  - {input: f, digits: 3, distinct: true}
  - {input: g, digits: 2, as: text}
  - input: h
  - output: a + 1, b + 1, c + 1, d * 2, e, f + 1, g, [h]
tests:
  - name: digits-of-any-script
    input: ["²", "Ⅳ", "½", "٤٢", "-१०९", " 𝟡９ ", "۲٫۵", "۲.۵", "๑๐", "๗", "০১২", "১1২", "১০২", "٠٧", "٤٢"]
    output: |
      43 -108 100 5 7 103 07 ["٤٢"]
