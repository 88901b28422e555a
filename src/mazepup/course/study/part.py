"""One pupil's part in a study: their group, and their answers before and after the lesson."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.course.study.questions import AGREEMENT, CHOICES, FORMS, QUESTIONS, SURVEY, Item

GROUPS = (deferred("Robot and camera"), deferred("Screen only"))
LENGTHS = {"pre": QUESTIONS, "post": QUESTIONS, "survey": len(SURVEY)}
OFFERED = {"pre": CHOICES, "post": CHOICES, "survey": len(AGREEMENT)}


class Place(NamedTuple):
    """What chance gives a pupil: one of GROUPS, unless the class stays together, and the form to take first."""

    group: int | None
    first: str


# The word on a pupil's slip. It gives nothing away, so nobody swaps for the robot.
SLIPS = {
    "fox": Place(None, "A"),
    "wren": Place(None, "B"),
    "otter": Place(0, "A"),
    "heron": Place(0, "B"),
    "badger": Place(1, "A"),
    "robin": Place(1, "B"),
}


def next_place(seed: int, taken: Sequence[Place], grouped: bool) -> Place:
    """Draw a place for one more pupil, from those that keep the groups even, and the forms even within each."""

    def crowding(place: Place) -> tuple[int, int, int]:
        in_group = sum(other.group == place.group for other in taken)
        return in_group, taken.count(place), sum(other.first == place.first for other in taken)

    places = [place for place in SLIPS.values() if (place.group is not None) == grouped]
    random.Random(f"{seed} {len(taken)}").shuffle(places)
    return min(places, key=crowding)


def deal(seed: int, pupils: int, grouped: bool) -> list[Place]:
    """Draw places for a class. If the last few are never handed out, the rest are still even."""
    places: list[Place] = []
    for _ in range(pupils):
        places.append(next_place(seed, places, grouped))
    return places


@dataclass
class Study:
    """The lists hold the place of each choice, and grow as the questions are answered."""

    group: int | None = None
    first: str = ""  # The form of the pre-test. Empty for a pupil who is in no study.
    pre: list[int] = field(default_factory=list)
    post: list[int] = field(default_factory=list)
    survey: list[int] = field(default_factory=list)
    pre_seconds: int = 0

    @property
    def place(self) -> Place:
        """The group and the first form."""
        return Place(self.group, self.first)

    @property
    def is_begun(self) -> bool:
        """Whether any question has been answered."""
        return bool(self.pre or self.post)

    @property
    def stage(self) -> str:
        """What comes next. A pupil who missed the pre-test may go on without it."""
        if not self.first:
            return "out"
        if self.is_whole("post"):
            return "done" if self.is_whole("survey") else "survey"
        return "post" if self.post else "activity" if self.is_whole("pre") else "pre"

    def join(self, place: Place) -> None:
        """Take a place, unless answers have been given in another."""
        if not self.is_begun:
            self.group, self.first = place

    def go_back_to_first(self) -> None:
        """A gain runs from before the lesson to after it, so answers from ahead of the pre-test are given again."""
        if not self.is_whole("pre"):
            self.post, self.survey = [], []

    def answers(self, part: str) -> list[int]:
        """The answers so far to "pre", "post" or "survey"."""
        return {"pre": self.pre, "post": self.post, "survey": self.survey}[part]

    def is_whole(self, part: str) -> bool:
        """Whether every question in a part has its answer."""
        return len(self.answers(part)) == LENGTHS[part]

    def form(self, test: str) -> tuple[Item, ...]:
        """The questions of "pre" or "post"."""
        return FORMS["A" if (self.first == "A") == (test == "pre") else "B"]

    def score(self, test: str, concept: str | None = None) -> int | None:
        """The points for a test, or for one concept in it. An unfinished test has none."""
        if not self.is_whole(test):
            return None
        answered = zip(self.form(test), self.answers(test), strict=True)
        return sum(pick == item.right for item, pick in answered if concept in (None, item.concept))

    def to_data(self) -> dict[str, Any]:
        """Everything, in a form that JSON can hold."""
        return asdict(self)

    @classmethod
    def from_data(cls, data: Any) -> "Study":
        """Check and take back what `to_data` gave."""
        if not isinstance(data, dict) or data.keys() != cls().to_data().keys():
            raise BadValueError(phrase("That is not a record of a study."))
        study = cls(**data)
        is_out = study.place == (None, "") and not study.is_begun
        if not is_out and (type(study.group) not in (int, type(None)) or study.place not in SLIPS.values()):
            raise BadValueError(phrase("There is no such place in a study."))
        for part, length in LENGTHS.items():
            picks = study.answers(part)
            if type(picks) is not list or len(picks) > length:
                raise BadValueError(phrase("There are more answers than questions."))
            if not all(type(pick) is int and 0 <= pick < OFFERED[part] for pick in picks):
                raise BadValueError(phrase("There is no such choice."))
        study.pre_seconds = check_whole("pre_seconds", study.pre_seconds)
        return study
