local DT, sqrt = 0.01, math.sqrt

---@param bodies {x: number, y: number, vx: number, vy: number, mass: number}[]
local function advance(bodies)
  for i = 1, #bodies do
    local a = bodies[i]
    for j = i + 1, #bodies do
      local b = bodies[j]
      local dx, dy = a.x - b.x, a.y - b.y
      local square = dx * dx + dy * dy + 25.0
      local pull = DT / (square * sqrt(square))
      a.vx, a.vy = a.vx - dx * b.mass * pull, a.vy - dy * b.mass * pull
      b.vx, b.vy = b.vx + dx * a.mass * pull, b.vy + dy * a.mass * pull
    end
  end
  for i = 1, #bodies do
    local body = bodies[i]
    body.x, body.y = body.x + DT * body.vx, body.y + DT * body.vy
  end
end

local bodies = {}
for i = 1, 5 do
  bodies[i] = { x = math.cos(i) * i, y = math.sin(i) * i, vx = 0.1 * i, vy = -0.2, mass = 1 / i }
end
for _ = 1, 100000 do advance(bodies) end
print(string.format("%.3f %.3f", bodies[1].x, bodies[5].y))
