"""Gathering the course: from its files, with a teacher's own among them, or from the one file that packing makes."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, MazepupError, MissingFileError, did_you_mean
from mazepup.basics.files import FileName, as_path
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.course.format import prose
from mazepup.course.format.reading import VERSION, id_of, read_any
from mazepup.course.format.shapes import MEDALS, Course, Lesson, Task, Word
from mazepup.course.format.source import Fields, LessonError, read_toml

BUILT_IN = Path(__file__).parent / "lessons"
PACKED = Path(__file__).parent / "packed.json"  # Only in the lab and the zip.
MOST_FILES = 500
WORLDS = ("world", "map", "map_file")
INHERITED = ("ask", "starter", "controls", "check", *MEDALS, "hints", "right", "wrong")


class Entry(NamedTuple):
    """One file: what it holds, or what is wrong with it."""

    id: str
    fields: Fields
    maps: dict[str, Any]
    holds: Task | Lesson | list[Word] | None
    problem: str = ""


def files_in(folder: FileName) -> list[Path]:
    """The lesson files in a folder, in order. One file will do in place of a folder."""
    path = as_path(folder)
    if path.is_file():
        return [path]
    if not path.is_dir():
        near = did_you_mean(path.name, (other.name for other in path.parent.glob("*/")))
        raise MissingFileError(sentences(phrase("There is no folder called {path}.", path=repr(str(path))), near))
    files = [file for file in path.glob("*") if file.is_file() and not file.name.startswith((".", "~"))]
    if hidden := [file.name for file in files if file.name.lower().endswith(".toml.txt")]:
        raise LessonError(
            phrase("{name} has .txt on the end. Rename it to {new_name}.", name=hidden[0], new_name=hidden[0][:-4])
        )
    files = [file for file in files if file.suffix.lower() == ".toml"]
    if not 1 <= len(files) <= MOST_FILES:
        raise LessonError(
            phrase(
                "{path} must hold 1 to {most_files} files whose names end in .toml.",
                path=repr(str(path)),
                most_files=MOST_FILES,
            )
        )
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(9), file.name.lower()))


def _read_map(fields: Fields, folder: Path) -> dict[str, Any]:
    from mazepup.worlds.catalogue import world_to_data
    from mazepup.worlds.maps import read_map_file
    from mazepup.worlds.maze import Maze

    if "map_file" not in fields.data:
        return {}
    name, starter = fields.take("map_file", str), fields.take("starter", dict, {})
    with fields.at("map_file"):
        # A stranger's lesson must not be able to copy any other file into what is handed out.
        if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise BadValueError(
                phrase("{name} is outside this folder. Copy the map into the folder.", name=quoted(name))
            )
        goals = [starter["goal"]] if "goal" in starter else None
        return {name: world_to_data(Maze(read_map_file(folder / name, start=starter.get("start"), goals=goals)))}


def with_inherited(data: dict[str, Any]) -> dict[str, Any]:
    """A file that names an activity, and has no check, takes what it lacks from our task with that activity."""
    if "activity" not in data or data.keys() & {"check", *MEDALS}:
        return data
    files = (entry.fields.data for entry in built_in_entries())
    ours = next((other for other in files if other.get("activity") == data["activity"]), {})
    if not data.keys() & WORLDS:
        return {key: ours[key] for key in (*INHERITED, *WORLDS) if key in ours} | data
    if ours.keys() & WORLDS:  # Our answers would not fit its world. It is done when its activity is over.
        return data
    own = deepcopy(data)  # Its world is for its predictions, and so is its starter.
    with suppress(TypeError, AttributeError):  # Reading the file will name what is wrong with it.
        runs = [run for asked in own.get("predict", ()) for run in asked.get("run", ())]
        for run in (*runs, *own.get("claim", ())):
            run["settings"] = own.get("starter", {}) | run.get("settings", {})
        own.pop("starter", None)
    return {key: ours[key] for key in INHERITED if key in ours} | own


def _read(path: Path) -> Entry:
    from mazepup.course.format.validate import vet_task

    fields = Fields(path.name, {})
    try:
        fields = read_toml(path)
        if path.parent != BUILT_IN:
            fields.data = with_inherited(fields.data)
        maps = _read_map(fields, path.parent)
        holds = read_any(fields, maps)
        if isinstance(holds, Task) and path.parent != BUILT_IN:  # Ours are vetted when they are proved.
            vet_task(holds, fields)
    except MazepupError as error:
        return Entry(id_of(path.name), fields, {}, None, str(error))
    return Entry(id_of(path.name), fields, maps, holds)


@cache
def built_in_entries() -> tuple[Entry, ...]:
    """The files that come with this copy of mazepup."""
    if not PACKED.exists():
        return tuple(map(_read, files_in(BUILT_IN)))
    packed = json.loads(PACKED.read_bytes())
    prose.RENDERED.update(packed["prose"])
    files = [(Fields(name, data), maps) for name, data, maps in packed["files"]]
    return tuple(Entry(id_of(fields.name), fields, maps, read_any(fields, maps)) for fields, maps in files)


def own_entries(folder: FileName) -> list[Entry]:
    """A teacher's files. A broken one does not keep the rest from being read."""
    entries = [_read(path) for path in files_in(folder)]
    everything = [*built_in_entries(), *entries]
    return [entry._replace(problem=entry.problem or clash_of(entry, everything)) for entry in entries]


def clash_of(entry: Entry, everything: list[Entry]) -> str:
    """Say if a file takes another's name or result codes, or names a task that is not there."""
    from mazepup.course.progress.results import tag_of

    fields, holds = entry.fields, entry.holds
    earlier = everything[: [other is entry for other in everything].index(True)]
    if not isinstance(holds, list) and any(other.id == entry.id for other in earlier):
        return phrase(
            "{name}: There is already a task or lesson called {id}. Rename this file.",
            name=fields.name,
            id=quoted(entry.id),
        )
    named: list[tuple[str, tuple[str | int, ...]]] = []
    if isinstance(holds, Task) and holds.swap:
        named = [(holds.swap, ("swap",))]
    elif isinstance(holds, Lesson):
        named = [(name, ("part", at, "tasks")) for at, part in enumerate(holds.parts) for name in part.tasks]
        named += [(name, ("extra",)) for name in holds.extra]
        if any(isinstance(other.holds, Lesson) and tag_of(other.holds) == tag_of(holds) for other in earlier):
            return phrase(
                "{name}: By chance, its result codes would look like another lesson's. Rename this file.",
                name=fields.name,
            )
    tasks = [other.id for other in everything if not isinstance(other.holds, Lesson | list)]
    for name, keys in named:
        if name not in tasks:
            return fields.complaint(
                sentences(phrase("There is no task called {name}.", name=quoted(name)), did_you_mean(name, tasks)),
                *keys,
            )
    return ""


def sound_entries(folder: FileName | None) -> list[Entry]:
    """Every file, a teacher's first. If any is broken, say what is wrong with each."""
    entries = [*(own_entries(folder) if folder is not None else ()), *built_in_entries()]
    if problems := [entry.problem for entry in entries if entry.problem]:
        raise LessonError("\n".join(problems))
    return entries


def load_course(folder: FileName | None = None) -> Course:
    """Give the course, with a teacher's own folder of lessons if there is one."""
    held = [entry.holds for entry in sound_entries(folder)]
    return Course(
        {task.id: task for task in held if isinstance(task, Task)},
        {lesson.id: lesson for lesson in held if isinstance(lesson, Lesson)},
        [word for words in held if isinstance(words, list) for word in words],
    )


def packed_files(folder: FileName | None = None) -> dict[str, bytes]:
    """The course as the lab and the zip carry it, by its path there: read, vetted, and with its Markdown rendered."""
    entries = sound_entries(folder)
    texts = sorted({text for entry in entries for text in prose_of(entry.holds)} - {""})
    packed = {
        "version": VERSION,
        "files": [[entry.fields.name, entry.fields.data, entry.maps] for entry in entries],
        "prose": {text: prose.html(text) for text in texts},
    }
    return {f"mazepup/course/{PACKED.name}": json.dumps(packed, separators=(",", ":")).encode()}


PROSE = frozenset({"ask", "explain", "notes", "goal", "hints", "reply", "text", "means", "like"})


def prose_of(thing: Any, name: str = "") -> list[str]:
    """Every piece of Markdown in a task, a lesson or some words."""
    if isinstance(thing, str):
        return [thing] * (name in PROSE)
    if hasattr(thing, "_fields"):
        return [text for name, part in thing._asdict().items() for text in prose_of(part, name)]
    return [text for part in thing for text in prose_of(part, name)] if isinstance(thing, tuple | list) else []
