local abs, format = math.abs, string.format
local LIMIT = 500000
local TOLERANCE = 0.000001

---@param x number
---@return number
local function square_root(x)
  local guess = x / 2
  while abs(guess * guess - x) > TOLERANCE do
    guess = (guess + x / guess) / 2
  end
  return guess
end

local total = 0.0
for n = 1, LIMIT do
  total = total + square_root(n / 10)
end
print(format("Mean root: %.6f", total / LIMIT))
