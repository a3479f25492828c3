local format = string.format
local LINES = 500
local DAYS = 6000

local products = {}
for i = 1, LINES do
  products[#products + 1] = { price = 100 + i * 37 % 900, quantity = 50, minimum = 5 + i % 10, sold = 0 }
end
local seed, takings, orders, missed = 11, 0, 0, 0
for _ = 1, DAYS do
  for i = 1, LINES do
    local item = products[i]
    seed = seed * 16807 % 2147483647
    local wanted = seed % 12
    if wanted <= item.quantity then
      item.quantity = item.quantity - wanted
      item.sold = item.sold + wanted
      takings = takings + wanted * item.price
    else
      missed = missed + 1
    end
    if item.quantity < item.minimum then
      item.quantity = item.quantity + 40
      orders = orders + 1
    end
  end
end
local best = 1
for i = 2, LINES do
  if products[i].sold > products[best].sold then
    best = i
  end
end
print(format("Takings: %d, orders: %d, missed: %d", takings, orders, missed))
print(format("Best seller: %d", best))
