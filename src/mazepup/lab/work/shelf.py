"""Python's copy of the browser's storage: a folder of records for each owner, and the changes not yet confirmed.

The shell stores a batch whole or not at all, and says which. Each batch holds every change that is still unconfirmed,
so a later change can never be stored without the earlier one that it builds on.
"""

import os
from binascii import crc32
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Records = dict[str, str]

COMPUTER = ""  # The folder that belongs to nobody. It says who the owners are.
CLASH = "clash@1/"  # Another tab's copy, which the shell found in the way. The rest of the key ends with the record's.


class Change(NamedTuple):
    """`over` has the fingerprints of the copies that it builds on. With None, it may replace any."""

    record: str | None
    over: list[int] | None


def fingerprint(record: str) -> int:
    return crc32(record.encode(errors="replace"))


class Shelf:
    """A record's path is its folder, a slash, and its key."""

    def __init__(self) -> None:
        self.tab = os.urandom(6).hex()
        self.folders: dict[str, Records] = {COMPUTER: {}}
        self.changes: dict[str, Change] = {}
        self.held: set[str] = set()  # Left out of batches for want of room, so that the rest can be stored.
        self.trouble = ""  # "full" or "blocked", for as long as anything is unstored because of it.
        self.number = 0
        self._ties: list[set[str]] = []
        self._sent: dict[int, dict[str, str | None]] = {}
        self._is_due = self._may_retry = False

    def fill(self, folder: str, stored: Mapping[str, str | None]) -> Records:
        """Take a folder's records from all those that the shell has read."""
        self.folders.setdefault(folder, {})
        self.hear({path: record for path, record in stored.items() if path.partition("/")[0] == folder})
        return self.folders[folder]

    def hear(self, stored: Mapping[str, str | None]) -> list[tuple[str, str]]:
        """Take what other tabs have stored, and give the folder and key of each that is news.

        A record that is being changed here too is left. The shell will find that clash, and keep both copies.
        """
        news = []
        for path, record in stored.items():
            folder, _, key = path.partition("/")
            if folder in self.folders and path not in self.changes and self.folders[folder].get(key) != record:
                self._note(folder, key, record)
                news.append((folder, key))
        return news

    def write(self, folder: str, key: str, record: str | None, *, guarded: bool = False) -> None:
        """None removes a record. A `guarded` one never destroys a copy that this tab has not seen."""
        path, old = f"{folder}/{key}", self.folders.get(folder, {}).get(key)
        if folder in self.folders and old == record:
            return
        over = None
        if guarded:
            over = self.changes[path].over if path in self.changes else [] if old is None else [fingerprint(old)]
        self.changes[path] = Change(record, over)
        self._note(folder, key, record)
        self._is_due = self._may_retry = True

    def _note(self, folder: str, key: str, record: str | None) -> None:
        if record is None:
            self.folders.get(folder, {}).pop(key, None)
        elif folder in self.folders:
            self.folders[folder][key] = record

    def tie(self, paths: Iterable[str]) -> None:
        """Have these changes stored together or not at all, even when room is short."""
        tied = set(paths) & self.changes.keys()
        touching = [other for other in self._ties if other & tied]
        tied = tied.union(*touching)
        self._ties = [*(other for other in self._ties if other not in touching), tied]
        if tied & self.held:
            self.held |= tied

    def hold(self, path: str) -> None:
        self.held |= {path}.union(*(tied for tied in self._ties if path in tied))

    @property
    def is_refused(self) -> bool:
        """Whether there are changes that closing the page would lose."""
        return bool(self.changes if self.trouble == "blocked" else self.held)

    def batch(self) -> dict[str, Any] | None:
        """What the shell should store now, if anything."""
        if self._may_retry and self.held >= self.changes.keys():
            self.held, self._may_retry, self._is_due = set(), False, True
        wanted = {path: change for path, change in self.changes.items() if path not in self.held}
        is_due, self._is_due = self._is_due, False
        if not (is_due and wanted) or self.trouble == "blocked":
            return None
        self.number += 1
        self._sent[self.number] = {path: change.record for path, change in wanted.items()}
        self._may_retry &= bool(self.held)
        return {"number": self.number, "changes": [self._order(path, *change) for path, change in wanted.items()]}

    def _order(self, path: str, record: str | None, over: list[int] | None) -> dict[str, Any]:
        order: dict[str, Any] = {"path": path, "text": record, "mark": fingerprint(record or "")}
        if over is not None and record is not None:
            folder, _, key = path.partition("/")
            over += [order["mark"]] * (order["mark"] not in over)
            order |= {"over": list(over), "aside": f"{folder}/{CLASH}{self.tab}.{self.number}/{key}"}
        return order

    def confirm(self, number: int) -> None:
        """The shell has stored that batch."""
        for path, record in self._sent.get(number, {}).items():
            if path in self.changes and self.changes[path].record == record:
                del self.changes[path]
        self._sent = {later: sent for later, sent in self._sent.items() if later > number}
        self._ties = [left for tied in self._ties if (left := tied & self.changes.keys())]
        self.held &= self.changes.keys()
        if not self.changes:
            self.trouble = ""

    def refuse(self, number: int, trouble: str) -> bool:
        """The shell could not store that batch. Say whether it was the latest, so that something must be done."""
        self._sent.pop(number, None)
        if number == self.number:
            self.trouble = trouble
        return number == self.number

    def try_again(self) -> None:
        """Send the next batch even though nothing new has changed. It is an answer to a refusal, so it is no retry."""
        self._is_due, self._may_retry = True, False
