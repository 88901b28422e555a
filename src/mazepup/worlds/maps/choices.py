"""What the user can settle about a map, in place of what the reader would assume."""

import operator
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

from mazepup.basics.errors import BadTypeError, MapError, did_you_mean
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, quoted, sentences
from mazepup.worlds.maps.grid import cell_symbol
from mazepup.worlds.maps.layout import Layout
from mazepup.worlds.maps.symbols import FORMATS

COLOUR = re.compile("dark|light|#[0-9a-f]{6}")  # How the walls of a picture are named.
NOT_A_SQUARE = {
    "start": deferred("The start is a row and a column, like (0, 3). You gave {value}."),
    "goal": deferred("The goal is a row and a column, like (0, 3). You gave {value}."),
}


class UnclearMapError(MapError):
    """A map that can be read once the user has answered a question.

    `problem` says what is unclear. `needs` names the answers: any of "wall", "start" and "goal".
    `draft` holds the squares as far as they were read. Its start is NOWHERE, or it has no goals, if they are not known.
    `walls` lists the answers to "wall". The draft is drawn with the first of them as wall.
    """

    def __init__(
        self, problem: str, needs: tuple[str, ...], draft: Layout | None = None, walls: tuple[str, ...] = ("0", "1")
    ) -> None:
        super().__init__(problem, needs)
        self.problem = problem
        self.needs = needs
        self.draft = draft
        self.walls = walls

    def __str__(self) -> str:
        walls = listing((f"wall={wall if wall.lstrip('-').isdecimal() else repr(wall)}" for wall in self.walls), "or")
        answers = (walls if need == "wall" else phrase("{option}=(row, column)", option=need) for need in self.needs)
        return sentences(self.problem, phrase("You can give {options}.", options=listing(answers)))


class Options(TypedDict, total=False):
    """The options that every reader takes."""

    start: Cell | None
    goals: Sequence[Cell] | None
    wall: int | str | None
    format: str | None


class Choices(NamedTuple):
    """The options, once they have been checked."""

    start: Cell | None
    goals: tuple[Cell, ...] | None
    wall: str | None  # One symbol, such as "1" or "*"; or, for a picture, "dark", "light" or a colour like "#ff8800".
    format: str | None


def check_options(
    start: Cell | None = None,
    goals: Sequence[Cell] | None = None,
    wall: int | str | None = None,
    format: str | None = None,
) -> Choices:
    """Check what the user chose, before any map is looked at."""
    if format is not None and str(format).lower() not in FORMATS:
        raise MapError(
            sentences(
                phrase("There is no map format called {name}.", name=quoted(format)),
                did_you_mean(format, FORMATS),
                phrase("The formats are {formats}.", formats=listing(FORMATS)),
            )
        )
    if goals is not None and len(goals) == 0:
        raise MapError(phrase("A maze needs at least one goal."))
    return Choices(
        None if start is None else as_cell(start, "start"),
        None if goals is None else tuple(dict.fromkeys(as_cell(goal, "goal") for goal in goals)),
        None if wall is None else as_wall(wall),
        None if format is None else format.lower(),
    )


def as_wall(value: object) -> str:
    """Accept one symbol, or the name of a colour.

    >>> as_wall(1), as_wall("*"), as_wall("Dark"), as_wall("#FF8800")
    ('1', '*', 'dark', '#ff8800')
    """
    text = str(value)
    if text and len(symbol := cell_symbol(text.replace("\ufe0f", ""))) == 1:
        return symbol
    if COLOUR.fullmatch(text.lower()):
        return text.lower()
    raise MapError(
        phrase(
            'The wall is one symbol, such as 0, 1 or "#". In a picture it is "dark", "light" or a colour '
            'like "#ff8800". You gave {value}.',
            value=quoted(value),
        )
    )


def as_cell(value: Any, name: str) -> Cell:
    """Accept any pair of whole numbers as a square."""
    try:
        row, column = value
        return operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise BadTypeError(phrase(NOT_A_SQUARE[name], value=quoted(value))) from None
