"""Earlier work: what was put aside to make way for other work. Only the pupil deletes it."""

import json
import os
import time
from contextlib import suppress
from typing import NamedTuple

from mazepup.basics.messages import deferred
from mazepup.lab.work.records import EARLIER, are_records, as_record, is_own_work
from mazepup.lab.work.shelf import Records

MOST_EARLIER = 50  # Past this, no link or file may replace work. What an accident puts aside is always kept.
TWO_COPIES = deferred("Some of your work was changed in two places. The other copy is under Earlier work.")
REASONS = {
    "link": deferred("Before you opened a link"),
    "file": deferred("Before you opened a file"),
    "back": deferred("Before you brought back other work"),
    "tab": deferred("From another tab"),
    "computer": deferred("Changed on two computers"),
    "unreadable": deferred("Work that could not be read"),
}


class Earlier(NamedTuple):
    key: str
    when: float
    why: str  # One of REASONS. The first version stored their words.
    records: Records


def entry(why: str, records: Records) -> str:
    return as_record({"why": why, "records": records})


def new_key(records: Records) -> str:
    """The time, and then digits drawn by chance, so that no other tab or computer makes the same key."""
    when = time.time()
    for key in records:
        if key.startswith(EARLIER):
            with suppress(ValueError):
                when = max(when, float(key.removeprefix(EARLIER)) + 0.002)  # A browser's clock is coarse.
    return f"{EARLIER}{when:.3f}{int.from_bytes(os.urandom(3), 'big'):08}"


def earlier_in(records: Records) -> list[Earlier]:
    """What was put aside, newest first. An entry that is damaged stays in storage, but cannot be offered."""
    found = []
    for key, record in records.items():
        if key.startswith(EARLIER):
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                data = json.loads(record)
                if are_records(data["records"]) and all(map(is_own_work, data["records"])):
                    found.append(Earlier(key, float(key.removeprefix(EARLIER)), str(data["why"]), data["records"]))
    return sorted(found, key=lambda earlier: earlier.when, reverse=True)
