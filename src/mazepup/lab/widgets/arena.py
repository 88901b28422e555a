"""An arena that is live: its ground is sent once, and only the rover after that."""

from mazepup.basics.markup import Markup, tag
from mazepup.lab.shell.parts import part
from mazepup.pictures.arena import RIM, ArenaPicture, ground_svg


def arena_board(name: str, picture: ArenaPicture, over: Markup | None = None, **events: str | int | None) -> Markup:
    """Like `board`, for an arena. `over` is drawn on its ground, and `events` go on an element that covers it."""
    ground = picture.ground
    width, height = ground.width + 2 * RIM, ground.height + 2 * RIM
    svg = picture.frame(
        part(f"{name}-ground", ground_svg(ground), over, element="g"),
        part(f"{name}-rover", picture.moving_svg(), element="g"),
        aria_label=picture.scenery(),
        width=None,
        height=None,
    )
    size = {"data_rows": round(ground.height / ground.square), "data_columns": round(ground.width / ground.square)}
    inset = f"inset:{100 * RIM / height:.3f}% {100 * RIM / width:.3f}%"
    cover = tag("div", class_="board-squares", style=inset, **size, **events) if events else None
    return tag("div", svg, cover, id=name, class_="board", style=f"--shape:{width / height:.4f};--columns:99")
