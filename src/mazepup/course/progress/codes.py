"""Small numbers as letters that a pupil can copy by hand.

MP1-TTRR-RRRR-RRRC: its kind and version, two letters that tell what it is about, the results, and a check letter.
"""

import re
from collections.abc import Sequence
from math import prod

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import sentences

VERSION = "1"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXY"  # 31 is prime, so the check catches any slip or swap in 29 letters.
LOOK_ALIKES = str.maketrans("OILZU", "0112V")
BASE, IN_A_BLOCK = len(LETTERS), 4
IMPOSSIBLE = deferred("It holds results that cannot be. Ask for it again.")
MISTYPED = deferred("A letter is mistyped. Ask for it again.")


def spell(value: int, length: int) -> str:
    """The last few places of a number, in base 31."""
    return "".join(LETTERS[value // BASE**place % BASE] for place in reversed(range(length)))


def check_digit(letters: str) -> str:
    """Weigh each letter by its place.

    >>> check_digit("12A")  # 1 x 1 + 2 x 2 + 3 x 10 = 35, which is 4 past 31.
    '4'
    """
    return LETTERS[sum(place * LETTERS.index(letter) for place, letter in enumerate(letters, 1)) % BASE]


def length_of(sizes: Sequence[int]) -> int:
    """How many letters follow the version, for numbers that are each below their size."""
    places, most = 1, prod(sizes)
    while BASE**places < most:
        places += 1
    return 2 + places + 1


def _mixer(places: int) -> int:
    """What is added to every code. Without it, many would hold a row of noughts, which is easy to miscount."""
    return sum((3 + 7 * place) % BASE * int(BASE**place) for place in range(places))


def write(kind: str, tag: str, numbers: Sequence[int], sizes: Sequence[int]) -> str:
    """Write some numbers as a code.

    >>> write("MP", "AB", [1, 2], [40, 3])  # 1 + 2 x 40, and the mixer's 313, make 12 x 31 + 22.
    'MP1-ABCP-T'
    """
    value = 0
    for number, size in reversed(list(zip(numbers, sizes, strict=True))):
        value = value * size + number
    places = length_of(sizes) - 3
    body = tag + spell(value + _mixer(places), places)
    body += check_digit(VERSION + body)
    return "-".join([kind + VERSION, *(body[at : at + IN_A_BLOCK] for at in range(0, len(body), IN_A_BLOCK))])


def letters_of(code: str) -> str:
    """What follows a code's kind and version, however it was typed."""
    letters = re.sub("[^0-9A-Z]", "", code.upper())[2:].translate(LOOK_ALIKES)
    if letters[:1] != VERSION:
        raise BadValueError(phrase("It is from another version of mazepup, or its start is mistyped."))
    return letters[1:]


def is_sound(letters: str) -> bool:
    """Whether the last letter is the right check."""
    return check_digit(VERSION + letters[:-1]) == letters[-1:]


def read(letters: str, sizes: Sequence[int]) -> list[int]:
    """Check a code's letters, and give back its numbers."""
    if extra := len(letters) - length_of(sizes):
        over = plural("It has a letter too many.", "It has {n} letters too many.", abs(extra))
        under = plural("It has a letter too few.", "It has {n} letters too few.", abs(extra))
        raise BadValueError(sentences(over if extra > 0 else under, phrase("Ask for it again.")))
    if not is_sound(letters):
        raise BadValueError(phrase(MISTYPED))
    value = sum(LETTERS.index(letter) * BASE**place for place, letter in enumerate(reversed(letters[2:-1])))
    places = len(letters) - 3
    value, numbers = (value - _mixer(places)) % BASE**places, []
    for size in sizes:
        value, number = divmod(value, size)
        numbers.append(number)
    if value:
        raise BadValueError(phrase(IMPOSSIBLE))
    return numbers
