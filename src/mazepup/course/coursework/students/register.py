"""Finding students by any of their names, numbers and addresses."""

import re
from collections import defaultdict
from collections.abc import Iterable

from mazepup.course.coursework.students.headings import participant_number
from mazepup.course.coursework.students.roster import Student, words_in

MOST_WORDS = 8  # In one name or address.


class Register:
    """Each look-up gives the IDs of all who fit, so that nobody is picked by chance."""

    def __init__(self, students: Iterable[Student], assignment: str = "") -> None:
        self._prefixes = f"submission|{re.escape(assignment)}"  # Of a zip that is handed in, and of a kit.
        self.students = {student.id: student for student in students}
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._near_ids: dict[str, set[str]] = defaultdict(set)  # With no zeros in front, or cut at the @.
        self._names: dict[str, set[str]] = defaultdict(set)
        for student in self.students.values():
            for text in student.others:
                self._ids[_key(text)].add(student.id)
                self._near_ids[_key(text.split("@")[0]).lstrip("0")].add(student.id)
                if number := participant_number(text):
                    self._ids[f"participant-{number}"].add(student.id)
            self._ids[student.id].add(student.id)
            words = student.name_words
            for first in range(len(words)):  # The family name may come first.
                self._names["".join(words[first:] + words[:first])].add(student.id)
        for index in (self._ids, self._near_ids):
            index.pop("", None)

    def with_id(self, text: str) -> set[str]:
        """The students who have this number, username or address."""
        return self._ids.get(_key(text)) or self._near_ids.get(_key(text).lstrip("0"), set())

    def with_name(self, text: str) -> set[str]:
        """The students who have this whole name."""
        return self._names.get("".join(words_in(text)), set())

    def called(self, text: str) -> set[str]:
        """The students who go by just this name or number."""
        return self.with_id(text) | self.with_name(text)

    def as_file_name(self, name: str) -> set[str]:
        """The students whose name or number is the whole of a file's name."""
        stem = re.sub(rf"(?i)^({self._prefixes})-|( ?\(\d+\))*(\.\w{{2,5}})?$", "", name)
        if stem in self.students and name.startswith("submission-"):  # The kit wrote it, with the ID that we gave.
            return {stem}
        return self.called(name) or self.called(stem)

    def in_file_name(self, name: str) -> set[str]:
        """The students whom a file's name mentions, in whole words. Of two mentions that nest, the longer counts."""
        if found := self.as_file_name(name):
            return found
        words, reached = words_in(name), 0
        for first in range(len(words)):
            for end in range(min(len(words), first + MOST_WORDS), max(first, reached), -1):
                if _stands_out(text := "-".join(words[first:end])) and (some := self.called(text)):
                    found, reached = found | some, end
                    break
        return found

    def twins_of(self, key: str) -> set[str]:
        """A student's own ID, and any other that has their name and one of their numbers: they were listed twice."""
        student = self.students[key]
        return {key} | (self.with_name(student.name) & {one for text in student.others for one in self.with_id(text)})


def _key(text: str) -> str:
    return "-".join(words_in(text))


def _stands_out(text: str) -> bool:
    """Whether part of a file's name is unlikely to be there by chance, as a year or the 3 of "week 3" is."""
    return not re.fullmatch(r"\d{1,3}|[a-z]{1,3}|(19|20)\d\d(-\d+)?", text)
