"""A lesson file as TOML, read so that every complaint can name its line."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from mazepup.basics.errors import BadValueError, MazepupError, did_you_mean
from mazepup.basics.files import read_file
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, quoted, sentences

T = TypeVar("T")
Keys = tuple[str | int, ...]
LONGEST, MOST_LINES = 100_000, 2_000  # The longest built-in file is about a twentieth of this.
NEEDED: Any = object()
KINDS = {
    str: 'words in quotes, like "this"',
    int: "a whole number, with no quotes",
    bool: "true or false, with no quotes",
    list: "a list in square brackets",
    dict: "a table in curly brackets, like { gamma = 0.9 }",
}
ADVICE = {
    "Invalid value": 'Put words in quotes, like title = "My maze". Write true, false and 0.5 just like that.',
    "Illegal character": 'Close the quotes on this line. For several lines, use three at each end: """',
    "Unterminated string": 'Quotes are still open at the end of the file. Close them with " or """.',
    "Expected '='": 'Each line is a name, then =, then a value, like title = "My maze". Start a comment with #.',
    "Invalid statement": "This is not a name and a value, or a heading. Take it out, or start it with # as a comment.",
    "Cannot overwrite": "This name is given twice. Take one of them out.",
    "Cannot declare": "This heading is given twice. To repeat one, use double brackets, like [[wrong]].",
    "Unclosed": "Close the bracket, and put a comma between the items.",
    "Expected newline": "There is something extra after the value. Decimals take a dot. Inside quotes, type ' for \".",
    "Unescaped": "Inside quotes, type \\\\ for a backslash.",
}


class LessonError(BadValueError):
    """A lesson file that cannot be used."""


def no_such(problem: str, name: str, known: Sequence[str]) -> str:
    """Add the nearest name to a complaint about an unknown one or, if none is near, all the names."""
    return sentences(problem, did_you_mean(name, known) or phrase("Type {choices}.", choices=listing(known, "or")))


class Fields:
    """One table of a file. Each value is checked as it is taken."""

    def __init__(self, name: str, data: dict[str, Any], text: str = "", keys: Keys = ()) -> None:
        self.name, self.data, self.source, self.keys = name, data, text, keys

    def complaint(self, words: str, *keys: str | int) -> str:
        """Put the file and the line before some words."""
        return f"{self.name}, line {line_of(self.source, (*self.keys, *keys))}: {words}"

    def refuse(self, words: str, *keys: str | int) -> NoReturn:
        """Stop at a line."""
        raise LessonError(self.complaint(words, *keys))

    @contextmanager
    def at(self, *keys: str | int) -> Iterator[None]:
        """Blame a line for whatever is refused inside."""
        try:
            yield
        except LessonError:
            raise
        except MazepupError as error:
            raise LessonError(self.complaint(str(error), *keys)) from None

    def only(self, names: str, outer: Collection[str] = ()) -> None:
        """Refuse any name but these. One of the `outer` names has been typed below a heading by mistake."""
        known = names.split()
        for key in self.data:
            if key not in known:
                hint = did_you_mean(key, known) or f" Type {listing(known, 'or')}."
                if key in outer:
                    hint = " Move this line up, above the first heading in square brackets."
                self.refuse(f"{quoted(key)} has no meaning here.{hint}", key)

    def take(self, key: str, kind: type[T], default: T = NEEDED) -> T:
        """Give one value."""
        value = self.data.get(key, default)
        if value is NEEDED:
            self.refuse(f"{key} is missing. Add a line that starts {key} = and then has {KINDS[kind]}.")
        if type(value) is not kind:
            self.refuse(f"{key} must be {KINDS[kind]}, not {quoted(value)}.", key)
        return value

    def text(self, key: str, default: str = NEEDED) -> str:
        """Give some prose. Indenting it makes no difference."""
        text = "\n".join(line.strip() for line in self.take(key, str, default).strip().splitlines())
        if not text and default is NEEDED:
            self.refuse(f"{key} is empty. Type some words between the quotes.", key)
        return text

    def words(self, key: str) -> tuple[str, ...]:
        """Give a list of pieces of text, which may be left out."""
        words = self.take(key, list, [])
        if not all(isinstance(word, str) and word.strip() for word in words):
            self.refuse(f'Each item of {key} must be in quotes, like ["one", "two"].', key)
        return tuple(word.strip() for word in words)

    def table(self, key: str) -> "Fields":
        """Give an inner table, which may be left out."""
        return Fields(self.name, self.take(key, dict, {}), self.source, (*self.keys, key))

    def tables(self, key: str) -> list["Fields"]:
        """Give every table under a repeated heading."""
        tables = self.data.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            heading = ".".join(step for step in (*self.keys, key) if isinstance(step, str))
            self.refuse(f"Start each {key} with a heading in double brackets: [[{heading}]]", key)
        return [Fields(self.name, table, self.source, (*self.keys, key, at)) for at, table in enumerate(tables)]


def read_toml(path: Path) -> Fields:
    """Read a file."""
    data = read_file(path, 1_000_000)
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LessonError(f"{path.name}, line {line}: This is not UTF-8 text. Use Save As, and choose UTF-8.") from None
    if len(text) > LONGEST or text.count("\n") > MOST_LINES:
        raise LessonError(
            f"{path.name} is too long. The limit is {MOST_LINES:,} lines and {LONGEST:,} letters. "
            'Put a big maze in its own file: map_file = "big.txt"'
        )
    try:
        return Fields(path.name, tomllib.loads(text), text)
    except tomllib.TOMLDecodeError as error:
        raise LessonError(f"{path.name}, {_in_plain_words(str(error), text.split(chr(10)))}") from None
    except (RecursionError, ValueError):
        raise LessonError(f"{path.name} has brackets nested too deeply, or a number that is far too long.") from None


def _in_plain_words(error: str, lines: list[str]) -> str:
    place = re.search(r"at line (\d+)", error)
    line = int(place[1]) if place else _parsed(lines, len(lines))[0] + 1
    said = error.partition(" (at ")[0]
    advice = next((words for start, words in ADVICE.items() if said.startswith(start)), f"{said}. {ADVICE['Unclosed']}")
    if re.search("[=\\[,]\\s*[\u201c\u2018]|\u201d\\s*$", lines[min(line, len(lines)) - 1]):
        advice = 'This line has curly quotes. Type straight ones, like "this", in a plain text editor.'
    return f"line {line}: {advice}"


def _parsed(lines: list[str], count: int) -> tuple[int, Any]:
    """The most lines, up to `count`, that are whole TOML by themselves, and what they hold."""
    for whole in range(count, max(0, count - 200), -1):
        try:
            return whole, tomllib.loads("\n".join(lines[:whole]))
        except tomllib.TOMLDecodeError:
            continue
    return max(0, count - 200), {}


def line_of(text: str, keys: Keys) -> int:
    r"""Find where a value begins. tomllib keeps no places, so it is asked how much of the file is needed to hold it.

    >>> line_of("a = 1\n[[b]]\nc = 2\n[[b]]\nc = [\n3]", ("b", 1, "c"))
    5
    """
    lines = text.split("\n")

    def holds(count: int) -> bool:
        found = _parsed(lines, count)[1]
        try:
            for key in keys:
                found = found[key]
        except (LookupError, TypeError):
            return False
        return True

    if not keys:
        return 1
    end = bisect_left(range(len(lines) + 1), True, key=holds)
    return line_of(text, keys[:-1]) if end > len(lines) else _parsed(lines, end - 1)[0] + 1
