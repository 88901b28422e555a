"""Reads the zip that a student was given. Nothing in it is run here."""

import base64
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase

BRIEF, LEARNER, TASK = "README.md", "learner.py", "kit/task.json"
NEEDED = (BRIEF, LEARNER, "kit/__init__.py")
MOST_FILES, MOST_MEGABYTES = 200, 5  # Of one kit, unpacked.
LONGEST_BRIEF, LONGEST_NAME = 200_000, 80  # Letters.
LITTER = re.compile(r"(^|/)(__MACOSX|__pycache__|\.[^/]+)(/|$)")
# A student may zip the folder again after working in it. An old report must not be handed in by surprise.
MADE_SINCE = re.compile(r"results/.*|submission[^/]*\.zip|report\.\w+", re.IGNORECASE)


class Kit(NamedTuple):
    """One student's kit for one assignment. Two kits with the same task have the same `key`."""

    key: str
    title: str
    student: str
    brief: str
    skeleton: str
    files: dict[str, bytes]  # By their paths inside the kit's folder.

    def packed(self) -> str:
        """The kit as text for a record. `unpacked` reads it."""
        return base64.b64encode(zipped(self.files)).decode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same zip."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def unpacked(name: str, packed: str) -> Kit:
    """Read a kit from a record."""
    return read_kit(name, base64.b64decode(packed))


def read_kit(name: str, data: bytes) -> Kit:
    """Read the zip called `name`, or say why it is no kit."""
    files = files_in(name, data)
    if missing := [path for path in NEEDED if path not in files]:
        raise BadValueError(phrase("{name} has no {file}. Ask your lecturer for it again.", name=name, file=missing[0]))
    task, brief = task_in(name, files), text_of(BRIEF, files[BRIEF])
    if len(brief) > LONGEST_BRIEF:
        raise BadValueError(phrase("The lab shows a brief of at most {most:,} letters.", most=LONGEST_BRIEF))
    key = hashlib.sha256(json.dumps(task, sort_keys=True).encode()).hexdigest()[:10]
    title = str(task.get("title") or task.get("assignment") or "BoxPushing")  # The only one that 0.1.0 could set.
    skeleton = text_of(LEARNER, files[LEARNER])
    return Kit(key, title[:LONGEST_NAME], str(task["student"])[:LONGEST_NAME], brief, skeleton, files)


def text_of(name: str, data: bytes) -> str:
    """A file's text, with the editor's line endings."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise BadValueError(phrase("{name} is not UTF-8 text. Save it again as UTF-8.", name=name)) from None


def task_in(name: str, files: dict[str, bytes]) -> dict[str, Any]:
    """What the kit says of itself."""
    try:
        task = json.loads(files[TASK])
    except (ValueError, RecursionError):
        task = None
    if not isinstance(task, dict) or not {"version", "student"} <= task.keys():
        raise BadValueError(
            phrase("In {name}, {file} is damaged. Ask your lecturer for it again.", name=name, file=TASK)
        )
    return task


def files_in(name: str, data: bytes) -> dict[str, bytes]:
    """The files in the kit's folder, wherever that is in the zip."""
    if not data.startswith(b"PK"):
        raise BadValueError(
            phrase(
                "{name} is not a zip. Open the zip that your lecturer gave you. "
                "If your computer has unzipped it, zip the whole folder again.",
                name=name,
            )
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = kit_entries(name, archive.infolist())
            return {path: archive.read(entry) for path, entry in entries.items()}
    except BadValueError:
        raise
    except Exception:  # zipfile has a different error for each way that a zip can be wrong.
        raise BadValueError(phrase("{name} is damaged. Download it again.", name=name)) from None


def kit_entries(name: str, listed: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Choose what to unpack, from the zip's list alone."""
    entries = {entry.filename.replace("\\", "/"): entry for entry in listed}
    for path in entries:
        if {"", ".."} & set(path.removesuffix("/").split("/")):
            raise BadValueError(
                phrase("{name} has a path that leads out of its folder. Ask your lecturer for it again.", name=name)
            )
    entries = {path: entry for path, entry in entries.items() if not (path.endswith("/") or LITTER.search(path))}
    folder = kit_folder(name, list(entries))
    entries = {path.removeprefix(folder): entry for path, entry in entries.items() if path.startswith(folder)}
    entries = {path: entry for path, entry in entries.items() if not MADE_SINCE.fullmatch(path)}
    if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries.values()) > MOST_MEGABYTES * 1e6:
        raise BadValueError(
            phrase(
                "{name} is too big. The lab opens a kit of up to {files} files, and {size} MB when unzipped.",
                name=name,
                files=MOST_FILES,
                size=MOST_MEGABYTES,
            )
        )
    if any(entry.flag_bits & 1 for entry in entries.values()):
        raise BadValueError(phrase("{name} has a password. Unzip it, then zip its folder with no password.", name=name))
    return entries


def kit_folder(name: str, paths: list[str]) -> str:
    """The start of the paths of the one kit in a zip."""
    folders = [path.removesuffix(TASK) for path in paths if f"/{path}".endswith(f"/{TASK}")]
    if len(folders) == 1:
        return folders[0]
    if folders:
        words = phrase("{name} holds more than one kit. Open the zip that has only yours.", name=name)
    elif any(path.rpartition("/")[2] == "submission.json" for path in paths):
        words = phrase("{name} is a submission, not a kit. Open the zip that your lecturer gave you.", name=name)
    elif any(path.lower().endswith(".zip") for path in paths):
        words = phrase("{name} holds other zips. Unzip it, then open the one that is your kit.", name=name)
    else:
        words = phrase(
            "{name} is not a kit, because it has no {file}. Open the zip that your lecturer gave you.",
            name=name,
            file=TASK,
        )
    raise BadValueError(words)
