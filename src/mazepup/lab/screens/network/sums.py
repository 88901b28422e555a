"""The form on which a pupil works out a frozen network's outputs by hand."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_word
from mazepup.course.activities.network_sums import BOXES, answers, mark
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import button, typed_number
from mazepup.worlds.rover.blocked_or_moving import MOTIONS, STATES

if TYPE_CHECKING:
    from mazepup.lab.screens.network.session import Desk

TIMES = "\u00d7"


class Sums(Component):
    """What has been typed belongs to one state and one set of weights. `solved` has the states got right."""

    def __init__(self, desk: "Desk", name: str) -> None:
        self.desk, self.name = desk, name
        self.solved: list[str] = []
        self.start(None)

    def start(self, puzzle: Any) -> None:
        self.puzzle, self.largest, self.reply, self.right = puzzle, "", "", False
        self.typed: dict[str, str] = {}
        self.wrong: list[str] = []

    def catch_up(self) -> None:
        """Start again if the numbers have changed. Weights that were copied, and still hold, are kept."""
        pilot = self.desk.pilot
        puzzle = answers(pilot.weights, pilot.drive.state)  # type: ignore[arg-type]
        if puzzle != self.puzzle:
            before = self.puzzle or {}
            kept = {box: text for box, text in self.typed.items() if box[0] == "w" and before.get(box) == puzzle[box]}
            self.start(puzzle)
            self.typed = kept

    @handler
    def write(self, event: Event) -> None:
        self.catch_up()
        if event.name == "largest":
            self.largest = check_word("action", event.value, list(MOTIONS))
        else:
            self.typed[check_word("box", event.name, BOXES)] = event.value[:20]
        self.wrong = [box for box in self.wrong if box != event.name]

    @handler
    def check(self) -> None:
        self.catch_up()
        pilot, typed = self.desk.pilot, dict[str, float | None]()
        for box, text in self.typed.items():
            try:
                typed[box] = typed_number(text) if text.strip() else None
            except BadValueError as error:
                self.wrong, self.reply, self.right = [box], f"{box}: {error}", False
                return
        state, (action, exploring) = pilot.drive.state, pilot.choice()
        self.wrong, self.reply = mark(pilot.weights, state, typed, self.largest)  # type: ignore[arg-type]
        self.right = not self.reply
        if not self.right:
            return
        self.solved = [each for each in STATES if each in (*self.solved, state)]
        self.reply = f"Right! The network picks {action} too."
        if exploring:
            self.reply = f"Right! But this step is exploring, so it picks {action} by chance."
        elif action != self.largest:
            self.reply = f"Right! Two outputs look the same, and the network picks {action}."
        for other in STATES:
            self.reply += f" Now press Single step until it is {other}." * (other not in self.solved)

    def keep(self) -> dict[str, Any]:
        return {"solved": self.solved, "typed": self.typed, "largest": self.largest, "right": self.right}

    def restore(self, data: Any) -> None:
        self.catch_up()
        self.solved = [check_word("state", state, STATES) for state in data["solved"]]
        self.typed = {check_word("box", box, BOXES): str(text)[:20] for box, text in data["typed"].items()}
        self.largest = check_word("action", data["largest"], ["", *MOTIONS])
        if data["right"]:
            self.check()

    def box(self, name: str) -> Markup:
        return tag(
            "input",
            id=f"sum-{name}",
            name=name,
            value=self.typed.get(name, ""),
            placeholder=name,
            aria_label=name,
            aria_invalid="true" if name in self.wrong else None,
            autocomplete="off",
            data_input=f"{self.name}.write",
        )

    def line(self, output: int, action: str) -> Markup:
        first, second = (self.typed.get(name, "").strip()[:3] or name for name in ("I1", "I2"))
        pick: dict[str, str | bool] = {
            "type": "radio",
            "name": "largest",
            "value": action,
            "checked": action == self.largest,
        }
        return tag(
            "div",
            tag("span", f"{first} {TIMES}"),
            self.box(f"w1{output}"),
            tag("span", f"+ {second} {TIMES}"),
            self.box(f"w2{output}"),
            tag("span", "="),
            self.box(f"O{output}"),
            tag("input", data_change=f"{self.name}.write", aria_label=f"O{output} is the largest", **pick),
            class_="network-sum",
        )

    def view(self) -> Markup:
        if not self.desk.is_frozen:
            return join(
                tag("p", "Be the network. First freeze it, so that its numbers keep still."),
                tag("div", button("Freeze it", f"{self.desk.name}.freeze", class_="primary"), class_="row"),
            )
        self.catch_up()
        inputs = [tag("b", "Inputs"), self.box("I1"), self.box("I2"), tag("small", "Largest?")]
        return join(
            tag("div", inputs, class_="network-inputs"),
            tag("div", [self.line(output, action) for output, action in enumerate(MOTIONS, 1)]),
            tag(
                "div",
                button("Check", f"{self.name}.check", class_="primary"),
                tag("p", self.reply or "Copy the inputs and weights. Work out each output.", role="status"),
                class_="network-verdict",
            ),
        )
