"""Looking into folders and zips within zips. Nothing is ever unpacked onto the disk, and every size has a limit."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mazepup.basics.errors import BadValueError, FileError
from mazepup.basics.files import read_file
from mazepup.basics.words import storable

MOST_FILE_BYTES, MOST_ZIP_BYTES = 50_000_000, 200_000_000  # One file; and all the zips that are inside one zip.
MOST_ENTRIES, MOST_DEPTH, MOST_SHRINKING = 50_000, 4, 20
OWN_FILES = {"submission.json", "table.csv", "history.csv", "values.csv"}  # Any of these makes a submission.
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "venv", "Thumbs.db", "desktop.ini"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError, OverflowError)
Changed = tuple[int, int]  # A file's time and size. With others, it is another file.


class Address(NamedTuple):
    """A file on the disk, and the way down through any zips in it."""

    file: Path
    members: tuple[str, ...] = ()


@dataclass
class Node:
    """A file, a folder or a zip."""

    name: str
    address: Address | None = None  # Only a plain file has one.
    children: dict[str, "Node"] = field(default_factory=dict)
    problem: str = ""

    def walk(self) -> Iterator["Node"]:
        """Itself, and all that is in it."""
        yield self
        for child in self.children.values():
            yield from child.walk()

    @property
    def is_submission(self) -> bool:
        """Whether this is the folder that holds a submission's files."""
        return bool(self.children.keys() & OWN_FILES)


def submissions_in(node: Node, where: str = "") -> Iterator[tuple[str, Node]]:
    """The folders that hold a submission's files. A kit's own `results` count only if there is no zip beside them."""
    where = f"{where}/{node.name}".lstrip("/")
    if node.is_submission:
        yield where, node
        return
    found = [one for child in node.children.values() for one in submissions_in(child, where)]
    yield from [one for one in found if one[1].name != "results"] or found


def is_clutter(name: str) -> bool:
    """Whether a file or folder was put there by a program."""
    return name in CLUTTER or name.startswith((".", "~$"))


def survey(path: Path, left_out: tuple[Path, ...] = ()) -> Node:
    """List what is in a folder or a zip."""
    node = Node(storable(path.name))
    try:
        if path.is_dir():
            inside = [one for one in sorted(path.iterdir()) if not is_clutter(one.name) and one not in left_out]
            link = "is a link, which is not followed."
            for one in inside:
                linked = Node(one.name, problem=f"{one.name} {link}")
                node.children[one.name] = linked if one.is_symlink() else survey(one, left_out)
        elif path.suffix.lower() == ".zip" and path.is_file():
            with zipfile.ZipFile(path) as archive:
                _list_zip(node, archive, Address(path), None)
        elif path.is_file():
            node.address = Address(path)
    except ZIP_ERRORS as error:
        node.children, node.problem = {}, f"{node.name} cannot be opened: {error}"
    return node


def _list_zip(top: Node, archive: zipfile.ZipFile, address: Address, budget: list[int] | None) -> None:
    """Each zip in the outermost one has a budget of its own, so that one student cannot use up another's."""
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise BadValueError(f"it holds more than {MOST_ENTRIES:,} files.")
    for entry in entries:
        parts = [part for part in re.split(r"[/\\]", entry.filename) if part != "."]
        escapes = ".." in parts or re.match(r"[/\\]|[A-Za-z]:", entry.filename) or len(parts) > 40
        parts = [part for part in parts if part not in ("", "..")][:40]
        if not parts or (not escapes and (entry.is_dir() or any(map(is_clutter, parts)))):
            continue
        node = top
        for part in parts:
            node = node.children.setdefault(part, Node(part))
        inner = address._replace(members=(*address.members, entry.filename))
        if escapes:
            node.problem = f"{entry.filename:.100} points outside its zip, so it was left out."
        elif not node.name.lower().endswith(".zip"):
            node.address = inner
        else:
            left = budget or [MOST_ZIP_BYTES]
            left[0] -= entry.file_size + 100_000
            try:
                if len(inner.members) >= MOST_DEPTH or left[0] < 0:
                    raise BadValueError("it is too big, or is inside too many other zips.")
                if entry.file_size > 1_000_000 + MOST_SHRINKING * entry.compress_size:
                    raise BadValueError("it unpacks to far more than a real zip would.")
                with zipfile.ZipFile(io.BytesIO(_member(archive, entry.filename, MOST_ZIP_BYTES))) as nested:
                    left[0] -= 2000 * len(nested.infolist())
                    _list_zip(node, nested, inner, left)
            except ZIP_ERRORS as error:
                node.children, node.problem = {}, f"{node.name} cannot be opened: {error}"


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    entry = archive.getinfo(name)
    if entry.file_size > most_bytes:
        raise BadValueError(f"it unpacks to {entry.file_size // 10**6:,} MB, and the limit is {most_bytes / 1e6:g} MB.")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack without a limit.
        raise BadValueError("it is packed in an unusual way.")
    with archive.open(entry) as file:
        return file.read(entry.file_size)


@lru_cache(maxsize=1)
def _inner_zip(address: Address, changed: Changed) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(_read(address, MOST_ZIP_BYTES)))


class _Reopening(io.RawIOBase):
    """A file that is open only while it is being read, so that it is never locked, or shared with a forked process."""

    def __init__(self, path: Path) -> None:
        self._path, self._size, self._place = path, path.stat().st_size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        place = offset + (0, self._place, self._size)[whence]
        if place < 0:
            raise OSError("it is cut short.")
        self._place = place
        return place

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._place)
            data = file.read(size)
        self._place += len(data)
        return data


@lru_cache(maxsize=2)
def _outer_zip(path: Path, changed: Changed) -> zipfile.ZipFile:
    """Listing a whole class's download again for each file in it would take longer than marking."""
    return zipfile.ZipFile(_Reopening(path))


def _holder(address: Address) -> zipfile.ZipFile:
    facts = address.file.stat()
    changed = facts.st_mtime_ns, facts.st_size
    if len(address.members) > 1:
        return _inner_zip(address._replace(members=address.members[:-1]), changed)
    return _outer_zip(address.file, changed)


def _read(address: Address, most_bytes: int) -> bytes:
    if not address.members:
        return read_file(address.file, most_bytes)
    return _member(_holder(address), address.members[-1], most_bytes)


def read(node: Node, most_bytes: int = MOST_FILE_BYTES) -> bytes:
    """The content of a plain file."""
    try:
        if node.address is None:
            raise BadValueError("it is not a plain file.")
        return _read(node.address, most_bytes)
    except ZIP_ERRORS as error:
        raise FileError(f"{node.name} cannot be read: {error}") from None
