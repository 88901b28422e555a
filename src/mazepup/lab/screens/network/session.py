"""Blocked or moving on the page: the arena, the network, the switches, and the tools beside them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, join, table, table_row, tag
from mazepup.basics.settings import check_word
from mazepup.basics.words import number
from mazepup.course.activities.network_robot import SWITCHES, Pilot
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.network.sums import Sums
from mazepup.lab.screens.rover.board import arena_board
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, icon, typed_number
from mazepup.pictures.charts.lines import Chart, Guide, Series
from mazepup.pictures.charts.network import NetworkPicture, Neuron, shown
from mazepup.worlds.rover.blocked_or_moving import GOOD_LEVEL, LEVEL_STEPS, MOTIONS, STATES

if TYPE_CHECKING:
    from mazepup.lab.app import App

SPEEDS = {"Slow": 1, "Medium": 6, "Fast": 40}  # Steps a second.
TOOLS = {"level": "Level", "drive": "Drive", "wire": "Wire", "weights": "Weights", "sums": "Sums", "robot": "Robot"}
KEYS = dict(zip(["ArrowUp", "ArrowLeft", "ArrowRight", "z", "x"], MOTIONS, strict=True))
CALM = 1 / 3  # Seconds between changes in the picture of the network, so that nothing flashes.


class Desk(Component):
    """Held under `name`. A task offers only some of the `tools` and `switches`."""

    def __init__(self, app: "App", name: str, tools: Sequence[str], switches: Sequence[str] = tuple(SWITCHES)) -> None:
        self.app, self.name, self.tools, self.switches = app, name, tools, switches
        self.tool, self.speed = tools[0], "Medium"
        self.pilot, self.sums = Pilot(), Sums(self, f"{name}.sums")
        self.owed = self.behind = self.since = 0.0  # Steps due; the share of a move still to draw; seconds.
        self.held: dict[str, Markup] = {}  # What is drawn only at the CALM pace while it drives fast.

    @property
    def is_frozen(self) -> bool:
        return not (self.pilot.learning or self.pilot.driving)

    # What the pupil presses.

    @handler
    def flip(self, event: Event) -> None:
        name = check_word("switch", event.value, self.switches)
        self.pilot.switch(name, not getattr(self.pilot, name))
        self.owed = 1

    @handler
    def freeze(self) -> None:
        self.pilot.switch("learning", False)
        self.pilot.switch("driving", False)

    @handler
    def single(self) -> None:
        self.pilot.switch("driving", False)
        self.step()

    @handler
    def steer(self, event: Event) -> None:
        self.pilot.switch("driving", False)
        self.step(KEYS.get(event.value, event.value))

    @handler
    def reset(self) -> None:
        """New weights, a new start and no level. The switches stay as they are."""
        old, self.pilot, self.behind, self.held = self.pilot, Pilot(), 0.0, {}
        for name in SWITCHES:
            self.pilot.switch(name, getattr(old, name))

    @handler
    def wire(self, event: Event) -> None:
        self.pilot.wire(check_word("input", event.name, STATES), event.value)

    @handler
    def set_weight(self, event: Event) -> None:
        state, _, action = event.name.partition("/")
        self.pilot.set_weight(state, action, typed_number(event.value))

    @handler
    def show(self, event: Event) -> None:
        self.tool = check_word("tool", event.value, self.tools)

    @handler
    def set_speed(self, event: Event) -> None:
        self.speed = check_word("speed", event.value, list(SPEEDS))

    # Running.

    def step(self, action: str | None = None) -> None:
        self.pilot.step(action)
        self.behind = 0.0 if self.app.reduced_motion else 1.0

    def busy(self) -> bool:
        return self.pilot.driving or self.behind > 0

    def tick(self, seconds: float) -> None:
        pace, self.since = SPEEDS[self.speed], self.since + seconds
        self.behind = max(0.0, self.behind - seconds * max(pace, 3))
        if self.pilot.driving:
            self.owed = min(self.owed + seconds * pace, 8)
            while self.owed >= 1 and self.pilot.driving:
                self.owed -= 1
                self.step()
            self.behind = min(self.behind, 1 - self.owed)

    def leave(self) -> None:
        self.pilot.switch("driving", False)

    def keep(self) -> dict[str, Any]:
        self.pilot.choice()
        return {"pilot": self.pilot.keep(), "tool": self.tool, "speed": self.speed, "sums": self.sums.keep()}

    def restore(self, data: Any) -> None:
        self.pilot, self.tool = Pilot.restored(data["pilot"]), check_word("tool", data["tool"], self.tools)
        self.speed = check_word("speed", data["speed"], list(SPEEDS))
        self.sums.restore(data["sums"])

    # Drawing.

    def network(self) -> Markup:
        pilot, (action, exploring) = self.pilot, self.pilot.choice()
        picture = pilot.weights.at(pilot.drive.state, action, "exploring: by chance" if exploring else "the largest")
        if self.tool == "sums" and self.is_frozen:
            self.sums.catch_up()
            if not self.sums.right:  # The outputs are what the pupil has to work out.
                picture = NetworkPicture([picture.columns[0], [Neuron(name) for name in MOTIONS]], picture.weights)
        picture.caption = "A wide line is a large weight. A dashed one is below zero."
        return picture.html()

    def score(self) -> Markup:
        level, (action, reward) = self.pilot.drive.level, self.pilot.last or ("none yet", 0)
        facts = {
            "Last action": action,
            "Reward": f"{reward:+.0f}" if reward else "-",
            "Level": number(level.value, 0),
            "Step": f"{level.steps:,}",
        }
        return tag("dl", [tag("div", tag("dt", name), tag("dd", fact)) for name, fact in facts.items()])

    def level_tool(self) -> Markup:
        pilot, level = self.pilot, self.pilot.drive.level
        words = f"The level is the average of the last {LEVEL_STEPS} rewards. Can it reach {GOOD_LEVEL}?"
        if level.reached_at:
            words = f"It reached level {GOOD_LEVEL} at step {level.reached_at:,}."
        if len(pilot.levels) < 2:
            return tag("p", words, None if pilot.driving else " Turn on Self-drive to find out.")
        line = Series("level", *zip(*pilot.levels, strict=True))
        return join(
            Chart([line], "step", "level", [Guide("goal: 50", GOOD_LEVEL)], size=(300, 190)).html(), tag("p", words)
        )

    def drive_tool(self) -> Markup:
        buttons = [
            button(join(name, tag("small", f"{motion.reward:+.0f}")), f"{self.name}.steer", data_value=name)
            for name, motion in MOTIONS.items()
        ]
        keys = {"data_page_key": f"{self.name}.steer", "data_keys": " ".join(KEYS)}
        words = "A blocked move earns -50. Keys: the arrows go forward; Z and X go back."
        return join(tag("div", buttons, class_="network-pad", **keys), tag("small", words))

    def wire_tool(self) -> Markup:
        def wiring(state: str) -> Markup:
            best = self.pilot.best(state)
            buttons = [
                button(name, f"{self.name}.wire", pressed=name == best, name=state, data_value=name) for name in MOTIONS
            ]
            return tag("fieldset", tag("legend", f"When {state}:"), tag("div", buttons, class_="row"), class_="choices")

        return tag("div", [wiring(state) for state in STATES], class_="network-wiring stack")

    def weights_tool(self) -> Markup:
        def cell(state: str, action: str) -> Markup:
            names = {"name": f"{state}/{action}", "aria_label": f"Weight from {state} to {action}"}
            value = shown(self.pilot.weights[state][action])
            return tag("input", value=value, autocomplete="off", data_change=f"{self.name}.set_weight", **names)

        rows = [table_row([cell(state, name) for state in STATES], name) for name in MOTIONS]
        return table(["To", *(f"From {state}" for state in STATES)], rows, class_="network-weights")

    def controls(self) -> Markup:
        def switch(name: str) -> Markup:
            on, fixed = getattr(self.pilot, name), name not in self.switches
            label = join(tag("span", "on" if on else "off", aria_hidden="true"), SWITCHES[name])
            click = f"{self.name}.{'stay' if fixed else 'flip'}"
            state: dict[str, Any] = {"role": "switch", "aria_checked": str(on).lower(), "class_": f"network-{name}"}
            return button(label, click, off=fixed, data_value=name, **state)

        speeds = [tag("option", word, selected=word == self.speed) for word in SPEEDS]
        return join(
            switch("driving"),
            button(join(icon("step"), "Single step"), f"{self.name}.single", class_="sunny"),
            tag("select", speeds, aria_label="Speed", data_change=f"{self.name}.set_speed"),
            switch("exploring"),
            switch("learning"),
            button(join(icon("forget"), "Forget"), f"{self.name}.reset"),
        )

    @handler
    def stay(self) -> None:
        self.app.say("This task keeps that switch as it is.")

    def view(self) -> Markup:
        pilot, drive = self.pilot, self.pilot.drive
        if not (self.held and pilot.driving and self.since < CALM and self.held.get("for") == self.tool):
            tool = self.sums.view() if self.tool == "sums" else getattr(self, f"{self.tool}_tool")()
            self.held, self.since = {"for": Markup(self.tool), "network": self.network(), "tool": tool}, 0.0
        arena = drive.picture(drive.level.steps - self.behind)
        if pilot.driving and arena.rover and self.speed != "Slow":
            arena.rover = arena.rover._replace(crashed=False)
        tabs = [button(TOOLS[key], f"{self.name}.show", pressed=key == self.tool, data_value=key) for key in self.tools]
        live = "off" if pilot.driving else "polite"
        return tag(
            "div",
            part("network-controls", self.controls(), class_="network-controls row"),
            tag(
                "div",
                arena_board("network-arena", arena),
                part("network-score", self.score(), aria_live=live, aria_atomic="true", class_="network-score"),
                class_="network-world",
            ),
            part("network-picture", self.held["network"], class_="network-picture card"),
            tag(
                "div",
                part("network-tabs", tabs, class_="network-tabs") if len(tabs) > 1 else None,
                part("network-tool", self.held["tool"], class_="stack"),
                class_="network-tools",
            ),
            class_=f"network-desk network-showing-{self.tool}",
        )
