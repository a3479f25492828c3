title: "Reals: the best angle to throw a ball against air resistance"
steps:
  - const: GRAVITY = 9.81
  - const: DRAG = 0.005
  - const: LAUNCH = 50.0
  - const: DT = 0.00015
  - set: best_range = 0.0; best_angle = 0
  - for: angle = 1 to 89
    do:
      - set: radians = angle * pi / 180
      - set: x = 0.0; y = 0.0
      - set: vx = LAUNCH * cos(radians); vy = LAUNCH * sin(radians)
      - while: y >= 0
        do:
          - set: speed = sqrt(vx * vx + vy * vy)
          - set: ax = -DRAG * speed * vx; ay = -GRAVITY - DRAG * speed * vy
          - set: vx += ax * DT; vy += ay * DT
          - set: x += vx * DT; y += vy * DT
      - if: x > best_range
        then:
          - set: best_range = x; best_angle = angle
  - output: "{best_angle} degrees: {best_range:.3} m"
