"""A student's results as data: read from the kit's files, with nothing run and nothing taken on trust."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.rules import State
from mazepup.course.coursework.kit.subjects.policy_gradient.result import (
    HISTORY,
    POLICY,
    VALUES,
    files_of,
    start_columns,
)
from mazepup.course.coursework.kit.subjects.policy_gradient.world import Preferences, SeenEnvironment
from mazepup.course.coursework.subjects.marker import Handed, columns_of, number_in, numbers_in

Rows = Iterator[list[str]]


class Work(NamedTuple):
    """The results. Whatever was missing or damaged is empty."""

    preferences: Preferences
    rewards: list[float]
    start: dict[float, list[float]]  # The start's preferences, by episode.
    values: dict[State, float]


def read_work(handed: Handed, env: SeenEnvironment) -> Work:
    """Read all that can be read."""

    def preferences(rows: Rows) -> Preferences:
        wanted = [(repr(state), repr(action)) for state in env.states() for action in env.actions(state)]
        numbers = iter(_numbers_for(wanted, rows, "state and action"))
        return {state: [next(numbers) for _ in env.actions(state)] for state in env.states()}

    def values(rows: Rows) -> dict[State, float]:
        numbers = _numbers_for([(repr(state),) for state in env.states()], rows, "state")
        return dict(zip(env.states(), numbers, strict=True))

    policy, history, start, *more = files_of(handed.job.name)
    return Work(
        handed.read(policy, POLICY, preferences, {}),
        handed.read(history, HISTORY, _rewards, []),
        handed.read(start, start_columns(env), _over_time, {}),
        handed.read(more[0], VALUES, values, {}) if more else {},
    )


def _numbers_for(keys: Sequence[tuple[str, ...]], rows: Rows, each: str) -> list[float]:
    found = [(tuple(row[:-1]), number_in(row[-1])) for row in rows]
    if sorted(key for key, _ in found) != sorted(keys):
        raise BadValueError(f"it does not have one row for each {each} of this student's world")
    return list(map(dict(found).__getitem__, keys))


def _rewards(rows: Rows) -> list[float]:
    episodes, rewards = list[float](), list[float]()
    for columns in columns_of(rows):
        episodes += numbers_in(columns[0])
        rewards += numbers_in(columns[2])
    return [reward for _, reward in sorted(zip(episodes, rewards, strict=True))]


def _over_time(rows: Rows) -> dict[float, list[float]]:
    return dict(sorted((number_in(row[0]), numbers_in(row[1:])) for row in rows))
