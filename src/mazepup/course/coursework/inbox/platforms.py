"""What a learning platform puts at the front of each name in its bulk download."""

import re
from collections import Counter
from typing import NamedTuple

from mazepup.course.coursework.inbox.unpacking import Node, submissions_in
from mazepup.course.coursework.students.register import Register

PATTERNS = {
    "Moodle": re.compile(r"(?P<account>(?P<who>.+?)_(?P<number>\d+))_assignsubmission_"),
    "Blackboard": re.compile(r"(?P<account>.+?_(?P<who>[^_]+))_attempt_(?P<when>\d{4}(?:-\d\d){5})"),
    "Canvas": re.compile(r"(?P<who>[^\W_][^_ ]*)_(?P<late>(?i:late)_)?(?P<number>\d+)_(?P<when>\d+)_"),
    "anonymous Canvas": re.compile(r"(?P<late>(?i:late)_)?(?P<who>anon)_(?P<number>[^\W_]+)_(?P<when>\d+)_"),
}


class Label(NamedTuple):
    """The platform's part of a name. The `rest` is what the student called the file."""

    platform: str
    account: str  # The same for all that one student hands in.
    who: str
    number: str
    when: str  # It sorts in the order of handing in. Moodle gives none.
    late: bool
    rest: str
    students: frozenset[str]  # Those on the roster whom it fits.


class Labels:
    """Reads the labels in one download."""

    def __init__(self, top: Node, register: Register) -> None:
        self._register = register
        names = {node.name.removesuffix(".zip") for node in top.walk()}  # A zip may lie beside its own contents.
        self._file_numbers = Counter(found["when"] for found in map(PATTERNS["Canvas"].match, names) if found)
        self._found = {id(node): self._read(node) for node in top.walk()}

    def on(self, node: Node) -> Label | None:
        """The label on a file or folder, if it has one."""
        return self._found[id(node)]

    def _read(self, node: Node) -> Label | None:
        """A student's own name for a file may look like a label too, so the one that ends first counts."""
        labels = []
        for platform, pattern in PATTERNS.items():
            if found := pattern.match(node.name):
                parts = found.groupdict("")
                who, number, when, late = (parts.get(part, "") for part in ("who", "number", "when", "late"))
                account, rest = parts.get("account", f"{who}_{number}"), node.name[found.end() :]
                students = frozenset(account_holders(self._register, platform, account, who, number))
                labels.append(Label(platform, account, who, number, when, bool(late), rest, students))
        labels = [label for label in labels if label.platform != "Canvas" or self._is_canvas(label, node)]
        return max(labels, key=lambda label: len(label.rest), default=None)

    def _is_canvas(self, label: Label, node: Node) -> bool:
        """People type names such as AI6101_2026_1_ too. Canvas's start with a student, and number each file apart."""
        if self._register.with_name(label.who):
            return True
        is_file = not node.children or node.is_submission or node.name.lower().endswith(".zip")
        labelled = sum(any(pattern.match(one.name) for pattern in PATTERNS.values()) for one in node.walk())
        is_one = is_file and labelled == 1 and len(list(submissions_in(node))) <= 1
        numbered = len(label.when) >= 3 and self._file_numbers[label.when] == 1
        return is_one and numbered and label.who.isalpha() and label.who == label.who.lower()


def account_holders(register: Register, platform: str, account: str, who: str, number: str) -> set[str]:
    """The students on the roster whom an account on a platform fits."""
    if platform == "Blackboard":  # The assignment's title and the username may both have underscores.
        endings = (account[mark.end() :] for mark in re.finditer("_", account))
        return next(filter(None, map(register.with_id, endings)), set())
    named = register.called(who)
    if platform == "Moodle":
        return register.with_id(f"participant {number}") or named
    return named & register.with_id(number) or named  # A number alone could be a year, or another system's.
