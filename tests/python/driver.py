"""Runs many generated programs in one process, with their draws replayed from outside.

Each line of standard input is a run as JSON: its `code`, its `files`, its `input` and its `draws`,
spelled as a chart's tests spell them. Each line of standard output is what it printed, wrote and
drew, and its `error` if any.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import random
import signal
import sys
import tempfile
import turtle
import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

SECONDS_ALLOWED = 20


def spelled(value: object, inside: bool = False) -> str:
    """An item as it is spelled in a draw."""
    if isinstance(value, list):
        return "[" + ", ".join(spelled(item, inside=True) for item in value) + "]"
    if isinstance(value, float):
        return f"{value + 0.0:.15g}"
    return value if isinstance(value, str) and not inside else json.dumps(value, ensure_ascii=False)


class Replay:
    """Stands in for `random`. A draw must be one that the call could have given."""

    def __init__(self, draws: list[str]) -> None:
        self.draws = deque(draws)

    def randint(self, low: int, high: int) -> int:
        draw = int(self.draws.popleft())
        assert low <= draw <= high
        return draw

    def uniform(self, low: float, high: float) -> float:
        draw = float(self.draws.popleft())
        assert low <= draw <= high
        return draw

    def random(self) -> float:
        return self.uniform(0, 1)

    def choice(self, items: Sequence[Any]) -> Any:
        return items[[spelled(item) for item in items].index(self.draws.popleft())]

    def choices(self, items: str, k: int) -> list[str]:
        draw = self.draws.popleft()
        assert len(draw) == k and set(draw) <= set(items)
        return list(draw)

    def sample(self, items: Sequence[Any], k: int) -> list[Any]:
        draw, unused = self.draws.popleft(), list(items)
        wanted = list(draw) if isinstance(items, str) else json.loads(draw)
        assert len(wanted) == k
        return [unused.pop([spelled(it) for it in unused].index(spelled(one))) for one in wanted]


class Plotter(turtle.TNavigator, turtle.TPen):  # type: ignore[misc]
    """Python's own turtle and pen, with a list of lines in place of a window."""

    def __init__(self) -> None:
        turtle.TNavigator.__init__(self)
        turtle.TPen.__init__(self)
        self.lines: list[list[float]] = []

    def _goto(self, end: turtle.Vec2D) -> None:
        if self.isdown():
            self.lines.append([*self.position(), *end])
        self._position = end

    def _colorstr(self, colours: tuple[str]) -> str:
        return colours[0]

    def mode(self, name: str) -> None:
        self._setmode(name)  # type: ignore[attr-defined]
        turtle.TNavigator.reset(self)

    def clear(self) -> None:
        self.lines.clear()

    def done(self) -> None:
        """There is no window to wait for."""


@contextlib.contextmanager
def world(lines: list[str], replay: Replay, output: io.StringIO) -> Iterator[None]:
    """The streams and the chance that one run meets."""
    typed = io.StringIO("".join(f"{line}\n" for line in lines), newline="\n")
    streams = {"stdin": typed, "stdout": output, "stderr": io.StringIO()}
    draws = {name: getattr(replay, name) for name in vars(Replay) if not name.startswith("_")}
    limit = sys.getrecursionlimit()
    signal.alarm(SECONDS_ALLOWED)
    try:
        with mock.patch.dict(vars(sys), streams), mock.patch.dict(vars(random), draws):
            yield
    finally:
        signal.alarm(0)
        sys.setrecursionlimit(limit)


def run(code: str, lines: list[str], draws: list[str]) -> dict[str, object]:
    """What a program prints, writes in the current folder and draws, and why it fails if it does."""
    replay, output, error = Replay(draws), io.StringIO(newline="\n"), None
    plotter = Plotter()
    try:
        with world(lines, replay, output), mock.patch.dict(sys.modules, turtle=plotter):
            program = compile(code.encode(), "chart.py", "exec", dont_inherit=True)
            exec(program, {"__name__": "__main__"})  # noqa: S102
    except SystemExit as leaving:
        error = f"status {leaving.code}" if leaving.code else None
    except Exception as failure:  # noqa: BLE001
        error = f"{type(failure).__name__}: {failure}"
    if replay.draws and not error:
        error = f"{len(replay.draws)} draws were not made"
    texts = {file.name: file.read_text("utf-8-sig") for file in Path().iterdir()}
    return {"output": output.getvalue(), "files": texts, "lines": plotter.lines, "error": error}


def give_up(*_: object) -> NoReturn:
    raise TimeoutError("it does not end")


def main() -> None:
    signal.signal(signal.SIGALRM, give_up)
    warnings.simplefilter("error")
    for line in sys.stdin:
        case = json.loads(line)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for name, text in case["files"]:
                Path(name).write_bytes(text.encode())
            print(json.dumps(run(case["code"], case["input"], case["draws"])))
            os.chdir("..")


if __name__ == "__main__":
    main()
