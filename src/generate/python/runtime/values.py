"""The built-ins and comparisons that Python lacks, or means something else by."""

import math
import random
import re
from typing import Any


def strict(value: Any) -> Any:
    """The value in a form to compare, since Python alone takes True to equal 1."""
    if isinstance(value, list):
        return [strict(item) for item in value]
    if hasattr(value, "__dict__"):
        return type(value), strict(list(vars(value).values()))
    return (value,) if isinstance(value, bool) else value


def between(value: Any, low: Any, high: Any) -> bool:
    """Whether the value is from low to high. Text never is between numbers, nor the reverse."""
    is_text = isinstance(value, str)
    return isinstance(low, str) == is_text == isinstance(high, str) and low <= value <= high


def last(items: Any, count: int) -> Any:
    """So many items or characters from the end, or all if there are fewer."""
    return items[max(len(items) - count, 0) :]


def significant(value: Any, digits: int = 15) -> Any:
    """A real rounded to so many significant digits, or any other value as it is."""
    return float(f"{value:.{digits}g}") if isinstance(value, float) else value


def sign(number: float) -> int:
    """-1, 0 or 1."""
    return (number > 0) - (number < 0)


def add_up(numbers: list[float]) -> float:
    """Add from left to right. How sum() rounds depends on the version of Python."""
    total: float = 0
    for number in numbers:
        total += number
    return total


def to_int(value: Any) -> int:
    """Like int(), but it also takes text such as "3.7"."""
    try:
        return int(value)
    except ValueError:
        return int(float(value))


def is_int(text: str) -> bool:
    """Whether the text is a whole number that fits in 64 bits."""
    match = re.fullmatch("[+-]?[0-9]+", text.strip())
    return match is not None and -(2**63) <= int(text) < 2**63


def is_number(text: str) -> bool:
    """Whether the text is a number, such as 12, -0.5 or 1e6."""
    match = re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", text.strip())
    return match is not None and math.isfinite(float(text))


def capitalize(text: str) -> str:
    """The first letter in upper case, and the rest in lower case."""
    return text[:1].upper() + text[1:].lower()


def split_at(text: str, separator: str) -> list[str]:
    """The parts between separators, or the characters if the separator is empty."""
    return text.split(separator) if separator else list(text)


def position_of(items: Any, item: object) -> int:
    """Where the item first is, or -1."""
    return int(items.index(item)) if item in items else -1


def in_order(items: Any) -> Any:
    """A list or a text, sorted."""
    return "".join(sorted(items)) if isinstance(items, str) else sorted(items)


def deep_copy(value: Any) -> Any:
    """A copy in which no list or record is shared."""
    if hasattr(value, "__dict__"):
        return type(value)(*deep_copy(list(vars(value).values())))
    return [deep_copy(item) for item in value] if isinstance(value, list) else value


def copies(count: int, value: object) -> list[Any]:
    """A list of so many separate copies of the value."""
    return [deep_copy(value) for _ in range(count)]


def shuffled(items: Any) -> Any:
    """A list or a text, in a random order."""
    order = random.sample(items, len(items))
    return "".join(order) if isinstance(items, str) else order


def draw_distinct_digits(count: int) -> int:
    """A random number of so many digits, all different."""
    assert count <= 10, "there are only ten different digits"
    while True:
        number = random.randint(10 ** (count - 1), 10**count - 1)
        if len(set(str(number))) == count:
            return number


def unfinished() -> bool:
    """Stands for a condition that is not written yet."""
    raise NotImplementedError
