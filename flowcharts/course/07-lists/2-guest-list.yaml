title: The guest list
kind: fix
task: |
  Each item of a list has a position. The first is `guests[0]`, so the last of four is `guests[3]`.

  This chart should search the list for a name, but it turns most of the guests away. It has two mistakes.

steps:
  - set: guests = ["Ada", "Bo", "Cy", "Di"]
  - input: name
    prompt: "Your name: "
    as: text
  - set: found = false
  - for: i = 1 to 3
    do:
      - if: guests[i] == name
        then:
          - set: found = true
        else:
          - set: found = false
  - if: found
    then:
      - output: "Come in"
    else:
      - output: "Not on the list"

tests:
  - name: Bo is in the middle
    input: Bo
    says: [Come in]
    never: [Not on the list]
    hints:
      - if_error: position
        then: The last of four positions is 3. There is no position 4.
      - Step through it, and watch `found`. Bo is found, and then what happens?
      - One name that differs does not prove that Bo is missing. Delete the Set on the No arrow.
  - name: Ada is first
    input: Ada
    says: [Come in]
    never: [Not on the list]
    hints:
      - Which positions does the loop look at, and at which is Ada?
      - Make the For `i = 0 to 3`.
  - name: Di is last
    input: Di
    says: [Come in]
    never: [Not on the list]
    hints: The last of four positions is 3.
  - name: a stranger
    input: Zed
    says: [Not on the list]
    never: [Come in]
    hints: '`found` must start as `false`.'
