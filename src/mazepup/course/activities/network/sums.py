"""A pupil's working of a network's outputs, marked on the numbers as they are shown."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.pictures.charts.network import shown
from mazepup.worlds.rover.blocked_or_moving import MOTIONS, STATES

Weights = Mapping[str, Mapping[str, float]]
BOXES = [
    "I1",
    "I2",
    *(f"{name}{output}" for output in range(1, len(MOTIONS) + 1) for name in ("w1", "w2", "O")),
]
MOST_LETTERS = 20  # In one box.
SLIPS = {  # What to say about the first box that is not right.
    "blank": deferred("Fill in {box}."),
    "not a number": deferred("{box} is not a number. Type one like 0.5 or -2."),  # verbatim
    "input": deferred("Look at {box} again. An input is 1 if it is true now, and 0 if it is not."),
    "weight": deferred("Look at {box} again. It is the number on the line from I{input} to O{output}."),
    "added": deferred("For {box} you added both weights. Multiply each by its input first."),
    "output": deferred("Work out {box} again. Any number times 0 is 0. Any number times 1 stays the same."),
    "no pick": deferred("The sums are right. Now pick the largest output."),  # verbatim
    "largest": deferred("The sums are right, but the output that you picked is not the largest."),
}


class Marks(NamedTuple):
    """The boxes to look at again, and a key of SLIPS for the first fault. `slip` is empty if all is right."""

    wrong: list[str]
    slip: str

    def words(self) -> str:
        box = self.wrong[0] if self.wrong else ""
        return phrase(SLIPS[self.slip], box=box, input=box[1:2], output=box[2:]) if self.slip else ""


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


def mark(right: Mapping[str, float], typed: Mapping[str, float | None], largest: str) -> Marks:
    """Mark what was typed against the `answers`. A blank box is left out, and one that is not a number is None."""

    def is_near(value: float | None, wanted: float) -> bool:
        return value is not None and abs(value - wanted) < 1e-6

    wrong = [box for box in BOXES if not is_near(typed.get(box), right[box])]
    if not wrong:
        outputs = {action: right[f"O{output}"] for output, action in enumerate(MOTIONS, 1)}
        return Marks(
            [], "no pick" if not largest else "largest" * (outputs[largest] < max(outputs.values()))
        )  # verbatim
    box = wrong[0]
    if typed.get(box) is None:
        return Marks(wrong, "not a number" if box in typed else "blank")  # verbatim
    if box[0] != "O":
        return Marks(wrong, "input" if box[0] == "I" else "weight")
    return Marks(wrong, "added" if is_near(typed[box], right[f"w1{box[1]}"] + right[f"w2{box[1]}"]) else "output")


class Sums:
    """What has been typed belongs to one state, and the states that are `solved` belong to one set of weights."""

    def __init__(self, right: dict[str, float]) -> None:
        self.right = right
        self.solved: list[str] = []
        self.typed: dict[str, str] = {}
        self.largest = ""
        self.marks: Marks | None = None  # None unless the form is just as it was when it was checked.
        self.flagged: list[str] = []  # The boxes that were wrong then, and have not been changed.

    @property
    def is_right(self) -> bool:
        return self.marks is not None and not self.marks.slip

    def follow(self, right: dict[str, float]) -> None:
        """Start again if the answers have changed. Weights that were copied, and still hold, are kept."""
        if right != self.right:
            same = {box: right[box] == self.right[box] for box in BOXES if box[0] == "w"}
            self.typed = {box: text for box, text in self.typed.items() if same.get(box)}
            self.solved = self.solved if all(same.values()) else []
            self.right, self.largest, self.marks, self.flagged = right, "", None, []

    def write(self, box: str, text: str) -> None:
        """Type in a box, or pick the action whose output is the "largest"."""
        before = dict(self.typed), self.largest
        if box == "largest":
            self.largest = check_word(phrase("action"), text, list(MOTIONS))
        else:
            self.typed[check_word(phrase("box"), box, BOXES)] = text[:MOST_LETTERS]
        if before != (self.typed, self.largest):
            self.marks, self.flagged = None, [other for other in self.flagged if other != box]

    def check(self, numbers: Mapping[str, float | None]) -> None:
        """Mark the form, given the numbers that its boxes were read as."""
        self.marks = mark(self.right, numbers, self.largest)
        self.flagged = self.marks.wrong
        if self.is_right:
            state = STATES[int(self.right["I2"])]
            self.solved = [each for each in STATES if each in (*self.solved, state)]

    def keep(self) -> dict[str, Any]:
        form = {"solved": self.solved[:], "typed": dict(self.typed), "largest": self.largest}
        return form | {"right": self.is_right, "checked": self.marks is not None}

    def restore(self, data: Any) -> None:
        """Take back what was typed. If it had been checked, check it again afterwards."""
        self.solved = [check_word("state", state, STATES) for state in data["solved"]]
        self.typed = {check_word("box", box, BOXES): str(text)[:MOST_LETTERS] for box, text in data["typed"].items()}
        self.largest = check_word("action", data["largest"], ["", *MOTIONS])
