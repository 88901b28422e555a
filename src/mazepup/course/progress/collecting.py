"""Picking a class's result codes out of any text, so that no pupil is counted twice without a word."""

import operator
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.course.format.shapes import Course, Lesson
from mazepup.course.progress import codes
from mazepup.course.progress.results import (
    LESSON,
    STUDY,
    STUDY_SIZES,
    STUDY_TAG,
    OtherLessonError,
    Result,
    read_code,
    read_study_code,
    sizes_of,
    tag_of,
)
from mazepup.course.study.part import Study

LONGEST_PASTE, MOST_FORKS = 5_000_000, 200
GAP = "[ \t\u00a0\u2010-\u2015\u2212\ufffd_.-]{0,3}"
START = re.compile(rf"(?<![A-Z])M[PS]{GAP}(?=[0-9IL])")
LETTER = re.compile(rf"{GAP}[0-9A-Z]")
# A code that cannot be read is told from a word by its 1, or by its blocks.
BROKEN = re.compile(
    r"M[PS](?:[0-9][0-9A-Z]{8,32}"  # Run together.
    r"|[0-9IL](?: ?[\u2010-\u2015\ufffd-] ?[0-9A-Z]{1,9}){2,9}"  # With dashes.
    r"| ?1(?: \w{3,5}\b){3}(?: \w{1,5}\b){0,4})"  # With spaces.
)


class Refusal(NamedTuple):
    """Something that looked like a code, and was not counted."""

    where: str
    typed: str  # Only the code. Whatever else was on the line, such as a name, is not kept.
    why: str
    is_other_lesson: bool = False


class Tally(NamedTuple):
    """A class's results for one lesson."""

    lesson: Lesson
    pupils: int
    levels: list[Counter[int]]  # For each task, how many pupils reached each level.
    picks: list[Counter[int | None]]  # For each exit question, how many gave each choice.
    scores: Counter[int]


class Collection(NamedTuple):
    """What some text came to. Each pupil has at most one study, and one result for each lesson."""

    results: list[Result]
    studies: list[Study]
    refused: list[Refusal]
    other_lines: int = 0  # Lines with something on them, but no code.
    repeats: int = 0
    earlier: int = 0
    alike: int = 0
    without_codes: tuple[str, ...] = ()  # The names of texts that had none at all.

    def left_out(self) -> list[str]:
        """Say what gave no result."""
        refused, lines = len(self.refused), self.other_lines
        notes = [
            (refused, plural("{n} code could not be read.", "{n} codes could not be read.", refused)),
            (lines, plural("{n} line had no code.", "{n} lines had no code.", lines)),
        ]
        return [note for times, note in notes if times]

    def notes(self) -> list[str]:
        """Say what was done about codes that match."""
        repeats = plural(
            "{n} code was left out, as the same code again.",
            "{n} codes were left out, as the same code again.",
            self.repeats,
        )
        earlier = plural(
            "{n} code was left out, as the same pupil sent a later one.",
            "{n} codes were left out, as the same pupil sent a later one.",
            self.earlier,
        )
        alike = sentences(
            plural(
                "{n} code was like another, and still counted.",
                "{n} codes were like another, and still counted.",
                self.alike,
            ),
            phrase("Either two pupils match, or one copy of the work went on at two computers."),
        )
        return [
            note for times, note in ((self.repeats, repeats), (self.earlier, earlier), (self.alike, alike)) if times
        ]


def tallies(results: Iterable[Result]) -> list[Tally]:
    """Add up each lesson."""
    lessons: dict[str, list[Result]] = {}
    for result in results:
        lessons.setdefault(result.lesson.id, []).append(result)
    return [_tally(lessons[name]) for name in sorted(lessons)]


def _tally(results: list[Result]) -> Tally:
    levels = [Counter(column) for column in zip(*(result.levels for result in results), strict=True)]
    picks = [Counter(column) for column in zip(*(result.picks for result in results), strict=True)]
    return Tally(results[0].lesson, len(results), levels, picks, Counter(result.score for result in results))


def codes_in(line: str, lengths: Mapping[str, int]) -> Iterator[str]:
    """Find whatever is meant as a code. A lesson's first two letters tell how long its code is."""
    done = 0
    for start in START.finditer(line):
        if start.start() < done:
            continue
        end, letters, wanted = start.end(), "", 3
        while len(letters) < wanted and (letter := LETTER.match(line, end)):
            end, letters = letter.end(), letters + letter[0][-1].translate(codes.LOOK_ALIKES)
            if len(letters) == 3 and letters[0] == codes.VERSION:
                wanted = 1 + lengths.get(start[0][:2] if start[0][:2] == STUDY else letters[1:], 0)
        is_whole = len(letters) == wanted > 3 and not line[end : end + 1].isalnum() and codes.is_sound(letters[1:])
        broken = BROKEN.match(line, start.start())
        # A dashed code that has lost a letter must not borrow one from the name that follows it.
        borrows = broken and "-" in broken[0] and 0 < end - broken.end() <= 3
        if is_whole and not borrows:
            done = end
            yield line[start.start() : end]
        elif broken:
            done = broken.end()
            yield broken[0]


class Body(NamedTuple):
    """What follows the start, in the codes for one lesson or for the study."""

    start: str
    shape: re.Pattern[str]


def body_of(kind: str, tag: str, length: int) -> Body:
    """Its two letters, and then just the right number of others. There can be gaps only between blocks."""
    sizes = [min(codes.IN_A_BLOCK, length - at) for at in range(0, length, codes.IN_A_BLOCK)]
    blocks = [f"[0-9A-Z]{{{size}}}" for size in (sizes[0] - len(tag), *sizes[1:])]
    return Body(kind + codes.VERSION, re.compile(f"{tag}{GAP.join(blocks)}(?![0-9A-Z])"))


def misstarted(line: str, bodies: Iterable[Body]) -> Iterator[tuple[slice, str]]:
    """Find codes whose start is wrong or missing, and say what it should be. Words are told from them by the check."""
    meant = line.translate(codes.LOOK_ALIKES)
    for start, shape in bodies:
        for body in shape.finditer(meant):
            before = re.search(
                rf"(?<![A-Z])(M[PS]){GAP}([0-9IL]){GAP}$", line[max(0, body.start() - 12) : body.start()]
            )
            begun = before and before[1] + before[2].translate(codes.LOOK_ALIKES)
            # With a start that might be another version's, only a right check shows that it is a slip.
            is_code = codes.is_sound(re.sub("[^0-9A-Z]", "", body[0])) or (not begun and body[0].count("-") > 2)
            if is_code and begun != start:
                yield slice(*body.span()), start


def _origin(found: Result | Study) -> Hashable:
    """What is the same in every code from one pupil's work, and hardly ever in another's. It may be None."""
    if isinstance(found, Result):
        return found.lesson.id, found.draw
    return (found.place, found.pre_seconds, *found.pre) if found.is_whole("pre") else None


def _growth(found: Result | Study) -> tuple[set[tuple[int, int]], list[int]]:
    """What more work can only add to: first answers, by their places, and counts. A rating may go either way."""
    if isinstance(found, Study):
        return set(enumerate(found.post + found.survey)), []
    efforts = (effort._replace(rating=effort.rating > 0) for effort in found.efforts)
    return {(at, pick) for at, pick in enumerate(found.picks) if pick is not None}, [*chain(found.levels, *efforts)]


def _leads_to(early: Result | Study, late: Result | Study) -> bool:
    (answers, counts), (later_answers, later_counts) = _growth(early), _growth(late)
    return answers <= later_answers and all(map(operator.le, counts, later_counts))


def _latest(copies: list[Result | Study]) -> list[Result | Study]:
    """Of some codes with one origin, those that lead to no other. If only a rating differs, the last is kept."""
    latest: list[Result | Study] = []
    for one in copies:
        latest = [other for other in latest if not _leads_to(other, one)]
        latest += [one] * (not any(_leads_to(one, other) for other in latest))
        if len(latest) > MOST_FORKS:
            raise BadValueError(
                phrase(
                    "Over {most_forks} of these codes began as one saved file. Paste fewer at a time.",
                    most_forks=MOST_FORKS,
                )
            )
    return latest


def _where(name: str, line: int) -> str:
    return phrase("{name}, line {line}", name=name, line=line) if name else phrase("Line {line}", line=line)


def collect(texts: Mapping[str, str], course: Course, *, count_all: bool = False) -> Collection:
    """Read chats, emails or spreadsheets, by their names. With `count_all`, every code is taken as another pupil's."""
    if sum(map(len, texts.values())) > LONGEST_PASTE:
        raise BadValueError(
            phrase(
                "That is too much to read. The limit is {longest_paste:,} letters at a time.",
                longest_paste=LONGEST_PASTE,
            )
        )
    lengths = {tag_of(lesson): codes.length_of(sizes_of(lesson)) for lesson in course.lessons.values()}
    lengths[STUDY] = codes.length_of(STUDY_SIZES)
    bodies = [body_of(STUDY, STUDY_TAG, lengths[STUDY])]
    bodies += [body_of(LESSON, tag, length) for tag, length in lengths.items() if tag != STUDY]
    origins: dict[Hashable, list[Result | Study]] = {}
    seen: set[str] = set()
    refused, other_lines, repeats, alike, with_codes = [], 0, 0, 0, set()
    for name, text in texts.items():
        for number, line in enumerate(text.upper().splitlines(), 1):
            wrong_starts, rest = list(misstarted(line, bodies)), line
            for span, start in wrong_starts:
                with_codes.add(name)
                why = phrase("Its start is mistyped. It should begin with {start}.", start=start)
                refused.append(Refusal(_where(name, number), f"\u2026{line[span]}", why))
                rest = rest[: span.start] + "|" * len(line[span]) + rest[span.stop :]
            typed = list(codes_in(rest, lengths))
            other_lines += bool(line.strip(' \t,;"\ufeff') and not typed and not wrong_starts)
            for code in typed:
                with_codes.add(name)
                try:
                    one = read_study_code(code) if code.startswith(STUDY) else read_code(code, course)
                except BadValueError as error:
                    refused.append(Refusal(_where(name, number), code, str(error), isinstance(error, OtherLessonError)))
                    continue
                letters = code[:2] + codes.letters_of(code)
                origin = None if count_all else _origin(one)
                if letters in seen and origin:
                    repeats += 1
                    continue
                alike += letters in seen and not count_all
                seen.add(letters)
                origins.setdefault(origin or len(origins), []).append(one)
    kept = [one for copies in origins.values() for one in _latest(copies)]
    earlier, alike = sum(map(len, origins.values())) - len(kept), alike + len(kept) - len(origins)
    results, studies = [one for one in kept if isinstance(one, Result)], [one for one in kept if isinstance(one, Study)]
    without_codes = tuple(name for name in texts if name not in with_codes)
    return Collection(results, studies, refused, other_lines, repeats, earlier, alike, without_codes)
