"""What Python's turtle does in several calls."""

import turtle


def move(distance: float) -> None:
    """Go ahead without drawing."""
    turtle.penup()
    turtle.forward(distance)
    turtle.pendown()


def go_home() -> None:
    """Go back to the start without drawing."""
    turtle.penup()
    turtle.home()
    turtle.pendown()


def start_again() -> None:
    """Wipe the picture, and go back to the start."""
    turtle.clear()
    go_home()


def whereabouts() -> list[float]:
    """Where the pen is, to 6 places."""
    return [round(turtle.xcor(), 6) + 0.0, round(turtle.ycor(), 6) + 0.0]
