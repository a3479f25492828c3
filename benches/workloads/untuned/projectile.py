from math import cos, pi, sin, sqrt

GRAVITY = 9.81
DRAG = 0.005
LAUNCH = 50.0
DT = 0.00015


def main() -> None:
    best_range = 0.0
    best_angle = 0
    for angle in range(1, 90):
        radians = angle * pi / 180
        x = 0.0
        y = 0.0
        vx = LAUNCH * cos(radians)
        vy = LAUNCH * sin(radians)
        while y >= 0:
            speed = sqrt(vx * vx + vy * vy)
            ax = -DRAG * speed * vx
            ay = -GRAVITY - DRAG * speed * vy
            vx += ax * DT
            vy += ay * DT
            x += vx * DT
            y += vy * DT
        if x > best_range:
            best_range = x
            best_angle = angle
    print(f"{best_angle} degrees: {best_range:.3f} m")


main()
