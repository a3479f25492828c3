local format = string.format
local LIMIT = 450000

---@param n integer
---@return integer
local function count_digits(n)
  local width = 0
  while n > 0 do
    width = width + 1
    n = n // 10
  end
  return width
end

---@param base integer
---@param exponent integer
---@return integer
local function power(base, exponent)
  local result = 1
  for _ = 1, exponent do
    result = result * base
  end
  return result
end

local found, largest = 0, 0
for n = 1, LIMIT do
  local width = count_digits(n)
  local total, rest = 0, n
  while rest > 0 do
    total = total + power(rest % 10, width)
    rest = rest // 10
  end
  if total == n then
    found = found + 1
    largest = n
  end
end
print(format("%d %d", found, largest))
