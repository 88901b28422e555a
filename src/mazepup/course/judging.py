"""Judging an answer on fixed seeds, so that the same answer always gets the same verdict. It can be run in slices."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazepup.basics.errors import BadTypeError
from mazepup.course.answers import whole_answer
from mazepup.course.checks import Found, Trial, all_checks, check_named, fits
from mazepup.course.checks.exact import best_steps
from mazepup.course.format.prose import plain
from mazepup.course.format.shapes import MEDALS, Level, Setup, Task
from mazepup.course.setups import PROGRAMS, Rig, TooSlowError
from mazepup.training.agent import Agent

SEEDS, NEEDED = 10, 8  # An answer must work for this many pups out of that many.


class Verdict(NamedTuple):
    """How an answer did. `level` is 0 if it fails, 1 if it passes, and 2 or 3 for silver or gold."""

    level: int
    medal: str = ""
    found: str = ""  # What fell short, in plain text: of the task or, if it passes, of the next medal.
    reply: str = ""  # The task's own words for this kind of wrong answer, in Markdown.
    cause: str = ""  # The diagnosis, where the task has no reply.

    @property
    def passed(self) -> bool:
        """Whether the task is done."""
        return self.level > 0

    @property
    def headline(self) -> str:
        """The verdict in a word or two."""
        return f"{self.medal.capitalize()}!" if self.medal else "You did it!" if self.passed else "Not yet."

    @property
    def shortfall(self) -> str:
        """What fell short, as a pupil is told it."""
        if self.medal and self.found:
            return f"Not {MEDALS[self.level]} yet: {self.found[0].lower()}{self.found[1:]}"
        return self.found

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return " ".join(words for words in (self.headline, self.shortfall, plain(self.reply), self.cause) if words)


class Pup(NamedTuple):
    """One seed's agent, the level that it reached, and what kept it from the next."""

    trial: Trial
    level: int
    miss: Found | None


class Judging:
    """Trains one pup after another, and stops as soon as the rest could not change the verdict."""

    def __init__(self, task: Task, answer: Setup) -> None:
        self.task, self.answer = task, whole_answer(task, answer)
        if not task.levels:
            raise BadTypeError("This task has only questions, so there is no agent to check.")
        if any(type(self.answer.get(name)) is str for name in PROGRAMS):
            raise BadTypeError(f"Give me what you wrote, like task.check({task.controls[0]}).")
        self.rig = Rig(task, self.answer)
        lucky = any(check_named(name).luck for level in task.levels for name in level.check)
        trains = self.rig.episodes + self.rig.more_episodes > 0
        self.seeds, self.needed = (SEEDS, NEEDED) if lucky and trains else (1, 1)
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
        try:
            while self._level(0) != self._level(len(self.task.levels)):
                agent = self.agent = self.rig.agent(len(self.pups) + 1)
                before = self.steps
                for share in self.rig.training(agent):
                    self.steps = before + agent.steps
                    self.share_done = min(1.0, (len(self.pups) + share) / self.seeds)
                    self.rig.keep_to_budget(self.steps)
                    yield
                self.pups.append(self._score(Trial(self.rig, agent)))
                yield
        except TooSlowError as error:
            self.verdict = Verdict(0, found=str(error))
        else:
            self.verdict = self._verdict()

    def _score(self, trial: Trial) -> Pup:
        for reached, level in enumerate(self.task.levels):
            if miss := trial.miss(level.check):
                return Pup(trial, reached, miss)
        return Pup(trial, len(self.task.levels), None)

    def _level(self, rest: int) -> int:
        """The verdict's level, if every pup still to come reached `rest`."""
        levels = [pup.level for pup in self.pups] + [rest] * (self.seeds - len(self.pups))
        return sorted(levels, reverse=True)[self.needed - 1]

    def _verdict(self) -> Verdict:
        level = self._level(0)
        pup = next(pup for pup in self.pups if pup.level == level)
        found = pup.miss.words if pup.miss else ""
        if better := sum(other.level > level for other in self.pups):
            found = f"It worked for only {better} of {len(self.pups)} pups. Here is one that fell short. {found}"
        if level:
            return Verdict(level, self.task.levels[level - 1].medal, found)
        reply = next((wrong.reply for wrong in self.task.wrong if self._is_like(pup.trial, wrong.when)), "")
        helps = self.task.diagnose and not reply and self.seeds > 1 and pup.trial.measure("cause").value != "none"
        return Verdict(0, "", found, reply, pup.trial.measure("cause").words if helps else "")

    def _is_like(self, trial: Trial, when: Setup) -> bool:
        def found(name: str) -> Any:
            return trial.measure(name).value if name in all_checks() else self.answer[name]

        return all(fits(found(name), wanted) for name, wanted in when.items())


def judge(task: Task, answer: Setup) -> Verdict:
    """Judge an answer, in one go."""
    return Judging(task, answer).finish()


def aim_of(task: Task, level: Level) -> str:
    """What a medal asks for. `{steps}` and `{training}` are filled in from the exact answer."""
    aim = level.aim
    for blank, name in (("{steps}", "detour"), ("{training}", "effort")):
        if blank in aim:
            wanted = level.check.get(name, 1)
            times = wanted.get("at_most", 1) if isinstance(wanted, dict) else wanted
            aim = aim.replace(blank, f"{int(times * best_steps(Rig(task, {})) + 1e-6):,}")
    return aim
