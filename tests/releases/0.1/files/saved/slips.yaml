Steps:
  - start
  - input: name
    prompt: Name:
  - set: s = "a: b"; done = false
  - output: "Hi", name
  - Output: {name}
  - output: [s[0], max(1, 2)]
  - if: !done
    yes:
      - goto last
    no: stop
  - label: last
    output: "Hi " + name
  - end
