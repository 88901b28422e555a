"""The rubric: a file that says what each thing is worth."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, MazepupError, did_you_mean
from mazepup.basics.files import read_text
from mazepup.basics.settings import check_number

PARTS = {"code": "Code", "progress": "Progress", "policy": "Table and policy"}
ITEMS = {
    "self_check": "The self-check finds no bug",
    "runs": "The code runs, and gives a table",
    "history": "Episodes or sweeps are recorded",
    "values_over_time": "Values are recorded over time",
    "improves": "The reward improves",
    "delivers": "The final table delivers the box",
    "best_route": "Its route earns the best reward",
    "values": "The values on its route are close to the exact ones",
}


def template(name: str) -> str:
    """One of the texts that an assignment is made from."""
    return (files(__package__) / "handout" / f"{name}.txt").read_text(encoding="utf-8")


class Rubric(NamedTuple):
    """The marks for each item of each part, and what it takes to pass."""

    cap: float
    bonus: float
    parts: dict[str, dict[str, float]]
    passes: dict[str, float]

    def most(self, part: str) -> float:
        """The highest mark for a part, the bonus or the total."""
        return self.cap if part == "total" else self.bonus if part == "bonus" else sum(self.parts[part].values())

    def as_markdown(self) -> str:
        """The rubric, for the brief."""
        lines = ["| Part | Marks | For |", "|---|---|---|"]
        for part, items in self.parts.items():
            told = ". ".join(f"{ITEMS[item]} ({marks:g})" for item, marks in items.items() if marks)
            lines += [f"| {PARTS[part]} | {self.most(part):g} | {told}. |"] * bool(told)
        lines += [f"| Bonus | {self.bonus:g} | A new idea that improves your method. |"] * bool(self.bonus)
        return "\n".join(
            [*lines, "", f"The total is capped at {self.cap:g}. A marker may change any of these by hand."]
        )


def read_rubric(path: Path | None = None) -> Rubric:
    """Read a rubric, or give the usual one."""
    usual = tomllib.loads(template("rubric"))
    try:
        given = tomllib.loads(read_text(path)) if path else usual
        _check(given, usual)
        if given["version"] != usual["version"]:
            raise BadValueError(f"this mazepup reads version {usual['version']} only.")
        for name, share in given["pass"].items():
            check_number(name, share, 0, 1)
    except (tomllib.TOMLDecodeError, MazepupError) as error:
        raise BadValueError(f"In {path}: {error}") from None
    return Rubric(given["cap"], given["bonus"], {part: given[part] for part in PARTS}, given["pass"])


def _check(given: dict[str, Any], usual: dict[str, Any]) -> None:
    for name in given.keys() - usual.keys():
        raise BadValueError(f"nothing is called {name!r}.{did_you_mean(name, usual)}")
    for name, example in usual.items():
        if name not in given or isinstance(given[name], dict) != isinstance(example, dict):
            raise BadValueError(f"{name} is missing. To give no marks for something, set it to 0.")
        if isinstance(example, dict):
            _check(given[name], example)
        else:
            check_number(name, given[name], 0, 1000)
