"""Writing an assignment's Gradescope autograder, and its starter repository."""

from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from mazepup.basics.files import read_file, save_files, write_file
from mazepup.course.coursework.record import MOST_BYTES, RECORD, RUBRIC, open_assignment
from mazepup.course.coursework.setting.handing_out import kit_files, zipped

AUTOGRADER, REPOSITORY = Path("private", "gradescope.zip"), Path("repository")
SCRIPTS = ("setup.sh", "run_autograder")
ON_PUSH = "Each time that you push, GitHub runs the self-check. What it found is under Actions."
STAND_IN = (
    "**First, unzip your own kit, and copy all its files over these.** The world below is only a stand-in for yours."
)


def _text(name: str) -> str:
    return (files(__package__) / "texts" / name).read_text(encoding="utf-8")


def write_autograder(folder: Path, package: Mapping[str, bytes]) -> str:
    """Write the zip for Gradescope, and say so. It holds mazepup's own files, so that it marks as this copy does."""
    private = {f"assignment/{path.as_posix()}": read_file(folder / path, MOST_BYTES) for path in (RECORD, RUBRIC)}
    write_file(folder / AUTOGRADER, zipped({name: _text(name) for name in SCRIPTS} | private | dict(package), SCRIPTS))
    rubric = open_assignment(folder).rubric(folder)
    most = min(rubric.cap, sum(map(rubric.most, rubric.parts)))
    return f"Upload {folder / AUTOGRADER} as the autograder, worth {most:g} points. It holds the roster and the rubric."


def write_repository(folder: Path) -> str:
    """Write a folder to make a template repository from, and say so. Nothing in it is private."""
    assignment = open_assignment(folder)
    varies = any(place for place, _ in assignment.dealt.values())
    texts = kit_files(assignment.given_to("")._replace(is_stand_in=varies), "", assignment.rubric(folder))
    title, _, brief = texts["README.md"].partition("\n")
    texts["README.md"] = "\n\n".join([title, *[STAND_IN] * varies, ON_PUSH]) + "\n" + brief
    texts |= {".github/workflows/self-check.yml": _text("self-check.yml"), ".gitignore": "__pycache__/\n"}
    save_files(folder / REPOSITORY, texts, earlier=folder / "private" / "earlier" / REPOSITORY)
    return f"{folder / REPOSITORY} is the starter repository. Its workflow runs the self-check at each push."
