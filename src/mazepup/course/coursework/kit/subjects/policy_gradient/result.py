"""One run of REINFORCE: what it gave back, and the files that hold it."""

from collections.abc import Iterable, Sequence
from math import ceil
from statistics import fmean
from typing import Any

from ...data import as_number, shown
from ...errors import KitError
from ...exercise import Job, Run
from ...rules import State
from .world import Preferences, SeenEnvironment, first_preferences

WITH_BASELINE = "reinforce_with_baseline"
POLICY, HISTORY, VALUES = (
    ("state", "action", "preference"),
    ("episode", "steps", "reward", "ending"),
    ("state", "value"),
)
SHAPE = "{state: [a number for each of env.actions(state)]}"
BLOWN = "Look for a division by zero, or a learning rate that is far too high."
STUCK = (
    "One big step can make a poor action all but certain, and then nothing else is tried. Try a lower learning_rate."
)


def files_of(name: str) -> tuple[str, ...]:
    """A function's files: its preferences, its episodes, the start's preferences over time, and any values."""
    prefix, more = ("baseline", ["values"]) if name == WITH_BASELINE else (name, [])
    return tuple(f"{prefix}_{kind}.csv" for kind in ("policy", "history", "start", *more))


def start_columns(env: SeenEnvironment) -> tuple[str, ...]:
    """The headings for the start's preferences over time."""
    return ("episode", *(f"preference for {action}" for action in env.actions(env.start)))


def read_preferences(given: Any, env: SeenEnvironment, first: Preferences, holder: str = "It gave back") -> Preferences:
    """Copy preferences into one shape. A state that is left out is as it was at `first`."""
    if not isinstance(given, dict) or (given and not given.keys() & first.keys()):
        raise KitError("result-shape", f"{holder} {given!r:.60}. The preferences must be {SHAPE}.")
    found = {}
    for state, before in first.items():
        row, actions = given.get(state, before), env.actions(state)
        if isinstance(row, dict) and row.keys() == set(actions):
            row = [row[action] for action in actions]
        if not isinstance(row, list | tuple) or len(row) != len(actions):
            raise KitError("result-shape", f"{holder} {row!r:.60} for {state!r}. The preferences must be {SHAPE}.")
        found[state] = [as_number(value, f"The row for {state!r}", BLOWN) for value in row]
    return found


def read_answer(
    name: str, given: Any, env: SeenEnvironment, first: Preferences
) -> tuple[Preferences, dict[State, float]]:
    """The preferences and the values that a function gave back. With no baseline, there are no values."""
    if given is None:
        ending = "return preferences" + ", values" * (name == WITH_BASELINE)
        raise KitError("no-result", f"{name}() gave nothing back. End it with: {ending}")
    if name != WITH_BASELINE:
        return read_preferences(given, env, first), {}
    if not (isinstance(given, list | tuple) and len(given) == 2 and isinstance(given[1], dict)):
        advice = "End it with: return preferences, values. The values must be {state: a number}."
        raise KitError("result-shape", f"It gave back {given!r:.60}. {advice}")
    preferences = read_preferences(given[0], env, first)
    return preferences, {state: as_number(given[1].get(state, 0), "The baseline", BLOWN) for state in first}


def last_tenth(rewards: Sequence[float]) -> Sequence[float]:
    """The rewards that show how training ended."""
    return rewards[-ceil(len(rewards) / 10) :]


def _cell(value: float) -> str:
    """The last few digits differ between computers, because exp does."""
    return f"{value:.8g}"


class Trained(Run):
    """Its `preferences`, its baseline's `values`, and its `history` of episodes."""

    def __init__(self, job: Job, env: SeenEnvironment, given: Any) -> None:
        first, start = first_preferences(env, job.facts["head_start"]), env.seen(env.start)
        self.history = env.history
        self.preferences, self.values = read_answer(job.name, given, env, first)
        notes = {
            episode: read_preferences(note, env, first, "env.note was given")[start]
            for episode, note in env.notes.items()
        }
        notes = {0: first[start], **notes, len(env.history): self.preferences[start]} if notes else {}
        policy = [
            (repr(state), repr(action), _cell(preference))
            for state, row in self.preferences.items()
            for action, preference in zip(env.actions(state), row, strict=True)
        ]
        sheets: list[Iterable[Sequence[object]]] = [
            [POLICY, *policy],
            [HISTORY, *([number, *episode] for number, episode in enumerate(env.history, 1))],
            [start_columns(env), *([episode, *map(_cell, row)] for episode, row in notes.items())],
            [VALUES, *((repr(state), _cell(value)) for state, value in self.values.items())],
        ]
        super().__init__(dict(zip(files_of(job.name), sheets, strict=False)), self._summary(job, env))
        if not env.history or self.preferences == first:
            self.refusal = KitError("nothing-learnt", f"{job.name}() changed no preference by playing. Run the check.")
        if not notes:
            self.warnings = [f"{job.name}() recorded nothing over time, which costs marks. Call env.note(preferences)."]

    def _summary(self, job: Job, env: SeenEnvironment) -> str:
        if not self.history:
            return "It played no episode."
        late = last_tenth([episode.reward for episode in self.history])
        first, best = job.facts["first_reward"], job.facts["best_reward"]
        said = (
            f"The last {len(late):,} of {len(self.history):,} episodes earned {fmean(late):.3g} on average. "
            f"The first policy earns {first:.3g}, and the best {best:.3g}.\n"
            f"  At the start, the preferences for {', '.join(map(str, env.actions(env.start)))} "
            f"are {shown(self.preferences[env.seen(env.start)])}."
        )
        if fmean(late) < (first + best) / 2 < best:
            said += f"\n  That is poor. If the check finds no bug, try more episodes or another seed. {STUCK}"
        return said
