"""A copy of every upload that has been marked, so that a later download adds to a student's work and replaces none."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mazepup.basics.errors import FileError, SaveFileError
from mazepup.basics.files import make_folder, read_text, write_file
from mazepup.basics.messages import phrase
from mazepup.basics.stored import check_format, read_json
from mazepup.course.coursework.inbox.owners import Sender
from mazepup.course.coursework.inbox.unpacking import MOST_FILE_BYTES, MOST_ZIP_BYTES, Node, read, survey
from mazepup.course.coursework.inbox.uploads import Upload
from mazepup.course.coursework.kit.submitting import REPORT_ENDINGS
from mazepup.course.coursework.sharing import Mapper
from mazepup.course.coursework.students.roster import Student

FORMAT, VERSION = "mazepup attempts", 1
MOST_FILES = 500  # Of one upload.
MARKED_ENDINGS = (".json", ".csv", ".py", ".ipynb", *REPORT_ENDINGS)
PLAIN_TEXT = (
    ".json",
    ".csv",
    ".py",
    ".ipynb",
    ".html",
    ".md",
    ".txt",
)  # Other files are slow to pack, for little gain.


class Receipt(NamedTuple):
    """What is known of an upload, apart from its files."""

    file: str  # Our copy.
    student: str
    name: str
    sender: str
    above: str
    platform: str
    when: str
    marking: int  # The first marking that it was in, counting only those that brought something new.
    has_attempts: bool
    problems: list[str]
    flags: list[str]
    account: str = ""  # On the platform.


class Archive:
    """The folder `attempts`: a zip for each upload, and an index."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._index = folder, folder / "index.json"
        self.given: dict[str, str] = {}  # The answers to --whose.
        self._receipts: dict[str, Receipt] = {}
        self._fresh: dict[str, Upload] = {}
        if self._index.exists():
            self._read()
        self._marking = 1 + max((receipt.marking for receipt in self._receipts.values()), default=0)

    def _read(self) -> None:
        damaged = f"{self._index} is damaged. Move its folder away, then mark every download again."
        found = read_json(read_text(self._index).encode(), damaged)
        check_format(
            found,
            FORMAT,
            VERSION,
            phrase("This is not a list of attempts saved by mazepup."),
            phrase("This list of attempts was saved by a newer mazepup. Update mazepup to open it."),
        )
        try:
            self.given, receipts = dict(found["given"]), [Receipt(**receipt) for receipt in found["uploads"]]
            self._receipts = {one.file: one for one in receipts if (self.folder / one.file).is_file()}
        except (KeyError, TypeError, ValueError):
            raise SaveFileError(damaged) from None

    def owner(self, receipt: Receipt) -> str:
        """The ID of the student whose upload it is now, or "" for nobody."""
        return self.given.get(receipt.sender, receipt.student)

    def senders(self) -> dict[str, set[str]]:
        """For each student, the keys of those who sent their attempts."""
        found: dict[str, set[str]] = {}
        for receipt in self._receipts.values():
            found.setdefault(self.owner(receipt), set()).update([receipt.sender] * receipt.has_attempts)
        return found

    def add_all(self, senders: Sequence[Sender], mapper: Mapper) -> None:
        """Keep a copy of each upload that has an owner. Either way, this marking reads the upload itself."""
        sent = [(upload, sender, sender.student) for sender in senders if sender.student for upload in sender.uploads]
        copies = [(self.folder, upload.node, sender.key, student.id) for upload, sender, student in sent]
        for one, copy in zip(sent, mapper(_keep_copy, copies), strict=True):
            self._note(*one, *copy)

    def _note(self, upload: Upload, sender: Sender, student: Student, file: str, unread: list[str]) -> None:
        label = upload.label
        self._fresh[file] = upload
        self._receipts[file] = Receipt(
            file,
            student.id,
            student.name,
            sender.key,
            upload.above,
            label.platform if label else "",
            label.when if label else "",
            self._receipts[file].marking if file in self._receipts else self._marking,
            bool(upload.attempts),
            [*(node.problem for node in upload.node.walk() if node.problem), *unread][:5],
            list(filter(None, [sender.flag, "The platform lists it as late." * bool(label and label.late)])),
            label.account if label else "",
        )

    def uploads(self) -> Iterator[tuple[Receipt, Upload]]:
        """Everything that has been handed in, in the order that it was first seen."""
        for file, receipt in self._receipts.items():
            if file in self._fresh:
                yield receipt, self._fresh[file]
                continue
            copy = survey(self.folder / file)
            if copy.problem:
                raise SaveFileError(f"{self.folder / file} is damaged. Delete it, then mark its download again.")
            yield receipt, Upload(next(iter(copy.children.values()), copy), receipt.above)

    def save(self) -> None:
        """Write the index."""
        uploads = [receipt._asdict() for receipt in self._receipts.values()]
        index = {"format": FORMAT, "version": VERSION, "given": self.given, "uploads": uploads}
        write_file(make_folder(self.folder) / self._index.name, json.dumps(index, indent=1))


def _keep_copy(job: tuple[Path, Node, str, str]) -> tuple[str, list[str]]:
    """Write a copy of one upload, unless there is one. Gives its name, and why any file is not in it."""
    folder, node, sender, student = job
    files, unread = _contents(node)
    mark = hashlib.sha256(repr((sender, node.name, list(files))).encode(errors="replace"))
    for data in files.values():
        mark.update(hashlib.sha256(data).digest())
    file = f"{student}-{mark.hexdigest()[:12]}.zip"
    if not (folder / file).is_file():
        write_file(make_folder(folder) / file, zip_of(files))
    return file, unread


def _paths(node: Node, above: str = "") -> Iterator[tuple[str, Node]]:
    if node.address:
        yield above + node.name, node
    for child in node.children.values():
        yield from _paths(child, f"{above}{node.name}/")


def _contents(top: Node) -> tuple[dict[str, bytes], list[str]]:
    """The files to keep, and why any that marking reads is not among them. Those come first, as there is a limit."""
    files, unread, room = {}, [], MOST_ZIP_BYTES
    found = sorted(_paths(top), key=lambda one: (not one[0].lower().endswith(MARKED_ENDINGS), one[0].count("/")))
    for path, node in found[:MOST_FILES]:
        try:
            files[path] = read(node, min(room, MOST_FILE_BYTES))
            room -= len(files[path])
        except FileError as error:
            unread += [str(error)] * path.lower().endswith(MARKED_ENDINGS)
    return files, unread


def zip_of(files: dict[str, bytes]) -> bytes:
    """Some files, packed quickly."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path, content, None if path.lower().endswith(PLAIN_TEXT) else zipfile.ZIP_STORED)
    return data.getvalue()
