"""The files that a pupil's programs have saved. Each run has a new Python, so they are handed from one to the next."""

import os
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, str]  # Each file's bytes, as Latin-1 letters, by its path. A folder's path ends with a slash.
MOST_FILES, MOST_BYTES = 200, 20_000_000


def put_back(files: Mapping[str, str], folder: Path) -> None:
    """Write the files of earlier runs."""
    for name, data in files.items():
        (folder / name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            (folder / name).write_bytes(data.encode("latin-1", "replace"))
            os.utime(folder / name, (0, 0))  # So that any writing shows, even of the same bytes.


def written(files: Files, folder: Path) -> list[str]:
    """Which of the files this run wrote."""
    return [name for name in files if not name.endswith("/") and (folder / name).stat().st_mtime]


def gather(folder: Path, most_bytes: int | None = None) -> tuple[Files, list[str]]:
    """Read the files that there is room to keep, smallest first. Also give the names of the others."""
    files: Files = {}
    left_out: list[str] = []
    room = most_bytes or MOST_BYTES
    paths = [path for path in folder.rglob("*") if path.exists() and "__pycache__" not in path.parts]
    for size, path in sorted((path.stat().st_size if path.is_file() else 0, path) for path in paths):
        name = path.relative_to(folder).as_posix()
        if size > room or len(files) >= MOST_FILES:
            left_out.append(name)
        elif path.is_file():
            files[name], room = path.read_bytes().decode("latin-1"), room - size
        else:
            files[f"{name}/"] = ""
    return files, left_out
