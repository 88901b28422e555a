"""A grid picture that is live: only the layers that change are sent, and the pup slides."""

from collections.abc import Mapping
from typing import Any

from mazepup.basics.markup import Markup, tag
from mazepup.basics.scene import DIRECTIONS, Cell, Scene
from mazepup.lab.shell.parts import part
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture

ARROWS = {f"Arrow{way.capitalize()}": DIRECTIONS[way] for way in ("up", "down", "left", "right")}
ARROW_KEYS = " ".join(ARROWS)


def picking(element_id: str, label: str, touch: str, key: str) -> dict[str, Any]:
    """The `events` of a board whose squares are picked by pointer or by keyboard. `touch` and `key` are handlers."""
    focus = {"id": element_id, "tabindex": 0, "role": "application", "aria_label": label}
    return focus | {"data_grid": touch, "data_key": key, "data_keys": f"{ARROW_KEYS} Space Enter"}


def after_key(cursor: Cell, key: str, size: tuple[int, int]) -> Cell:
    """Move the keyboard's square, but not off a board of this size. Only the arrow keys move it.

    >>> [after_key((0, 1), key, (2, 3)) for key in ("ArrowRight", "ArrowUp", "Space")]
    [(0, 2), (0, 1), (0, 1)]
    """
    down, across = ARROWS.get(key, (0, 0))
    return max(0, min(size[0] - 1, cursor[0] + down)), max(0, min(size[1] - 1, cursor[1] + across))


def board(
    name: str,
    picture: GridPicture,
    *,
    layers: Mapping[str, Markup] | None = None,
    look: str = "",
    **events: str | int | None,
) -> Markup:
    """Draw a picture as wide as there is room for, but no taller than the CSS variable --board-height.

    `name` must be unique on the page. `layers` stands in for the picture's own, and `look` is a class to add.
    `events`, such as data_grid="touch", go on an element that covers exactly the squares.
    """
    left, top, width, height = picture.view_box()
    svg = tag(
        "svg",
        [
            part(f"{name}-{layer}", shapes, element="g", class_=f"layer-{layer}")
            for layer, shapes in (layers or picture.layers()).items()
        ],
        viewBox=f"{left} {top} {width} {height}",
        role="img",
        aria_label=picture.sentence(),
        class_="mp-picture mp-grid",
    )
    inset = f"inset:{-100 * top / height:.3f}% {-100 * left / width:.3f}%"
    squares = tag(
        "div", class_="board-squares", style=inset, data_rows=picture.rows, data_columns=picture.columns, **events
    )
    shape = f"--shape:{width / height:.4f};--columns:{width / SQUARE:.2f}"
    return tag("div", svg, squares if events else None, id=name, class_=f"board {look}".strip(), style=shape)


def thumbnail(scene: Scene) -> Markup:
    """A small, still picture of a world, with no words."""
    picture = GridPicture(scene)
    return tag("svg", picture.layers().values(), viewBox=" ".join(map(str, picture.view_box())), aria_hidden="true")
