title: Text that grows a character at a time never changes an older value
steps:
  - set: word = text("a") & "b"
  - set: longer = word & "c"
  - set: other = word & "d"
  - set: accented = longer & "é"
  - set: accented = accented & "z"
  - output: word, longer, other, accented, accented[4], len(accented)
  - for: letter in "czé"
    do:
      - if: letter in longer
        then:
          - output: "{letter} early"
        else:
          - if: letter not in accented
            then:
              - output: "{letter} never"
            else:
              - output: "{letter} late"
tests:
  - output: |
      ab abc abd abcéz z 5
      c early
      z late
      é late
