"""Working out whose each upload is. Where the roster, the names and the kits do not settle it, marking stops."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from zlib import crc32

from mazepup.basics.errors import BadValueError, did_you_mean
from mazepup.basics.words import listing, quoted
from mazepup.course.coursework.english import count
from mazepup.course.coursework.inbox.uploads import Upload
from mazepup.course.coursework.students.register import Register
from mazepup.course.coursework.students.roster import LONGEST_ID, Student, slug

NOBODY, MOST_TOLD = "nobody", 20
PACKINGS = (".rar", ".7z", ".tar", ".gz", ".tgz")


@dataclass
class Sender:
    """All that came from one account on a platform, or else one upload by itself."""

    name: str  # As a person gives it to --whose.
    uploads: list[Upload] = field(default_factory=list)
    student: Student | None = None
    firm: bool = True  # Its name fits just this student, and nothing in it says otherwise.
    doubt: str = ""
    flag: str = ""

    @property
    def key(self) -> str:
        """What tells it from the senders in other downloads, where a name such as work.zip may come again."""
        if label := self.uploads[0].label:
            # A name such as hw_2026_101_u1.zip only looks like Canvas's, so the next like it may be another student's.
            return f"{self.name} {label.rest}" if label.platform == "Canvas" and not label.students else self.name
        return " ".join([self.name, *(attempt.about.written for attempt in self.uploads[0].attempts)])

    @property
    def has_attempts(self) -> bool:
        """Whether there is anything to mark."""
        return any(upload.attempts for upload in self.uploads)


def senders_of(uploads: Sequence[Upload]) -> list[Sender]:
    """Put together what each account sent."""
    senders: dict[str, Sender] = {}
    for upload in uploads:
        name = upload.label.account if upload.label else upload.where
        senders.setdefault(name, Sender(name)).uploads.append(upload)
    return list(senders.values())


def answers(whose: Mapping[str, str], senders: Sequence[Sender], register: Register) -> dict[str, str]:
    """Check what was given to --whose. Gives a student's ID for each sender's key, or "" for nobody."""
    keys, found = {sender.name: sender.key for sender in senders}, {}
    for name, student in whose.items():
        if name not in keys:
            raise BadValueError(f"Nothing in these submissions is called {quoted(name)}.{did_you_mean(name, keys)}")
        ids = {slug(student)} if slug(student) in register.students else register.called(student)
        ids = {""} if student == NOBODY else ids if register.students else {slug(student)}
        if len(ids) != 1:
            raise BadValueError(f"{quoted(student)} is not one student on the roster. maps.csv lists their IDs.")
        found[keys[name]] = min(ids)
    return found


def find_owners(
    senders: Sequence[Sender], register: Register, given: Mapping[str, str], earlier: Mapping[str, set[str]]
) -> None:
    """Fill in each sender's student. `earlier` holds the keys of the senders of each student's kept attempts."""
    for sender in senders:
        if sender.key in given:
            key = given[sender.key]
            sender.student = register.students.get(key, Student(key, key)) if key else None
        elif not register.students:
            _name_after(sender)
        elif (label := sender.uploads[0].label) and label.students:
            _by_platform(sender, set(label.students), register)
        else:
            _by_name_and_kit(sender, register)

    rivals = Counter(sender.student.id for sender in senders if sender.student and sender.has_attempts)
    for sender in senders:
        if sender.student and sender.has_attempts and not sender.firm:
            known = earlier.get(sender.student.id) if register.students else None
            if rivals[sender.student.id] > 1 or (known and sender.key not in known):
                sender.doubt = f"seems to be from {sender.student.id}, who has other work under another name"
    if unsure := [sender for sender in senders if sender.doubt]:
        raise BadValueError(_asking(unsure))


def _by_platform(sender: Sender, found: set[str], register: Register) -> None:
    """The platform knows who was logged in, so its word counts even against the kit's."""
    label, kits = sender.uploads[0].label, _kits(sender)
    assert label is not None
    fitting = _with_twins(found, register) & kits or found
    if len(fitting) > 1:
        sender.doubt = f"fits {listing(sorted(fitting))}"
        return
    student = register.students[min(fitting)]
    others = kits - {student.id}
    alike = {key for key in others if key in register.students and _share_a_word(register.students[key], student)}
    if (alike and others == kits) or (len(kits) > 1 and label.platform == "Canvas"):
        sender.doubt = f"is named after {student.id}, but holds work from the kit of {listing(sorted(others))}"
        return
    sender.student, sender.firm = student, len(found) == 1 and not others
    if len(found) > 1:
        sender.flag = f"{quoted(label.who)} fits several students, so the ID in the submission chose between them."


def _by_name_and_kit(sender: Sender, register: Register) -> None:
    """Anyone can type any name, so the name and the kit must agree."""
    label, kits = sender.uploads[0].label, _kits(sender)
    named = {key for upload in sender.uploads for key in upload.named}
    fitting = _with_twins(named, register) & kits if named and kits else named or kits & register.students.keys()
    if len(kits) > 1:
        sender.doubt = f"holds work from the kits of {listing(sorted(kits))}"
    elif named and not fitting:
        sender.doubt = f"is named after {listing(sorted(named))}, but was made with the kit of {min(kits)}"
    elif len(fitting) > 1 or (label and len(named) > 1):
        sender.doubt = f"fits {listing(sorted(named))}"
    elif fitting:
        # A zip inside is named by the kit, so only the outermost name can tell a copy from the real thing.
        sender.student = register.students[min(fitting)]
        sender.firm = not label and register.in_file_name(sender.uploads[0].node.name) == fitting
        if label:
            sender.flag = (
                f"The platform's {quoted(label.account)} is not on the roster, so the ID in the work was used."
            )
    elif sender.has_attempts:
        sender.doubt = "fits nobody on the roster"


def _name_after(sender: Sender) -> None:
    """With no roster, each sender is a student."""
    upload = sender.uploads[0]
    if upload.label:
        name, number = upload.label.who, upload.label.number
    elif upload.node.address and not upload.node.name.endswith(PACKINGS):
        return
    else:
        name, number = str(PurePosixPath(upload.where).with_suffix("")), ""
    key = slug(f"{name} {number}") or "unnamed"
    if len(key) == LONGEST_ID:  # The part that was cut off may be what tells it apart.
        key = f"{key[:-9]}-{crc32(sender.name.encode()):08x}"
    sender.student, sender.firm = Student(key, name), False


def _kits(sender: Sender) -> set[str]:
    return {key for upload in sender.uploads for key in upload.kits}


def _with_twins(keys: set[str], register: Register) -> set[str]:
    return {twin for key in keys for twin in register.twins_of(key)}


def _share_a_word(one: Student, other: Student) -> bool:
    return bool(set(one.name_words) & set(other.name_words))


def _asking(unsure: Sequence[Sender]) -> str:
    lines = [f"{quoted(sender.name, 200)} {sender.doubt}." for sender in unsure[:MOST_TOLD]]
    example = f'--whose "{unsure[0].name}=ID"'
    return "\n".join(
        [
            f"Nothing was marked, because it is not clear who sent {count(len(unsure), 'submission')}.",
            *lines,
            f"For each, add an option such as {example}, with the student's ID or the word {NOBODY}. "
            "It is remembered. If a student is not on the roster yet, run mazepup assignment again first.",
        ]
    )
