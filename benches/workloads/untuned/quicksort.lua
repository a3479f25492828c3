local format = string.format
local N = 300000

---@param a integer[]
---@param low integer
---@param high integer
---@return integer
local function partition(a, low, high)
  local pivot = a[high]
  local i = low - 1
  for j = low, high - 1 do
    if a[j] <= pivot then
      i = i + 1
      local temp = a[i]
      a[i] = a[j]
      a[j] = temp
    end
  end
  local temp = a[i + 1]
  a[i + 1] = a[high]
  a[high] = temp
  return i + 1
end

---@param a integer[]
---@param low integer
---@param high integer
local function quicksort(a, low, high)
  if low < high then
    local p = partition(a, low, high)
    quicksort(a, low, p - 1)
    quicksort(a, p + 1, high)
  end
end

local numbers = {}
for i = 1, N do numbers[i] = 0 end
local seed = 42
for i = 1, N do
  seed = seed * 16807 % 2147483647
  numbers[i] = seed % 1000000
end
quicksort(numbers, 1, N)
local checksum = 0
for i = 1, N do
  checksum = (checksum * 31 + numbers[i]) % 1000003
end
print(format("%d %d %d", numbers[1], numbers[N], checksum))
