"""Class codes and passes. They are drawn by chance, so none says anything about a pupil."""

import hashlib
import re
import secrets

from mazepup.course.progress import codes as result_codes

LETTERS = re.sub("[AEY]", "", result_codes.LETTERS)  # With no vowels, a code spells nothing.
CODE_LENGTH, PASS_LENGTH = 6, 9


def new_code(length: int) -> str:
    """Draw a code."""
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def spaced(code: str) -> str:
    """Write a code in threes, to be read aloud or copied.

    >>> spaced("K7M2QX")
    'K7M-2QX'
    """
    return "-".join(code[at : at + 3] for at in range(0, len(code), 3))


def digest(secret: str) -> str:
    """What is stored in place of a pass or a token."""
    return hashlib.sha256(secret.encode()).hexdigest()
