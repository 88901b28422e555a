"""The treasure hunt as a task's activity. The lesson file gives its stages, and the judge says when each is done."""

from itertools import repeat
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.basics.words import quoted
from mazepup.course.activities.hunt import Hunted, hunt_setup
from mazepup.course.activities.tables import read_table
from mazepup.course.checks import Played
from mazepup.course.format.shapes import Setup, Task
from mazepup.lab.activity import Status
from mazepup.lab.player import SPEEDS
from mazepup.lab.screen import Event, call_handler, handler
from mazepup.lab.screens.hunt import view as pieces
from mazepup.lab.screens.hunt.hunting import TABS, Hunting
from mazepup.lab.screens.hunt.stages import StagedSession
from mazepup.lab.widgets.controls import button
from mazepup.pictures.charts.bars import Bars
from mazepup.worlds.treasure.hunt import MOVES

if TYPE_CHECKING:
    from mazepup.lab.app import App

PRESSES = {  # What an answer may hold besides moves, and the handler for each. A value may follow, as in "praise 5".
    "watch": "coach.watch",
    "train": "coach.train",
    "forget": "coach.forget",
    "mode": "coach.set_mode",
    "decline": "coach.decline",
    "praise": "coach.judge",
    "explore": "set_explore",
    "fix": "fix",
    "next": "next_pup",
}


class HuntTask(Hunting):
    """Stages in order. One is done when the checks of its `until` hold."""

    session: StagedSession

    def __init__(self, app: "App", name: str, task: Task) -> None:
        setup = hunt_setup(task.starter)
        self.tabs = {name: tab for name, tab in TABS.items() if name == "coach" or name in setup.tabs}
        super().__init__(app, StagedSession(app, f"task/{task.id}", setup), name)
        self.coach.highest_only, self.coach.has_mist = setup.highest_only, setup.mist
        self.set_up()
        self.coach.begin()

    def set_up(self) -> None:
        coach, stage = self.coach, self.session.stage
        coach.modes, coach.tools, coach.shows_values = stage.modes, stage.tools, stage.table

    def catch_up(self) -> None:
        self.set_up()
        super().catch_up()

    def undone(self) -> None:
        self.set_up()
        super().undone()
        self.changed()

    def played(self) -> Played:
        """How it stands. Each check is run only once for each moment."""
        session, coach = self.session, self.coach
        is_shown, refused = bool(coach.moved and not coach.moved.step), str(coach.refused or "")
        facts = session.at, tuple(session.moves), coach.met, coach.has_treasure, is_shown, refused
        given = session.moment, facts
        return self.remembered("played", given, lambda: Played(Hunted(session.agent, session.setup, *facts)))

    def changed(self) -> None:
        """See whether the stage is done. During a run, that is looked at only when an episode ends."""
        session, coach = self.session, self.coach
        if coach.modes != session.stage.modes or coach.tools != session.stage.tools:  # Forget has gone back a stage.
            self.set_up()
            coach.begin(coach.told.news)
        self.set_up()
        if session.is_stage_done or (coach.is_moving and not coach.ended) or self.played().miss(session.stage.until):
            return
        session.moves.append(session.agent.steps)
        if coach.is_running:
            coach.player.stop()
            coach.told = Status(phrase("Part {part} is done.", part=session.at + 1), coach.learnt_in_words())
        if session.has_next and not session.setup.stage[session.at + 1].new_pup:
            mode = session.mode
            session.go_to(session.at + 1)
            self.set_up()
            if session.mode != mode:
                coach.begin()
            self.changed()
        elif not session.has_next and session.stage.label:
            self.tab = "coach"

    @handler
    def next_pup(self) -> None:
        if self.session.has_next:
            with self.coach.change(deferred("Undo Next pup")):
                self.session.new_pup(self.session.at + 1)
            self.set_up()
            self.coach.begin(phrase("This is a new pup."))
            self.tab = "coach"

    # For the judge.

    def answer(self) -> Played | None:
        self.catch_up()
        return None if self.coach.is_moving else self.played()

    def replay(self, answer: Setup, seed: int) -> None:
        """`do` lists the presses: moves, such as "right right down", or one of PRESSES."""
        presses = read_table(answer, {"do": ()})["do"]
        if not all(isinstance(press, str) and press.strip() for press in presses):
            raise BadValueError(phrase("do is a list of presses, like {example}.", example=quoted(["up up", "train"])))
        self.session.seeds = repeat(seed)
        self.session.new_pup(0)
        self.session.player.choose_speed(len(SPEEDS) - 1)
        for press in presses:
            first, *rest = press.split()
            if check_word("press", first, [*MOVES, *PRESSES]) in PRESSES:
                self.press(PRESSES[first], " ".join(rest))
                continue
            if self.coach.ended:
                self.press("coach.press", first)  # This only puts the pup back at the start.
            for move in (first, *rest):
                self.press("coach.press", check_word("move", move, MOVES))

    def press(self, name: str, value: str) -> None:
        call_handler(self.find_handler(name), Event(value))
        if self.app.busy():
            self.app.settle()

    # Drawing.

    def status(self) -> Status:
        if not self.session.has_next:
            return self.coach.status
        onward = button(phrase("Next pup"), self.at("next_pup"), class_="primary", data_focus="hunt-squares")
        return self.coach.status._replace(offer=onward)

    def panel(self) -> Child:
        chart = self.chart() if self.tab == "coach" else None
        return join(chart, pieces.loop(self.coach)) if chart else super().panel()

    def chart(self) -> Markup | None:
        """The moves that each pup needed, once the last has done what it was asked to."""
        session, stages = self.session, self.session.setup.stage
        moves = {stage.label: count for stage, count in zip(stages, session.moves, strict=False) if stage.label}
        is_over = len(session.moves) == len(stages) and not self.coach.is_running
        if len(moves) < 2 or not is_over or self.played().miss(session.stage.until):
            return None
        first, *_, last = moves.values()
        words = phrase("The last pup needed just as many moves as the first.")
        if last < first:
            words = phrase("The last pup needed fewer moves than the first.")
        elif last > first:
            words = phrase("The last pup needed more moves than the first.")
        return Bars(moves, phrase("moves"), words).html()

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        session, parts = self.session, len(self.session.setup.stage)
        count = phrase("{part} of {parts}.", part=session.at + 1, parts=parts) if parts > 1 else ""
        lead = tag("strong", phrase("Done!"), class_="hunt-done") if session.is_stage_done else tag("strong", count)
        return super().view(tag("p", lead, " ", session.stage.ask, role="status", class_="hunt-stage"))


def make(app: "App", name: str, kind: str, task: Task) -> HuntTask:
    """The activity for "hunt/" and any `kind`. The task's starter says what there is to do."""
    return HuntTask(app, name, task)
