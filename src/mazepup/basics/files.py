"""Reading and writing users' files, so that a failure is explained and loses nothing."""

import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadTypeError, BadValueError, FileError, MissingFileError, did_you_mean
from mazepup.basics.messages import phrase, plural
from mazepup.basics.say import say
from mazepup.basics.words import quoted

if TYPE_CHECKING:
    from pathlib import Path

FileName = str | os.PathLike[str]
MOST_TEXT_BYTES = 20_000_000
EARLIER = "earlier"  # The folder for files that have been replaced.
Content = str | bytes | Iterator[bytes]  # A large file can come a piece at a time.
IsEarlier = Callable[[bytes], bool]  # Whether a file holds an earlier state of what is being saved.
_last_saved: "dict[Path, tuple[weakref.ref[object], int]]" = {}  # What this program saved in each file, and its hash.


def as_path(name: FileName) -> "Path":
    """Turn what the user typed into a path."""
    from pathlib import Path  # It is slow to import, and most programs never open a file.

    if not isinstance(name, str | os.PathLike):
        raise BadTypeError(phrase('A file name goes in quotes, like "pup.json". You gave {name}.', name=quoted(name)))
    return Path(os.path.expanduser(name))


def read_file(name: FileName, most_bytes: int) -> bytes:
    """Read a whole file, unless it is larger than `most_bytes`."""
    path = as_path(name)
    try:
        with path.open("rb") as file:
            data = file.read(min(most_bytes, os.fstat(file.fileno()).st_size or most_bytes) + 1)
    except FileNotFoundError:
        hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        problem = phrase("There is no file called {name!r} in {folder}.", name=path.name, folder=path.parent.resolve())
        missing = MissingFileError(problem + hint)
        missing.has_hint = bool(hint)
        raise missing from None
    except OSError as error:
        raise FileError(
            phrase("{path} cannot be opened: {reason}.", path=quoted(str(path), 200), reason=error.strerror)
        ) from None
    if len(data) > most_bytes:
        raise FileError(
            phrase(
                "{name!r} is too big. The limit is {megabytes} MB.", name=path.name, megabytes=most_bytes // 1_000_000
            )
        )
    return data


def read_text(name: FileName) -> str:
    """Read a file of UTF-8 text."""
    try:
        return read_file(name, MOST_TEXT_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadValueError(
            phrase(
                '{name} is not UTF-8 text. Save it again as UTF-8, or from a spreadsheet as "CSV UTF-8".',
                name=as_path(name).name,
            )
        ) from None


def write_file(name: FileName, content: Content, *, private: bool = False) -> "Path":
    """Write a file in one go: if anything goes wrong, the old file is still whole. `private` is for its owner only.

    It keeps nothing, so it is for mazepup's own records. A user's work goes through `save_file`.
    """
    path = as_path(name)
    target = path.resolve()  # Write through a link instead of replacing it.
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        try:
            draft.touch(0o600 if private else 0o666)
            with draft.open("wb") as file:
                file.writelines([data] if isinstance(data := _as_bytes(content), bytes) else data)
            if target.exists() and not private:
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(
            phrase("{path!r} cannot be written: {reason}.", path=str(path), reason=error.strerror)
        ) from None
    return path


def save_file(
    name: FileName,
    content: Content,
    *,
    of: object = None,
    is_earlier: IsEarlier | None = None,
    private: bool = False,
) -> "Path":
    """Save a user's work. A file that is there is kept, and the user is told where, unless it is an earlier state.

    It is one if `is_earlier` says so, or if this program saved it from the same object, `of`, and it has not changed.
    """
    path, data = as_path(name), _as_bytes(content)
    saver, mark = _last_saved.get(path.resolve(), (None, 0))

    def is_outdated(before: bytes) -> bool:
        own = of is not None and saver is not None and saver() is of and hash(before) == mark
        return own or bool(is_earlier and is_earlier(before))

    if kept := replace_keeping(path, data, is_earlier=is_outdated, private=private):
        _say_kept({path: kept}, kept.parent)
    if of is not None:
        _last_saved[path.resolve()] = weakref.ref(of), hash(data)
    return path


def save_files(
    folder: FileName,
    files: Mapping[str, str | bytes],
    is_earlier: IsEarlier | None = None,
    earlier: "Path | None" = None,
) -> None:
    """Save several files by their paths in a folder, as `save_file` would, but with one remark for them all."""
    top, kept = as_path(folder), {}
    earlier = earlier or top / EARLIER
    for name, content in files.items():
        make_folder((path := top / name).parent)
        if where := replace_keeping(path, content, (earlier / name).parent, is_earlier=is_earlier):
            kept[path] = where
    if kept:
        _say_kept(kept, earlier)


def _say_kept(kept: "Mapping[Path, Path]", folder: "Path") -> None:
    path, where = next(iter(kept.items()))
    if len(kept) == 1:
        say(phrase("The {name} that was there before is now {path}.", name=path.name, path=where))
    else:
        say(
            plural(
                "{n} file had the same name. It is now in {folder}.",
                "{n} files had the same names. They are now in {folder}.",
                len(kept),
                folder=folder,
            )
        )


def replace_keeping(
    name: FileName,
    content: Content,
    earlier: "Path | None" = None,
    *,
    is_earlier: IsEarlier | None = None,
    private: bool = False,
) -> "Path | None":
    """Write a file. If another is there, keep it, and give where it went. Nothing is said.

    It goes into the folder `earlier`, beside the file unless given, as report-1.html, then report-2.html, and so on.
    """
    path, data = as_path(name), _as_bytes(content)
    before, kept = read_file(path, path.stat().st_size) if os.path.isfile(path) else b"", None
    if before not in (b"", data) and not (is_earlier and is_earlier(before)):
        folder, number = make_folder(earlier or path.parent / EARLIER), 1
        while (free := folder / f"{path.stem}-{number}{path.suffix}").exists():
            number += 1
        kept = write_file(free, before, private=not path.stat().st_mode & 0o044)
    write_file(path, data, private=private)
    return kept


def _as_bytes(content: Content) -> bytes | Iterator[bytes]:
    return content.encode() if isinstance(content, str) else content


def make_folder(name: FileName) -> "Path":
    """Make a folder, unless it is there already."""
    path = as_path(name)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(
            phrase("The folder {path!r} cannot be made: {reason}.", path=str(path), reason=error.strerror)
        ) from None
    return path
