"""The self-check: it names the usual bugs in your functions."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from .calling import Functions, by_name, checker
from .errors import KitError, plainly
from .exercise import Function, Job, Trial
from .task import Task, exercise_for, my_task

# Two functions with no work in them would both have one of these. So sharing it does not show that there is one bug.
NEVER_REPEATS = ("not-written", "crashes", "result-shape", "state-missing", "nothing-stored", "wrong-values")


class Answer(NamedTuple):
    """What one question found. Its `outcome` is "ok", "bug", "repeat", "slip", "advice" or "skipped"."""

    question: str
    outcome: str
    name: str = ""
    advice: str = ""
    function: str = ""
    is_basic: bool = False


class Findings(list[Answer]):
    """An answer for each question."""

    @property
    def passed(self) -> bool:
        """Whether no bug was found."""
        return all(answer.outcome != "bug" for answer in self)

    def __repr__(self) -> str:
        lines, functions = [], list(dict.fromkeys(answer.function for answer in self))
        for function in functions:
            lines += [f"{function}()"] * (len(functions) > 1)
            for question, outcome, name, advice, *_ in (answer for answer in self if answer.function == function):
                if outcome != "skipped":
                    lines.append(f"{outcome.upper() if name else outcome:8}{question}")
                    lines += [f"        {name}: {advice}"] * bool(name)
        slips = " A slip costs a few marks." * any(answer.outcome == "slip" for answer in self)
        return "\n".join([*lines, f"No bug found.{slips}" if self.passed else "Fix the first bug, then check again."])


@plainly()
def check(*functions: Callable[..., Any], **named: Callable[..., Any]) -> Findings:
    """Try your functions on some tiny problems, and say what is wrong with them."""
    task = my_task()
    return check_all(named, task) if named else check_all(found := by_name(functions, task), task, only=found)


def check_all(functions: Functions, task: Task, seed: object = 0, only: Functions | None = None) -> Findings:
    """Ask the questions for each function in a task, or `only` for some. One that is missing counts as a bug."""
    answers: list[Answer] = []
    function_for = checker(functions)
    for name, job in task.jobs_with(function_for).items():
        if not only or name in only:
            answers += ask(function_for(job), job, seed)
    return charged_once(answers, task)


def charged_once(answers: Sequence[Answer], task: Task) -> Findings:
    """The same answers, but a bug that a function shares with one that it builds on is a repeat, and costs nothing."""
    bugs = {(answer.function, answer.name) for answer in answers if answer.outcome == "bug"}

    def once(answer: Answer) -> Answer:
        if answer.outcome == "bug" and answer.name not in NEVER_REPEATS:
            for part in exercise_for(task.jobs[answer.function]).builds_on:
                if (part, answer.name) in bugs:
                    advice = f"{part} has the same bug, and it is charged only there. Fix that, then check this again."
                    return answer._replace(outcome="repeat", advice=advice, is_basic=False)
        return answer

    return Findings(map(once, answers))


def ask(function: Function, job: Job, seed: object) -> Iterator[Answer]:
    """Put each of its questions to one function, until a basic bug is found."""
    exercise, stuck = exercise_for(job), False
    trial = Trial(function, job, Random(f"{job.name} {seed}"))
    for question in (*exercise.basics, *exercise.questions):
        answer = Answer(str(question.__doc__).splitlines()[0], "skipped" if stuck else "ok", function=job.name)
        try:
            if not stuck:
                question(trial)
        except KitError as mistake:
            is_bug = mistake.weight in ("basic", "bug")
            stuck = mistake.weight == "basic" or (is_bug and question in exercise.basics)
            outcome = "bug" if is_bug else mistake.weight
            answer = Answer(answer.question, outcome, mistake.name, str(mistake), job.name, stuck)
        yield answer
