"""A network beside a table, on the same track with the same rays."""

import time
from math import inf
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import count
from mazepup.course.activities.network_contest import EPISODES, KINDS, RAYS, TESTS, Entrant
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.rover.board import arena_board
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, icon

if TYPE_CHECKING:
    from mazepup.lab.app import App

PACE, CALM = 12, 1 / 3  # Steps a second in a test drive; seconds between changes in what is beside it.
TRAINING_SECONDS = 2  # It could be over at once, but then there would be no trails to see.


class Contest(Component):
    """Train trains both, in turns; then each drives one test lap. `scores` keeps the clean laps for each of RAYS."""

    def __init__(self, app: "App", name: str) -> None:
        self.app, self.name, self.rays = app, name, next(iter(RAYS))
        self.scores: dict[str, list[int]] = {}
        self.start()

    def start(self, seed: int | None = None) -> None:
        self.seed, self.mode, self.shown, self.since = seed_or_new(seed), "", 0.0, 0.0
        self.entrants = [Entrant(kind, self.rays, self.seed) for kind in KINDS]
        self.due = 0.0  # The share of their episodes that they should have had by now.
        self.insides: list[Markup] = []
        self.boards: list[Markup] = []

    @property
    def is_trained(self) -> bool:
        return all(entrant.is_over for entrant in self.entrants)

    @handler
    def train(self) -> None:
        if self.is_trained:
            self.start()
        self.mode, self.insides = "" if self.mode == "train" else "train", []

    @handler
    def drive(self) -> None:
        if not self.is_trained:
            raise BadValueError("Press Train first.")
        self.mode, self.insides = "" if self.mode == "drive" else "drive", []
        self.shown *= self.shown < self.longest

    @handler
    def set_rays(self, event: Event) -> None:
        self.rays = check_word("kind of ray", event.value, list(RAYS))
        self.start()

    @property
    def longest(self) -> int:
        return max(entrant.laps[0].steps for entrant in self.entrants)

    def busy(self) -> bool:
        return bool(self.mode)

    def leave(self) -> None:
        self.mode = ""

    def tick(self, seconds: float) -> None:
        self.since += seconds
        if self.mode == "drive":
            self.shown = min(self.longest, self.shown + seconds * PACE)
            self.mode = "drive" if self.shown < self.longest else ""
            return
        end = time.perf_counter() + SLICE
        self.due += inf if self.app.reduced_motion else seconds / TRAINING_SECONDS
        while time.perf_counter() < end and (behind := [each for each in self.entrants if each.is_behind(self.due)]):
            min(behind, key=lambda each: each.share_done).advance(self.due)
        if self.is_trained:
            self.scores[self.rays] = [entrant.clean for entrant in self.entrants]
            self.mode, self.insides = "" if self.app.reduced_motion else "drive", []
            self.shown = self.longest * self.app.reduced_motion

    def keep(self) -> dict[str, Any]:
        """A run is made again from its seed, which is quick. Its table would take far more room."""
        begun = self.mode == "train" or bool(self.entrants[0].agent.steps)
        return {"rays": self.rays, "seed": str(self.seed) if begun else None, "scores": self.scores}

    def restore(self, data: Any) -> None:
        self.rays = check_word("kind of ray", data["rays"], list(RAYS))
        for rays, scores in data["scores"].items():
            laps = [check_whole("laps", score, 0, TESTS) for score, _ in zip(scores, KINDS, strict=True)]
            self.scores[check_word("kind of ray", rays, list(RAYS))] = laps
        self.start(None if data["seed"] is None else int(data["seed"]))
        self.mode = "" if data["seed"] is None else "train"

    # Drawing.

    def inside(self, entrant: Entrant) -> Markup:
        """What gives its values, for the state that the rover is in."""
        agent, state, action = entrant.agent, *entrant.moment(int(self.shown))
        if entrant.kind == "network":
            return agent.weights.at(state, action, "the largest").html() if self.rays == "exact" else self.row(entrant)
        return self.row(entrant)

    def row(self, entrant: Entrant) -> Markup:
        state, _ = entrant.moment(int(self.shown))
        values = entrant.agent.table[state]
        sees = state if isinstance(state, str) else ", ".join(map(str, state)) + " cm"
        cells = [tag("div", tag("dt", action), tag("dd", f"{value:.1f}")) for action, value in values.items()]
        new = entrant.kind == "table" and state not in entrant.agent.table
        return join(
            tag("p", "Its rays say: ", tag("b", sees)),
            tag("dl", cells),
            tag("p", "It has never met this state. The row is empty." if new else "\u00a0", class_="network-new"),
        )

    def lane(self, entrant: Entrant, board: Markup, inside: Markup) -> Markup:
        episodes = len(entrant.agent.history)
        result = (
            f"{entrant.clean} of {TESTS} test laps clean" if entrant.is_over else f"{episodes} of {EPISODES} episodes"
        )
        return tag(
            "section",
            tag("h2", entrant.kind.capitalize(), " ", tag("small", entrant.size())),
            tag("p", tag("strong", result), class_="network-result"),
            board,
            part(f"contest-{entrant.kind}-inside", inside, class_="network-inside"),
            class_="card",
        )

    def news(self) -> str:
        if self.mode == "train":
            return "Training both, with the same rays and rewards."
        if not self.is_trained:
            return f"Each gets {count(EPISODES, 'episode')}, then {TESTS} tests. Press Train."
        (table, network), new = self.scores[self.rays], self.entrants[0].share_new()
        return f"Table {table}, network {network}. In its tests, {new:.0%} of the table's states were new to it."

    def view(self) -> Markup:
        is_due = not (self.insides and self.mode and self.since < CALM)
        if is_due:
            self.insides, self.since = [self.inside(entrant) for entrant in self.entrants], 0.0
        if is_due or self.mode == "drive":  # A trail has to be driven again to be drawn.
            self.boards = [arena_board(f"contest-{each.kind}", each.picture(self.shown)) for each in self.entrants]
        pause = join(icon("pause"), "Pause")
        train = pause if self.mode == "train" else join(icon("train"), "Train")
        drive = pause if self.mode == "drive" else join(icon("test"), "Drive")
        top = [
            tag("b", "Rays:"),
            [
                button(words, f"{self.name}.set_rays", pressed=key == self.rays, data_value=key)
                for key, words in RAYS.items()
            ],
            button(train, f"{self.name}.train", class_="primary"),
            button(drive, f"{self.name}.drive", off=not self.is_trained),
            tag("p", self.news(), role="status"),
        ]
        lanes = [self.lane(*parts) for parts in zip(self.entrants, self.boards, self.insides, strict=True)]
        return tag("div", part("contest-top", top, class_="row"), lanes, class_="network-contest")
