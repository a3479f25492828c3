title: Grüße
steps:
  - input: name
    prompt: "Name: "
  - output: "Grüße, {name} 字"
