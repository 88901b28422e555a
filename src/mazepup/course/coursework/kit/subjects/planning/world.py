"""The world as a planner meets it: it records each sweep, and stops a loop that would never end."""

from contextlib import suppress
from operator import sub
from typing import Any, NamedTuple

from ...data import BIGGEST, plain
from ...errors import KitError
from ...rules import Action, State, World
from ...world import Environment
from .answers import read_values

MOST_SWEEPS = 2000  # A world with "spare_looks" allows this many sweeps of every action, and that many looks more.
NOTE_COST = 20  # In looks. So a function that keeps its own copy of the rules is stopped too.


class Sweep(NamedTuple):
    """One call of `note`."""

    sweep: int
    largest_change: float
    mean_value: float


class PlanningEnvironment(Environment):
    """Its `sweeps` say how the values changed at each call of `note`. Its `looks` count the calls of `outcomes`."""

    def __init__(self, world: World, seed: int = 0) -> None:
        super().__init__(world, seed)
        self._states = self.rules.states()
        with suppress(TypeError):  # Words and numbers together have no order.
            self._states = sorted(self._states)
        self._outcomes = {
            (state, action): [(chance, to, paid, bool(end)) for chance, to, paid, end in outcomes]
            for state in self._states
            for action in self.rules.actions(state)
            for outcomes in [self.rules.outcomes(state, action)]
        }
        self._most_looks = world.get("spare_looks", float("inf")) + MOST_SWEEPS * len(self._outcomes)
        self._noted = [0.0] * len(self._states)
        self.sweeps: list[Sweep] = []
        self.looks = 0
        self.bad_note = ""  # Why a note could not be read.

    def states(self) -> list[State]:
        return list(self._states)

    def outcomes(self, state: State, action: Action) -> list[tuple[float, State, float, bool]]:
        self.looks += 1
        if self.looks > self._most_looks:
            raise self._why_endless()
        try:
            return self._outcomes[state, action][:]
        except (KeyError, TypeError):
            return super().outcomes(state, action)

    def note(self, values: Any) -> None:
        """Call this after each sweep. A note that cannot be read spoils only the record."""
        self._most_looks -= NOTE_COST
        if self.looks > self._most_looks:
            raise self._why_endless()
        try:
            now = self._read(values)
        except KitError as error:
            if error.name == "values-blow-up":
                raise
            self.bad_note = str(error)
            return
        change = max(map(abs, map(sub, now, self._noted)))
        self._noted = now
        super().note(change)  # Unlike `sweeps`, notes reach a marker whose questions are asked from another process.
        self.sweeps.append(Sweep(len(self.sweeps) + 1, change, sum(now) / len(now)))

    def _read(self, values: Any) -> list[float]:
        """A dictionary of ordinary numbers is read the quick way, since there are hundreds of sweeps."""
        if isinstance(values, dict):
            found: list[Any] = list(map(values.get, self._states))
            if set(map(type, found)) == {float} and sum(map(abs, found)) <= BIGGEST:
                return found
        return list(read_values(plain(values), self).values())

    def _why_endless(self) -> KitError:
        saw = f"It was stopped after {len(self.sweeps):,} sweeps." if self.sweeps else "It went on and on."
        if self.sweeps and all(sweep.largest_change > 0.01 for sweep in self.sweeps[-100:]):
            advice = (
                f"A value still moved by {self.sweeps[-1].largest_change:.3g} in the last one. Work out each new value "
                "from 0, and let it replace the old one. At gamma 1, a policy that never ends has no values."
            )
            return KitError("never-settles", f"{saw} {advice}", "basic")
        advice = (
            "Set the largest change back to 0 before each sweep, and take it from the values before and after that "
            "sweep. In policy iteration, stop when no action changes, and keep an action that ties with the best."
        )
        return KitError("never-stops", f"{saw} {advice}", "basic")
