"""Values as a chart prints them."""

from decimal import ROUND_HALF_UP, Decimal


def number_text(number: float) -> str:
    """A whole number in full, and any other to 15 significant digits."""
    if isinstance(number, int):
        return str(number)
    return "0" if number == 0 else f"{number:.15g}"


def as_text(value: object, quoted: bool = False) -> str:
    """Any value as it is printed. Text has quotes only inside a list."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)):
        return number_text(value)
    if isinstance(value, list):
        return "[" + ", ".join(as_text(item, quoted=True) for item in value) + "]"
    if not quoted or not isinstance(value, str):
        return str(value)
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + escaped.replace("\n", "\\n").replace("\t", "\\t") + '"'


def field_text(value: object) -> str:
    """A field of a record as it is printed."""
    return "?" if value is None else as_text(value, quoted=True)


def padded(value: object, width: int, filler: str = " ") -> str:
    """A number at the right of its column, and any other value at the left."""
    text = as_text(value)
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return text.ljust(width, filler)
    return text.zfill(width) if filler == "0" else text.rjust(width)


def round_half_up(number: float, places: int = 0) -> Decimal:
    """Round as on paper. Python's own round() takes 2.5 to 2, and 2.675 to 2.67."""
    places = max(-400, min(places, 400))  # No number has digits further out.
    shifted = Decimal(number_text(number)).scaleb(places)
    return shifted.to_integral_value(ROUND_HALF_UP).scaleb(-places)


def round_to(number: float, places: int) -> float:
    """The number rounded to so many places. A whole number stays one."""
    rounded = round_half_up(number, places)
    return int(rounded) if isinstance(number, int) else float(rounded)


def fixed(number: float, places: int) -> str:
    """The number with exactly so many decimal places, and never as -0."""
    return f"{round_half_up(number, places) or Decimal(0):.{places}f}"
