import math
from dataclasses import dataclass

DT = 0.01


@dataclass
class Body:
    x: float
    y: float
    vx: float
    vy: float
    mass: float


def advance(bodies: list[Body]) -> None:
    for i, a in enumerate(bodies):
        for b in bodies[i + 1 :]:
            dx, dy = a.x - b.x, a.y - b.y
            square = dx * dx + dy * dy + 25.0
            pull = DT / (square * math.sqrt(square))
            a.vx -= dx * b.mass * pull
            a.vy -= dy * b.mass * pull
            b.vx += dx * a.mass * pull
            b.vy += dy * a.mass * pull
    for body in bodies:
        body.x += DT * body.vx
        body.y += DT * body.vy


def main() -> None:
    bodies = [Body(math.cos(i) * i, math.sin(i) * i, 0.1 * i, -0.2, 1 / i) for i in range(1, 6)]
    for _ in range(100_000):
        advance(bodies)
    print(f"{bodies[0].x:.3f} {bodies[4].y:.3f}")


main()
