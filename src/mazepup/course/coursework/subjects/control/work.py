"""A student's results as data: read from the kit's files, with nothing run and nothing taken on trust."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.world import State
from mazepup.course.coursework.kit.subjects.control.result import COLUMNS
from mazepup.course.coursework.subjects.marker import Handed, number_in
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.results.history import History
from mazepup.worlds.box_pushing.box_rules import ACTIONS

ENDINGS = {"delivery": "goal", "fall": "hazard", "time-out": "step limit", "stopped": "being stopped"}
Table = dict[State, dict[str, float]]  # By (agent's square, box's square).


class Work(NamedTuple):
    """The results. Whatever was missing or damaged is empty."""

    settings: Mapping[str, Any]
    table: Table
    history: History
    values: list[ValuesOverTime]
    tests: dict[int, float]  # The reward with exploring off, by episode.
    planned: bool = False
    anywhere: bool = False  # Its episodes began all over the map, so their rewards are not the start's.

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

    def read(name: str, reader: Any, empty: Any) -> Any:
        return handed.read(name, COLUMNS[name], reader, empty)

    table, history = read("table.csv", _table, {}), read("history.csv", _history, History())
    values, tests = read("values.csv", _values, ([], {}))
    planned, anywhere = (bool(handed.note.get(name)) for name in ("planned", "anywhere"))
    return Work(handed.settings, table, history, values, tests, planned, anywhere)


def _entry(cells: list[str]) -> tuple[State, dict[str, float]]:
    state = (int(cells[0]), int(cells[1])), (int(cells[2]), int(cells[3]))
    return state, {action: number_in(cell) for action, cell in zip(ACTIONS, cells[4:], strict=True) if cell}


def _table(rows: Iterator[list[str]]) -> Table:
    return {state: row for state, row in map(_entry, rows) if row}


def _history(rows: Iterator[list[str]]) -> History:
    history = History()
    for _, steps, reward, ending in rows:
        way = ENDINGS[check_word("ending", ending, list(ENDINGS))]
        history.add(check_whole("steps", int(steps)), number_in(reward), way)
    return history


def _values(rows: Iterator[list[str]]) -> tuple[list[ValuesOverTime], dict[int, float]]:
    by_state: dict[State, dict[int, dict[str, float]]] = {}
    tests = {}
    for cells in rows:
        episode, (state, row) = check_whole("episode", int(cells[0])), _entry(cells[2:])
        by_state.setdefault(state, {})[episode] = row
        tests[episode] = number_in(cells[1])
    watched = [
        ValuesOverTime(state, sorted(notes), {a: [notes[when].get(a, 0.0) for when in sorted(notes)] for a in ACTIONS})
        for state, notes in by_state.items()
    ]
    return watched, dict(sorted(tests.items()))
