"""Checking a pupil's working of a network's outputs, on the numbers as they are shown."""

from collections.abc import Mapping

from mazepup.pictures.charts.network import shown
from mazepup.worlds.rover.blocked_or_moving import MOTIONS, STATES

Weights = Mapping[str, Mapping[str, float]]
BOXES = [
    "I1",
    "I2",
    *(f"{name}{output}" for output in range(1, len(MOTIONS) + 1) for name in ("w1", "w2", "O")),
]


def answers(weights: Weights, state: str) -> dict[str, float]:
    """What belongs in each box. The weights are rounded as on the screen.

    >>> right = answers({"blocked": dict.fromkeys(MOTIONS, -6.64), "moving": dict.fromkeys(MOTIONS, 275.66)}, "moving")
    >>> right["I1"], right["I2"], right["w11"], right["w21"], right["O1"]
    (0.0, 1.0, -6.6, 275.7, 275.7)
    """
    inputs = [float(state == each) for each in STATES]
    right = {"I1": inputs[0], "I2": inputs[1]}
    for output, action in enumerate(MOTIONS, 1):
        first, second = (float(shown(weights[each][action])) for each in STATES)
        right |= {f"w1{output}": first, f"w2{output}": second, f"O{output}": inputs[0] * first + inputs[1] * second}
    return right


def mark(weights: Weights, state: str, typed: Mapping[str, float | None], largest: str) -> tuple[list[str], str]:
    """The boxes to look at again, and a reply about the first. The reply is empty if all is right."""
    right = answers(weights, state)
    wrong = [box for box in BOXES if (value := typed.get(box)) is None or abs(value - right[box]) > 1e-6]
    if not wrong:
        outputs = {action: right[f"O{output}"] for output, action in enumerate(MOTIONS, 1)}
        if outputs.get(largest) == max(outputs.values()):
            return [], ""
        below = outputs.get(largest, 0) < 0
        return [], "The sums are right. Now pick the largest output." + " Take care: -1 is larger than -9." * below
    box = wrong[0]
    if typed.get(box) is None:
        return wrong, f"Fill in {box}."
    if box[0] == "I":
        return wrong, f"Look at {box} again. An input is 1 if it is true now, and 0 if it is not."
    if box[0] == "w":
        return wrong, f"Look at {box} again. It is the number on the line from I{box[1]} to O{box[2]}."
    if abs((typed[box] or 0) - right[f"w1{box[1]}"] - right[f"w2{box[1]}"]) < 1e-6:
        return wrong, f"For {box} you added both weights. Multiply each by its input first. Any number times 0 is 0."
    return wrong, f"Work out {box} again. Any number times 0 is 0. Any number times 1 stays the same."
