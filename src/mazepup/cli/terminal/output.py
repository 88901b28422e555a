"""Where a command's words and pictures go: in colour to a terminal, plain to a pipe, or aside from JSON."""

import json
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

import typer

from mazepup.basics.messages import deferred
from mazepup.pictures.outputs import surroundings
from mazepup.pictures.page import style
from mazepup.pictures.page.picture import TEXT_WIDTH, Line, Picture, wrapped

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

JsonOption = Annotated[bool, typer.Option("--json", help=deferred("Print only the result, as one JSON object."))]
Draw = Callable[[Picture, Sequence[Line]], None]  # Takes a picture, and the lines that go under it.


class Terminal:
    """With `json`, standard output is kept for the one JSON object, and words go to standard error."""

    def __init__(self, json: bool = False) -> None:
        self.json = json
        self.stream = sys.stderr if json else sys.stdout
        self.is_live = surroundings.is_terminal(self.stream)

    @cached_property
    def console(self) -> "Console":
        """Rich is loaded only for a real terminal, and is never given text to interpret."""
        from rich.console import Console

        return Console(file=self.stream, markup=False, highlight=False, emoji=False)

    def say(self, text: str, *, gap: bool = False) -> None:
        """Print some sentences. In a pipe they stay on one line, so that they can be searched for."""
        if self.is_live:
            self.console.print(coloured(wrapped(text, width=min(TEXT_WIDTH, self.console.width))), soft_wrap=True)
        else:
            print(text, file=self.stream)
        if gap and not self.json:
            print(file=self.stream)

    def show(self, picture: Picture) -> None:
        """Print a picture."""
        if self.is_live:
            self.console.print(coloured(picture.lines()), soft_wrap=True)
        else:
            print(picture.text(), file=self.stream)

    def result(self, values: Mapping[str, object]) -> None:
        """Print the JSON object. JSON has no infinity, so a value without end is null."""
        finite = {key: None if value in (math.inf, -math.inf) else value for key, value in values.items()}
        print(json.dumps(finite, allow_nan=False))

    @contextmanager
    def screen(self) -> Iterator[Draw]:
        """Take over the whole terminal for a moving picture, and give it back as it was."""
        from rich.live import Live

        def draw(picture: Picture, footer: Sequence[Line]) -> None:
            width, height = self.console.size
            lines = window(picture.lines(), width, max(1, height - len(footer) - 1))
            live.update(coloured([*lines, *footer]), refresh=True)

        with Live(console=self.console, screen=True, auto_refresh=False, redirect_stdout=False) as live:
            yield draw


def coloured(lines: Sequence[Line]) -> "Text":
    """Give each part of some lines the colour of its role."""
    from rich.text import Text

    parts = ([(text, style.TERMINAL.get(role, "")) for text, role in line] for line in lines)
    return Text("\n", no_wrap=True, overflow="crop").join(Text.assemble(*line) for line in parts)


def window(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Cut a picture down to the screen, keeping the pup in view."""
    pups = ((row, index) for row, line in enumerate(lines) for index, part in enumerate(line) if part.role == "pup")
    row, index = next(pups, (0, 0))
    top = max(0, min(row - height // 2, len(lines) - height))
    widths = [len(part.text) for part in lines[row]] if lines else []
    left = max(0, min(sum(widths[:index]) - width // 2, sum(widths) - width))
    return [without_start(line, left) for line in lines[top : top + height]]


def without_start(line: Line, letters: int) -> Line:
    """Drop some letters from the start of a line."""
    kept = []
    for part in line:
        kept.append(part._replace(text=part.text[max(0, letters) :]))
        letters -= len(part.text)
    return kept
