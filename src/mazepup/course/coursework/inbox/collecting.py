"""Gathering all that each student has handed in, in this download and in earlier ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import listing
from mazepup.course.coursework.inbox.archive import Archive, Receipt
from mazepup.course.coursework.inbox.owners import answers, find_owners, senders_of
from mazepup.course.coursework.inbox.platforms import account_holders
from mazepup.course.coursework.inbox.unpacking import Node
from mazepup.course.coursework.inbox.uploads import Attempt, Upload, uploads_in
from mazepup.course.coursework.sharing import Mapper
from mazepup.course.coursework.students.register import Register
from mazepup.course.coursework.students.roster import Student


class Entry(NamedTuple):
    """An attempt, with all the files that came with it."""

    attempt: Attempt
    files: list[Node]
    receipt: Receipt


@dataclass
class Parcel:
    """All that one student handed in. The last of the `entries` is the one that counts."""

    student: Student
    entries: list[Entry] = field(default_factory=list)
    loose: list[Node] = field(default_factory=list)  # Files that came by themselves, the newest first.
    problems: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    receipt: Receipt | None = None  # Their upload through a platform, by which feedback can go back to them.
    lost_work: bool = False  # Something that was counted as theirs has been given to somebody else.


def collect(
    top: Node,
    students: Mapping[str, Student],
    archive: Archive,
    whose: Mapping[str, str],
    assignment: str,
    mapper: Mapper = map,
) -> tuple[dict[str, Parcel], list[str]]:
    """Add a download to the archive. Gives each student's parcel, and the names of files that are nobody's.

    `assignment` is the name of the one that is being marked.
    """
    register = Register(students.values(), assignment)
    senders = senders_of(uploads_in(top, register) if top.children else [])
    archive.given |= answers(whose, senders, register)
    find_owners(senders, register, archive.given, archive.senders())
    unused = [upload.where for sender in senders if not sender.student for upload in sender.uploads]
    if not any(sender.student or sender.key in archive.given for sender in senders):
        found = f" It holds {listing(unused[:5])}." * bool(unused)
        raise BadValueError(top.problem or f"There are no submissions in {top.name}.{found}")
    archive.add_all(senders, mapper)
    archive.save()

    parcels = {key: Parcel(student) for key, student in students.items()}
    received: dict[str, list[tuple[Receipt, Upload]]] = {}
    for receipt, upload in archive.uploads():
        owner = archive.owner(receipt)
        received.setdefault(owner, []).append((receipt, upload))
        for key in () if students else {owner, receipt.student} - {""}:
            parcels.setdefault(key, Parcel(Student(key, receipt.name if key == receipt.student else key)))
        if owner != receipt.student and receipt.student in parcels:
            parcels[receipt.student].lost_work = True
    for key, parcel in parcels.items():
        _fill(parcel, received.get(key, []), assignment)
        receipts = [*(receipt for receipt, _ in received.get(key, [])), *(entry.receipt for entry in parcel.entries)]
        parcel.receipt = next((one for one in reversed(receipts) if _is_own_account(one, key, register)), None)
    return parcels, unused


def parcel_of(student: Student, upload: Upload, assignment: str) -> Parcel:
    """One upload whose owner is known, and of which no copy is kept."""
    problems, parcel = [node.problem for node in upload.node.walk() if node.problem][:5], Parcel(student)
    _fill(parcel, [(Receipt("", student.id, student.name, "", "", "", "", 1, True, problems, []), upload)], assignment)
    return parcel


def _is_own_account(receipt: Receipt, key: str, register: Register) -> bool:
    """Work that a classmate handed in for somebody must not take that person's marks back to the classmate."""
    if not receipt.account:
        return False
    who, _, number = receipt.account.rpartition("_")
    holders = account_holders(register, receipt.platform, receipt.account, who, number)
    return not holders or bool(holders & register.twins_of(key))


def _fill(parcel: Parcel, received: list[tuple[Receipt, Upload]], assignment: str) -> None:
    for receipt, upload in received:
        files = [node for node in upload.node.walk() if node.address]
        parcel.entries += [Entry(attempt, files, receipt) for attempt in upload.attempts]
        if not upload.attempts:
            parcel.loose[:0] = files

    strays = [entry for entry in parcel.entries if _is_for_another(entry.attempt, assignment)]
    if len(strays) == len(parcel.entries):  # With nothing else to mark, the student is told.
        strays = []
    parcel.entries = [entry for entry in parcel.entries if not any(entry is stray for stray in strays)]

    # The platform's clock is the one to trust, but it can only be compared with itself.
    by_platform = len({entry.receipt.platform for entry in parcel.entries}) == 1

    def order(entry: Entry) -> tuple[bool, str, str]:
        about = entry.attempt.about
        return about.student in ("", parcel.student.id), f"{entry.receipt.when * by_platform:0>20}", about.written

    parcel.entries.sort(key=order)
    since = parcel.entries[-1].receipt.marking if parcel.entries else 0  # What came before that has been put right.
    current = [receipt for receipt, _ in received if receipt.marking >= since]
    parcel.problems = list(dict.fromkeys(problem for receipt in current for problem in receipt.problems))
    parcel.flags = list(dict.fromkeys(flag for receipt in current for flag in receipt.flags))
    parcel.flags += [f"Work for another assignment was passed over: {entry.attempt.where}." for entry in strays[:5]]


def _is_for_another(attempt: Attempt, assignment: str) -> bool:
    """Version 0.1.0 wrote no assignment's name, as it had only one. A damaged submission says nothing at all."""
    return bool(attempt.about.written) and (attempt.about.assignment or "boxpushing") != assignment
