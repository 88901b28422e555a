"""One run's estimates of what each state is worth, and how far they are from the exact values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt
from typing import Any

from ...data import as_number, as_state
from ...errors import KitError
from ...exercise import Job, Run
from ...rules import Action, Rules, State
from ...world import Environment

Values = dict[State, float]
Features = Mapping[State, Sequence[int]]  # The tiles that each state lies in.
VALUE_COLUMNS, ERROR_COLUMNS = ("state", "estimate", "exact"), ("episode", "error")
TOO_BIG = "Each update should move a value only part of the way to its target. Look at its sign and its size."


def file_names(function: str) -> tuple[str, str]:
    """The files for its final estimates, and for its error as it learnt."""
    return f"{function}_values.csv", f"{function}_errors.csv"


def policy_of(job: Job) -> dict[State, dict[Action, float]]:
    """The chance of each action in each state. They are equal, unless the policy leans towards the best one."""
    rules, greedy = Rules(job.world), job.settings.get("greedy", 0)
    best = dict(as_state(job.facts.get("best", [])))
    return {
        state: {action: (1 - greedy) / len(actions) + greedy * (best.get(state) == action) for action in actions}
        for state in rules.states()
        if (actions := rules.actions(state))
    }


def table_in(found: Any, states: Iterable[State], start: float) -> Values:
    """Read a table: a dictionary, or a list with the state as its index. A state that is left out has not changed."""
    if isinstance(found, dict):
        return {state: as_number(found.get(state, start), "The table", TOO_BIG) for state in states}
    wanted = "Return only the table: a dictionary from each state to its value."
    if not isinstance(found, list | tuple):
        raise KitError("result-shape", f"It gave {found!r:.60}. {wanted}")
    for state in (states := list(states)):
        if type(state) is not int or not 0 <= state < len(found):
            raise KitError("result-shape", f"It gave a list that has no place for state {state!r}. {wanted}")
    return {state: as_number(found[state], "The table", TOO_BIG) for state in states}


def weights_in(weights: Any, size: int) -> list[float]:
    """Read some weights: a list, or a dictionary by tile."""
    if isinstance(weights, dict) and weights.keys() <= set(range(size)):
        weights = [weights.get(tile, 0.0) for tile in range(size)]
    if not isinstance(weights, list | tuple) or len(weights) != size:
        raise KitError("result-shape", f"It gave {weights!r:.60}. Return only the weights: a list of {size} numbers.")
    return [as_number(weight, "The list of weights", TOO_BIG) for weight in weights]


def values_by(weights: Sequence[float], features: Features) -> Values:
    """What some weights say that each state is worth."""
    return {state: sum(weights[tile] for tile in tiles) for state, tiles in features.items()}


class Exact:
    """The exact `values` of a job's policy, and the `shares` of its steps that are taken in each state."""

    def __init__(self, job: Job) -> None:
        self.values: Values = {as_state(state): value for state, value, _ in job.facts["exact"]}
        self.shares: Values = {as_state(state): share for state, _, share in job.facts["exact"]}

    def error_of(self, values: Mapping[State, float]) -> float:
        """The root of the mean squared error, in which each state counts by its share (Sutton and Barto, 9.2)."""
        return sqrt(sum(share * (values[state] - self.values[state]) ** 2 for state, share in self.shares.items()))

    def first_error(self, settings: Mapping[str, Any]) -> float:
        """The error before anything is learnt."""
        return self.error_of(dict.fromkeys(self.values, settings.get("start_value", 0.0)))


def label(state: State) -> str:
    """A state, as a file of results has it."""
    return repr(state)


class Estimates(Run):
    """Its final `values`, the `exact` ones, its final `error`, and its `errors` by episode."""

    def __init__(
        self,
        job: Job,
        settings: Mapping[str, Any],
        env: Environment,
        found: Any,
        read: Callable[[Any], Values],
        remark: str = "",
    ) -> None:
        exact, values, warnings = Exact(job), read(found), []
        self.values, self.exact = {state: values[state] for state in exact.values}, exact.values
        first, self.error = exact.first_error(settings), exact.error_of(values)
        try:
            noted = {episode: exact.error_of(read(note)) for episode, note in env.notes.items()}
        except KitError:
            noted = {}
        self.errors = {0: first, **noted, len(env.history): self.error} if noted else {}
        if not noted:
            warnings.append(f"{job.name}() recorded no error, which costs marks. Give env.note() what it will return.")
        for name in ("gamma", "greedy"):
            if settings.get(name) != job.settings.get(name):
                warnings.append(f"{job.name}() is judged at {name} {job.settings.get(name, 0):g}. Set it back to that.")
        rows = [(label(state), value, self.exact[state]) for state, value in self.values.items()]
        sheets = [[VALUE_COLUMNS, *rows], [ERROR_COLUMNS, *self.errors.items()]]
        told = f"In {len(env.history):,} episodes, the error went from {first:.3g} to {self.error:.3g}."
        left = f"That is {self.error / first:.0%} of what it was." if first else ""
        words = " ".join(filter(None, [told, left, remark, *warnings]))
        super().__init__(dict(zip(file_names(job.name), sheets, strict=True)), words)  # type: ignore[arg-type]
        self.warnings = warnings
