"""Checking where a task's controls stand: the pups that are trained, the one on the board, and the verdict."""

from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import sentences
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import Setup
from mazepup.course.judging import Judging, Verdict
from mazepup.lab.activity import Status
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.course.work import MEDAL_NAMES, medal, sign
from mazepup.lab.screens.task.pieces import mark_of
from mazepup.lab.screens.task.session import TaskSession
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.widgets.controls import button
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.picture import Picture

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_MARKS = 10  # More would not fit across a phone.
LOOK_AT = "trying.check.look_at"


class Checking(Component):
    """Held as `trying.check`. Call `drop` whenever the answer changes, so that no verdict outlives it."""

    def __init__(self, app: "App", session: TaskSession, on_verdict: Callable[[Verdict, Setup | None], None]) -> None:
        self.session, self.task, self.on_verdict = session, session.task, on_verdict
        self.player = Player(app)
        self.showing: Showing | None = None
        self.drop()

    def drop(self, *, keep_pup: bool = False) -> None:
        self.player.stop()
        self.judging: Judging | None = None
        self.verdict: Verdict | None = None
        self.shown: int | None = None  # Which of the check's pups is on the board.
        self.route: list[Cell] = []  # Where a pup went with the pupil's own program.
        self.is_old = bool(keep_pup and self.showing and self.showing.is_trained)  # The pup on the board is.
        self.showing = self.showing if self.is_old else None

    @property
    def is_judging(self) -> bool:
        return self.player.mode == "judge"

    def judge(self) -> None:
        self.drop()
        self.judging = Judging(self.task, self.session.answer)
        self.player.start("judge", self.training_pups(self.judging))

    def training_pups(self, judging: Judging) -> Job:
        try:
            while judging.verdict is None:
                judging.run_for(self.player.time_left)
                yield 0
        except MazepupError as error:
            self.judging = None
            self.conclude(Verdict(0, found=str(error)))
            return
        self.conclude(judging.verdict)
        if typical := judging.typical:
            self.put_on_board(Showing(typical.trial.agent), judging.pups.index(typical))

    def conclude(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.on_verdict(verdict, self.judging.answer if self.judging else None)

    def put_on_board(self, showing: Showing, place: int | None) -> None:
        self.showing, self.shown, self.is_old = showing, place, False
        self.player.start("show", chain(showing.training(self.player), showing.walking(self.player)))

    def show_new_pup(self, seed: int | None) -> None:
        rig = self.session.rig
        self.put_on_board(Showing(rig.agent(seed), rig), None)

    @handler
    def new_pup(self) -> None:
        if self.is_judging:
            self.drop()
        self.show_new_pup(None)

    @handler
    def look_at(self, event: Event) -> None:
        pups = self.judging.pups if self.judging and not self.is_judging else []
        for place, pup in enumerate(pups):
            if str(place) == event.value:
                self.put_on_board(Showing(pup.trial.agent), place)

    # How it looks.

    def picture(self) -> Picture:
        """The pup on show; or the first of a check, as it trains; or the world as the controls make it."""
        judging, rig = self.judging, self.session.rig
        if self.showing:
            return self.showing.picture()
        if judging and judging.agent and self.is_judging:
            return Showing(judging.pups[0].trial.agent if judging.pups else judging.agent, show="values").picture()
        if self.route:
            return GridPicture(rig.world.scene(self.route[-1]), route=self.route)
        if "table" in self.task.controls:
            return Showing(rig.agent(1), show="values").picture()
        picture: Picture = rig.world.picture()
        return picture

    def status(self) -> Status | None:
        verdict, judging = self.verdict, self.judging
        if self.is_judging:
            return Status(phrase("Training some pups\u2026"))
        if verdict is None:
            return None
        found = verdict.shortfall
        if judging and judging.seeds > 1 and verdict.passed and not found:
            found = phrase("It worked for {number} pups, so it was not just luck.", number=judging.needed)
        words = join(found, " ", inline(verdict.reply), " ", verdict.cause)
        return Status(verdict.headline, words, trouble=not verdict.passed, offer=mark_of(verdict))

    def pups(self) -> Markup:
        """A mark for each pup of the check, or a tally of many, and a line about the one on the board."""
        judging, row = self.judging, None
        if judging and judging.seeds > 1:
            marks = self.tally(judging) if judging.seeds > MOST_MARKS else self.marks(judging)
            row = tag("div", marks, class_="task-pups", role="group", aria_label=phrase("The pups that were trained"))
        return tag("div", row, tag("p", self.caption()), class_="task-under", id="task-under")

    def mark(self, level: int) -> tuple[Markup, str]:
        """The mark for a level, and the name of its medal if it has one."""
        won = self.task.levels[level - 1].medal if level else ""
        return (medal(won), phrase(MEDAL_NAMES[won])) if won else (sign(level > 0, ""), "")

    def marks(self, judging: Judging) -> list[Markup]:
        marks = []
        for at, pup in enumerate(judging.pups):
            mark, won = self.mark(pup.level)
            if won:
                label = phrase("Pup {number}: {medal}", number=at + 1, medal=won)
            elif pup.level:
                label = phrase("Pup {number} did it", number=at + 1)
            else:
                label = phrase("Pup {number} fell short", number=at + 1)
            marks.append(button(mark, LOOK_AT, pressed=at == self.shown, data_value=at, aria_label=label))
        waiting = range(len(marks), judging.seeds) if self.is_judging else ()
        return marks + [tag("span", at + 1, class_="course-ring", aria_hidden="true") for at in waiting]

    def tally(self, judging: Judging) -> list[Markup]:
        """One button for each result, best first. Each press shows the next pup that had it."""
        marks = []
        for level in sorted({pup.level for pup in judging.pups}, reverse=True):
            places = [at for at, pup in enumerate(judging.pups) if pup.level == level]
            is_shown, (mark, won) = self.shown in places, self.mark(level)
            following = places[(places.index(self.shown) + 1) % len(places) if self.shown in places else 0]
            if won:
                label = plural("{n} pup: {medal}", "{n} pups: {medal}", len(places), medal=won)
            elif level:
                label = plural("{n} pup did it", "{n} pups did it", len(places))
            else:
                label = plural("{n} pup fell short", "{n} pups fell short", len(places))
            named: dict[str, Any] = {
                "aria_label": label,
                "title": label,
                "id": f"task-tally-{level}",
                "class_": "task-tally",
            }
            marks.append(
                button((mark, f"\u00d7{len(places)}"), LOOK_AT, pressed=is_shown, data_value=following, **named)
            )
        return marks

    def caption(self) -> str:
        judging, showing = self.judging, self.showing
        if judging and self.is_judging:
            steps, pup = judging.steps, len(judging.pups) + 1
            return plural(
                "Training pup {pup}: {n} step so far.", "Training pup {pup}: {n} steps so far.", steps, pup=pup
            )
        if showing is None:
            return ""
        if self.is_old:
            return phrase("This pup was trained before your change.")
        if not (showing.is_trained and showing.agent.history):
            return showing.sentence()
        steps = showing.agent.steps
        trained = plural("This pup had {n} step of training.", "This pup had {n} steps of training.", steps)
        return sentences(trained, showing.sentence())
