"""Everything that the class server keeps, in one SQLite file. There is no column for a name, an address or a device."""

import secrets
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError, FileError, SaveFileError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.classroom.codes import CODE_LENGTH, PASS_LENGTH, digest, new_code
from mazepup.classroom.schema import APPLICATION, SCHEMA, UPGRADES, VERSION, upgrade
from mazepup.lab.work.class_copy import MOST_LETTERS, MOST_RECORDS
from mazepup.lab.work.nicknames import new_nickname
from mazepup.lab.work.shelf import fingerprint

FILE = "classes.sqlite"
IN_USE = deferred("{file!r} is in use. Is mazepup class already running?")
DAMAGED = deferred("{file!r} is damaged, or cannot be written.")
MOST_CLASSES, MOST_PUPILS, MOST_SEATS, MOST_EVENTS = 100, 200, 10, 10_000  # The last two are for each pupil.


class Room(NamedTuple):
    """One class."""

    id: int
    name: str
    code: str
    used: str  # The last day on which a pupil was in it, or the teacher did anything to it.
    seed: int
    is_open: int
    study: str  # "", "together" or "groups".
    orders: int  # How many times everyone has been sent somewhere,
    go: str  # and where to, the last time.
    ordered_at: float
    quizzes: int
    question: int | None
    is_shown: int
    warned: (
        str  # The day on which the teacher's page first said that it would be deleted, if it has since its last use.
    )

    @property
    def ballot(self) -> str:
        """The place of the votes on the question that is up."""
        return f"{self.quizzes}/{self.question}"

    def takes_votes_on(self, ballot: str) -> bool:
        return ballot == self.ballot and not self.is_shown


class Pupil(NamedTuple):
    """`slip` names the pupil's place in a study."""

    id: int
    room: int
    nickname: str
    slip: str


class Served(NamedTuple):
    """A task that has been served from this file, though it may not be today."""

    id: str
    title: str
    stamp: int
    has_board: bool


class Store:
    """A change is safe from a crash once `with store.db:` has ended. Use it from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
            self.db = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            words = phrase(
                "Classes cannot be kept in {folder!r}: {why}. Choose a folder with --data.",
                folder=str(folder),
                why=getattr(error, "strerror", error),
            )
            raise FileError(words) from None
        try:
            self._prepare()
        except sqlite3.Error as error:
            raise self._refusal(
                IN_USE if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY" else DAMAGED
            ) from None

    def _refusal(self, why: str) -> SaveFileError:
        self.db.close()
        advice = phrase("To use another folder, add --data FOLDER.")
        return SaveFileError(sentences(phrase(why, file=str(self.path)), advice))

    def _prepare(self) -> None:
        self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
        application, version = self.one("PRAGMA application_id"), self.one("PRAGMA user_version")
        is_new = not self.one("SELECT count(*) FROM sqlite_master")
        if not is_new and application != APPLICATION:
            raise self._refusal(deferred("{file!r} is not mazepup's."))
        if not is_new and version not in (*UPGRADES, VERSION):
            raise self._refusal(deferred("{file!r} is from another version of mazepup."))
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            self.db.execute(f"PRAGMA {setting}")
        with self.db:
            if is_new:
                self.db.executescript(SCHEMA)
                self.db.execute("INSERT INTO teacher VALUES (?)", [secrets.token_urlsafe(24)])
            elif version < VERSION:
                upgrade(self.db, version)
            self.db.execute("UPDATE teacher SET secret = secret")  # The first write takes the lock.
        self.secret: str = self.one("SELECT secret FROM teacher")

    def one(self, query: str, *values: object) -> Any:
        """The first value that a query finds, or None."""
        return (self.db.execute(query, values).fetchone() or [None])[0]

    def all(self, query: str, *values: object) -> list[Any]:
        """Every row that a query finds."""
        return self.db.execute(query, values).fetchall()

    def serve(self, tasks: Iterable[Served]) -> dict[str, Served]:
        """Note today's tasks, and give all that there have been. Entries for one that has changed are tried again."""
        known = {row[0]: Served(*row) for row in self.all("SELECT * FROM tasks")}
        with self.db:
            for task in tasks:
                if task.id in known and known[task.id].stamp != task.stamp:
                    self.db.execute("UPDATE events SET level = NULL WHERE kind = 'entry' AND place = ?", [task.id])
                self.db.execute("INSERT OR REPLACE INTO tasks VALUES (?, ?, ?, ?)", task)
                known[task.id] = task
        return known

    # Classes.

    def rooms(self, where: str = "1", *values: object) -> list[Room]:
        return [Room(*row) for row in self.all(f"SELECT * FROM rooms WHERE {where} ORDER BY id", *values)]

    def room(self, number: int) -> Room | None:
        return next(iter(self.rooms("id = ?", number)), None)

    def add_room(self, name: str, today: date) -> int:
        codes = {room.code for room in self.rooms()}
        if len(codes) >= MOST_CLASSES:
            raise BadValueError(phrase("There can be up to {most} classes. Delete one first.", most=MOST_CLASSES))
        while (code := new_code(CODE_LENGTH)) in codes:
            pass
        values = name, code, str(today), secrets.randbits(62)
        return self.db.execute("INSERT INTO rooms (name, code, used, seed) VALUES (?, ?, ?, ?)", values).lastrowid or 0

    def change(self, room: Room, **changes: object) -> None:
        columns = ", ".join(f"{name} = ?" for name in changes)
        self.db.execute(f"UPDATE rooms SET {columns} WHERE id = ?", [*changes.values(), room.id])

    def delete(self, table: str, where: str, *values: object) -> None:
        """Delete for good: the rows are overwritten, and SQLite's log of recent changes is emptied."""
        with self.db:
            deleted = self.db.execute(f"DELETE FROM {table} WHERE {where}", values).rowcount
        if deleted:
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    # Pupils.

    def pupils(self, where: str, *values: object) -> list[Pupil]:
        query = f"SELECT id, room, nickname, slip FROM pupils WHERE {where} ORDER BY nickname"
        return [Pupil(*row) for row in self.all(query, *values)]

    def add_pupil(self, room: Room) -> tuple[Pupil, str]:
        """Give the new pupil, and their pass."""
        taken = {pupil.nickname for pupil in self.pupils("room = ?", room.id)}
        if len(taken) >= MOST_PUPILS:
            raise BadValueError(phrase("That class is full. It has {most} pupils.", most=MOST_PUPILS))
        code = new_code(PASS_LENGTH)
        values = room.id, new_nickname(taken), digest(code)
        number = self.db.execute("INSERT INTO pupils (room, nickname, pass) VALUES (?, ?, ?)", values).lastrowid
        return self.pupils("id = ?", number)[0], code

    def new_pass(self, pupil: Pupil) -> str:
        """Whoever had the old pass must type the new one, wherever they are sitting."""
        self.db.execute("UPDATE seats SET is_valid = 0 WHERE pupil = ?", [pupil.id])
        code = new_code(PASS_LENGTH)
        self.db.execute("UPDATE pupils SET pass = ? WHERE id = ?", [digest(code), pupil.id])
        return code

    def add_seat(self, pupil: Pupil) -> str:
        """Give a token for one computer. Those of other computers still work."""
        token = secrets.token_urlsafe(24)
        self.db.execute("INSERT INTO seats (token, pupil) VALUES (?, ?)", [digest(token), pupil.id])
        old = "SELECT rowid FROM seats WHERE pupil = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self.db.execute(f"DELETE FROM seats WHERE rowid IN ({old})", [pupil.id, MOST_SEATS])
        return token

    def seated(self, token: str) -> Pupil | None:
        return next(iter(self.pupils("id = (SELECT pupil FROM seats WHERE token = ?)", digest(token))), None)

    def is_valid_seat(self, token: str) -> bool:
        """Whether it was given for the pass that the pupil has now."""
        return bool(self.one("SELECT is_valid FROM seats WHERE token = ?", digest(token)))

    def marks(self, pupil: Pupil) -> list[str]:
        """What a computer may know a pupil by: a mark that never changes or, in version 1, a token's digest."""
        tokens = self.all("SELECT token FROM seats WHERE pupil = ?", pupil.id)
        return [digest(f"{self.secret}/{pupil.id}/{pupil.nickname}"), *(token for (token,) in tokens)]

    # What they send.

    def add_event(self, pupil: Pupil, name: str, kind: str, place: str, details: str) -> None:
        """An event that has come before is ignored."""
        query = "INSERT OR IGNORE INTO events (pupil, name, kind, place, details) VALUES (?, ?, ?, ?, ?)"
        self.db.execute(query, [pupil.id, name, kind, place, details])

    def trim_events(self, pupil: Pupil) -> None:
        """Past the limit, a pupil's oldest events make way, curves first."""
        if (extra := self.one("SELECT count(*) FROM events WHERE pupil = ?", pupil.id) - MOST_EVENTS) > 0:
            oldest = "SELECT id FROM events WHERE pupil = ? ORDER BY kind != 'curve', id LIMIT ?"
            self.db.execute(f"DELETE FROM events WHERE id IN ({oldest})", [pupil.id, extra])

    def latest(self, room: Room, kind: str, place: str) -> list[tuple[str, str]]:
        """Each pupil's nickname, and the details of their last event of a kind in a place."""
        last = "SELECT max(id) FROM events WHERE pupil = pupils.id AND kind = ? AND place = ?"
        query = f"SELECT nickname, details FROM pupils JOIN events ON events.id = ({last}) WHERE room = ? ORDER BY 1"
        return self.all(query, kind, place, room.id)

    def places(self, room: Room, kind: str) -> list[str]:
        """Where events of a kind have come from, the latest first."""
        query = "SELECT place FROM pupils JOIN events ON pupil = pupils.id WHERE room = ? AND kind = ? GROUP BY place"
        return [place for (place,) in self.all(f"{query} ORDER BY max(events.id) DESC", room.id, kind)]

    def keep_work(
        self, pupil: Pupil, records: Mapping[str, str | None], over: Mapping[str, int | None], now: float
    ) -> None:
        """None removes a record. One that is in `over` is left alone unless it still has that fingerprint.

        The room is twice what a lab sends, because a record that has outgrown that keeps its last copy.
        """
        sizes = dict(self.all("SELECT name, letters FROM work WHERE pupil = ?", pupil.id))
        marks, changed = self.fingerprints(pupil), self.changed(pupil)
        for name, record in records.items():
            if over.get(name, marks.get(name)) != marks.get(name):
                continue
            if record is None:
                self.db.execute("DELETE FROM work WHERE pupil = ? AND name = ?", [pupil.id, name])
                continue
            after = sizes | {name: len(record)}
            if len(after) <= 2 * MOST_RECORDS and sum(after.values()) <= 2 * MOST_LETTERS:
                when = max(now, changed.get(name, 0))
                sizes, values = after, [pupil.id, name, fingerprint(record), len(record), record, when]
                self.db.execute("INSERT OR REPLACE INTO work VALUES (?, ?, ?, ?, ?, ?)", values)

    def changed(self, pupil: Pupil) -> dict[str, float]:
        """When each record was last sent. A lab can tell by this that the server is running from an old copy."""
        return dict(self.all("SELECT name, changed FROM work WHERE pupil = ?", pupil.id))

    def fingerprints(self, pupil: Pupil) -> dict[str, int]:
        return dict(self.all("SELECT name, fingerprint FROM work WHERE pupil = ?", pupil.id))

    def work(self, pupil: Pupil) -> dict[str, str]:
        return dict(self.all("SELECT name, record FROM work WHERE pupil = ?", pupil.id))
