"""A student's results as data: read from the kit's files, with nothing run and nothing taken on trust."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.world import Action, State
from mazepup.course.coursework.kit.rules import Rules
from mazepup.course.coursework.kit.subjects.control.result import BOX_COLUMNS, cell_of, columns_for, watched
from mazepup.course.coursework.subjects.marker import Handed, columns_of, numbers_in
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.learning.codes import STOPPED_BY
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.results.history import History
from mazepup.worlds.box_pushing.box_rules import ACTIONS

ENDINGS = {"delivery": "goal", "fall": "hazard", "time-out": "step limit", "stopped": "being stopped"}
ENDINGS |= {"goal": "goal", "end": "goal", "hazard": "hazard", "dead end": "dead end"}
Table = dict[State, dict[Action, float]]  # In BoxPushing, a state is (agent's square, box's square).


class Work(NamedTuple):
    """The results. Whatever was missing or damaged is empty."""

    settings: Mapping[str, Any]
    table: Table
    history: History
    values: list[ValuesOverTime]
    tests: dict[int, float]  # The reward with exploring off, by episode.
    planned: bool = False
    anywhere: bool = False  # Its episodes began all over the map, so their rewards are not the start's.
    looked: bool = False  # It asked the world what an action would do, as a planner does.

    @property
    def unit(self) -> str:
        """What a row of its history stands for."""
        return "sweep" if self.planned else "episode"

    @property
    def gamma(self) -> float:
        """What the values were learnt at."""
        return float(self.settings["gamma"])


def read_work(handed: Handed) -> Work:
    """Read all that can be read."""
    rules = world_of(handed.job.world).rules if "rules" in handed.job.world else None
    columns = columns_for(rules) if rules else BOX_COLUMNS

    def read(name: str, reader: Any, empty: Any) -> Any:
        return handed.read(name, columns[name], reader, empty)

    table = read("table.csv", partial(_listed_table, rules) if rules else _table, {})
    history = read("history.csv", _history, History())
    values, tests = read("values.csv", partial(_listed_values, rules) if rules else _values, ([], {}))
    planned, anywhere = (bool(handed.note.get(name)) for name in ("planned", "anywhere"))
    looked = bool(handed.note.get("looked", True))  # Kits from version 0.1.0 do not say.
    return Work(handed.settings, table, history, values, tests, planned, anywhere, looked)


def _wholes(name: str, cells: Sequence[str]) -> list[int]:
    wholes = list(map(int, cells))
    check_whole(name, min(wholes))
    check_whole(name, max(wholes))
    return wholes


def _entries(columns: Sequence[Sequence[str]]) -> Iterator[tuple[State, dict[str, float]]]:
    """Each row's state and its values. A blank cell has none."""
    agent_row, agent_column, box_row, box_column = (map(int, column) for column in columns[:4])
    states = zip(zip(agent_row, agent_column, strict=True), zip(box_row, box_column, strict=True), strict=True)
    if all(map(all, columns[4:])):  # With no blank cell, which is usual, a row can be made in one go.
        values = zip(*map(numbers_in, columns[4:]), strict=True)
        whole = [{"up": up, "down": down, "left": left, "right": right} for up, down, left, right in values]
        return zip(states, whole, strict=True)
    rows: list[dict[str, float]] = [{} for _ in columns[0]]
    for action, cells in zip(ACTIONS, columns[4:], strict=True):
        for row, value in zip(compress(rows, cells), numbers_in(list(filter(None, cells))), strict=True):
            row[action] = value
    return zip(states, rows, strict=True)


def _table(rows: Iterator[list[str]]) -> Table:
    return {state: row for columns in columns_of(rows) for state, row in _entries(columns) if row}


def _history(rows: Iterator[list[str]]) -> History:
    history = History()
    for _, steps, rewards, endings in columns_of(rows):
        ways = {word: ENDINGS[check_word("ending", word, list(ENDINGS))] for word in dict.fromkeys(endings)}
        codes = {word: STOPPED_BY.index(way) for word, way in ways.items()}
        history.extend(_wholes("steps", steps), numbers_in(rewards), map(codes.__getitem__, endings))
    return history


def _values(rows: Iterator[list[str]]) -> tuple[list[ValuesOverTime], dict[int, float]]:
    by_state: dict[State, dict[int, dict[str, float]]] = {}
    tests: dict[int, float] = {}
    for columns in columns_of(rows):
        episodes = _wholes("episode", columns[0])
        tests.update(zip(episodes, numbers_in(columns[1]), strict=True))
        for episode, (state, row) in zip(episodes, _entries(columns[2:]), strict=True):
            by_state.setdefault(state, {})[episode] = row
    over_time = [
        ValuesOverTime(state, sorted(notes), {a: [notes[when].get(a, 0.0) for when in sorted(notes)] for a in ACTIONS})
        for state, notes in by_state.items()
    ]
    return over_time, dict(sorted(tests.items()))


def _listed_table(rules: Rules, rows: Iterator[list[str]]) -> Table:
    known = {(cell_of(state), cell_of(action)): (state, action) for state, action in rules.known}
    table: Table = {}
    for states, actions, values in columns_of(rows):
        for cells, value in zip(zip(states, actions, strict=True), numbers_in(values), strict=True):
            if cells not in known:
                raise BadValueError(f"your world has no state {cells[0]:.40} with the action {cells[1]:.40}")
            state, action = known[cells]
            table.setdefault(state, {})[action] = value
    return table


def _listed_values(rules: Rules, rows: Iterator[list[str]]) -> tuple[list[ValuesOverTime], dict[int, float]]:
    episodes, tests = list[int](), list[float]()
    by_state: dict[State, dict[Action, list[float]]] = {}
    for columns in columns_of(rows):
        episodes += _wholes("episode", columns[0])
        tests += numbers_in(columns[1])
        for (state, action), cells in zip(watched(rules), columns[2:], strict=True):
            by_state.setdefault(state, {}).setdefault(action, []).extend(numbers_in([cell or "0" for cell in cells]))
    over_time = [ValuesOverTime(state, episodes, values) for state, values in by_state.items()]
    return over_time, dict(zip(episodes, tests, strict=True))
