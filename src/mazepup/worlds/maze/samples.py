"""The mazes that come with mazepup."""

from typing import Any

from mazepup.basics.messages import deferred
from mazepup.worlds.built_in import Preset
from mazepup.worlds.maps.layout import Layout

CLASSIC = Layout(
    rows=(
        "1011111111",
        "1111101111",
        "1111101111",
        "0010010111",
        "1101010001",
        "1101011111",
        "1111111111",
        "1111110000",
        "1000001111",
        "1111111011",
    ),
    start=(0, 0),
    goals=((9, 9),),
)
SHORTCUT = """
    X011111111
    1111101111
    1111101111
    1010010111
    1101010001
    1101011111
    1111111111
    1111110001
    1000001111
    111111101Y
"""


def _lane(*rows: str) -> dict[str, Any]:
    return {"text": "\n".join(["0" * 16, *rows, "0" * 16])}


SAMPLES = {
    "classic": Preset(deferred("The classic 10 x 10 maze.")),
    "slippery": Preset(deferred("The classic maze on ice: one move in five goes sideways."), {"slip": 0.2}),
    "two-exits": Preset(deferred("A small treat, and a big one just beyond it."), {"exits": {(3, 2): 1, (2, 4): 10}}),
    "near-and-far": Preset(
        deferred("A small treat nearby, and a big one far off."), {"exits": {(3, 2): 1, (0, 9): 10}}
    ),
    "shortcut": Preset(deferred("The classic maze with two walls knocked through."), {"text": SHORTCUT}),
    "corridor": Preset(deferred("A plain corridor."), _lane("X111111111111110", "01111111111111Y0")),
    "one-light": Preset(deferred("A lane of light beside a dark one."), _lane("X111111111111110", "-" * 15 + "Y")),
    "two-lights": Preset(deferred("A dim lane and a bright lane."), _lane("-" * 15 + "0", "X" + "=" * 14 + "Y")),
}
