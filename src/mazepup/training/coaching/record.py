"""The record of the help that a person has given an agent, with enough of its past to undo it."""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from mazepup.basics.messages import deferred
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.basics.world import Action, State, as_state

KINDS = {
    "demonstration": deferred("demonstration"),
    "taking over": deferred("taking over"),
    "advice": deferred("advice"),
    "praise": deferred("praise"),
    "scolding": deferred("scolding"),
}
MOST_KEPT = 12  # How many of the latest deeds can be undone one by one. The first can always be.


class Deed(NamedTuple):
    """One piece of help."""

    kind: str
    episodes: int  # How many were over.
    moves: tuple[tuple[State, Action], ...]
    extra: float  # What praise or scolding added to the reward.
    before: Any  # A copy of the agent just before it, unless that is too long ago.
    steps: int | None = None  # How far into the next episode it came. Version 0.1.0 did not note that.
    outcome: Any = None  # (next_state, reward, done), for a step that was made elsewhere.


class Knew(NamedTuple):
    """When an agent first knew the way."""

    moves: int
    deeds: int  # How many pieces of help had come before.
    is_exact: bool  # If not, it may have known sooner.


class Coaching:
    """The deeds, oldest first, the questions that the agent has asked, and when it was first seen to know the way."""

    def __init__(self) -> None:
        self.deeds: list[Deed] = []
        self.asked: list[State] = []
        self.questions = 12  # The most that it may ask.
        self.knew: Knew | None = None
        self.looked = 0  # How many episodes were over when it was last looked at.
        self.was_always_seen = True  # Whether it has been looked at after every episode.

    def add(self, deed: Deed) -> None:
        """Note a deed, and let go of an old copy."""
        self.deeds.append(deed)
        if len(self.deeds) > MOST_KEPT + 1:
            self.deeds[-MOST_KEPT - 1] = self.deeds[-MOST_KEPT - 1]._replace(before=None)

    def copy(self) -> "Coaching":
        """The same record, in lists of its own."""
        twin = copy(self)
        twin.deeds, twin.asked = self.deeds[:], self.asked[:]
        return twin

    def to_data(self, write: Callable[[Any], Any]) -> dict[str, Any]:
        """In a form that JSON can hold. `write` does that for an agent."""
        deeds = [[*deed[:4], deed.before and write(deed.before)] for deed in self.deeds]
        return {
            "deeds": deeds,
            "details": [[deed.steps, deed.outcome] for deed in self.deeds],
            "asked": list(self.asked),
            "questions": self.questions,
            "knew": self.knew,
            "looked": [self.looked, self.was_always_seen],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], read: Callable[[Any], Any]) -> "Coaching":
        """The opposite of `to_data`. Version 0.1.0 wrote no "details", "knew" or "looked"."""
        coaching = cls()
        coaching.asked, coaching.questions = (
            list(map(as_state, data["asked"])),
            check_whole("questions", data["questions"]),
        )
        looked, was_always_seen = data.get("looked", (0, not data["deeds"]))
        coaching.looked, coaching.was_always_seen = check_whole("episodes", looked), bool(was_always_seen)
        if data.get("knew") is not None:
            moves, given, is_exact = data["knew"]
            coaching.knew = Knew(check_whole("moves", moves), check_whole("help", given), bool(is_exact))
        details = data.get("details", [(None, None)] * len(data["deeds"]))
        for (kind, episodes, moves, extra, before), (steps, outcome) in zip(data["deeds"], details, strict=True):
            pairs = tuple((as_state(state), as_state(action)) for state, action in moves)
            kept = read(before) if before is not None or not coaching.deeds else None
            kind, episodes = check_word("help", kind, list(KINDS)), check_whole("episodes", episodes)
            steps, extra = None if steps is None else check_whole("steps", steps), check_number("praise", extra)
            outcome = None if outcome is None else plain_outcome(*outcome)
            coaching.add(Deed(kind, episodes, pairs, extra, kept, steps, outcome))
        return coaching


def plain_outcome(next_state: Any, reward: Any, done: Any, cut_off: Any = False) -> tuple[State, float, bool, bool]:
    """What came of a step, in a form that can be saved."""
    return as_state(next_state), check_number("reward", reward), bool(done), bool(cut_off)
