"""The rubric: what each thing is worth, and the file in which staff can change that."""

from collections.abc import Mapping
from math import floor
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.settings import check_number
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.marker import Item, Pass
from mazepup.course.format.source import Fields, read_toml

VERSION, RESULTS = 1, 50
TITLES = {"policy": "Table and policy"}
CODE = {
    "runs": Item("The code runs, and gives results", 10, "code", by_method=False),
    "self_check": Item("The self-check finds no bug", 40, "code", by_method=False),
}
SOUND = Item("No bug shows in what was handed in", 5, by_method=False)
PASSES = {
    "bug": Pass(0.25, "The share of self_check that each bug costs. A basic one costs all its function's code marks."),
    "slip": Pass(0.1, "The share that slips cost, such as not using the settings that a function is given."),
    "correct_method": Pass(0.8, "Code with no bug, run as the brief says, earns this share of what its method misses."),
}
ADDED = ("sound", *PASSES)  # Rubrics from version 0.1.0 lack these.


class Rubric(NamedTuple):
    """The marks for each item of each part, and what it takes to pass."""

    cap: float
    bonus: float
    items: dict[str, Item]
    passes: dict[str, float]

    @property
    def parts(self) -> dict[str, dict[str, float]]:
        """Each part's items, with their marks."""
        parts: dict[str, dict[str, float]] = {}
        for name, item in self.items.items():
            parts.setdefault(item.part, {})[name] = item.marks
        return parts

    def most(self, part: str) -> float:
        """The highest mark for a part, the bonus or the total."""
        return self.cap if part == "total" else self.bonus if part == "bonus" else sum(self.parts[part].values())

    def as_markdown(self) -> str:
        """The rubric, for the brief."""
        lines = ["| Part | Marks | For |", "|---|---|---|"]
        for part, items in self.parts.items():
            told = ". ".join(f"{self.items[item].about} ({marks:g})" for item, marks in items.items() if marks)
            lines += [f"| {title_of(part)} | {self.most(part):g} | {told}. |"] * bool(told)
        lines += [f"| Bonus | {self.bonus:g} | A new idea that improves your method. |"] * bool(self.bonus)
        bug, slip, correct = (self.passes[name] for name in PASSES)
        check = self.items["self_check"].marks
        rules = [
            f"A basic bug, in the heart of a method, costs all the code marks of its function. Any other bug costs "
            f"{bug * check:g}. Slips, such as not using the settings that you are given, cost {slip * check:g} in all.",
            *[
                f"If your code has no bug, and you run it for as long as the skeleton does, with the same gamma if it "
                f"has one, you get at least {correct:.0%} of the marks for how well it did."
            ]
            * (correct > 0 and any(item.by_method for item in self.items.values())),
            f"The total is capped at {self.cap:g}. A marker may change any mark by hand.",
        ]
        return "\n".join([*lines, "", *rules])


def title_of(part: str) -> str:
    """A part's name, for a heading."""
    return TITLES.get(part, part.title())


def passes_for(jobs: Mapping[str, Job]) -> dict[str, Pass]:
    """What can be set under [pass]."""
    return {name: one for job in jobs.values() for name, one in marker_for(job).passes.items()} | PASSES


def usual_rubric(jobs: Mapping[str, Job]) -> Rubric:
    """Half of the marks are for the code. The functions' own items share the rest, in whole marks."""
    items = {name: item for job in jobs.values() for name, item in marker_for(job).items(job.world).items()}
    room, weight = RESULTS - SOUND.marks, sum(item.marks for item in items.values())
    exact = {name: room * item.marks / weight for name, item in items.items()}
    spare = round(room - sum(map(floor, exact.values())))
    rounded_up = sorted(exact, key=lambda name: -(exact[name] % 1))[:spare]
    items = {name: item._replace(marks=floor(exact[name]) + (name in rounded_up)) for name, item in items.items()}
    sound = SOUND._replace(part=next(iter(items.values())).part)
    return Rubric(100, 10, CODE | items | {"sound": sound}, {name: one.usual for name, one in passes_for(jobs).items()})


def rubric_text(rubric: Rubric, jobs: Mapping[str, Job]) -> str:
    """The file rubric.toml."""

    def line(name: str, value: float, about: str) -> str:
        return f"{f'{name} = {value:g}':28}# {about}"

    lines = [
        "# The marks. Edit any number. Then `mazepup assignment` updates the briefs, and `mazepup mark` applies it.",
        f"version = {VERSION}",
        line("cap", rubric.cap, "No total is higher than this."),
        line("bonus", rubric.bonus, "The most that can be given by hand, for a new idea."),
    ]
    for part, items in rubric.parts.items():
        lines += [
            "",
            f"[{part}]",
            *(line(name, marks, f"{rubric.items[name].about}.") for name, marks in items.items()),
        ]
    lines += ["", f"{'[pass]':28}# What full marks take. Less earns a share."]
    lines += [line(name, rubric.passes[name], one.about) for name, one in passes_for(jobs).items()]
    return "\n".join([*lines, ""])


def read_rubric(path: Path, jobs: Mapping[str, Job]) -> Rubric:
    """Read rubric.toml. Every mark must be in it."""
    fields, usual = read_toml(path), usual_rubric(jobs)
    if fields.take("version", int) != VERSION:
        fields.refuse(f"This mazepup reads version {VERSION} only.", "version")
    rubric = changed_by(usual._replace(items=usual.items | {"sound": usual.items["sound"]._replace(marks=0)}), fields)
    wanted = [
        (fields, "cap"),
        (fields, "bonus"),
        *((fields.table(one.part), name) for name, one in usual.items.items()),
    ]
    for table, name in wanted:
        if name not in table.data and name not in ADDED:
            table.refuse(f"{name} is missing. To give no marks for something, set it to 0.")
    return rubric


def changed_by(rubric: Rubric, fields: Fields) -> Rubric:
    """A rubric with some of its numbers changed by a table of a file."""

    def numbers(table: Fields, usual: Mapping[str, float], most: float) -> dict[str, Any]:
        for name in usual.keys() & table.data.keys():
            with table.at(name):
                check_number(name, table.data[name], 0, most)
        return {name: table.data.get(name, value) for name, value in usual.items()}

    fields.only(" ".join(["version", "cap", "bonus", *rubric.parts, "pass"]))
    for part, names in {**rubric.parts, "pass": rubric.passes}.items():
        fields.table(part).only(" ".join(names), ("cap", "bonus"))
    marks = {
        name: n for part, its in rubric.parts.items() for name, n in numbers(fields.table(part), its, 1000).items()
    }
    return Rubric(
        **numbers(fields, {"cap": rubric.cap, "bonus": rubric.bonus}, 1000),
        items={name: item._replace(marks=marks[name]) for name, item in rubric.items.items()},
        passes=numbers(fields.table("pass"), rubric.passes, 1),
    )
