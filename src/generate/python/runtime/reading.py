"""Typed input. Each reader asks again until a line fits, and says why on standard error."""

import math
import re
import sys
from collections.abc import Sequence
from typing import Any

from showing import as_text
from values import is_int, is_number


def read_line(prompt: str = "") -> str:
    """Ask for a line, which may come from a file that was saved on Windows."""
    return input(prompt).removesuffix("\r")


def plain_digits(line: str) -> str:
    """The line with 0 to 9 for the digits of any other script."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), line)


def read_int(prompt: str = "", low: int = -(2**63), high: int = 2**63 - 1) -> int:
    """Ask until the answer is a whole number from low to high."""
    while True:
        line = input(prompt).strip()
        if not re.fullmatch(r"[+-]?\d+", line):
            print("Please enter a whole number.", file=sys.stderr)
        elif int(line) < low:
            print(f"Please enter {low} or more.", file=sys.stderr)
        elif int(line) > high:
            print(f"Please enter {high} or less.", file=sys.stderr)
        else:
            return int(line)


def read_real(prompt: str = "", low: float = -math.inf, high: float = math.inf) -> float:
    """Ask until the answer is a number from low to high."""
    while True:
        line = plain_digits(input(prompt))
        if not is_number(line):
            print("Please enter a number, such as 2.5.", file=sys.stderr)
        elif float(line) < low:
            print(f"Please enter {low} or more.", file=sys.stderr)
        elif float(line) > high:
            print(f"Please enter {high} or less.", file=sys.stderr)
        else:
            return float(line)


def read_bool(prompt: str = "") -> bool:
    """Ask until the answer is yes or no."""
    while True:
        line = input(prompt).strip().lower()
        if line in ("true", "yes", "y"):
            return True
        if line in ("false", "no", "n"):
            return False
        print("Please enter yes or no.", file=sys.stderr)


def read_value(prompt: str = "") -> Any:
    """Ask for a line, which may be a number or text."""
    return value_of(read_line(prompt))


def value_of(line: str) -> Any:
    """A number if nothing is lost that way, and otherwise the text, so 007 stays as it is."""
    if re.fullmatch("[+-]?[0-9]+", line.strip()):
        has_zero_in_front = re.match("[+-]?0[0-9]", line.strip())
        return int(line) if is_int(line) and not has_zero_in_front else line
    return float(line) if is_number(line) else line


def read_digits(prompt: str, count: int, distinct: bool = False, first: str = "0") -> str:
    """Ask until the answer is so many digits, and starts with first or a higher one."""
    while True:
        line = plain_digits(input(prompt)).strip()
        if len(line) != count or not re.fullmatch("[0-9]+", line):
            print(f"Please enter {count} digits.", file=sys.stderr)
        elif line[0] < first:
            print(f"Please do not start with {line[0]}.", file=sys.stderr)
        elif distinct and len(set(line)) < count:
            print("Please do not repeat a digit.", file=sys.stderr)
        else:
            return line


def read_choice(prompt: str, choices: Sequence[str]) -> str:
    """Ask until the answer is one of the choices."""
    while True:
        line = read_line(prompt)
        for answer in (line, line.strip()):
            if answer in list(choices):
                return answer
        print("Please enter one of these:", ", ".join(choices), file=sys.stderr)


def read_item(prompt: str, items: Sequence[Any]) -> Any:
    """Ask until the answer is one of the items, typed as it is printed."""
    choices = [as_text(item) for item in items]
    return items[choices.index(read_choice(prompt, choices))]


def typed_items(line: str) -> list[str]:
    """The items of a list that is typed as it is printed, or with commas or spaces."""
    line = line.strip()
    if line.startswith("[") and line.endswith("]"):
        line = line[1:-1]
    elif "," not in line:
        return line.split()
    items, depth = [""], 0
    for token in re.findall(r'"(?:\\.|[^"\\])*"?|.', line):
        depth += (token == "[") - (token == "]")
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    return [unquoted(item.strip()) for item in items if item.strip()]


def unquoted(item: str) -> str:
    """A typed item without its quotes and escapes."""
    if len(item) < 2 or item[0] != '"' or item[-1] != '"':
        return item
    parts = [part.replace('\\"', '"') for part in item[1:-1].split("\\\\")]
    return "\\".join(part.replace("\\n", "\n").replace("\\t", "\t") for part in parts)


def read_order(prompt: str, items: Any) -> Any:
    """Ask until the answer is all of a list or a text, in some order."""
    names = [as_text(item) for item in items]
    while True:
        line = read_line(prompt)
        if isinstance(items, str):
            for answer in (line, line.strip()):
                if sorted(answer) == sorted(items):
                    return answer
        elif sorted(typed_items(line)) == sorted(names):
            unused, order = list(items), []
            for name in typed_items(line):
                order.append(unused.pop(names.index(name)))
                names.remove(name)
            return order
        print("Please enter all of these, in any order:", ", ".join(names), file=sys.stderr)
