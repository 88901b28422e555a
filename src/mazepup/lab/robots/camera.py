"""A board that a camera can lay onto the real mat. The shell does the looking: Python never sees a frame."""

import json
from collections.abc import Mapping
from functools import cache

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.lab.widgets.board import board
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.grid.mat import cards

WORDS = {  # For each of the states in web/src/camera.ts.
    "off": "",
    "starting": deferred("Starting the camera. If the browser asks, choose Allow."),
    "looking": deferred(
        "Point the camera at the mat, so that it sees at least 4 markers. Try more light, or move hands away."
    ),
    "misplaced": deferred("The markers are in the wrong places. Check each card's number and arrow, and lay it flat."),
    "found": deferred("Found the mat. The camera's pictures stay on this device."),
}
TROUBLES = {
    "insecure": deferred("A camera works only on a page whose address begins https, or on the lab's own file."),
    "missing": deferred("No camera was found. Plug one in and try again."),
    "refused": deferred("The camera is not allowed. Allow it beside the browser's address bar, and try again."),
    "broken": deferred("The camera is not sending pictures. Close any other app that uses it, and try again."),
}


@cache
def layout(rows: int, columns: int, view_box: tuple[float, ...]) -> str:
    """Tell the shell where the markers and the drawing lie, in squares."""
    markers = [{"pin": card.pin, "corners": card.corners()} for card in cards(rows, columns)]
    return json.dumps({"markers": markers, "box": [length / SQUARE for length in view_box]})


def controls(beside: Child) -> Markup:
    way_on = phrase("You can go on without it.")
    words = {state: phrase(said) for state, said in WORDS.items()}
    words |= {state: sentences(phrase(said), way_on) for state, said in TROUBLES.items()}
    return tag(
        "div",
        beside,
        tag("button", phrase("Use the camera"), type="button", id="camera-start", data_camera_do="start"),
        tag("button", phrase("Camera off"), type="button", id="camera-stop", data_camera_do="stop"),
        tag("button", phrase("Other camera"), type="button", id="camera-swap", data_camera_do="swap"),
        tag("p", id="camera-words", role="status", data_island=True, data_words=json.dumps(words)),
        class_="camera-controls",
    )


def camera_board(
    name: str,
    picture: GridPicture,
    *,
    layers: Mapping[str, Markup] | None = None,
    look: str = "",
    real_robot: bool = False,
    beside: Child = None,
    **events: str | int | None,
) -> Markup:
    """Use in place of `board`, once on a page. With a `real_robot` on the mat, the drawn pup does not cover it.

    `beside` shares a line with the camera's buttons.
    """
    stage = tag(
        "div",
        tag("div", id="camera-film", data_island=True),
        tag("div", board(name, picture, layers=layers, look=look, **events), id="camera-overlay"),
        id="camera-stage",
        data_layout=layout(picture.rows, picture.columns, picture.view_box()),
    )
    return tag("div", stage, controls(beside), id="camera", class_="real-robot" if real_robot else None)
