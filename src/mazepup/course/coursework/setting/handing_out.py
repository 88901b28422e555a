"""The files of one student's starter kit."""

import io
import json
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template
from typing import Any

from mazepup.basics.words import listing
from mazepup.basics.world_info import scene_of
from mazepup.course.coursework.english import count
from mazepup.course.coursework.kit.rules import Rules, World
from mazepup.course.coursework.kit.task import Task
from mazepup.course.coursework.record import Given
from mazepup.course.coursework.rubric import Rubric
from mazepup.course.coursework.subjects import marker_for
from mazepup.course.coursework.subjects.worlds import drawn_world

PLAY = '"""Play your map by hand."""\n\nfrom kit import play\n\nplay()\n'
USUAL_REPORT = "Say what you did and with which settings, plot your results, and explain them."
UNIX = 3  # In a zip, only this system's files can be marked as programs.
MOST_DRAWN = 4000  # Letters.


@cache
def text(name: str) -> Template:
    """One of the texts that every kit is made from."""
    return Template((files(__package__) / "texts" / name).read_text(encoding="utf-8"))


@cache
def kit_sources(subjects: frozenset[str]) -> dict[str, str]:
    """The package `kit` with these subjects: our copy of it, and the rules of BoxPushing, made to stand alone."""

    def inside(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
        for file in sorted(folder.iterdir(), key=lambda file: file.name):
            if file.name.endswith(".py"):
                yield f"{path}/{file.name}", file
            elif file.name in ({"subjects"} if path == "kit" else subjects):
                yield from inside(file, f"{path}/{file.name}")

    sources = dict(inside(files("mazepup.course.coursework.kit"), "kit"))
    sources |= {
        f"kit/{name}": files("mazepup.worlds.box_pushing") / name for name in ("box_rules.py", "box_classes.py")
    }
    return {
        path: file.read_text(encoding="utf-8").replace("from mazepup.worlds.box_pushing.", "from kit.")
        for path, file in sources.items()
    }


def tools_for(task: Task) -> dict[str, str]:
    """The package `kit`, set up for one task."""
    return kit_sources(frozenset(job.subject for job in task.jobs.values())) | {"kit/task.json": task.as_json()}


def kit_files(given: Given, name: str, rubric: Rubric) -> dict[str, str]:
    """Everything that one student is given."""
    task, outline = given.task, given.outline
    script = skeleton(task)
    sections = [
        words for job in task.jobs.values() for words in (marker_for(job).introduction(), marker_for(job).brief(job))
    ]
    brief = text("brief.md").substitute(
        title=outline.title,
        for_whom=": " + re.sub(r"([\\`*_<>\[\]])", r"\\\1", name) if name else "",
        brief=outline.brief or f"Write {listing(f'`{name}`' for name in task.write)}.",
        worlds="\n".join(_describe(given, key) for key in task.worlds),
        functions="\n".join(filter(None, dict.fromkeys(sections))),
        names=listing(f"`{name}`" for name in task.write),
        report=outline.report or USUAL_REPORT,
        zip_name=task.zip_name,
        marks=rubric.as_markdown(),
    )
    own = {"README.md": brief, "play.py": PLAY, "learner.py": script, "learner.ipynb": as_notebook(script)}
    return own | tools_for(task)


def skeleton(task: Task, code: str = "") -> str:
    """The file learner.py. Any `code` stands in place of the functions to write."""
    runs = {name: dict(job.settings) for name, job in task.jobs.items() if job.world}
    by_name = "".join(f'    "{name}": {_as_python(settings)},\n' for name, settings in runs.items())
    return text("learner.txt").substitute(
        title=" ".join(task.title.split()),
        settings=f"{{\n{by_name}}}" if len(runs) > 1 else _as_python(next(iter(runs.values()))),
        functions=code or "\n\n".join(marker_for(job).skeleton(job) for job in task.jobs.values()),
        names=", ".join(task.write),
    )


def model_solution(task: Task) -> str:
    """A learner.py for staff. It works in any student's kit."""
    subjects = {job.subject: marker_for(job).text("solution.py") for job in task.jobs.values()}
    return skeleton(task, "\n\n".join(f"# %%\n{code}" for code in subjects.values()))


def _as_python(settings: Mapping[str, Any]) -> str:
    return repr(dict(settings)).replace("'", '"')


def _describe(given: Given, name: str) -> str:
    """A world's section of the brief."""
    world, several = given.variant.worlds[name], len(given.variant.worlds) > 1
    jobs = [job for function, job in given.outline.jobs.items() if given.outline.write[function]["world"] == name]
    users = listing(f"`{job.name}`" for job in jobs)
    about = Template(given.outline.sources[name].about).safe_substitute(world.get("settings", {}))
    top = f"## The world for {users}" if several else f"## Your {'map' if 'map' in world else 'world'}"
    if "map" in world:
        return "\n\n".join(filter(None, [top, about, _box_rules(world)]))
    episodes = _episodes(world) * any(marker_for(job).plays_episodes for job in jobs)
    return "\n\n".join(filter(None, [top, about, _drawing(world), episodes])) + "\n"


def _box_rules(world: World) -> str:
    return text("box.md").substitute(
        map="\n".join(world["map"]),
        fall_reward=f"{world['fall_reward']:g}",
        step_limit=world["step_limit"],
        prize=f" That adds {world['goal_reward']:g}." * bool(world["goal_reward"]),
    )


def _drawing(world: World) -> str:
    drawn = drawn_world(world) if "built_in" in world else None
    drawing = drawn.picture().text() if drawn and scene_of(drawn) else ""
    grid, corner, key = drawing.rpartition("-+\n")
    # The key is folded for a terminal, sometimes in the middle of a square's name.
    entries = re.split(" {2,}", key.replace("\n", " "))
    rows = "\n".join("   ".join(entries[first : first + 4]) for first in range(0, len(entries), 4))
    return f"```\n{grid}{corner}{rows if corner else key}\n```" * (0 < len(drawing) < MOST_DRAWN)


def _episodes(world: World) -> str:
    start = (rules := Rules(world)).starts[0][0]
    actions = [f"`{action!r}`" for action in rules.actions(start)]
    endings = sorted({f'`"{end}"`' for outcomes in rules.known.values() for *_, end in outcomes if end})
    size = f"It has {count(len(rules.states()), 'state')} in which to act."
    begins = f"An episode {'may begin' if len(rules.starts) > 1 else 'begins'} in `{start!r}`,"
    choices = listing(actions) if len(actions) <= 12 else f"{', '.join(actions[:3])} and so on"
    ends = f'`info["ending"]` is `""` while it goes on, and {listing(endings, "or")} when it ends. ' * bool(endings)
    limit = f'After {count(world["step_limit"], "step")} it is cut off: a `"time-out"`. That is no true ending.'
    is_one_step = all(end for outcomes in rules.known.values() for *_, end in outcomes)
    return f"{size} {begins} where the actions are {choices}." + f"\n{ends}{limit}" * (not is_one_step)


def as_notebook(script: str) -> str:
    """Turn a script whose cells begin with `# %%` into a notebook."""
    cells = []
    for number, cell in enumerate(re.split(r"(?m)^# %%", script)[1:]):
        kind, _, text = cell.partition("\n")
        if "markdown" in kind:
            content: dict[str, Any] = {"cell_type": "markdown", "source": re.sub(r"(?m)^# ?", "", text).strip()}
        else:
            guard, _, body = text.partition("\n")
            code = re.sub(r"(?m)^    ", "", body) if "__main__" in guard else text
            content = {"cell_type": "code", "source": code.strip(), "outputs": [], "execution_count": None}
        cells.append({"id": f"cell-{number}", "metadata": {}, **content})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    )


def kit_zip(given: Given, name: str, rubric: Rubric) -> bytes:
    """One student's kit, as a zip that unpacks into one folder."""
    folder, subjects = given.outline.name, frozenset(job.subject for job in given.outline.jobs.values())
    own = {path: text for path, text in kit_files(given, name, rubric).items() if path not in kit_sources(subjects)}
    return zipped({f"{folder}/{path}": text for path, text in own.items()}, onto=_zipped_sources(folder, subjects))


@lru_cache(maxsize=1)
def _zipped_sources(folder: str, subjects: frozenset[str]) -> bytes:
    """Most of a kit is the same for everybody, so it is packed once."""
    return zipped({f"{folder}/{path}": text for path, text in kit_sources(subjects).items()})


def zipped(texts: Mapping[str, str | bytes], programs: Collection[str] = (), onto: bytes = b"") -> bytes:
    """A zip that is the same each time that it is made. It begins with the files of any other, `onto`."""
    data = io.BytesIO(onto)
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, content in texts.items():
            entry = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = UNIX, (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
