steps:
  - output: nobody
