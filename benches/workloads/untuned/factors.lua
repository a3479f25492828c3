local format = string.format
local LIMIT = 160000

local total, most, best = 0, 0, 0
for n = 2, LIMIT do
  local rest, divisor, factors = n, 2, 0
  while divisor * divisor <= rest do
    if rest % divisor == 0 then
      rest = rest // divisor
      factors = factors + 1
    else
      divisor = divisor + 1
    end
  end
  if rest > 1 then
    factors = factors + 1
  end
  total = total + factors
  if factors > most then
    most = factors
    best = n
  end
end
print(format("%d %d %d", total, best, most))
