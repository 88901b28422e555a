"""Class codes, passes and nicknames. All are drawn by chance, so none says anything about a pupil."""

import hashlib
import re
import secrets
from collections.abc import Container

from mazepup.course.progress import codes as result_codes

LETTERS = re.sub("[AEY]", "", result_codes.LETTERS)  # With no vowels, a code spells nothing.
CODE_LENGTH, PASS_LENGTH = 6, 9
LOOKS = "Amber Blue Brave Bright Calm Coral Cosmic Jade Jolly Kind Lucky Misty Snowy Sunny Swift Teal"
ANIMALS = """Bear Bee Crane Deer Dove Eagle Falcon Finch Gecko Hare Hawk Koala Lark Lion Llama Lynx Moose Newt Orca Owl
Panda Puffin Puma Raven Seal Swan Tiger Wolf Yak Zebra"""
NICKNAMES = [f"{look} {animal}" for look in LOOKS.split() for animal in ANIMALS.split()]


def new_code(length: int) -> str:
    """Draw a code."""
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def spaced(code: str) -> str:
    """Write a code in threes, to be read aloud or copied.

    >>> spaced("K7M2QX")
    'K7M-2QX'
    """
    return "-".join(code[at : at + 3] for at in range(0, len(code), 3))


def as_meant(typed: str) -> str:
    """Read a code, however it was typed.

    >>> as_meant(" k7o - lqx ")
    'K701QX'
    """
    return re.sub("[^0-9A-Z]", "", typed.upper()).translate(result_codes.LOOK_ALIKES)


def digest(secret: str) -> str:
    """What is stored in place of a pass or a token."""
    return hashlib.sha256(secret.encode()).hexdigest()


def new_nickname(taken: Container[str]) -> str:
    """Draw a nickname that nobody in the class has."""
    return secrets.choice([name for name in NICKNAMES if name not in taken])
