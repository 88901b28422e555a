"""Cutting a download into uploads: the files and folders that each came from one person."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mazepup.basics.errors import MazepupError
from mazepup.course.coursework.inbox.platforms import Label, Labels
from mazepup.course.coursework.inbox.unpacking import Node, read, submissions_in
from mazepup.course.coursework.students.register import Register
from mazepup.course.coursework.submission import About, read_about

MOST_ABOUT_BYTES = 100_000


class Attempt(NamedTuple):
    """The folder that holds one submission's files."""

    where: str
    folder: Node
    about: About


@dataclass
class Upload:
    """A file or a folder, with any number of attempts in it."""

    node: Node
    above: str  # The folders that it is in.
    label: Label | None = None
    named: set[str] = field(default_factory=set)  # The students whom a person's own name for it mentions.

    @property
    def where(self) -> str:
        """Its path in the download."""
        return f"{self.above}/{self.node.name}".lstrip("/")

    @cached_property
    def attempts(self) -> list[Attempt]:
        """Each submission in it."""
        return [Attempt(where, folder, _about(folder)) for where, folder in submissions_in(self.node, self.above)]

    @property
    def kits(self) -> set[str]:
        """The students whose kits its attempts were made with."""
        return {attempt.about.student for attempt in self.attempts} - {""}


def _about(folder: Node) -> About:
    with suppress(MazepupError, KeyError):  # It is reported when the submission is marked.
        return read_about(read(folder.children["submission.json"], MOST_ABOUT_BYTES))
    return About()


def uploads_in(top: Node, register: Register) -> list[Upload]:
    """Every upload in a download. The download's own name counts only if it is plainly one student's."""
    labels = Labels(top, register)

    def cut(node: Node, above: str) -> Iterator[Upload]:
        label = labels.on(node)
        upload = Upload(node, above, label, register.in_file_name(label.rest if label else node.name))
        if "submission.json" in node.children or not node.children:
            whole = True
        elif node is top:
            whole = bool(label) and not any(map(labels.on, _inside(node))) and len(list(submissions_in(node))) <= 1
        else:
            whole = bool(label) or (not any(map(labels.on, _inside(node))) and _is_one_persons(upload, register))
        if whole:
            upload.named = upload.named or _named_inside(node, register)
            yield upload
        else:
            for child in node.children.values():
                yield from cut(child, "" if node is top else upload.where)

    return list(cut(top, ""))


def _is_one_persons(upload: Upload, register: Register) -> bool:
    node = upload.node
    inside = upload.kits | _named_inside(node, register)
    if upload.named:
        is_theirs = len(upload.kits) <= 1 or bool(register.as_file_name(node.name))
        return is_theirs and inside <= upload.named | upload.kits
    if inside and not upload.attempts:  # Only reports, which go by their own names.
        return False
    if register.students and _may_hold_others(node):
        return False
    zips = sum(child.name.lower().endswith(".zip") for child in node.children.values())
    return max(zips, len(list(submissions_in(node))), len(inside)) <= 1


def _may_hold_others(node: Node) -> bool:
    """Whether a folder with nobody's name on it has more in it than one student's own would. That may be a report."""
    if node.name.lower().endswith(".zip") or node.children.keys() & {"kit", "results"}:
        return False
    for child in node.children.values():
        if any(submissions_in(child)):
            if not child.is_submission and _may_hold_others(child):
                return True
        elif child.children or not re.fullmatch(r"(?i)report\.\w+|.*\.(py|ipynb|zip)", child.name):
            return True
    return False


def _inside(node: Node) -> Iterator[Node]:
    """All that is in a folder, apart from what the kit wrote."""
    for child in () if "submission.json" in node.children else node.children.values():
        yield child
        yield from _inside(child) if child.name != "kit" else ()


def _named_inside(node: Node, register: Register) -> set[str]:
    return {key for one in _inside(node) for key in register.in_file_name(one.name)}
