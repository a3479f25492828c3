title: Sales tax, in modules
about: Each module does one job. The rates are constants, and a reference parameter hands the price back.

steps:
  - const: STATE_RATE = 0.04
  - const: COUNTY_RATE = 0.02
  - declare: price
    as: real
  - call: ask_price(price)
  - call: show_receipt(price)

functions:
  ask_price(ref price):
    - input: price
      prompt: "Price: "
      as: real
      min: 0
      try: {min: 0, max: 1000}

  tax(price, rate):
    - return: round(price * rate, 2)
      note: To the cent, so that the receipt adds up

  show_receipt(price):
    - set:
        - state_tax = tax(price, STATE_RATE)
        - county_tax = tax(price, COUNTY_RATE)
    - output: "State tax: {state_tax:.2}"
    - output: "County tax: {county_tax:.2}"
    - output: "Total: {price + state_tax + county_tax:.2}"

tests:
  - input: [100]
    output: |
      State tax: 4.00
      County tax: 2.00
      Total: 106.00
  - name: each tax is rounded
    input: [19.99]
    output: |
      State tax: 0.80
      County tax: 0.40
      Total: 21.19
  - call: tax(50, STATE_RATE)
    returns: 2
