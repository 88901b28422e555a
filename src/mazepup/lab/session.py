"""The one session: a pupil's work on an activity. Every change passes through it, and so can be undone."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import SaveFileError
from mazepup.basics.messages import phrase
from mazepup.lab.screen import Keeper
from mazepup.lab.work.records import REDO, UNDO, as_record

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_UNDOS = 50
MOST_UNDO_LETTERS = 4_000_000  # For one place. The latest few changes are kept, however large they are.
FEWEST_UNDOS = 5


class Change(NamedTuple):
    """How a part of the work stood before a change."""

    what: str  # A `deferred` label, such as "Undo the drawing".
    part: str  # "" for the whole.
    data: Any


class Session(Keeper):
    """Give it `clear`, `keep` and `restore`, and make each change that replaces work inside `with session.change(...)`.

    With a `record_key` it has a record of its own, and `app.shared` makes it. A task's is kept with the task, and made
    by hand, with a `place` that no other has. Undo's copies are records too, so they outlive a reload.
    """

    def __init__(self, app: "App", place: str = "") -> None:
        super().__init__(app)
        self.place = place or self.record_key  # Each place has its own Undo. It may change, as with the world on show.
        self.edits = 0  # It goes up with every change and every Undo.
        self.seeds: Iterator[int | None] = repeat(None)  # One for each new agent or die. A replay fixes them.
        self._run: tuple[object, ...] = ()
        self._can_cancel = False
        self.clear()

    def clear(self) -> None:
        """Start with no work."""

    def part(self, name: str) -> Any:
        """One part of the work, as data. Undoing a change to it leaves the rest as it is by then. "" is the whole."""
        return self.keep()

    def put_back(self, name: str, data: Any) -> None:
        """The opposite of `part`."""
        self.clear()
        self.restore(data)

    def follow(self, data: Any) -> bool:
        self.put_back("", data)
        self._run, self._can_cancel, self.edits = (), False, self.edits + 1
        return True

    @contextmanager
    def change(self, what: str, part: str = "", *, run: object = None, only_if: bool = True) -> Iterator[None]:
        """Note how things stand, for Undo. Changes in a row with the same `run`, as in one drag, are undone as one.

        If the change is refused, or turns out to change nothing, nothing is noted. Nor is it without `only_if`.
        """
        self._can_cancel = False
        if not only_if or (run is not None and self._run == (what, run, self._keys(UNDO)[-1:])):
            yield
        else:
            before = as_record(Change(what, part, self.part(part)))
            yield
            if before != as_record(Change(what, part, self.part(part))):
                self._push(UNDO, before)
                self._run, self._can_cancel = (what, run, self._keys(UNDO)[-1:]), True
                for key in self._keys(REDO):
                    self.app.work.write(key, None)
        self.edits += 1

    def end_run(self) -> None:
        """Have the next change noted, whatever its `run`."""
        self._run = ()

    @property
    def undo_label(self) -> str:
        """Words for the change that Undo would take back, or "" if there is none."""
        for key in self._keys(UNDO)[-1:]:
            with suppress(ValueError):
                return phrase(str(json.JSONDecoder().raw_decode(self.app.work.records[key], 1)[0]))
            return phrase("Undo")
        return ""

    @property
    def can_redo(self) -> bool:
        return bool(self._keys(REDO))

    def undo(self) -> bool:
        """Take back the latest change, and say if there was one. What that replaces is kept for `redo`."""
        return self._move(UNDO, REDO)

    def redo(self) -> bool:
        return self._move(REDO, UNDO)

    def cancel(self) -> None:
        """Take back the change that has just been made, as though it never had been."""
        if self._can_cancel:
            self._move(UNDO, None)

    def _move(self, source: str, target: str | None) -> bool:
        keys, work = self._keys(source), self.app.work
        if not keys:
            return False
        record, whole = work.records[keys[-1]], as_record(self.part(""))
        work.write(keys[-1], None)
        self._run, self._can_cancel, self.edits = (), False, self.edits + 1
        try:
            change = Change(*json.loads(record))
            now = as_record(change._replace(data=self.part(change.part)))
            self.put_back(change.part, change.data)
        except Exception as error:  # Whatever is wrong with the copy, the work that is here must stay.
            self.put_back("", json.loads(whole))
            raise SaveFileError(phrase("That cannot be undone any more. Your work has not changed.")) from error
        if target:
            self._push(target, now)
        return True

    def _keys(self, pile: str) -> list[str]:
        start = f"{pile}{self.place}#"
        return sorted(key for key in self.app.work.records if key.startswith(start))

    def _push(self, pile: str, record: str) -> None:
        work, keys = self.app.work, self._keys(pile)
        latest = keys[-1].rpartition("#")[2] if keys else ""
        number = max(time.time_ns() // 1000, int(latest) + 1 if latest.isdecimal() else 0)  # No other tab has it.
        work.write(f"{pile}{self.place}#{number:018}", record)
        letters = len(record)
        for age, key in enumerate(reversed(keys), 1):
            letters += len(work.records[key])
            if age >= MOST_UNDOS or (age >= FEWEST_UNDOS and letters > MOST_UNDO_LETTERS):
                work.write(key, None)
