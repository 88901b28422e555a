"""A world as the training loop sees it: numbers in lists. A state's number is that of its row in the table."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import accumulate, pairwise
from random import Random
from typing import Self

from mazepup.basics.world import State, Trip
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.kernel.arrays import Fixed, Packable, Wholes, filled
from mazepup.learning.model import Model
from mazepup.learning.rules import roll, roll_among, roll_start

CROWD = 32  # Outcomes. With more, it is slow to look through them from the first.


class NumberedWorld(Packable):
    """What the loop needs. Each action in each state has one or more outcomes, and those go by number too."""

    most_actions: int
    has_chance: bool
    first_outcome: Sequence[Sequence[int]]  # Indexed [state][action]. Without chance, it is the only one.
    next_states: Sequence[int]  # These three are for each outcome. At an ending, the next state is NOTHING.
    rewards: Sequence[float]
    endings: Sequence[int]

    def begin(self, rng: Random) -> tuple[int, int]:
        """Start an episode. Gives the state, and GOING unless it is over at once."""
        raise NotImplementedError

    def begin_anywhere(self, rng: Random) -> tuple[int, int]:
        """The same, in a random state, if the world allows that."""
        return self.begin(rng)

    def roll(self, state: int, action: int, rng: Random) -> int:
        """Take an action, and give its outcome."""
        raise NotImplementedError

    def is_revisit(self, state: int) -> bool:
        """Note a visit to a state, and say whether this episode has been there before."""
        return False

    def landing(self, outcome: int) -> State:
        """Where the last step led, as the world itself would say it."""
        raise NotImplementedError

    def state_in(self, row: int) -> State:
        """The state that a row is for."""
        raise NotImplementedError

    def latest_trip(self, begin: Callable[[int], Trip]) -> Trip:
        """In a world with trips, make the latest episode again as one."""
        raise NotImplementedError

    def settle(self) -> None:
        """Hear that the run is over."""


class FlatWorld(NumberedWorld):
    """A known world. `rows` has the table's row for each of the model's states."""

    rows: Sequence[int]
    marks: Sequence[float]  # For each outcome: chances added up, as `roll` wants them.
    crowded: Fixed[Wholes]  # At an action's first outcome: how many it has, if that is a crowd. Empty if none is.
    starts: Sequence[int]
    start_marks: Sequence[float]
    start_endings: Sequence[int]  # An episode that starts on the goal is over at once.
    last_seen: Wholes  # For each state, the last episode that visited it. Empty if revisits do not matter.
    episodes: int

    changes_at: int  # With 0, its rules never change. Otherwise the two lists below take over after so many steps.
    clock: int
    later_outcome: Sequence[Sequence[int]]
    later_rows: Sequence[int]

    def __init__(self, model: Model, rows: list[int], states: Sequence[State]) -> None:
        super().__init__()
        self.model, self.rows, self.states, flat = model, rows, states[:], model.flat
        first_outcome = self.first_outcome = [list[int]()] * len(states)
        for row, (first, end) in zip(rows, pairwise(flat.first_choice), strict=True):
            first_outcome[row] = flat.first_outcome[first:end].tolist()
        groups = (flat.chances[first:end] for first, end in pairwise(flat.first_outcome))
        leads = zip(flat.next_states, flat.endings, strict=True)
        self.has_chance, self.most_actions = model.chancy, max(map(len, model.actions))
        self.marks = _shared([mark for group in groups for mark in marks_of(group)]) if model.chancy else []
        self.next_states = [rows[state] if ending == GOING else NOTHING for state, ending in leads]
        self.rewards, self.endings = _shared(flat.rewards), flat.endings.tolist()
        self.starts, self.start_marks = rows[: len(model.start_chances)], marks_of(model.start_chances)
        self.start_endings = model.start_endings
        sizes = pairwise(flat.first_outcome if model.chancy else ())
        crowds = {first: end - first for first, end in sizes if end - first > CROWD and self.marks[first] < 1}
        self.crowded = filled("i", 0, len(self.marks) * bool(crowds))
        for first, count in crowds.items():
            self.crowded[first] = count
        self.changes_at, self.clock, self.later_outcome, self.later_rows, self.later_model = 0, 0, [], [], model

    def followed_by(self, later: "FlatWorld", later_rows: list[int], changes_at: int) -> Self:
        """The same world, but with other rules after so many steps. Their outcomes are numbered on from its own."""
        twin, count, parts = copy(self), len(self.rewards), (self, later)
        twin.packed_copies, twin.has_chance, twin.changes_at = {}, True, changes_at
        twin.later_outcome = [[count + outcome for outcome in row] for row in later.first_outcome]
        twin.later_rows, twin.later_model, twin.states = later_rows, later.model, later.states
        twin.marks = [mark for part in parts for mark in part.marks or [1.0] * len(part.rewards)]
        for name in ("next_states", "rewards", "endings"):
            setattr(twin, name, [each for part in parts for each in getattr(part, name)])
        return twin

    def for_one_run(self, *, counts_revisits: bool) -> Self:
        """The same lists, which many runs can share, with a note of visits that is its own."""
        twin = copy(self)
        twin.last_seen, twin.episodes = filled("i", 0, len(self.states) * counts_revisits), 0
        return twin

    def begin(self, rng: Random) -> tuple[int, int]:
        start = roll_start(self.start_marks, rng)
        return self.begin_in(self.starts[start]), self.start_endings[start]

    def begin_anywhere(self, rng: Random) -> tuple[int, int]:
        rows = self.later_rows if 0 < self.changes_at <= self.clock else self.rows
        start = int(rng.random() * len(rows))
        return self.begin_in(rows[start]), self.start_endings[start] if start < len(self.starts) else GOING

    def begin_in(self, state: int) -> int:
        """Note an episode's first state."""
        if len(self.last_seen):
            self.episodes += 1
            self.last_seen[state] = self.episodes
        return state

    def roll(self, state: int, action: int, rng: Random) -> int:
        if self.changes_at:
            self.clock += 1
            if self.clock > self.changes_at:
                return roll(self.marks, self.later_outcome[state][action], rng)
        first = self.first_outcome[state][action]
        if len(self.crowded) and self.crowded[first]:
            return roll_among(self.marks, first, self.crowded[first], rng)
        return roll(self.marks, first, rng)

    def is_revisit(self, state: int) -> bool:
        if state == NOTHING:
            return False
        seen, self.last_seen[state] = self.last_seen[state], self.episodes
        return seen == self.episodes

    def landing(self, outcome: int) -> State:
        later = outcome - len(self.model.flat.rewards)
        return self.model.landing(outcome) if later < 0 else self.later_model.landing(later)

    def state_in(self, row: int) -> State:
        return self.states[row]


def marks_of(chances: Sequence[float]) -> list[float]:
    """Add chances up for `roll`. The last mark is exactly 1, whatever the rounding.

    >>> marks_of([0.5, 0.25, 0.25])
    [0.5, 0.75, 1.0]
    """
    return [*accumulate(chances[:-1]), 1.0]


def _shared(numbers: Sequence[float]) -> list[float]:
    """A list is quicker to read than an array, and small enough if equal numbers are one object."""
    one_of_each: dict[float, float] = {}
    return list(map(one_of_each.setdefault, numbers, numbers))
