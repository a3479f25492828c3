title: A menu
about: A case picks one of several things to do, and the menu comes back until the user quits.

steps:
  - declare: balance, amount
    as: real
  - set: balance = 0
  - repeat:
      - input: choice
        prompt: "(D)eposit, (W)ithdraw or (Q)uit? "
        as: text
        try: {from: ["D", "w", "Q", "?"]}
      - case: upper(choice)
      - when: "D"
        then:
          - input: amount
            prompt: "How much? "
            min: 0
            try: {min: 0, max: 100}
          - set: balance += amount
      - when: "W"
        then:
          - input: amount
            prompt: "How much? "
            min: 0
            max: balance
          - set: balance -= amount
      - when: "Q"
        then:
          - output: "Goodbye"
      - else:
          - output: "There is no such choice"
      - output: "Balance: {balance:.2}"
    until: upper(choice) == "Q"

tests:
  - input: [D, 50, w, 12.5, q]
    output: |
      Balance: 50.00
      Balance: 37.50
      Goodbye
      Balance: 37.50
  - name: a choice that is not on the menu
    input: [7, Q]
    output: |
      There is no such choice
      Balance: 0.00
      Goodbye
      Balance: 0.00
