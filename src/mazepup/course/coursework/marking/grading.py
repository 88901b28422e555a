"""From what was found to marks. One rule serves every assignment."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple

from mazepup.basics.words import listing
from mazepup.course.coursework.kit.checking import Answer
from mazepup.course.coursework.rubric import Rubric
from mazepup.course.coursework.subjects.marker import Score

NOT_RUN = "The code was not run, and nothing has read it."


class Line(NamedTuple):
    """One row of a student's marks. A row that adds to them has no `most`."""

    about: str
    marks: float
    most: float | None
    feedback: str


class Grades(NamedTuple):
    """The rows of each part that could be marked, and a note for each that could not."""

    lines: dict[str, list[Line]]
    notes: dict[str, str]

    @property
    def marks(self) -> dict[str, float]:
        """The marks for each part."""
        return {part: sum(line.marks for line in lines) for part, lines in self.lines.items()}


class Evidence(NamedTuple):
    """All that marks are worked out from."""

    functions: Sequence[str] = ()
    scores: Sequence[Score] = ()  # For the results.
    shown: Sequence[Answer] = ()  # What the results prove, and what the student's own self-check found.
    keeps_to_brief: bool = False
    has_own_check: bool = False
    code: Sequence[Score] = ()  # From running it.
    found: Sequence[Answer] | None = None  # The same.


def in_words(answers: Sequence[Answer], several: bool) -> str:
    """Findings, as feedback."""
    return "\n".join(f"In {one.function}, " * several + f"{one.name}: {one.advice}" for one in answers if one.name)


def code_scores(
    answers: Sequence[Answer], functions: Sequence[str], idle: Collection[str], passes: Mapping[str, float], ran: str
) -> list[Score]:
    """Each function has an equal share. A basic bug loses all of it, and no number of other bugs loses more.

    The `idle` functions gave no results. `ran` says what the others did.
    """
    share, bugs = 1 / len(functions), [answer for answer in answers if answer.outcome == "bug"]
    broken = {bug.function for bug in bugs if bug.is_basic}
    costs = {name: len({bug.name for bug in bugs if bug.function == name}) * passes["bug"] for name in functions}
    lost = sum(share if name in broken else min(share, costs[name]) for name in functions)
    lost += passes["slip"] * any(answer.outcome == "slip" for answer in answers)
    dead = [name for name in functions if name in broken or name in idle]
    basic = f" A basic bug costs all the code marks for {listing(sorted(broken))}." * bool(broken)
    return [
        Score("runs", 1 - len(dead) / len(functions), (ran + basic).strip()),
        Score("self_check", 1 - lost, in_words(answers, len(functions) > 1) or "No bug was found."),
    ]


def grade(evidence: Evidence, rubric: Rubric, typed_code: float | None = None) -> Grades:
    """Work out the marks. Full marks that a person has typed for the code say that it is correct."""
    if not evidence.functions:
        return Grades({}, {})
    answers = evidence.shown if evidence.found is None else evidence.found
    bugs, code, notes = [answer for answer in answers if answer.outcome == "bug"], evidence.code, {}
    if not code:
        # A bug that is proved, or owned up to, can lower a mark. Only a run or a person can earn one.
        at_most = code_scores(evidence.shown, evidence.functions, (), rubric.passes, NOT_RUN)
        most = sum(_marks(score, rubric) for score in at_most)
        code = at_most if bugs and not most else []
        bound = f" With what has been found, it can earn at most {most:g}.\n{at_most[1].feedback}"
        notes["code"] = f"{NOT_RUN} A marker has still to mark it." + bound * (most < rubric.most("code"))
    is_right = typed_code == rubric.most("code") if typed_code is not None else bool(evidence.code) and not bugs
    is_right = is_right and (typed_code is not None or all(score.share >= 1 - rubric.passes["slip"] for score in code))
    sound = Score("sound", is_right or not bugs, _soundness(evidence, [] if is_right else bugs))
    if not any(score.share for score in evidence.scores):
        sound = Score("sound", 0, "There are no results to look at.")
    scores = {score.item: score for score in (*code, *evidence.scores, sound)}

    lines = {}
    for part, items in rubric.parts.items():
        if items.keys() <= scores.keys():
            rows = {name: _line(scores[name], rubric) for name, most in items.items() if most}
            missed = [line for name, line in rows.items() if rubric.items[name].by_method]
            least = ceil(rubric.passes["correct_method"] * sum(line.most or 0 for line in missed) - 1e-9)
            short = least - sum(line.marks for line in missed)
            told = "The code has no bug, and it was run as the brief says. What it missed is down to the method."
            made_up = [Line("Added for a correct method", short, None, told)]
            lines[part] = [*rows.values(), *made_up * (is_right and evidence.keeps_to_brief and short > 0)]
    return Grades(lines, notes)


def _marks(score: Score, rubric: Rubric) -> float:
    """A share of an item's marks is rounded down to a whole mark."""
    most = rubric.items[score.item].marks
    return most if score.share >= 1 else floor(most * max(0.0, score.share) + 1e-9)


def _line(score: Score, rubric: Rubric) -> Line:
    item = rubric.items[score.item]
    return Line(item.about, _marks(score, rubric), item.marks, score.feedback)


def _soundness(evidence: Evidence, bugs: Sequence[Answer]) -> str:
    if bugs:
        return f"Found: {listing(dict.fromkeys(bug.name for bug in bugs))}. See the marks for the code."
    if evidence.code:
        return "None was found."
    own = ", and the student's own self-check reported none" * evidence.has_own_check
    return f"The results prove no bug{own}. Many bugs leave no trace in them, and the code was not run."
