"""Playing a matchbox machine, training it, and changing it."""

import json
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.course.activities.games import MOST_GAMES, MatchboxWork
from mazepup.course.format.shapes import Setup
from mazepup.lab.activity import Status, Tab, forget_button, main_button
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.games.matchbox import panels, statuses
from mazepup.lab.screens.games.matchbox.board import FIRST_CONTROL, BoardActivity
from mazepup.lab.screens.games.matchbox.boxes import BoxesPanel
from mazepup.lab.screens.games.matchbox.replay import replay
from mazepup.lab.screens.games.matchbox.session import LONGEST_PAUSE, MatchboxSession, Series
from mazepup.lab.widgets.controls import typed_number
from mazepup.training.games import saving
from mazepup.training.games.machine import Matchboxes
from mazepup.training.games.practice import BATCH, Practice

if TYPE_CHECKING:
    from mazepup.course.checks import Played
    from mazepup.lab.app import App

TABS = {  # All but the first are named after the tool that brings them.
    "boxes": Tab(deferred("Boxes"), "table"),
    "train": Tab(deferred("Training"), "curve"),
    "solver": Tab(deferred("Solver"), "test"),
    "settings": Tab(deferred("Settings"), "settings"),
}
SHORTEST_PAUSE, PAUSE_WITH_NO_BOX = 0.001, 0.5


class MachineActivity(BoardActivity):
    """Its player either shows a drawn bead, in the mode "drawing", or trains the machine, in the mode "training"."""

    def __init__(self, app: "App", session: MatchboxSession, name: str) -> None:
        setup = session.setup
        names = [tab for tab in TABS if tab == "boxes" or tab in setup.tools]
        self.tabs = {
            tab: TABS[tab] for tab in sorted(names, key=lambda tab: not (setup.train_afresh and tab == "train"))
        }
        super().__init__(app, session, name)
        self.player = Player(app, self.at("player"))
        self.boxes = BoxesPanel(self)
        self.practice: Practice | None = None  # The training that is going on, or was the last thing to happen.

    @property
    def series(self) -> Series:
        return self.session.series

    @property
    def is_training(self) -> bool:
        return self.player.mode == "training"

    @property
    def can_move(self) -> bool:
        return super().can_move and not self.is_training

    def names(self) -> tuple[str, str]:
        machine, you = phrase("Machine"), phrase("You")
        return (machine, you) if self.session.machine.goes == "first" else (you, machine)

    # Playing.

    def moved(self) -> None:
        self.player.stop()
        self.practice, self.boxes.selected = None, -1
        super().moved()
        self.show_bead()

    def show_bead(self) -> None:
        """If a bead has been drawn, its move is made after a pause."""
        if self.series.match.drawn is not None and not self.player.mode:
            self.player.start("drawing", self.drawing(), self.pace(), steady=True)

    def pace(self) -> float:
        pause = self.session.pause
        return 1 / max(SHORTEST_PAUSE, pause if self.series.match.box else min(pause, PAUSE_WITH_NO_BOX))

    def drawing(self) -> Job:
        yield 1
        if self.series.match.drawn is not None:
            self.go()

    @handler
    def go(self) -> None:
        """Start a game, or cut the machine's pause short."""
        if self.series.match.drawn is not None:
            self.series.match.machine_move()
            self.moved()
        elif not (self.can_move or self.is_training or self.session.machine.is_stuck):
            self.series.clear_board()
            self.moved()

    # Training.

    @property
    def can_train(self) -> bool:
        setup = self.session.setup
        return "train" in setup.tools and (setup.train_afresh or not self.session.machine.is_stuck)

    @handler
    def train(self) -> None:
        """Train, or stop."""
        if self.is_training:
            self.player.stop()
        elif self.can_train:
            self.undone()
            self.practice = self.session.start_training()
            self.player.start("training", self.training(self.practice))

    def training(self, practice: Practice) -> Job:
        yield 1  # The first game has been played.
        while not practice.over and practice.machine is self.session.machine:
            games = max(1, int(min(BATCH, self.player.owed)))
            practice.advance(games)
            yield games

    @handler
    def choose(self, event: Event) -> None:
        """Change how it is played or trained."""
        session = self.session
        if event.name == "opponent":
            self.stop_training()
            session.opponent = check_word(phrase("opponent"), event.value, session.setup.opponents)
        elif event.name == "pause":
            session.pause = check_number(phrase("The response time"), typed_number(event.value), 0, LONGEST_PAUSE)
            if self.player.mode == "drawing":
                self.player.set_pace(self.pace(), steady=True)
        else:
            self.stop_training()
            session.games = check_whole(phrase("The number of games"), typed_number(event.value), 1, MOST_GAMES)

    def stop_training(self) -> None:
        """The controls must not show an opponent, or a number of games, that the training is not using."""
        if self.is_training:
            self.player.stop()

    # Changing the machine.

    def undone(self) -> None:
        super().undone()
        self.player.stop()
        self.practice = None

    def replace(self, what: str, machine: Matchboxes) -> None:
        self.session.replace(what, machine)
        self.boxes.selected = -1
        self.undone()

    @property
    def has_learnt(self) -> bool:
        """Whether there is anything to forget."""
        machine = self.session.machine
        beads = machine._beads
        return bool(machine.history or beads.met) or beads.counts != beads.fresh(machine.start_beads)

    @handler
    def forget(self) -> None:
        if self.has_learnt:
            self.replace(deferred("Undo Forget"), self.session.new_machine())

    @handler
    def change_rule(self, event: Event) -> None:
        """A field's name is a setting of the machine, or the number of one of its turns."""
        machine = self.session.machine
        with self.session.change(deferred("Undo the new rule"), "rules"):
            if event.name.isdecimal():
                beads = check_whole(phrase("The number of starting beads"), typed_number(event.value), 1, 1000)
                machine.start_beads = [
                    beads if str(turn) == event.name else old for turn, old in enumerate(machine.start_beads)
                ]
            else:
                machine.change(**{event.name: event.value if event.name == "rule" else typed_number(event.value)})

    @handler
    def rebuild(self, event: Event) -> None:
        """Another pile, or another way with mirror images, needs other boxes."""
        session = self.session
        if event.name == "coins":
            machine = session.new_machine(session.game_with(int(typed_number(event.value))))
        else:
            machine = session.new_machine(mirrors=event.value)
        if (machine.game.start, machine.mirrors) != (session.machine.game.start, session.machine.mirrors):
            self.replace(deferred("Undo the new machine"), machine)

    @handler
    def save(self) -> None:
        self.app.download(f"{self.kind}-machine.json", json.dumps(saving.to_data(self.session.machine)))

    @handler
    def open(self, event: Event) -> None:
        if event.file:
            self.replace(deferred("Undo opening the machine"), saving.from_bytes(Matchboxes, event.file.data))
            self.app.say(phrase("The machine is open. Undo brings back the one that was here."))

    # The frame.

    def world(self) -> Child:
        self.show_bead()  # It may have been drawn before a reload, an Undo or a visit elsewhere.
        return super().world()

    def buttons(self) -> Child:
        stop, sign = (phrase("Stop"), "pause") if self.is_training else (phrase("Train"), "train")
        off = not (self.can_train or self.is_training)
        train = main_button(stop, sign, self.at("train"), off=off, class_="primary", data_once="")
        forget = forget_button(self.at("forget"), off=not self.has_learnt)
        return join(self.play_button(), train if "train" in self.tabs else None, forget)

    def play_button(self) -> Markup:
        is_drawing = self.series.match.drawn is not None
        return main_button(
            phrase("Go on") if is_drawing else phrase("Play"),
            "step" if is_drawing else "play",
            self.at("go"),
            off=not is_drawing and (self.can_move or self.is_training or self.session.machine.is_stuck),
            data_focus=FIRST_CONTROL,
            data_once="",
            id="games-go",
            class_="sunny",
        )

    def status(self) -> Status:
        return statuses.status(self)

    def panel(self) -> Child:
        return self.boxes.view() if self.tab == "boxes" else panels.PANELS[self.tab](self)

    # In a task.

    def answer(self) -> "Played | None":
        from mazepup.course.checks import Played  # Only a task needs the checks, which are slow to load.

        session = self.session
        return None if self.is_training else Played(MatchboxWork(session.machine, session.wins, session.setup))

    def replay(self, answer: Setup, seed: int) -> None:
        replay(self, answer, seed)
