local byte, min = string.byte, math.min
local a, b, cost = ("intention "):rep(160), ("execution"):rep(170), {}
for i = 0, #a do
  cost[i + 1] = {}
  for j = 0, #b do
    if i == 0 or j == 0 then
      cost[i + 1][j + 1] = i + j
    elseif byte(a, i) == byte(b, j) then
      cost[i + 1][j + 1] = cost[i][j]
    else
      cost[i + 1][j + 1] = 1 + min(cost[i][j], cost[i][j + 1], cost[i + 1][j])
    end
  end
end
print(cost[#a + 1][#b + 1])
