"""Writing a pack into a folder. It notes what it wrote, so that the next pack knows which files are only outdated."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from mazepup.basics.files import FileName, as_path, read_text, save_files, write_file

NOTE, FORMAT, VERSION = ".mazepup-pack.json", "mazepup pack", 1


def write_pack(folder: FileName, files: Mapping[str, str | bytes], lessons: Sequence[str]) -> None:
    """Write the files. `lessons` names the teacher's own: a pack with others in it is not an earlier state of this."""
    note = as_path(folder) / NOTE
    outdated = _written_before(note, lessons)
    save_files(folder, files, lambda before: _digest(before) in outdated)
    digests = sorted(map(_digest, files.values()))
    write_file(note, json.dumps({"format": FORMAT, "version": VERSION, "lessons": lessons, "files": digests}))


def _written_before(note: Path, lessons: Sequence[str]) -> set[str]:
    try:
        found = json.loads(read_text(note))
        fits = (found["format"], found["version"]) == (FORMAT, VERSION) and set(found["lessons"]) <= set(lessons)
        return set(found["files"]) if fits else set()
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()  # With no note to go by, everything is kept.


def _digest(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
