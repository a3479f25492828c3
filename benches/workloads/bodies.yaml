title: "Records of reals: five bodies under gravity"
steps:
  - const: DT = 0.01
  - record: Body(x, y, vx, vy, mass)
  - set: bodies = []
  - for: i = 1 to 5
    do:
      - call: append(bodies, Body(cos(i) * i, sin(i) * i, 0.1 * i, -0.2, 1 / i))
  - for: tick = 1 to 100000
    do:
      - call: advance(bodies)
  - output: "{bodies[0].x:.3} {bodies[4].y:.3}"
functions:
  advance(bodies):
    - for: i = 0 to len(bodies) - 1
      do:
        - set: a = bodies[i]
        - for: j = i + 1 to len(bodies) - 1
          do:
            - set: b = bodies[j]; dx = a.x - b.x; dy = a.y - b.y
            - set: square = dx * dx + dy * dy + 25.0
            - set: pull = DT / (square * sqrt(square))
            - set: a.vx -= dx * b.mass * pull; a.vy -= dy * b.mass * pull
            - set: b.vx += dx * a.mass * pull; b.vy += dy * a.mass * pull
    - for: body in bodies
      do:
        - set: body.x += DT * body.vx; body.y += DT * body.vy
