"""An assignment file: its worlds, how each student's variant is made, the functions to write, and the rubric."""

import inspect
import re
import runpy
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, MazepupError, did_you_mean
from mazepup.basics.files import as_path, read_text
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import listing
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import World, box_world
from mazepup.course.coursework.rubric import changed_by, rubric_text, usual_rubric
from mazepup.course.coursework.students.roster import slug
from mazepup.course.coursework.subjects import all_markers
from mazepup.course.coursework.subjects.worlds import as_data
from mazepup.course.format.source import Fields, no_such, read_toml
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import Board
from mazepup.worlds.catalogue import make_world
from mazepup.worlds.maze import Maze

VERSION, USUAL = 1, "boxpushing"
SHIPPED = Path(__file__).parent / "assignments"
TOP = "version title brief report worlds write variants rubric"
TOLD = (int, float, str)
MOVE_PIECES = "map"  # As `vary`: BoxPushing's own way.


class Source(NamedTuple):
    """Where one world comes from, and how it varies."""

    built_in: str = ""
    file: str = ""  # Python, or a map.
    name: str = ""  # Of the class in that Python.
    settings: Mapping[str, Any] = {}
    vary: Mapping[str, Any] | str = {}
    step_limit: int = 0
    about: str = ""

    def make(self, folder: Path, changes: Mapping[str, Any] = {}) -> World:
        """The world as data, with some of its settings changed."""
        settings = {**self.settings, **changes}
        with _blaming(folder / self.file) if self.name else nullcontext():
            if self.name:
                made = _made(_own_names(folder / self.file)[self.name], settings)
            elif self.file:
                made = (BoxPushing if self.built_in == USUAL else Maze).open(folder / self.file, **settings)
            else:
                made = make_world(self.built_in, **settings)
            data = as_data(made, self.step_limit)
            # The brief and maps.csv also tell those settings that were left as they are.
            told = [*Template(self.about).get_identifiers(), *(() if isinstance(self.vary, str) else self.vary)]
            settings = {name: value for name in told if isinstance(value := getattr(made, name, ()), TOLD)} | settings
        return data if "map" in data and not changes else {**data, "settings": settings}


class Outline(NamedTuple):
    """What an assignment file says. `write` has each function's subject, world and settings."""

    name: str
    title: str
    brief: str
    report: str
    sources: Mapping[str, Source]
    worlds: Mapping[str, World]  # The originals.
    write: Mapping[str, Mapping[str, Any]]
    rubric: str  # The text of rubric.toml, before any editing.
    most_variants: int  # 0 for one each.
    best_within: float  # How far a variant's best value may be from the original's, as a share. 0 for any.
    pace_within: float  # How many times quicker or slower it may be learnt. 0 for any.

    @property
    def jobs(self) -> dict[str, Job]:
        """Each function, in the original worlds."""
        return {
            name: Job(name, one["subject"], self.worlds.get(one["world"], {}), one["settings"], {})
            for name, one in self.write.items()
        }


def shipped() -> list[str]:
    """The names of the assignments that come with mazepup."""
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def find_outline(name: str) -> Path:
    """The file for a shipped assignment's name, or for a path."""
    if slug(name) in shipped() and not as_path(name).is_file():
        return SHIPPED / f"{slug(name)}.toml"
    if not as_path(name).suffix and not as_path(name).is_file():
        hint = did_you_mean(name, shipped()) or f" Type {listing(shipped(), 'or')}, or the name of a .toml file."
        raise BadValueError(f"There is no assignment called {name!r}.{hint}")
    return as_path(name)


def read_outline(path: Path, board: Board | None = None) -> Outline:
    """Read an assignment file. A `board` takes the place of its BoxPushing map."""
    fields = read_toml(path)
    fields.only(TOP)
    if fields.take("version", int, VERSION) != VERSION:
        fields.refuse(f"This mazepup reads version {VERSION} only. Update mazepup.", "version")
    title, tables = fields.text("title"), fields.table("worlds")
    if not tables.data:
        fields.refuse('There is no world. Add a heading like [worlds.lake], and below it built_in = "frozenlake".')
    sources, worlds = {}, {}
    for name in tables.data:
        sources[name], worlds[name] = _world(tables.table(name), path.parent)
    if board and not any("map" in world for world in worlds.values()):
        raise BadValueError(f"{title} has no BoxPushing map to change.")
    worlds |= {name: box_world(board) for name, world in worlds.items() if board and "map" in world}
    write = {name: _function(fields.table("write"), name, worlds) for name in fields.table("write").data}
    for name in worlds.keys() - {one["world"] for one in write.values()}:
        tables.refuse(f'No function uses this world. Add a heading like [write.learn], and world = "{name}".', name)

    variants, numbers = fields.table("variants"), []
    variants.only("most best_within pace_within", TOP.split())
    for key, check, low in (
        ("most", check_whole, 1),
        ("best_within", check_number, 0),
        ("pace_within", check_number, 1),
    ):
        with variants.at(key):
            numbers.append(check(key, variants.data[key], low) if key in variants.data else 0)
    brief, report = (fields.take(key, str, "").strip() for key in ("brief", "report"))
    most, best, pace = numbers
    outline = Outline(
        slug(path.stem) or "work", title, brief, report, sources, worlds, write, "", int(most), best, pace
    )
    rubric = changed_by(usual_rubric(outline.jobs), fields.table("rubric"))
    return outline._replace(rubric=rubric_text(rubric, outline.jobs))


def _world(fields: Fields, folder: Path) -> tuple[Source, World]:
    fields.only("built_in file class settings vary step_limit about", TOP.split())
    built_in, file = fields.take("built_in", str, ""), fields.take("file", str, "")
    if not built_in and not file:
        fields.refuse('Say where this world comes from, like built_in = "cliff" or file = "stairs.py".')
    with fields.at("file"):
        name = _class_in(folder / file, fields) if file.lower().endswith(".py") else ""
    if file and built_in and (name or built_in != USUAL):
        fields.refuse(f'Give built_in or file, not both. Only a map for "{USUAL}" has the two.', "built_in")
    with fields.at("step_limit"):
        limit = check_whole("step_limit", fields.take("step_limit", int, 0), 0, 100_000)
    vary = MOVE_PIECES if fields.data.get("vary") == MOVE_PIECES else fields.take("vary", dict, {})
    source = Source(built_in, file, name, fields.take("settings", dict, {}), vary, limit, fields.text("about", ""))
    with fields.at("settings" if source.settings else "file" if file else "built_in"):
        world = source.make(folder)
    if isinstance(vary, str) and "map" not in world:
        fields.refuse('Only BoxPushing has vary = "map". List what may change, like { slip = [0.1, 0.2] }.', "vary")
    for setting, choices in {} if isinstance(vary, str) else vary.items():
        with fields.at("vary", setting):
            for value in _ends_of(setting, choices):
                source.make(folder, {setting: value})
    return source, world


def _ends_of(setting: str, choices: Any) -> list[Any]:
    """The first and the last of a setting's choices."""
    if isinstance(choices, list) and choices:
        return [choices[0], choices[-1]]
    if isinstance(choices, dict) and choices.keys() == {"from", "to"}:
        check_number("to", choices["to"], check_number("from", choices["from"]))
        return [choices["from"], choices["to"]]
    raise BadValueError(f"Give {setting} a list to choose from, like [4, 5, 6], or {{ from = 0.1, to = 0.3 }}.")


def _function(write: Fields, name: str, worlds: Mapping[str, World]) -> dict[str, Any]:
    if name not in all_markers():
        write.refuse(no_such(f"No function called {name!r} can be set.", name, list(all_markers())), name)
    fields, marker = write.table(name), all_markers()[name]
    fields.only("world settings" if marker.exercise.files else "settings", TOP.split())
    world = ""
    if marker.exercise.files:
        world = fields.take("world", str, next(iter(worlds))) if len(worlds) == 1 else fields.take("world", str)
        if world not in worlds:
            fields.refuse(no_such(f"There is no world called {world!r}.", world, list(worlds)), "world")
    fields.table("settings").check_each(lambda given: marker.check(worlds.get(world, {}), given))
    return {"subject": marker.subject, "world": world, "settings": fields.table("settings").data}


def _class_in(path: Path, fields: Fields) -> str:
    with _blaming(path):
        found = _own_names(path)
    own = [name for name, one in found.items() if isinstance(one, type) and one.__module__ == "own_world"]
    own = [name for name in own if hasattr(found[name], "actions")]
    name = fields.take("class", str, own[0] if len(own) == 1 else "")
    if not callable(found.get(name)):
        choices = f'Add a line like class = "{own[0]}".' if own else "It needs a class with actions and outcomes."
        fields.refuse(f"It is not clear which world in {path.name} is meant. {choices}", "class" if name else "file")
    return name


def _made(kind: Any, settings: Mapping[str, Any]) -> Any:
    """A lecturer's world. A class that takes no arguments has its own attributes changed."""
    if not isinstance(kind, type) or vars(kind).get("__init__") or inspect.signature(kind).parameters:
        return kind(**settings)
    world = kind()
    for name, value in settings.items():
        if not hasattr(world, name):
            known = [one for one in dir(world) if not one.startswith("_")]
            raise BadValueError(f"{kind.__name__} has no {name!r}.{did_you_mean(name, known)}")
        setattr(world, name, value)
    return world


def _own_names(path: Path) -> dict[str, Any]:
    return _run(path, read_text(path))


@cache
def _run(path: Path, text: str) -> dict[str, Any]:
    """Run a lecturer's file, once for each text that it has."""
    return runpy.run_path(str(path), run_name="own_world")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Put an error in a lecturer's own code into words, with its line."""
    try:
        yield
    except MazepupError:
        raise
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        where = f" at line {lines[-1]}" if lines else ""
        takes = " Each setting is given to the class by name." * bool(re.search("argument", str(error)) and not lines)
        raise BadValueError(f"{path.name} fails{where}. {type(error).__name__}: {error}.{takes}") from None
