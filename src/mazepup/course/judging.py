"""Judging an answer on fixed seeds, so that the same answer always gets the same verdict. It can be run in slices."""

import time
from collections.abc import Iterator
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.basics.world_info import is_known
from mazepup.course.answers import whole_answer
from mazepup.course.causes import can_change
from mazepup.course.checks import Found, Measured, Played, Trial, all_checks, check_named, fits
from mazepup.course.checks.exact import best_steps
from mazepup.course.format.prose import plain
from mazepup.course.format.shapes import MEDALS, Level, Setup, Task
from mazepup.course.setups import PROGRAMS, Rig, TooSlowError
from mazepup.training.agent import Agent

Answer = Setup | Played  # Where the controls stand, or what was done in an activity.
SHARE_NEEDED = 0.8  # An answer must work for this share of a task's pups.
WON = {"bronze": deferred("Bronze!"), "silver": deferred("Silver!"), "gold": deferred("Gold!")}
NOT_WON = {"silver": deferred("Not silver yet."), "gold": deferred("Not gold yet.")}


class Verdict(NamedTuple):
    """How an answer did. `level` is 0 if it fails, 1 if it passes, and 2 or 3 for silver or gold.

    `why` is a key for why it failed: a wrong answer's in `Task.wrong_answers`, or else one of the diagnosis's
    `CAUSES` that this task's controls can change, or else empty.
    """

    level: int
    medal: str = ""
    found: str = ""  # What fell short, in plain text: of the task or, if it passes, of the next medal.
    reply: str = ""  # The task's own words for this kind of wrong answer, in Markdown.
    cause: str = ""  # The diagnosis, where the task has no reply.
    why: str = ""

    @property
    def passed(self) -> bool:
        """Whether the task is done."""
        return self.level > 0

    @property
    def headline(self) -> str:
        """The verdict in a word or two."""
        if self.medal:
            return phrase(WON[self.medal])
        return phrase("You did it!") if self.passed else phrase("Not yet.")

    @property
    def shortfall(self) -> str:
        """What fell short, as a pupil is told it."""
        if self.medal and self.found:
            return sentences(phrase(NOT_WON[MEDALS[self.level]]), self.found)
        return self.found

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return sentences(self.headline, self.shortfall, plain(self.reply), self.cause)


class Pup(NamedTuple):
    """One seed's agent, the level that it reached, and what kept it from the next."""

    trial: Trial
    level: int
    miss: Found | None


class Judging:
    """Trains one pup after another, and stops as soon as the rest could not change the verdict or its reply."""

    def __init__(self, task: Task, answer: Setup) -> None:
        self.task, self.answer = task, whole_answer(task, answer)
        if not task.levels:
            raise BadTypeError(phrase("This task has only questions, so there is no agent to check."))
        if any(type(self.answer.get(name)) is str for name in PROGRAMS):
            raise BadTypeError(phrase("Give me what you wrote, like task.check({name}).", name=task.controls[0]))
        self.rig = Rig(task, self.answer)
        lucky = any(check_named(name).luck for level in task.levels for name in level.check)
        trains = self.rig.episodes + self.rig.more_episodes > 0
        self.seeds = task.pups if lucky and trains else 1
        self.needed = ceil(SHARE_NEEDED * self.seeds)
        self.pups: list[Pup] = []
        self.agent: Agent | None = None  # The one in training.
        self.steps, self.share_done = 0, 0.0
        self.verdict: Verdict | None = None
        self._work = self._judge()

    def run_for(self, seconds: float) -> None:
        """Work for about this long."""
        end = time.perf_counter() + seconds
        for _ in self._work:
            if time.perf_counter() >= end:
                return

    def finish(self) -> Verdict:
        """Work to the end."""
        for _ in self._work:
            pass
        assert self.verdict is not None
        return self.verdict

    @property
    def typical(self) -> Pup | None:
        """The first pup that did just as the verdict says."""
        level = -1 if self.verdict is None else self.verdict.level
        return next((pup for pup in self.pups if pup.level == level), None)

    def _judge(self) -> Iterator[None]:
        if self._is_wrong_as_written():
            self.verdict = verdict_on(self.task, Trial(self.rig), self.answer)
            return
        try:
            while not self._is_settled():
                agent = self.agent = self.rig.agent(len(self.pups) + 1)
                before = self.steps
                for share in self.rig.training(agent):
                    self.steps = before + agent.steps
                    self.share_done = min(1.0, (len(self.pups) + share) / self.seeds)
                    self.rig.keep_to_budget(self.steps)
                    yield
                trial = Trial(self.rig, agent)
                self.pups.append(Pup(trial, *score(self.task, trial)))
                yield
        except TooSlowError as error:
            self.verdict = Verdict(0, found=str(error))
        else:
            self.verdict = self._verdict()

    def _is_wrong_as_written(self) -> bool:
        """Whether a pupil's program fails a check that needs no pup. Training with it might only end in an error."""
        first = takewhile(lambda wanted: not check_named(wanted[0]).luck, self.task.levels[0].check.items())
        return self.task.controls[0] in PROGRAMS and Trial(self.rig).miss(dict(first)) is not None

    def _is_settled(self) -> bool:
        if any("pups_passed" in wrong.when for wrong in self.task.wrong):
            return len(self.pups) == self.seeds
        return self._level(0) == self._level(len(self.task.levels))

    def _level(self, rest: int) -> int:
        """The verdict's level, if every pup still to come reached `rest`."""
        levels = [pup.level for pup in self.pups] + [rest] * (self.seeds - len(self.pups))
        return sorted(levels, reverse=True)[self.needed - 1]

    def _verdict(self) -> Verdict:
        level = self._level(0)
        pup = next(pup for pup in self.pups if pup.level == level)
        found = pup.miss.words if pup.miss else ""
        if better := sum(other.level > level for other in self.pups):
            only = phrase("It worked for only {some} of {all} pups.", some=better, all=len(self.pups))
            found = sentences(only, phrase("Here is one that fell short."), found)
        passed = sum(other.level > 0 for other in self.pups)
        self.rig.worked_out["pups_passed"] = Found(passed, "")
        verdict = verdict_on(self.task, pup.trial, self.answer)._replace(found=found)
        if level or verdict.reply or self.seeds == 1 or not (self.task.diagnose or is_known(self.rig.world)):
            return verdict
        cause = pup.trial.measure("cause")
        if not can_change(self.task, self.answer, cause.value):
            return verdict
        return verdict._replace(cause=cause.words if self.task.diagnose else "", why=cause.value)


def score(task: Task, measured: Measured) -> tuple[int, Found | None]:
    """The level that something reaches, and what keeps it from the next."""
    for reached, level in enumerate(task.levels):
        if miss := measured.miss(level.check):
            return reached, miss
    return len(task.levels), None


def verdict_on(task: Task, measured: Measured, answer: Setup) -> Verdict:
    """The verdict on one agent, or on what was done in an activity."""

    def is_like(when: Setup) -> bool:
        found = (measured.measure(name).value if name in all_checks() else answer[name] for name in when)
        return all(map(fits, found, when.values()))

    level, miss = score(task, measured)
    found = miss.words if miss else ""
    if level:
        return Verdict(level, task.levels[level - 1].medal, found)
    why, wrong = next(((why, wrong) for why, wrong in task.wrong_answers.items() if is_like(wrong.when)), ("", None))
    return Verdict(0, found=found, reply=wrong.reply if wrong else "", why=why)


def judge(task: Task, answer: Answer) -> Verdict:
    """Judge an answer, in one go."""
    return verdict_on(task, answer, {}) if isinstance(answer, Played) else Judging(task, answer).finish()


def aim_of(task: Task, level: Level) -> str:
    """What a medal asks for. `{steps}` and `{training}` are filled in from the exact answer."""
    aim = level.aim
    for blank, name in (("{steps}", "detour"), ("{training}", "effort")):
        if blank in aim:
            wanted = level.check.get(name, 1)
            times = wanted.get("at_most", 1) if isinstance(wanted, dict) else wanted
            aim = aim.replace(blank, f"{int(times * best_steps(Rig(task, {})) + 1e-6):,}")
    return aim
