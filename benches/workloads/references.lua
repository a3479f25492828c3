---@param seed integer
---@return integer
local function scrambled(seed) return seed * 48271 % 2147483647 end

---@param a integer[]
---@param x integer
---@param y integer
local function swap(a, x, y) a[x], a[y] = a[y], a[x] end

---@param a integer[]
---@param parent integer
---@param last integer
local function sift(a, parent, last)
  while 2 * parent <= last do
    local child = 2 * parent
    if child < last and a[child] < a[child + 1] then child = child + 1 end
    if a[parent] >= a[child] then break end
    swap(a, parent, child)
    parent = child
  end
end

local n, seed, a = 150000, 1, {}
for i = 1, n do
  seed = scrambled(seed)
  a[i] = seed % 1000000
end
for top = n // 2, 1, -1 do sift(a, top, n) end
for last = n, 2, -1 do
  swap(a, 1, last)
  sift(a, 1, last - 1)
end
print(a[1] .. " " .. a[75000] .. " " .. a[n])
