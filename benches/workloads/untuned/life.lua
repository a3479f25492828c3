local format = string.format
local SIZE = 60
local GENERATIONS = 350

---@param grid integer[][]
---@param r integer
---@param c integer
---@return integer
local function neighbours(grid, r, c)
  local total = 0
  for i = r - 1, r + 1 do
    for j = c - 1, c + 1 do
      total = total + grid[i][j]
    end
  end
  return total - grid[r][c]
end

local grid, new_grid = {}, {}
for r = 1, SIZE do
  grid[r], new_grid[r] = {}, {}
  for c = 1, SIZE do grid[r][c], new_grid[r][c] = 0, 0 end
end
local seed = 7
for r = 2, SIZE - 1 do
  for c = 2, SIZE - 1 do
    seed = seed * 16807 % 2147483647
    if seed % 3 == 0 then
      grid[r][c] = 1
    end
  end
end
for _ = 1, GENERATIONS do
  for r = 2, SIZE - 1 do
    for c = 2, SIZE - 1 do
      local n = neighbours(grid, r, c)
      if n == 3 or (n == 2 and grid[r][c] == 1) then
        new_grid[r][c] = 1
      else
        new_grid[r][c] = 0
      end
    end
  end
  local temp = grid
  grid = new_grid
  new_grid = temp
end
local alive = 0
for r = 1, SIZE do
  for c = 1, SIZE do
    alive = alive + grid[r][c]
  end
end
print(format("Alive: %d", alive))
