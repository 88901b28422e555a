"""The pupil's work, as records: one piece of JSON text for each Keeper, under a key like "Bench@1"."""

import json
import time
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mazepup.lab.screen import Keeper

if TYPE_CHECKING:
    from mazepup.lab.app import App

Records = dict[str, str]
AnyKeeper = TypeVar("AnyKeeper", bound=Keeper)

EARLIER = "earlier@1/"  # Followed by the time at which the work was put aside.
MOST_EARLIER = 10
UNDO, REDO = "undo@1/", "redo@1/"  # A session's copies. They stay on this computer.
CLASS = "class@1/"  # A place in a class, and what has yet to be sent to it. These never go in a file or a link.


class Earlier(NamedTuple):
    """Work that was put aside to make way for other work."""

    key: str
    when: float
    why: str
    records: Records


def key_of(kind: type[Keeper]) -> str:
    """The version is part of the key, so that one version of the lab never writes over another's work."""
    return f"{kind.record_key}@{kind.version}"


def as_record(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def record_of(keeper: Keeper) -> str:
    record = as_record(keeper.keep())
    return record if len(record) <= keeper.most_letters else as_record(keeper.keep_less())


def data_of(kind: type[Keeper], record: str) -> Any:
    """Read a record, and make sure that it has the size and the fields that this kind of Keeper declares."""
    if len(record) > kind.most_letters:
        raise ValueError("The record is too long.")
    data, fields = json.loads(record), kind.fields
    if isinstance(fields, type):
        fits = isinstance(data, fields)
    else:
        fits = isinstance(data, dict) and all(isinstance(data.get(name), wanted) for name, wanted in fields.items())
    if not fits:
        raise ValueError("The record does not have the fields that it should.")
    return data


def is_own_work(key: str) -> bool:
    return not key.startswith((EARLIER, UNDO, REDO, CLASS))


def are_records(data: object) -> bool:
    return isinstance(data, dict) and all(isinstance(record, str) for record in data.values())


class Work:
    """Makes Keepers from records, and records from Keepers."""

    def __init__(self, app: "App", records: Records) -> None:
        self.app = app
        self.records = dict(records)
        self.unstored: dict[str, str | None] = {}  # For the browser's storage. None removes a record.
        self.keepers: dict[str, Keeper] = {}
        self.last_kept: Records = {}
        self.unreadable: set[str] = set()

    def get(self, kind: type[AnyKeeper]) -> AnyKeeper:
        """Give the one Keeper of this kind, restoring it the first time."""
        key = key_of(kind) if kind.record_key else kind.__qualname__
        if key not in self.keepers:
            self.keepers[key] = self.restored(kind, key)
            if kind.record_key:
                self.last_kept[key] = record_of(self.keepers[key])
        keeper = self.keepers[key]
        if not isinstance(keeper, kind):
            raise TypeError(f"Two Keepers have the key {key}.")
        return keeper

    def restored(self, kind: type[AnyKeeper], key: str) -> AnyKeeper:
        keeper = kind(self.app)
        if key in self.records:
            try:
                keeper.restore(data_of(kind, self.records[key]))
            except Exception:  # Whatever is wrong with one record, the rest of the lab must open.
                self.unreadable.add(key)
                self.put_aside("Work that could not be read", {key: self.records[key]})
                self.write(key, None)
                self.app.say("Some saved work could not be read. It was put aside, and the rest is safe.", stays=True)
                return kind(self.app)
        elif any(other.startswith(f"{kind.record_key}@") for other in self.records):
            self.app.say("Some work here is from another version of mazepup. Use that version to see it.", stays=True)
        return keeper

    def write(self, key: str, record: str | None) -> None:
        self.unstored[key] = record
        self.note(key, record)

    def note(self, key: str, record: str | None) -> None:
        if record is None:
            self.records.pop(key, None)
        else:
            self.records[key] = record

    def keep(self) -> None:
        """Bring the records up to date. Only what the pupil changed here is written."""
        for key, last in list(self.last_kept.items()):
            if (record := record_of(self.keepers[key])) != last:
                self.last_kept[key] = record
                self.write(key, record)

    @property
    def size(self) -> int:
        """How many letters `keep` last wrote out."""
        return sum(map(len, self.last_kept.values()))

    def everything(self) -> Records:
        """All of today's work, without what was put aside."""
        self.keep()
        kept = {key: record for key, record in self.last_kept.items() if record != "null"}
        return {key: record for key, record in (self.records | kept).items() if is_own_work(key)}

    def forget_keepers(self) -> None:
        """Have every Keeper made again from its record."""
        self.keepers.clear()
        self.last_kept.clear()
        self.unreadable.clear()

    def replace(self, records: Records, why: str) -> str | None:
        """Take in other work. What it replaces is put aside, under the key that this returns."""
        self.keep()
        losing = {key: self.records[key] for key in records if self.records.get(key, records[key]) != records[key]}
        aside = self.put_aside(why, losing) if losing else None
        for key, record in records.items():
            self.write(key, record)
        self.forget_keepers()
        return aside

    def swap(self, records: Records, why: str) -> None:
        """Take in other work in place of all of today's, which is put aside."""
        self.keep()
        own = {key: record for key, record in self.records.items() if is_own_work(key)}
        if own.items() - records.items():
            self.put_aside(why, own)
        for key in own | records:
            self.write(key, records.get(key))
        self.forget_keepers()

    def erase(self) -> None:
        for key in list(self.records):
            self.write(key, None)
        self.forget_keepers()

    def put_aside(self, why: str, records: Records) -> str:
        older = [earlier for earlier in self.earlier() if earlier.records != records]
        for earlier in self.earlier():
            if earlier not in older[: MOST_EARLIER - 1]:
                self.write(earlier.key, None)
        when = max([time.time(), *(earlier.when + 0.001 for earlier in older)])  # A browser's clock is coarse.
        key = f"{EARLIER}{when:.4f}"
        self.write(key, as_record({"why": why, "records": records}))
        return key

    def earlier(self) -> list[Earlier]:
        """What was put aside, newest first."""
        found = []
        for key, record in self.records.items():
            if key.startswith(EARLIER):
                try:
                    data = json.loads(record)
                    if are_records(data["records"]):
                        found.append(Earlier(key, float(key.removeprefix(EARLIER)), str(data["why"]), data["records"]))
                except (ValueError, LookupError, TypeError):
                    continue  # Damaged. It stays in storage, but cannot be offered.
        return sorted(found, key=lambda earlier: earlier.when, reverse=True)
