"""A lesson file as TOML, read so that every complaint can name its line."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from mazepup.basics.errors import BadValueError, MazepupError, did_you_mean
from mazepup.basics.files import read_file
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, quoted, sentences

T = TypeVar("T")
Keys = tuple[str | int, ...]
LONGEST, MOST_LINES = 100_000, 2_000  # The longest built-in file is about a twentieth of this.
NEEDED: Any = object()
WRONG_KIND = {
    str: deferred('{key} must be words in quotes, like "this", not {value}.'),
    int: deferred("{key} must be a whole number, with no quotes, not {value}."),
    bool: deferred("{key} must be true or false, with no quotes, not {value}."),
    list: deferred("{key} must be a list in square brackets, not {value}."),
    dict: deferred("{key} must be a table in curly brackets, like {{ gamma = 0.9 }}, not {value}."),
}
EXAMPLES = {str: '"..."', int: "5", bool: "true", list: "[...]", dict: "{ ... }"}
# How each of tomllib's messages begins, and what to say in its place.
ADVICE = {
    "Invalid value": deferred(  # verbatim
        'Put words in quotes, like title = "My maze". Write true, false and 0.5 just like that.'
    ),
    "Illegal character": deferred(  # verbatim
        'Close the quotes on this line. For several lines, use three at each end: """'
    ),
    "Unterminated string": deferred(  # verbatim
        'Quotes are still open at the end of the file. Close them with " or """.'
    ),
    "Expected '='": deferred(
        'Each line is a name, then =, then a value, like title = "My maze". Start a comment with #.'
    ),
    "Invalid statement": deferred(  # verbatim
        "This is not a name and a value, or a heading. Take it out, or start it with # as a comment."
    ),
    "Cannot overwrite": deferred("This name is given twice. Take one of them out."),  # verbatim
    "Cannot declare": deferred(  # verbatim
        "This heading is given twice. To repeat one, use double brackets, like [[wrong]]."
    ),
    "Unclosed": deferred("Close the bracket, and put a comma between the items."),
    "Expected newline": deferred(  # verbatim
        "There is something extra after the value. Decimals take a dot. Inside quotes, type ' for \"."
    ),
    "Unescaped": deferred("Inside quotes, type \\\\ for a backslash."),
}


class LessonError(BadValueError):
    """A lesson file that cannot be used."""


def at_line(file: str, line: int, problem: str) -> str:
    """Put the file and the line before some words."""
    return phrase("{file}, line {line}: {problem}", file=file, line=line, problem=problem)


def no_such(problem: str, name: str, known: Sequence[str]) -> str:
    """Add the nearest name to a complaint about an unknown one or, if none is near, all the names."""
    return sentences(problem, did_you_mean(name, known) or phrase("Type {choices}.", choices=listing(known, "or")))


class Fields:
    """One table of a file. Each value is checked as it is taken."""

    def __init__(self, name: str, data: dict[str, Any], text: str = "", keys: Keys = ()) -> None:
        self.name, self.data, self.source, self.keys = name, data, text, keys

    def complaint(self, words: str, *keys: str | int) -> str:
        """Put the file and the line before some words."""
        return at_line(self.name, line_of(self.source, (*self.keys, *keys)), words)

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
                problem = phrase("{key} has no meaning here.", key=quoted(key))
                move_up = phrase("Move this line up, above the first heading in square brackets.")
                self.refuse(sentences(problem, move_up) if key in outer else no_such(problem, key, known), key)

    def check_each(self, check: Callable[[dict[str, Any]], object]) -> None:
        """Check the whole table. If it is refused, check more and more of it, to blame the key that is wrong."""

        def problem_with(data: dict[str, Any]) -> str:
            try:
                check(data)
            except MazepupError as error:
                return str(error)
            return ""

        if not (problem := problem_with(self.data)):
            return
        for keys in _leaves(self.data):
            if problem_with(_up_to(self.data, keys)) == problem:
                # If an inner table is refused in the same words when it is empty, its own name is what is wrong.
                inner = (keys[:depth] for depth in range(1, len(keys)))
                alike = (name for name in inner if problem_with(_up_to(self.data, name, emptied=True)) == problem)
                self.refuse(problem, *next(alike, keys))
        self.refuse(problem)

    def take(self, key: str, kind: type[T], default: T = NEEDED) -> T:
        """Give one value."""
        value = self.data.get(key, default)
        if value is NEEDED:
            self.refuse(phrase("{key} is missing. Add a line like {key} = {example}", key=key, example=EXAMPLES[kind]))
        if type(value) is not kind:
            self.refuse(phrase(WRONG_KIND[kind], key=key, value=quoted(value)), key)
        return value

    def text(self, key: str, default: str = NEEDED) -> str:
        """Give some prose. Indenting it makes no difference."""
        text = "\n".join(line.strip() for line in self.take(key, str, default).strip().splitlines())
        if not text and default is NEEDED:
            self.refuse(phrase("{key} is empty. Type some words between the quotes.", key=key), key)
        return text

    def words(self, key: str) -> tuple[str, ...]:
        """Give a list of pieces of text, which may be left out."""
        words = self.take(key, list, [])
        if not all(isinstance(word, str) and word.strip() for word in words):
            self.refuse(phrase('Each item of {key} must be in quotes, like ["one", "two"].', key=key), key)
        return tuple(word.strip() for word in words)

    def table(self, key: str) -> "Fields":
        """Give an inner table, which may be left out."""
        return Fields(self.name, self.take(key, dict, {}), self.source, (*self.keys, key))

    def tables(self, key: str) -> list["Fields"]:
        """Give every table under a repeated heading."""
        tables = self.data.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            heading = ".".join(step for step in (*self.keys, key) if isinstance(step, str))
            self.refuse(
                phrase("Start each {key} with a heading in double brackets: [[{heading}]]", key=key, heading=heading),
                key,
            )
        return [Fields(self.name, table, self.source, (*self.keys, key, at)) for at, table in enumerate(tables)]


def _leaves(data: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    """The keys that lead to each value, in order."""
    for key, value in data.items():
        yield from [(key, *keys) for keys in _leaves(value)] if isinstance(value, dict) and value else [(key,)]


def _up_to(data: dict[str, Any], keys: tuple[str, ...], *, emptied: bool = False) -> dict[str, Any]:
    """A table as far as one value."""
    first, names = keys[0], list(data)
    last = _up_to(data[first], keys[1:], emptied=emptied) if keys[1:] else {} if emptied else data[first]
    return {name: data[name] for name in names[: names.index(first)]} | {first: last}


def read_toml(path: Path) -> Fields:
    """Read a file."""
    data = read_file(path, 1_000_000)
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LessonError(
            at_line(path.name, line, phrase("This is not UTF-8 text. Use Save As, and choose UTF-8."))
        ) from None
    if len(text) > LONGEST or text.count("\n") > MOST_LINES:
        raise LessonError(
            phrase(
                "{name} is too long. The limit is {most_lines:,} lines and {longest:,} letters. Put a big maze "
                'in its own file: map_file = "big.txt"',
                name=path.name,
                most_lines=MOST_LINES,
                longest=LONGEST,
            )
        )
    try:
        return Fields(path.name, tomllib.loads(text), text)
    except tomllib.TOMLDecodeError as error:
        raise LessonError(at_line(path.name, *_in_plain_words(str(error), text.split("\n")))) from None
    except (RecursionError, ValueError):
        raise LessonError(
            phrase("{name} has brackets nested too deeply, or a number that is far too long.", name=path.name)
        ) from None


def _in_plain_words(error: str, lines: list[str]) -> tuple[int, str]:
    place = re.search(r"at line (\d+)", error)
    line = int(place[1]) if place else _parsed(lines, len(lines))[0] + 1
    said = error.partition(" (at ")[0]
    fitting = (phrase(words) for start, words in ADVICE.items() if said.startswith(start))
    advice = next(fitting, sentences(f"{said}.", phrase(ADVICE["Unclosed"])))
    if re.search("[=\\[,]\\s*[\u201c\u2018]|\u201d\\s*$", lines[min(line, len(lines)) - 1]):
        advice = phrase('This line has curly quotes. Type straight ones, like "this", in a plain text editor.')
    return line, advice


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
