"""Running everything that a task says: its starter, its answers, and each claim over 100 seeds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.course.answers import starting_answer
from mazepup.course.checks import Trial
from mazepup.course.format.shapes import MEDALS, Claim, Setup, Task
from mazepup.course.format.source import Fields, Keys, LessonError
from mazepup.course.format.validate import vet_task
from mazepup.course.judging import Answer, Verdict, judge
from mazepup.course.loading import Entry
from mazepup.course.setups import PROGRAMS, Rig

Play = Callable[[Task, Setup, int], Answer]  # The lab does an answer in the task's activity, with a seed.
SEEDS, NEEDED = 100, 95
PLAYS, PLAYS_NEEDED = 10, 9  # For an answer that is replayed in an activity.
SHOULD = {
    "fail": deferred("This answer should fail, but a pupil would be told: {verdict}"),
    "pass": deferred("This answer should pass, but a pupil would be told: {verdict}"),
    "bronze": deferred("This answer should win bronze, but a pupil would be told: {verdict}"),
    "silver": deferred("This answer should win silver, but a pupil would be told: {verdict}"),
    "gold": deferred("This answer should win gold, but a pupil would be told: {verdict}"),
}
NOT_RUN = deferred("Its Python was read but not run. If you trust whoever wrote it, add --run-code.")


class Proof(NamedTuple):
    """What came of proving one file."""

    id: str
    title: str
    problems: list[str]
    note: str = ""

    @property
    def ok(self) -> bool:
        """Whether nothing was found wrong."""
        return not self.problems


def with_programs_run(setup: Setup) -> dict[str, Any]:
    """Run the Python of an answer, and give what it defines. Only ever call this on a file that is trusted."""
    made = dict(setup)
    for name in setup.keys() & PROGRAMS:
        names: dict[str, Any] = {"__name__": "lesson", "print": lambda *_, **__: None}
        exec(setup[name], names)
        made[name] = names[name]
    return made


def claim_problem(task: Task, claim: Claim) -> str:
    """Say why a claim does not hold, or nothing if it does."""
    rig = Rig(task.for_claim(claim), claim.setup)
    seeds = range(1, SEEDS + 1) if rig.episodes + rig.more_episodes else [claim.seed]
    held, missed = 0, []
    for seed in sorted(seeds, key=lambda seed: seed != claim.seed):
        if miss := Trial(rig, rig.trained(seed)).miss(claim.see):
            if seed == claim.seed:
                return sentences(phrase("That is not what pupils will see."), miss.words)
            missed.append(miss.words)
        held += not miss
        if len(missed) > SEEDS - NEEDED:
            return phrase(
                "This must hold for {needed} pups in {seeds}, but {missed} have missed it. One: {example}",
                needed=NEEDED,
                seeds=SEEDS,
                missed=len(missed),
                example=missed[0],
            )
        if held == NEEDED:
            break
    return ""


def answer_problem(task: Task, play: Play, answer: Setup, level: int, reply: str | None = None) -> str:
    """Say why an answer does not get the verdict that the file promises, or nothing if it does."""
    if not task.activity:
        verdict = judge(task, with_programs_run({**starting_answer(task), **answer}))
        return verdict_problem(task, verdict, level, reply)
    problems: list[str] = []
    for seed in range(1, PLAYS + 1):
        problems += filter(None, [verdict_problem(task, judge(task, play(task, answer, seed)), level, reply)])
        if len(problems) > PLAYS - PLAYS_NEEDED:
            return problems[0]
    return ""


def verdict_problem(task: Task, verdict: Verdict, level: int, reply: str | None) -> str:
    if verdict.level != level:
        promise = task.levels[level - 1].medal or "pass" if level else "fail"
        return phrase(SHOULD[promise], verdict=repr(verdict))
    if reply is not None and verdict.reply != reply:
        return phrase(
            "This answer does not get its own reply. Look at each when. A pupil would be told: {verdict}",
            verdict=repr(verdict),
        )
    return ""


def promises(
    task: Task, play: Play, *, answers: bool = True, claims: bool = True
) -> Iterator[tuple[Keys, Callable[[], str]]]:
    """Each thing that a task promises: where it stands in the file, and a function that looks for a problem."""
    if answers and task.levels:
        yield ("starter",), partial(answer_problem, task, play, {}, 0)
        yield ("right",), partial(answer_problem, task, play, task.right, len(task.levels))
        for at, wrong in enumerate(task.wrong):
            yield ("wrong", at), partial(answer_problem, task, play, wrong.answer, 0, wrong.reply)
        for reached, level in enumerate(task.levels, 1):
            if level.example is not None:
                yield (level.medal, "example"), partial(answer_problem, task, play, level.example, reached)
    for at, question in enumerate(task.predictions if claims else ()):
        for place, run in enumerate(question.runs):
            yield ("predict", at, "run", place), partial(claim_problem, task, run)
    for at, claim in enumerate(task.claims if claims else ()):
        yield ("claim", at), partial(claim_problem, task, claim)


def _at_its_key(task: Task, fields: Fields, play: Play, keys: Keys) -> str:
    """If an activity refuses an answer, name the line of the key that it refuses. Only playing can tell which."""
    if not task.is_played or keys[0] not in ("right", "wrong", *MEDALS):
        return ""
    answer = fields.tables("wrong")[int(keys[1])].table("answer") if keys[0] == "wrong" else fields.table(str(keys[0]))
    try:
        (answer.table("example") if keys[0] in MEDALS else answer).check_each(lambda some: play(task, some, 1))
    except LessonError as error:
        return str(error)
    return ""


def problems_of(task: Task, fields: Fields, play: Play, **which: bool) -> list[str]:
    """Try every promise, and name the line of each that is broken."""
    problems = []
    for keys, look in promises(task, play, **which):
        try:
            problem = look()
        except MazepupError as error:
            problems.append(_at_its_key(task, fields, play, keys) or fields.complaint(str(error), *keys))
            continue
        except Exception as error:
            if not set(task.controls) & set(PROGRAMS):
                raise
            problem = phrase("Its Python stopped with {error}.", error=repr(error))
        problems += [fields.complaint(problem, *keys)] if problem else []
    return problems


def prove(entry: Entry, play: Play, *, run_code: bool = False) -> Proof:
    """Prove one file. Its Python is left alone, unless you say that it may be run. The lab plays its activity."""
    task, title = entry.holds, entry.fields.data.get("title")
    title = title if isinstance(title, str) else phrase("Glossary") if isinstance(task, list) else ""
    if entry.problem or not isinstance(task, Task):
        return Proof(entry.id, title, [entry.problem] * bool(entry.problem))
    vet_task(task, entry.fields)
    if task.activity:
        try:
            play(task, {}, 1)
        except MazepupError as error:
            return Proof(entry.id, title, [entry.fields.complaint(str(error), "activity")])
    safe = run_code or not set(task.controls) & set(PROGRAMS)
    return Proof(entry.id, title, problems_of(task, entry.fields, play, answers=safe), "" if safe else phrase(NOT_RUN))
