"""One owner's work: Keepers made from records, and records made from Keepers."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from mazepup.basics.errors import SaveFileError
from mazepup.basics.messages import phrase
from mazepup.lab.screen import Keeper
from mazepup.lab.work.earlier import MOST_EARLIER, TWO_COPIES, Earlier, earlier_in, entry, new_key
from mazepup.lab.work.records import LINKED, as_record, data_of, is_own_work, key_of, kind_of, record_of
from mazepup.lab.work.shelf import CLASH, Records, Shelf, fingerprint

if TYPE_CHECKING:
    from mazepup.lab.app import App

AnyKeeper = TypeVar("AnyKeeper", bound=Keeper)


class Work:
    """Held as `app.work`. The work of a pupil who is not here has no Keepers."""

    def __init__(self, app: "App", shelf: Shelf, owner: str) -> None:
        self.app, self.shelf, self.owner = app, shelf, owner
        self.records = shelf.fill(owner, {})
        self.keepers: dict[str, Keeper] = {}
        self.last_kept: Records = {}
        self.unreadable: set[str] = set()
        self.touched: set[str] = set()  # What the pupil has changed on this visit.
        self.outdated: dict[str, str] = {}  # Keepers whose record was changed elsewhere, each with one of REASONS.
        self.shortened: set[str] = set()  # Those kept with `keep_less`, for want of room.
        self._forks: dict[str, str] = {}  # Where an outdated Keeper's own changes wait, until its run is over.

    def get(self, kind: type[AnyKeeper]) -> AnyKeeper:
        """Give the one Keeper of this kind, restoring it the first time."""
        key = key_of(kind) if kind.record_key else kind.__qualname__
        if key not in self.keepers:
            self.keepers[key] = self._restored(kind, key)
            if kind.record_key:
                self.last_kept[key] = self.record_now(key)
        keeper = self.keepers[key]
        if not isinstance(keeper, kind):
            raise TypeError(f"Two Keepers have the key {key}.")  # verbatim
        return keeper

    def _restored(self, kind: type[AnyKeeper], key: str) -> AnyKeeper:
        keeper = kind(self.app)
        if key in self.records:
            try:
                keeper.restore(data_of(kind, self.records[key]))
            except Exception:  # Whatever is wrong with one record, the rest of the lab must open.
                self.unreadable.add(key)
                aside = self.put_aside("unreadable", {key: self.records[key]})
                self.write(key, None)
                self.tie(key, aside)
                words = phrase("Some saved work could not be read. It was put aside, and the rest is safe.")
                self.app.say(words, stays=True)
                return kind(self.app)
        elif any(other.startswith(f"{kind.record_key}@") for other in self.records):
            words = phrase("Some work here is from another version of mazepup. Use that version to see it.")
            self.app.say(words, stays=True)
        return keeper

    def write(self, key: str, record: str | None) -> None:
        """None removes a record."""
        self.shelf.write(self.owner, key, record, guarded=is_own_work(key))

    def tie(self, *keys: str | None) -> None:
        """Have the latest changes to these records stored together or not at all."""
        self.shelf.tie(f"{self.owner}/{key}" for key in keys if key)

    def record_now(self, key: str) -> str:
        keeper = self.keepers[key]
        return as_record(keeper.keep_less(keeper.keep())) if key in self.shortened else record_of(keeper)

    def keep(self) -> None:
        """Bring the records up to date. Only what the pupil changed here is written."""
        for key, last in list(self.last_kept.items()):
            record = self.record_now(key)
            if record == last and key not in self._forks:
                continue
            self.touched.add(key)
            if key in self.outdated and self.app.is_running:
                self._fork(key, record)
                continue
            self.last_kept[key] = record
            if key in self.outdated and key in self.records:
                self._end_fork(key)
                self.meet(key, record, self.records[key], self.outdated.pop(key), base=last)
            else:
                self._end_fork(key)
                self.outdated.pop(key, None)
                self.write(key, record)

    def _fork(self, key: str, record: str) -> None:
        """Two runs that each wrote over the other would put a copy aside every second."""
        waiting = entry(self.outdated[key], {key: record})
        if not self.keepers[key].is_minor and self.records.get(before := self._forks.get(key, "")) != waiting:
            fresh = new_key(self.records)  # An entry never changes, since a class may have a copy of it.
            self._end_fork(key)
            self._forks[key] = fresh
            self.write(fresh, waiting)
            self.tie(before, fresh)

    def _end_fork(self, key: str) -> None:
        if fork := self._forks.pop(key, None):
            self.write(fork, None)

    @property
    def size(self) -> int:
        """How many letters `keep` last wrote out."""
        return sum(map(len, self.last_kept.values()))

    def everything(self) -> Records:
        """All of today's work, without what was put aside."""
        self.keep()
        kept = {key: record_of(self.keepers[key]) for key in self.last_kept if key not in self.outdated}
        kept = {key: record for key, record in kept.items() if record != "null"}
        return {key: record for key, record in (self.records | kept).items() if is_own_work(key)}

    def forget_keepers(self) -> None:
        """Have every Keeper made again from its record."""
        for held in (self.keepers, self.last_kept, self.unreadable, self.outdated, self._forks):
            held.clear()

    # Copies from elsewhere.

    def outdate(self, key: str, why: str) -> None:
        """Note that a record has changed under its Keeper, which will catch up when it can."""
        if key in self.last_kept and self.records.get(key) != self.last_kept[key]:
            self.outdated[key] = why

    def meet(self, key: str, winner: str, loser: str, why: str, base: str | None = None) -> None:
        """Make one record of two copies. Unless all of the loser can be merged in, it goes under Earlier work."""
        kind, is_whole, aside = kind_of(key), winner == loser, None
        if kind and not is_whole:
            with suppress(Exception):  # If either copy is damaged, both are kept as they are.
                data, is_whole = kind.merge(data_of(kind, winner), data_of(kind, loser), base and json.loads(base))
                winner = as_record(data)
        if not is_whole and not (kind and kind.is_minor):
            aside = self.put_aside(why, {key: loser})
            if self is self.app.work:
                self.app.say(phrase(TWO_COPIES), stays=True, undo=aside)
        self.write(key, winner)
        self.tie(key, aside)
        self.outdate(key, why)

    def settle_clashes(self, tab: str = "") -> None:
        """Deal with the copies that the shell found in the way of a tab's changes, or of any tab's."""
        for clash in [key for key in self.records if key.startswith(CLASH + tab)]:
            key, theirs = clash.removeprefix(CLASH).partition("/")[2], self.records[clash]
            self.meet(key, self.records.get(key, theirs), theirs, "tab")
            self.write(clash, None)
            self.tie(clash, *(earlier.key for earlier in self.earlier()[:1]), key)

    # Earlier work.

    def earlier(self) -> list[Earlier]:
        return earlier_in(self.records)

    def put_aside(self, why: str, records: Records) -> str:
        """Give the key of the entry that holds them."""
        key = next((earlier.key for earlier in self.earlier() if earlier.records == records), None)
        if key is None:
            self.write(key := new_key(self.records), entry(why, records))
        return key

    def replace(self, records: Records, why: str) -> str | None:
        """Take in other work. What the pupil had made there is put aside, under the key that this returns."""
        self.keep()
        losing = {
            key: old
            for key, new in records.items()
            if (old := self.records.get(key, new)) != new and self.records.get(LINKED + key) != str(fingerprint(old))
        }
        if losing and why != "back" and len(self.earlier()) >= MOST_EARLIER:
            raise SaveFileError(
                phrase(
                    "Earlier work is full. It holds {most} things. In the Menu, press Earlier work and delete one. "
                    "Then try again. Your work has not changed.",
                    most=MOST_EARLIER,
                )
            )
        aside = self.put_aside(why, losing) if losing else None
        for key, record in records.items():
            if record != self.records.get(key):
                self.write(LINKED + key, str(fingerprint(record)) if why == "link" else None)
                self.write(key, record)
        self.tie(aside, *records)
        self.touched |= records.keys()
        self.forget_keepers()
        return aside

    def bring_back(self, earlier: Earlier) -> None:
        """Swap it with today's work. A copy that lost a merge is merged again, so that no medal goes."""
        self.keep()
        records = dict(earlier.records)
        for key in records.keys() & self.records.keys() if earlier.why in ("tab", "computer") else ():
            with suppress(Exception):
                kind = kind_of(key) or Keeper
                records[key] = as_record(kind.merge(json.loads(records[key]), json.loads(self.records[key]), None)[0])
        if self.replace(records, "back") != earlier.key:
            self.write(earlier.key, None)
        self.tie(earlier.key, *records)

    def go_back_to(self, records: Records) -> None:
        """Make the records just these."""
        for key in self.records | records:
            self.write(key, records.get(key))
        self.forget_keepers()
