"""What gives way when the browser's storage is full. Each refusal from the shell takes one more step."""

from collections.abc import Iterable

from mazepup.lab.work.records import LONG_RECORD, REDO, UNDO, is_own_work, kind_of, less_of
from mazepup.lab.work.shelf import COMPUTER, Shelf
from mazepup.lab.work.work import Work


def make_room(work: Work, stored: Iterable[str]) -> None:
    """`stored` has the path of every record in the browser, whoever owns it."""
    shelf = work.shelf
    if not (drop_old_copies(shelf, stored) or shorten(work)):
        hold_largest(shelf)
    shelf.try_again()


def is_copy(path: str) -> bool:
    return path.partition("/")[2].startswith((UNDO, REDO))


def drop_old_copies(shelf: Shelf, stored: Iterable[str]) -> bool:
    """Drop the older half of everyone's Undo copies. The latest in each place stays: it may hold a drawing."""
    gone = {path for path, change in shelf.changes.items() if change.record is None}
    copies = sorted(filter(is_copy, {*stored, *shelf.changes} - gone), key=lambda path: path.rpartition("#")[2])
    latest = set({path.rpartition("#")[0]: path for path in copies}.values())
    old = [path for path in copies if path not in latest]
    for path in old[: (len(old) + 1) // 2]:
        folder, _, key = path.partition("/")
        shelf.write(folder, key, None)
        shelf.held.discard(path)
    return bool(old)


def shorten(work: Work) -> bool:
    """Keep less of the longest record that has something to spare, such as a long run's history."""
    work.keep()
    for key in sorted(filter(is_own_work, work.records), key=lambda key: -len(work.records[key])):
        if len(work.records[key]) < LONG_RECORD or key in work.shortened or key in work.outdated:
            continue
        if (kind := kind_of(key)) and less_of(key, work.records[key]) != work.records[key]:
            work.get(kind)  # Its Keeper holds all of it, for Save to a file.
            work.shortened.add(key)
            work.last_kept[key] = work.record_now(key)
            work.write(key, work.last_kept[key])
            return True
    return False


def hold_largest(shelf: Shelf) -> None:
    """Leave out one more change, so that small work is still stored. Copies go first, and the list of owners last."""

    def order(path: str) -> tuple[bool, bool, bool, int]:
        record = shelf.changes[path].record
        return record is not None, path.partition("/")[0] != COMPUTER, is_copy(path), len(record or "")

    if waiting := shelf.changes.keys() - shelf.held:
        shelf.hold(max(waiting, key=order))
