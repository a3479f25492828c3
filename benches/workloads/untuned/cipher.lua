local byte, char, sub, format = string.byte, string.char, string.sub, string.format
local ROUNDS = 10000

---@param message string
---@param key integer
---@return string
local function shift(message, key)
  local result = ""
  for i = 1, #message do
    local letter = sub(message, i, i)
    local code = byte(letter)
    if code >= 65 and code <= 90 then
      result = result .. char((code - 65 + key) % 26 + 65)
    elseif code >= 97 and code <= 122 then
      result = result .. char((code - 97 + key) % 26 + 97)
    else
      result = result .. letter
    end
  end
  return result
end

local message = "The quick brown fox jumps over the lazy dog."
local correct, secret = 0, ""
for i = 1, ROUNDS do
  local key = i % 25 + 1
  secret = shift(message, key)
  if shift(secret, 26 - key) == message then
    correct = correct + 1
  end
end
print(format("%d %s", correct, secret))
