"""Text files. The table of open ones is for a chart whose steps do not nest as `with` does."""

import io
import os
import sys
from collections.abc import Callable
from typing import Any


def at_end(file: Any) -> bool:
    """Whether no line is left to read."""
    place = file.tell()
    line = file.readline()
    file.seek(place)
    return not line


def end_last_line(name: str) -> str:
    """The name, once its file ends with a line break, so that what is added has its own line."""
    if os.path.exists(name):
        with open(name, "r+", encoding="utf-8") as file:
            if file.read()[-1:] not in ("", "\n", "\ufeff"):
                file.write("\n")
    return name


def as_if_typed(line: str, reader: Callable[..., Any], *rules: Any, **options: Any) -> Any:
    """What a reader of the keyboard makes of a line. It fails if the line does not fit."""
    keyboard, sys.stdin = sys.stdin, io.StringIO(line)
    try:
        return reader(*rules, **options)
    finally:
        sys.stdin = keyboard


OPEN_FILES: dict[str, Any] = {}


def open_file(name: str, mode: str = "r") -> None:
    """Open a file, and keep it until it is closed."""
    encoding = "utf-8-sig" if mode == "r" else "utf-8"
    OPEN_FILES[name] = open(name, mode, encoding=encoding)  # noqa: SIM115


def file_for(mode: str, name: str = "") -> Any:
    """The file of this name, or else the only one that is open to read or to write."""
    [file] = [OPEN_FILES[own] for own in names_of_open(name, mode)]
    return file


def close_files(name: str = "", mode: str = "") -> None:
    """Close the file of this name, or those that are open in this mode, or else all."""
    for own in names_of_open(name, mode):
        OPEN_FILES.pop(own).close()


def names_of_open(name: str, mode: str) -> list[str]:
    """The files in use that have this name and this mode, if these are given."""
    modes = {own: "r" if file.readable() else "w" for own, file in OPEN_FILES.items()}
    return [own for own in modes if name in ("", own) and mode in ("", modes[own])]
