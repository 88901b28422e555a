"""Giving an owner to what the first version stored, when a computer had one set of records for everybody.

The new records and a receipt are stored together or not at all. The old ones are removed only once the receipt has been
confirmed. So whenever this is stopped, the next start either does it all again or only finishes the removing.
"""

import hashlib
import json
from contextlib import suppress

from mazepup.lab.work.earlier import earlier_in
from mazepup.lab.work.nicknames import new_nickname
from mazepup.lab.work.records import CLASS, as_record
from mazepup.lab.work.roster import IN_CLASS, OWING, OWNER, Owner, Seat, enrol, everyone
from mazepup.lab.work.shelf import COMPUTER, Records, Shelf, fingerprint

RECEIPT, SEAT = "released@1", f"{CLASS}seat"
# That version put these aside when the pupil at the computer changed, so they are not the last pupil's.
OTHERS = ("Before you carried on in your class", "Before you carried on at another computer")  # verbatim


def take_over(shelf: Shelf, released: Records) -> None:
    receipt = json.loads(shelf.folders[COMPUTER].get(RECEIPT, "{}"))
    left = {key: record for key, record in released.items() if receipt.get(key) != fingerprint(record)}
    others = [earlier for earlier in earlier_in(left) if earlier.why in OTHERS]
    for earlier in others:
        del left[earlier.key]
    paths = [f"{COMPUTER}/{RECEIPT}"]
    for place, records in enumerate([left, *(earlier.records for earlier in others)]):
        paths += give_owner(shelf, records, place) if records else []
    shelf.write(COMPUTER, RECEIPT, as_record(receipt | {key: fingerprint(record) for key, record in released.items()}))
    shelf.tie(paths)


def give_owner(shelf: Shelf, records: Records, place: int) -> list[str]:
    """The folder is named by its contents, so that two tabs, or two tries, make the same one."""
    folder = hashlib.sha256(as_record(sorted(records.items())).encode()).hexdigest()[:12]
    taken = {owner.nickname for owner in everyone(shelf)}
    owner = Owner(folder, new_nickname(taken, folder), -place)
    with suppress(KeyError, TypeError, ValueError):
        seat = Seat(**json.loads(records[SEAT]))
        seat = seat._replace(mark=seat.released_mark)
        owner = owner._replace(nickname=seat.nickname, kind=IN_CLASS, seat=seat)
        shelf.write(COMPUTER, OWING + folder, "1")
    enrol(shelf, owner)
    shelf.fill(folder, {})
    for key in records.keys() - {SEAT}:
        shelf.write(folder, key, records[key], guarded=True)
    return [f"{COMPUTER}/{OWNER}{folder}", *(f"{folder}/{key}" for key in records)]


def is_taken_over(shelf: Shelf) -> bool:
    return f"{COMPUTER}/{RECEIPT}" not in shelf.changes
