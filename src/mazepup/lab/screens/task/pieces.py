"""What the steps of a task have in common: its board, its medals, and the mark beside a verdict."""

from collections.abc import Sequence

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import BRIGHT, LIGHT
from mazepup.course.format.shapes import Task
from mazepup.course.judging import Verdict
from mazepup.lab.screens.course.work import medal, sign
from mazepup.lab.screens.task.controls import ON_THE_BOARD
from mazepup.lab.widgets.arena import arena_board
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button
from mazepup.pictures.arena import ArenaPicture
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.picture import Picture

# By level, with a tick in place 0.
WON_EARLIER = (
    deferred("You did this task earlier."),
    deferred("You won bronze earlier."),
    deferred("You won silver earlier."),
    deferred("You won gold earlier."),
)


def shown(task: Task, picture: Picture, **events: str | int | None) -> Markup:
    """Put a picture on the board. Where a task is about squares, its rows and columns are numbered."""
    if isinstance(picture, ArenaPicture):
        return tag("div", arena_board("task-board", picture), class_="task-picture", id="task-picture")
    if not isinstance(picture, GridPicture):
        return tag("div", picture.html(), class_="task-picture", id="task-picture")
    layers, numbered = picture.layers(), picture.has_numbers and not {*ON_THE_BOARD, "table"}.isdisjoint(task.controls)
    if numbered:
        size, places = 3.6 * max(picture.rows, picture.columns, 5), range(SQUARE // 2, 99 * SQUARE, SQUARE)
        across = [tag("text", at, x=places[at], y=-22) for at in range(picture.columns)]
        down = [tag("text", at, x=-20 - size / 3, y=places[at] + size / 3) for at in range(picture.rows)]
        layers["numbers"] = tag("g", across, down, font_size=f"{size:.0f}")
    is_lit = any(LIGHT in row or BRIGHT in row for row in picture.scene.rows)  # The values' colours would hide it.
    live = board("task-board", picture, layers=layers, look="task-lit" * is_lit, **events)
    return tag("div", live, class_="task-picture" + " task-numbered" * numbered, id="task-picture")


def medal_aims(task: Task, aims: Sequence[str], won: int) -> Markup | None:
    """What each medal asks for, with those that have been won filled in."""
    if not task.has_medals:
        return None
    rows = [tag("li", medal(level.medal, won=won > at), aims[at]) for at, level in enumerate(task.levels)]
    return tag("ul", rows, class_="task-aims", aria_label=phrase("Medals"))


def won_earlier(task: Task, level: int) -> str:
    return phrase(WON_EARLIER[min(level, task.top_level) * task.has_medals])


def next_button(step: int) -> Markup:
    """It names the step that it leads to, so that a double click skips none."""
    return button(phrase("Next"), "go_on", class_="primary", id="task-next", data_value=step + 1, data_once=True)


def mark_of(verdict: Verdict) -> Markup:
    return medal(verdict.medal) if verdict.medal else sign(verdict.passed, "")
