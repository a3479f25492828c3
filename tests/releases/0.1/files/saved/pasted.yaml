steps:
  - input: name
  - output: “Hello, {name}”
