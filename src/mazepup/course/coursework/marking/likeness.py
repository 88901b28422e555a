"""Finding work that is nearly the same as another student's. It only ever raises a flag for a person."""

import keyword
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain

from mazepup.basics.words import listing

RUN = 12  # How many tokens in a row make one piece.
ALIKE, FEWEST_PIECES = 0.85, 30
COMMENTS = re.compile(r'''""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*''', re.DOTALL)
Pieces = frozenset[int]


def _pieces(tokens: list[str]) -> Pieces:
    runs = (" ".join(tokens[first : first + RUN]) for first in range(min(len(tokens), 50_000) - RUN + 1))
    return frozenset(zlib.crc32(run.encode(errors="replace")) for run in runs)


def _shape(code: str) -> Pieces:
    """Comments, layout, numbers and the choice of names make no difference."""
    tokens = re.findall(r"\.?[^\W\d]\w*|[\d.]+|\S", COMMENTS.sub("", code))
    return _pieces(["0" if t[-1].isdigit() and not t.isidentifier() else "x" if _is_a_name(t) else t for t in tokens])


def _is_a_name(token: str) -> bool:
    return token.isidentifier() and not keyword.iskeyword(token)


@lru_cache(maxsize=1)
def _given(skeleton: str) -> Pieces:
    return _shape(skeleton) | _shape(skeleton.replace('if __name__ == "__main__":', ""))


def code_pieces(code: str, skeleton: str) -> Pieces:
    """What is the student's own in some code."""
    return _shape(code) - _given(re.sub(r"\d+", "0", skeleton))


def prose_pieces(text: str) -> Pieces:
    """The runs of words in a report."""
    return _pieces(re.findall(r"\w+", text.casefold()))


def _naming(others: list[str]) -> str:
    return listing([*others[:4], *[f"{len(others) - 4} more"] * (len(others) > 4)])


def identical(digests: Mapping[str, str], what: str) -> Iterator[tuple[str, str]]:
    """Flag each student whose file is just the same as another's."""
    holders: dict[str, list[str]] = defaultdict(list)
    for student, digest in digests.items():
        holders[digest] += [student] * bool(digest)
    for students in holders.values():
        for student in students * (len(students) > 1):
            yield student, f"The {what} is identical to that of {_naming([s for s in students if s != student])}."


def alike(pieces: Mapping[str, Pieces], what: str) -> Iterator[tuple[str, str]]:
    """Flag near copies. What much of the class has in common, such as the textbook's update, is not counted."""
    seen = Counter(chain.from_iterable(set(pieces.values())))
    shared = {piece for piece, times in seen.items() if times > 1}
    common = {piece for piece in shared if seen[piece] > max(10, len(pieces) / 5)}
    own = {student: some - common for student, some in pieces.items() if len(some) >= FEWEST_PIECES}
    matches: dict[str, set[str]] = defaultdict(set)
    for one, other in _near_pairs(own, shared):
        matches[one].add(other)
        matches[other].add(one)
    same: dict[Pieces, set[str]] = defaultdict(set)
    for student in own:
        same[pieces[student]].add(student)
    for student in own:
        if others := (matches[student] | same[pieces[student]]) - {student}:
            yield student, f"The {what} is nearly the same as that of {_naming([s for s in own if s in others])}."


def _near_pairs(own: Mapping[str, Pieces], shared: set[int]) -> Iterator[tuple[str, str]]:
    """Each student, with any who has nearly all of their pieces. Most have too few `shared` ones to need comparing."""
    long = {student: some for student, some in own.items() if len(some) >= FEWEST_PIECES}
    for one, mine in long.items():
        if len(mine & shared) >= (needed := ALIKE * len(mine)):
            yield from ((one, other) for other, theirs in long.items() if len(mine & theirs) >= needed)
