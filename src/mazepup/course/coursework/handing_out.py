"""The files of one student's starter kit."""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import ceil
from string import Template
from typing import Any

from mazepup.course.coursework.kit.world import board_of
from mazepup.course.coursework.rubric import Rubric, template

PLAY = '"""Play your map by hand."""\n\nfrom kit import play\n\nplay()\n'


@cache
def kit_sources() -> dict[str, str]:
    """The package `kit`: our copy of it, and the rules of the world, made to stand alone."""
    sources = [file for file in files(f"{__package__}.kit").iterdir() if file.name.endswith(".py")]
    sources += [files("mazepup.worlds.box_pushing") / name for name in ("box_rules.py", "box_classes.py")]
    return {
        f"kit/{file.name}": file.read_text(encoding="utf-8").replace("from mazepup.worlds.box_pushing.", "from .")
        for file in sorted(sources, key=lambda file: file.name)
    }


def tools_for(task: Mapping[str, Any]) -> dict[str, str]:
    """The package `kit`, set up for one task."""
    return kit_sources() | {"kit/task.json": json.dumps(task, indent=1)}


def kit_files(task: Mapping[str, Any], name: str, rubric: Rubric) -> dict[str, str]:
    """Everything that one student is given."""
    script = Template(template("learner")).substitute(settings=json.dumps(task["settings"]))
    brief = Template(template("brief")).substitute(
        {key: f"{task[key]:g}" for key in ("best_reward", "fall_reward", "step_limit")},
        prize=f" That adds {task['goal_reward']:g}." * bool(task["goal_reward"]),
        for_whom=": " + re.sub(r"([\\`*_<>\[\]])", r"\\\1", name) if name else "",
        map="\n".join(task["map"]),
        zip_name=f"submission{'-' * bool(task['student'])}{task['student']}.zip",
        many_episodes=episodes_from_anywhere(task),
        marks=rubric.as_markdown(),
    )
    own = {"README.md": brief, "play.py": PLAY, "learner.py": script, "learner.ipynb": as_notebook(script)}
    return own | tools_for(task)


def episodes_from_anywhere(task: Mapping[str, Any]) -> int:
    """Enough for Monte Carlo: 100 exploring starts for each way that the agent and the box could stand."""
    board = board_of(dict(task))
    free = [(row, column) for row in range(board.height) for column in range(board.width)]
    free = [cell for cell in free if cell not in board.dangers]
    return 10_000 * ceil(len(free) * sum(map(board.holds_box, free)) / 100)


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


def zipped(texts: Mapping[str, str]) -> bytes:
    """A zip that unpacks into one folder."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            entry = zipfile.ZipInfo(f"boxpushing/{name}", (2020, 1, 1, 0, 0, 0))
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return data.getvalue()
