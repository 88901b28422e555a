"""Keeping a pupil's records the same as the class's copies, which other computers may have changed too.

For each record, a note says which copy this computer and the class last agreed on. That tells which of them has changed
it since. The class replaces a copy only if the lab names it, so every merge is done here, with both copies in hand.
"""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from mazepup.lab.work.records import CLASS, EARLIER, LONG_RECORD, as_record, is_own_work, less_of
from mazepup.lab.work.shelf import Records, fingerprint
from mazepup.lab.work.work import Work

AGREED = f"{CLASS}agreed/"
PROGRESS = "CourseWork@1"  # The record that the teacher's page is drawn from. The others are only kept.
MOST_LETTERS, MOST_RECORDS = 1_000_000, 100  # Of one pupil's work.
LONGEST_KEY = 80
MOST_OFFERS = 4


class Agreed(NamedTuple):
    mark: int | None = None  # The copy's fingerprint.
    when: float = 0  # When the class took it, by the class's clock.
    offered: tuple[int, ...] = ()  # Later copies from here, which the class may have taken without being heard.


def is_sent(key: str) -> bool:
    return is_own_work(key) or key.startswith(EARLIER)


class ClassCopy:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.stored: dict[str, int] | None = None  # The class's fingerprints, if it answered the latest report.
        self.changed: dict[str, float] = {}
        self._marks: dict[str, tuple[str, int]] = {}
        self._less: dict[str, tuple[str, str]] = {}
        self._outgoing: tuple[Records, Records] = {}, {}  # Each of these three holds an input and its result.
        self.note_offers(self.unagreed())  # The last page may have sent them as it closed.

    def outgoing(self) -> Records:
        """The records as the class should have them. Until they all fit, the longest drop what `keep_less` can."""
        whole = {key: record for key, record in self.work.records.items() if is_sent(key)}
        if whole != self._outgoing[0]:
            records, own = dict(whole), sorted(filter(is_own_work, whole), key=lambda key: (-len(whole[key]), key))
            for key in own:
                if len(whole[key]) < LONG_RECORD or sum(len(records[each]) for each in own) <= MOST_LETTERS:
                    break
                if key not in self._less or self._less[key][0] is not whole[key]:
                    self._less[key] = whole[key], less_of(key, whole[key])
                records[key] = self._less[key][1]
            self._outgoing = whole, records
        return self._outgoing[1]

    def shortened(self) -> list[str]:
        return [key for key, record in self.outgoing().items() if len(record) < len(self.work.records[key])]

    def mark(self, key: str) -> int | None:
        record = self.work.records.get(key)
        if record and len(record) >= LONG_RECORD:
            record = self.outgoing().get(key)
        if record is None:
            return None
        if key not in self._marks or self._marks[key][0] is not record:
            self._marks[key] = record, fingerprint(record)
        return self._marks[key][1]

    def agreed(self, key: str) -> Agreed:
        with suppress(KeyError, TypeError, ValueError):
            mark, when, offered = json.loads(self.work.records[AGREED + key])
            return Agreed(mark, float(when), tuple(offered))
        return Agreed()

    def _note(self, key: str, agreed: Agreed) -> None:
        if agreed != self.agreed(key):
            self.work.write(AGREED + key, None if agreed == Agreed() else as_record(agreed))
            self.work.tie(key, AGREED + key)

    def note_offers(self, keys: list[str]) -> None:
        for key in keys:
            agreed, mark = self.agreed(key), self.mark(key)
            if mark is not None and mark not in agreed.offered:
                self._note(key, agreed._replace(offered=(*agreed.offered, mark)[-MOST_OFFERS:]))

    def names(self) -> list[str]:
        here = (key.removeprefix(AGREED) for key in self.work.records)
        return sorted(filter(is_sent, {*here, *(self.stored or ())}))

    def unagreed(self) -> list[str]:
        """The records that have changed here since the class last had them."""
        return [key for key in self.names() if self.mark(key) != self.agreed(key).mark]

    def too_big(self) -> set[str]:
        """The class keeps progress first, and then as much as fits, smallest first. Earlier work comes last."""
        records, room, left_out = self.outgoing(), MOST_LETTERS, set()
        order = sorted(records, key=lambda key: (key != PROGRESS, not is_own_work(key), len(records[key])))
        for place, key in enumerate(order):
            is_plain = len(key) <= LONGEST_KEY and key.isascii() and records[key].isascii()  # A file may hold any.
            if place < MOST_RECORDS and len(records[key]) <= room and is_plain:
                room -= len(records[key])
            else:
                left_out.add(key)
        return left_out

    @property
    def is_confirmed(self) -> bool:
        """Whether the class has said that it has every record, just as it should."""
        stored = self.stored
        return stored is not None and all(
            stored.get(key) == self.mark(key) for key in self.work.records if is_sent(key)
        )

    def _is_ahead(self, key: str) -> bool:
        """Whether the class has nothing newer than this computer has seen. It may be running from an older file."""
        agreed, theirs = self.agreed(key), (self.stored or {}).get(key)
        if theirs is None:
            return is_own_work(key) or agreed.mark is None  # Earlier work that has gone was deleted elsewhere.
        return theirs == agreed.mark or theirs in agreed.offered

    def _differing(self) -> list[str]:
        return [] if self.stored is None else [key for key in self.names() if self.stored.get(key) != self.mark(key)]

    def to_send(self) -> list[str]:
        too_big = self.too_big()
        return [key for key in self._differing() if self._is_ahead(key) and key not in too_big][:MOST_RECORDS]

    def to_fetch(self) -> list[str]:
        return [key for key in self._differing() if not self._is_ahead(key)][:MOST_RECORDS]

    def offer(self, keys: list[str]) -> dict[str, Any]:
        """The part of a report that sends these records."""
        records = self.outgoing()
        work = {key: records.get(key) for key in keys}
        return {"work": work, "over": {key: (self.stored or {}).get(key) for key in keys}}

    def build_on_released(self, answer: dict[str, Any]) -> None:
        """For the one computer whose work the first version's class took. It kept no notes, but it was never behind."""
        for key, theirs in answer["stored"].items():
            if key in self.work.records and not answer["changed"].get(key) and self.agreed(key).mark is None:
                self._note(key, self.agreed(key)._replace(mark=theirs))

    def take(self, answer: dict[str, Any]) -> None:
        """Hear what the class has, with any of its copies that were asked for."""
        if answer["work"]:
            self.work.keep()
        stored = self.stored = answer["stored"]
        self.changed = answer["changed"]
        for key in self.names():
            theirs = stored.get(key)
            if theirs != self.mark(key) and not self._is_ahead(key):
                if theirs is not None and key not in answer["work"]:
                    continue
                self._take_copy(key, answer["work"].get(key))
            offered = self.agreed(key).offered
            later = offered[offered.index(theirs) + 1 :] if theirs in offered else offered
            self._note(key, Agreed(theirs, self.changed.get(key, 0), () if theirs == self.mark(key) else later))

    def _take_copy(self, key: str, theirs: str | None) -> None:
        work, agreed = self.work, self.agreed(key)
        mine = work.records.get(key)
        is_older = self.changed.get(key, 0) < agreed.when
        if mine is None or theirs is None or not is_own_work(key) or (self.mark(key) == agreed.mark and not is_older):
            work.write(key, theirs)
            work.outdate(key, "computer")
        elif key in work.touched or is_older:
            work.meet(key, mine, theirs, "computer")
        else:
            work.meet(key, theirs, mine, "computer")
