local N, column, rising, falling, found = 11, {}, {}, {}, 0
for i = 1, 2 * N do column[i], rising[i], falling[i] = false, false, false end

---@param row integer
---@param c integer
---@return boolean
local function is_free(row, c) return not (column[c] or rising[row + c] or falling[row - c + N]) end

---@param row integer
local function place(row)
  if row > N then
    found = found + 1
    return
  end
  for c = 1, N do
    if is_free(row, c) then
      column[c], rising[row + c], falling[row - c + N] = true, true, true
      place(row + 1)
      column[c], rising[row + c], falling[row - c + N] = false, false, false
    end
  end
end

place(1)
print(found)
