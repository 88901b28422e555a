"""A student's results as data: read from the kit's files, with nothing run and nothing taken on trust."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.basics.words import storable
from mazepup.basics.world import State
from mazepup.course.coursework.kit.submitting import MOST_EPISODES
from mazepup.course.coursework.kit.tables import BIGGEST
from mazepup.course.coursework.kit.training import COLUMNS, FORMAT, RULES, VERSION
from mazepup.training.replay.timeline import ValuesOverTime
from mazepup.training.results.history import History
from mazepup.worlds.box_pushing.box_rules import ACTIONS

ENDINGS = {"delivery": "goal", "fall": "hazard", "time-out": "step limit", "stopped": "being stopped"}
Table = dict[State, dict[str, float]]  # By (agent's square, box's square).


class About(NamedTuple):
    """What a submission says of itself. Only gamma and `anywhere` are ever used for marks."""

    student: str = ""
    map: tuple[str, ...] = ()
    main: str = ""
    written: str = ""
    planned: bool = False
    settings: Mapping[str, Any] = {}
    rules: Mapping[str, Any] = {}
    anywhere: bool = False  # Its episodes began all over the map, so their rewards are not the start's.

    @property
    def unit(self) -> str:
        """What a row of its history stands for."""
        return "sweep" if self.planned else "episode"


class Work(NamedTuple):
    """The results. Whatever was missing or damaged is empty, and is named in `problems`."""

    about: About
    table: Table
    history: History
    values: list[ValuesOverTime]
    tests: dict[int, float]  # The reward with exploring off, by episode.
    problems: list[str]


def read_about(data: bytes) -> About:
    """Read submission.json."""
    try:
        found = json.loads(data.decode("utf-8-sig"))
        if (found["format"], found["version"]) != (FORMAT, VERSION):
            raise BadValueError(f"it is not version {VERSION} of a {FORMAT}")
        words = (storable(str(found[name])[:200]) for name in ("student", "main", "written"))
        student, main, written = words
        check_number("gamma", found["settings"]["gamma"], 0, 1)
        rows, rules = tuple(map(str, found["map"])), {name: found[name] for name in RULES}
        return About(
            student, rows, main, written, bool(found["planned"]), found["settings"], rules, bool(found["anywhere"])
        )
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise BadValueError(f"submission.json cannot be read: {error!s:.200}") from None


def read_work(files: Mapping[str, bytes]) -> Work:
    """Read all that can be read."""
    problems = [f"{name} is missing." for name in ("submission.json", *COLUMNS) if name not in files]

    def read(name: str, reader: Any, empty: Any) -> Any:
        try:
            return reader(files[name]) if name in files else empty
        except (MazepupError, ValueError, csv.Error) as error:
            told = f"{error!s:.250}"
            problems.append(told if told.startswith(name) else f"{name} cannot be read: {told}")
            return empty

    about, table = read("submission.json", read_about, About()), read("table.csv", _table, {})
    history = read("history.csv", _history, History())
    values, tests = read("values.csv", _values, ([], {}))
    return Work(about, table, history, values, tests, problems)


def _rows(name: str, data: bytes) -> Iterator[list[str]]:
    rows = filter(None, csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    if tuple(next(rows, ())) != COLUMNS[name]:
        raise BadValueError("its headings are not those that submit() writes")
    for number, row in enumerate(rows, 1):
        if len(row) != len(COLUMNS[name]) or number > MOST_EPISODES:
            raise BadValueError(f"row {number:,} is the wrong length, or is one too many")
        yield row


def _number(text: str) -> float:
    value = float(text)
    return value if abs(value) <= BIGGEST else check_number("a value", value, -BIGGEST, BIGGEST)


def _entry(cells: list[str]) -> tuple[State, dict[str, float]]:
    state = (int(cells[0]), int(cells[1])), (int(cells[2]), int(cells[3]))
    return state, {action: _number(cell) for action, cell in zip(ACTIONS, cells[4:], strict=True) if cell}


def _table(data: bytes) -> Table:
    return {state: row for state, row in map(_entry, _rows("table.csv", data)) if row}


def _history(data: bytes) -> History:
    history = History()
    for _, steps, reward, ending in _rows("history.csv", data):
        way = ENDINGS[check_word("ending", ending, list(ENDINGS))]
        history.add(check_whole("steps", int(steps)), _number(reward), way)
    return history


def _values(data: bytes) -> tuple[list[ValuesOverTime], dict[int, float]]:
    by_state: dict[State, dict[int, dict[str, float]]] = {}
    tests = {}
    for cells in _rows("values.csv", data):
        episode, (state, row) = check_whole("episode", int(cells[0])), _entry(cells[2:])
        by_state.setdefault(state, {})[episode] = row
        tests[episode] = _number(cells[1])
    watched = [
        ValuesOverTime(state, sorted(rows), {a: [rows[when].get(a, 0.0) for when in sorted(rows)] for a in ACTIONS})
        for state, rows in by_state.items()
    ]
    return watched, dict(sorted(tests.items()))
