"""The dice maze: one robot, roll by roll, and a whole class of them with a cure to try."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, table, table_row, tag
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import count, number
from mazepup.course.activities.games import ROBOTS
from mazepup.lab.screen import Event, Keeper, handler
from mazepup.lab.screens.games.pieces import menu, row, toggle
from mazepup.lab.widgets.controls import button, fold
from mazepup.pictures.dice_sheet import battery, die
from mazepup.training.games.dice import RULES, DiceClass, DiceRobot
from mazepup.worlds.games.dice_sheets import SHEETS, START

if TYPE_CHECKING:
    from mazepup.lab.app import App

CURES = {
    "explore": ("Explore", {0: "Never"} | {faces: f"{faces} in 6" for faces in range(1, 7)}),
    "start_value": ("Arrows start at", {value: str(value) for value in (0, 8, 16, 32, 64, 128)}),
    "rounds": ("Rounds", {rounds: str(rounds) for rounds in (10, 20, 40, 100)}),
}
PACE, MOST_TRIES, MOST_STEPS = 0.35, 5, 10_000  # Seconds a step; rows in the table; steps on one sheet.


class DiceTable(Keeper):
    """Held as `name` by a screen. `modes` says which of "basic", "advanced" and "class" are on offer."""

    record_key = "DiceTable"

    def __init__(self, app: "App", name: str = "table") -> None:
        super().__init__(app)
        self.name, self.mode = name, "basic"
        self.modes: tuple[str, ...] = ("basic", "advanced", "class")
        self.cure = {"explore": 0, "start_value": 0, "rounds": 20}
        self.robots = {sheet: DiceRobot(sheet) for sheet in SHEETS}
        self.walked = dict.fromkeys(SHEETS, False)  # Whether the last step was a walk.
        self.running, self.wait = False, 0.0  # Through the rest of a round.
        self.crowd: DiceClass | None = None
        self.tries: list[list[float]] = []  # The cure, then the robots at each battery and at none, then the points.

    @property
    def robot(self) -> DiceRobot:
        return self.robots["advanced" if self.mode == "class" else self.mode]

    @property
    def over(self) -> bool:
        """Whether this sheet is finished."""
        return len(self.robot.points) >= self.cure["rounds"] if self.robot.explore else self.robot.finished

    @handler
    def choose_mode(self, event: Event) -> None:
        self.mode, self.running = check_word("sheet", event.value, self.modes), False

    @handler
    def choose(self, event: Event) -> None:
        check_word(event.name, event.value, [str(value) for value in CURES[event.name][1]])
        self.cure[event.name], self.crowd = int(event.value), None
        if not self.robots["advanced"].steps:
            self.robots["advanced"] = self.new_robot("advanced")

    def new_robot(self, sheet: str) -> DiceRobot:
        cure = self.cure if sheet == "advanced" else {"explore": 0, "start_value": 0}
        return DiceRobot(sheet, explore=cure["explore"], start_value=cure["start_value"])

    def take_step(self) -> None:
        self.walked[self.robot.sheet.name] = not self.robot.must_roll
        self.running = not self.robot.step() and self.running

    @handler
    def step(self) -> None:
        self.running = False
        self.afresh() if self.over else self.take_step()

    @handler
    def play_round(self) -> None:
        self.running, self.wait = not self.over, 0.0

    @handler
    def finish(self) -> None:
        self.running = False
        while not self.over:
            self.take_step()

    @handler
    def afresh(self) -> None:
        sheet = self.robot.sheet.name
        self.robots[sheet], self.walked[sheet], self.running = self.new_robot(sheet), False, False

    @handler
    def run_class(self) -> None:
        cure = self.cure
        self.crowd = DiceClass(1, explore=cure["explore"], start_value=cure["start_value"], rounds=cure["rounds"])

    def busy(self) -> bool:
        return self.running or (self.crowd is not None and len(self.crowd.robots) < ROBOTS)

    def tick(self, seconds: float) -> None:
        if self.crowd and len(self.crowd.robots) < ROBOTS:
            self.crowd.add()
            if len(self.crowd.robots) == ROBOTS:
                tried = [*self.cure.values(), *self.crowd.tally().values(), round(self.crowd.points, 1)]
                self.tries = [tried, *self.tries[: MOST_TRIES - 1]]
            return
        self.wait -= seconds
        if self.wait <= 0:
            self.wait = PACE
            self.take_step()

    def keep(self) -> dict[str, Any]:
        sheets = {
            sheet: [robot.explore, robot.start_value, robot.seed, robot.steps] for sheet, robot in self.robots.items()
        }
        return {"mode": self.mode, "cure": dict(self.cure), "sheets": sheets, "tries": self.tries}

    def restore(self, data: Any) -> None:
        for name in CURES:
            self.choose(Event(str(data["cure"][name]), name))
        for self.mode in SHEETS:
            explore, start_value, seed, steps = data["sheets"][self.mode]
            self.robots[self.mode] = DiceRobot(self.mode, explore=explore, start_value=start_value, seed=seed)
            for _ in range(check_whole("steps", steps, 0, MOST_STEPS)):
                self.take_step()
        self.choose_mode(Event(data["mode"]))
        self.tries = [
            [*(check_whole("A count", n, 0, 200) for n in tried[:7]), float(tried[7])] for tried in data["tries"]
        ]

    def view(self) -> Markup:
        robot, is_class = self.robot, self.mode == "class"
        shown = self.crowd.robots[-1] if is_class and self.crowd else robot
        sheet = shown.picture(waiting=not is_class and self.walked[robot.sheet.name])
        labels = {"basic": "Basic", "advanced": "Advanced", "class": "A whole class"}
        modes = [toggle(labels[mode], f"{self.name}.choose_mode", mode, mode == self.mode) for mode in self.modes]
        top = tag("div", modes, class_="games-either", role="group", aria_label="Sheet") if len(modes) > 1 else None
        side = tag("div", top, self.whole_class() if is_class else self.one_robot(), class_="games-machine")
        return tag("div", tag("div", sheet.html(), class_="games-sheet"), side, class_="games-dice")

    def cures(self) -> list[Markup]:
        return [
            menu(label, f"{self.name}.choose", name, values, self.cure[name]) for name, (label, values) in CURES.items()
        ]

    def one_robot(self) -> Child:
        robot, name, walked = self.robot, self.name, self.walked[self.robot.sheet.name]
        rolled = bool(robot.steps) and not walked
        last = robot.walk_words() if walked else f"You rolled {robot.dice[-1]}." if rolled else "Find a battery!"
        now = f"Finished. {robot.sentence()}" if self.over else robot.next_words()
        face = tag(
            "svg",
            die(robot.dice[-1] if rolled else 0),
            viewBox="0 0 100 100",
            aria_hidden="true",
            id=f"die-{len(robot.dice)}",
        )
        label = "New sheet" if self.over else "Roll" if robot.must_roll else "Walk"
        ended = walked and robot.junction == START
        points = [
            tag("li", number(got).replace("-", "\u2212"), class_="games-gain" if got > 0 else None)
            for got in robot.points
        ]
        cures = fold("Try a cure", row(self.cures(), button("Use it on a new sheet", f"{name}.afresh")), id="dice-cure")
        return (
            tag("div", face, tag("p", last, " ", tag("strong", now), role="status"), class_="games-roll"),
            row(
                button(label, f"{name}.step", class_="primary games-go"),
                button(
                    "Play a round" if ended or not robot.steps else "End the round", f"{name}.play_round", off=self.over
                ),
                button("Finish the sheet", f"{name}.finish", off=self.over) if len(self.modes) > 1 else None,
            ),
            tag(
                "div",
                tag(
                    "h2",
                    f"Points after {count(len(points), 'round')}" if points else "Each round's points will go here",
                ),
                tag("ol", points),
                class_="games-points",
            ),
            fold("The rules", tag("ol", [tag("li", phrase(rule)) for rule in RULES]), id="dice-rules"),
            cures if self.mode == "advanced" else None,
        )

    def whole_class(self) -> Child:
        found = list(self.crowd.tally().values()) if self.crowd else self.tries[0][3:7] if self.tries else [0] * 4
        bars = [
            tag(
                "li",
                tag("svg", battery(value), viewBox="0 0 100 100", role="img", aria_label=f"Battery {value}:")
                if value
                else tag("span", "None yet"),
                tag("span", [tag("i")] * int(robots)),
                tag("strong", robots),
            )
            for value, robots in zip((*SHEETS["advanced"].batteries.values(), None), found, strict=True)
            if value or robots
        ]
        headings = ["Explore", "Start", "Rounds", "Found 64", "Points a round"]
        rows = [
            table_row((CURES["explore"][1].get(int(tried[0])), *tried[1:3], tried[5], number(tried[7])))
            for tried in self.tries
        ]
        told = f"{ROBOTS} robots play this sheet. Which battery will each settle for?"
        if self.tries and not self.busy():
            told = f"{self.tries[0][5]} of {ROBOTS} robots found the 64 battery."
        return (
            row(self.cures(), button("Run the class", f"{self.name}.run_class", class_="primary")),
            tag("p", told, role="status"),
            tag("ul", bars, class_="games-bars"),
            table(headings, rows, class_="games-tries") if rows else None,
        )
