---@alias Node {key: integer, left: Node, right: Node}|false
local max = math.max

---@param node Node
---@param key integer
---@return Node
local function put(node, key)
  if not node then return { key = key, left = false, right = false } end
  if key < node.key then node.left = put(node.left, key) else node.right = put(node.right, key) end
  return node
end

---@param node Node
---@return integer
local function height(node)
  if not node then return 0 end
  return 1 + max(height(node.left), height(node.right))
end

local seed, total = 1, 0
for _ = 1, 150 do
  local root = false
  for _ = 1, 2000 do
    seed = seed * 48271 % 2147483647
    root = put(root, seed % 100000)
  end
  total = total + height(root)
end
print(total)
