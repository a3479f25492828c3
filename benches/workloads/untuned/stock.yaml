title: "Records: stock control in a shop"
first_index: 1
steps:
  - const: LINES = 500
  - const: DAYS = 6000
  - record: Product(price, quantity, minimum, sold)
  - set: products = []
  - for: i = 1 to LINES
    do:
      - call: append(products, Product(100 + i * 37 mod 900, 50, 5 + i mod 10, 0))
  - set: seed = 11; takings = 0; orders = 0; missed = 0
  - for: day = 1 to DAYS
    do:
      - for: i = 1 to LINES
        do:
          - set: item = products[i]
          - set: seed = seed * 16807 mod 2147483647
          - set: wanted = seed mod 12
          - if: wanted <= item.quantity
            then:
              - set: item.quantity -= wanted; item.sold += wanted
              - set: takings += wanted * item.price
            else:
              - set: missed += 1
          - if: item.quantity < item.minimum
            then:
              - set: item.quantity += 40; orders += 1
  - set: best = 1
  - for: i = 2 to LINES
    do:
      - if: products[i].sold > products[best].sold
        then:
          - set: best = i
  - output: "Takings: {takings}, orders: {orders}, missed: {missed}"
  - output: "Best seller: {best}"
