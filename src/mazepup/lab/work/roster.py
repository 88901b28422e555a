"""Who has work on this computer. This is all that is read of a pupil until they have said who they are."""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from mazepup.lab.work.records import as_record
from mazepup.lab.work.shelf import COMPUTER, Shelf

OWNER = "owner@1/"  # In the computer's folder, followed by the name of the owner's.
OWING = "owing@1/"  # The same, for an owner with something that their class has yet to get.
OWN, IN_CLASS = "own", "class"  # Kinds of owner. Only the first can be picked from a list.


class Seat(NamedTuple):
    """A pupil's place in a class, on this computer."""

    token: str
    nickname: str
    room: str
    pass_code: str  # Empty once the class has said that there is a new one.
    obeyed: int = 0  # The number of the last time that the teacher sent everyone somewhere.
    mark: str = ""  # The class knows the pupil by this, whatever their pass.

    @property
    def released_mark(self) -> str:
        """The mark of a seat that the first version gave. It has this one until its token is replaced."""
        return hashlib.sha256(str(self.token).encode()).hexdigest()


class Owner(NamedTuple):
    folder: str
    nickname: str
    used: float = 0  # When they last began a visit. 0 if they have yet to be told their nickname.
    kind: str = OWN
    seat: Seat | None = None


def owner_of(shelf: Shelf, folder: str) -> Owner | None:
    with suppress(KeyError, TypeError, ValueError):
        data = json.loads(shelf.folders[COMPUTER][OWNER + folder])
        seat = data["seat"] and Seat(**data["seat"])
        return Owner(folder, str(data["nickname"]), float(data["used"]), str(data["kind"]), seat)
    return None


def everyone(shelf: Shelf) -> list[Owner]:
    """The latest to have been here comes first."""
    found = (owner_of(shelf, key.removeprefix(OWNER)) for key in shelf.folders[COMPUTER] if key.startswith(OWNER))
    return sorted(filter(None, found), key=lambda owner: -owner.used)


def enrol(shelf: Shelf, owner: Owner) -> None:
    """Add an owner, or change one."""
    seat = owner.seat and owner.seat._asdict()
    record = as_record({"nickname": owner.nickname, "used": owner.used, "kind": owner.kind, "seat": seat})
    shelf.write(COMPUTER, OWNER + owner.folder, record)
