title: Branches and jumps
steps:
  - start
  - for: n = 1 to 3
    do:
      - if: n == 1
        then:
          - output: "one"
      - elif: n == 2
        then:
          - output: "two"
      - else:
          - output: "many"
  - if: n < 0
    yes: pass
    no:
      - output: "no"
  - if: n > 0
    else:
      - todo: never reached
  - if: n == 4
  - elif: true
    then: stop
  - assert: n == 4
  - goto: inside
  - while: n < 6
    do:
      - set: n += 1
      - label: inside
      - output: n
  - label: again
    set: n -= 1
    text: Count down
    note: Words change nothing.
  - if: n > 2
    then: goto again
  - output: n
  - end
tests:
  - name: branches
    output: |
      one
      two
      many
      no
      4
      5
      6
      2
