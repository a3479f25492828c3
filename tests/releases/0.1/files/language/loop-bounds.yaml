title: When a counting loop works out its bound and its step
steps:
  - for: i = 1 to told("bound", 2) step told("step", 1)
    do:
      - output: i
functions:
  told(what, value):
    - output: what
    - return: value
tests:
  - name: on every pass, and the step once before
    output: |
      step
      bound
      1
      step
      bound
      2
      step
      bound
