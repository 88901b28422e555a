"""What each group gained between the two tests, and what may fairly be said about it."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.classroom.evidence.estimates import Estimate, difference, estimate
from mazepup.classroom.evidence.pupils import Pupil
from mazepup.course.study.part import GROUPS, Study
from mazepup.course.study.questions import QUESTIONS

FEWEST = 10  # Pupils in a group, for a verdict.


class Group(NamedTuple):
    """Some of the pupils in a study."""

    name: str
    studies: list[Study]

    @property
    def counted(self) -> list[Study]:
        """Those who finished both tests."""
        return [study for study in self.studies if study.is_whole("pre") and study.is_whole("post")]

    @property
    def left_out(self) -> int:
        """How many missed a test, or did not finish it."""
        return len(self.studies) - len(self.counted)

    def scores(self, test: str, concept: str | None = None) -> list[int]:
        """Each counted pupil's points."""
        return [study.score(test, concept) or 0 for study in self.counted]

    def mean(self, test: str, concept: str | None = None) -> float | None:
        """The mean of those."""
        return fmean(self.scores(test, concept)) if self.counted else None

    def gains(self, concept: str | None = None) -> list[int]:
        """Each counted pupil's points after, less their points before."""
        return [post - pre for pre, post in zip(self.scores("pre", concept), self.scores("post", concept), strict=True)]

    @property
    def normalised_gain(self) -> float | None:
        """The mean gain as a share of the points that there were to gain (Hake, 1998)."""
        pre = self.mean("pre")
        return None if pre is None or pre == QUESTIONS else fmean(self.gains()) / (QUESTIONS - pre)

    def usability(self, statement: int | None = None) -> list[float]:
        """From 1 to 5, for each pupil who finished the survey: one answer, or the mean of them all."""
        surveys = [study.survey for study in self.studies if study.is_whole("survey")]
        return [1 + (fmean(picks) if statement is None else picks[statement]) for picks in surveys]


def groups_of(pupils: Sequence[Pupil]) -> list[Group]:
    """Everyone who is in the study, and then each group, if it has groups."""
    studies = [pupil.study for pupil in pupils if pupil.study.first]
    parts = [Group(phrase(name), [study for study in studies if study.group == at]) for at, name in enumerate(GROUPS)]
    if ungrouped := [study for study in studies if study.group is None]:
        parts.append(Group(phrase("No group"), ungrouped))
    return [Group(phrase("Everyone"), studies), *(parts if len(ungrouped) < len(studies) else ())]


def _sign(found: Estimate | None) -> int | None:
    """Which side of 0 the whole interval is on, if there is one."""
    return None if found is None or found.interval is None else (found.interval[0] > 0) - (found.interval[1] < 0)


def verdict_on_gain(group: Group) -> str:
    """Say whether scores rose."""
    if len(group.counted) < FEWEST:
        return plural(
            "No verdict: {n} pupil finished both tests, and it takes {fewest}.",
            "No verdict: {n} pupils finished both tests, and it takes {fewest}.",
            len(group.counted),
            fewest=FEWEST,
        )
    return {
        None: phrase("No verdict: every pupil's score changed by the same amount. Check that the results are real."),
        1: phrase("Scores rose between the tests, by more than chance would easily explain."),
        0: phrase("No clear change between the tests: the interval for the gain includes 0."),
        -1: phrase("Scores fell between the tests, by more than chance would easily explain."),
    }[_sign(estimate(group.gains()))]


def verdict_on_groups(first: Group, second: Group) -> str:
    """Say whether one group gained more."""
    sizes = len(first.counted), len(second.counted)
    if min(sizes) < FEWEST:
        return phrase(
            "No verdict on the groups: {first} and {second} finished both tests, and it takes {fewest} in each.",
            first=sizes[0],
            second=sizes[1],
            fewest=FEWEST,
        )
    more = deferred("The \u201c{name}\u201d group gained more, by more than chance would easily explain.")
    return {
        None: phrase("No verdict on the groups: within each, every pupil's score changed by the same amount."),
        1: phrase(more, name=first.name),
        0: phrase("No clear difference between the groups. That does not show that they are equal."),
        -1: phrase(more, name=second.name),
    }[_sign(difference(first.gains(), second.gains()))]
