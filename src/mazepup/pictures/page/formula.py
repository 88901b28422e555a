"""A formula or a sentence in which each part of the update has its own colour."""

import re
from collections.abc import Sequence

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.pictures.page.picture import TEXT_WIDTH, Line, Part, Picture

__all__ = ["ROLE_NAMES", "Formula", "Part", "coloured"]

ROLE_NAMES = {
    "old": deferred("old value"),
    "rate": deferred("learning rate"),
    "reward": deferred("reward"),
    "gamma": deferred("gamma"),
    "future": deferred("future value"),
    "new": deferred("new value"),
}


class Formula(Picture):
    """Lines made of plain text and `Part`s. With `code`, they are set as Python.

    >>> Formula([[Part("0.5", "new"), " = ", Part("0", "old"), " + 0.5"]])
    0.5 = 0 + 0.5
    """

    def __init__(self, lines: Sequence[Sequence[str | Part]], code: bool = False) -> None:
        self.given = [[Part(piece) if isinstance(piece, str) else piece for piece in line] for line in lines]
        self.code = code

    def sentence(self) -> str:
        return " ".join("".join(part.text for part in line) for line in self.given)

    def parts(self) -> list[Line]:
        return list(self.given) if self.code else [piece for line in self.given for piece in broken(line)]

    def html(self) -> Markup:
        lines = [tag("p", map(coloured, line), class_="mp-code" if self.code else None) for line in self.given]
        return tag("div", lines, class_="mp-picture mp-formula")


def coloured(part: Part) -> Markup | str:
    """Mark up one part. Besides its colour, each role has its own kind of underline and a name to point at."""
    if part.role not in ROLE_NAMES:
        return part.text
    return tag("span", part.text, class_=f"mp-part mp-{part.role}", title=phrase(ROLE_NAMES[part.role]))


def broken(line: Line) -> list[Line]:
    """Break a long line at spaces, keeping each coloured part whole."""
    lines: list[list[Part]] = [[]]
    used = 0
    for text, role in line:
        for word in [text] if role else re.findall(r"\S+|\s+", text):
            if used + len(word) > TEXT_WIDTH - 2 and lines[-1] and lines[-1][-1].text.isspace():
                lines.append([])
                used = 0
            lines[-1].append(Part(word, role))
            used += len(word)
    return list(lines)
