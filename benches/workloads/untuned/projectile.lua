local sqrt, sin, cos, pi, format = math.sqrt, math.sin, math.cos, math.pi, string.format
local GRAVITY = 9.81
local DRAG = 0.005
local LAUNCH = 50.0
local DT = 0.00015

local best_range, best_angle = 0.0, 0
for angle = 1, 89 do
  local radians = angle * pi / 180
  local x, y = 0.0, 0.0
  local vx = LAUNCH * cos(radians)
  local vy = LAUNCH * sin(radians)
  while y >= 0 do
    local speed = sqrt(vx * vx + vy * vy)
    local ax = -DRAG * speed * vx
    local ay = -GRAVITY - DRAG * speed * vy
    vx = vx + ax * DT
    vy = vy + ay * DT
    x = x + vx * DT
    y = y + vy * DT
  end
  if x > best_range then
    best_range = x
    best_angle = angle
  end
end
print(format("%d degrees: %.3f m", best_angle, best_range))
