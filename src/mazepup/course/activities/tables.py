"""Reading the tables that a lesson file gives an activity: its starter, and the answers to replay."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.course.format.shapes import Setup

MUST_BE = {
    bool: deferred("{key} must be true or false."),
    int: deferred("{key} must be a whole number."),
    str: deferred("{key} must be text, in quotes."),
    tuple: deferred("{key} must be a list, in square brackets."),
    dict: deferred("{key} must be a table."),
}


def read_table(
    table: Setup, usual: Setup, words: Mapping[str, Sequence[str]] | None = None, not_empty: Collection[str] = ()
) -> dict[str, Any]:
    """Give `usual` with the table's values in it. Each must be of the same kind as the one that it replaces.

    `words` says what some of the lists may hold. Lists become tuples.

    >>> read_table({"tools": ["wire"]}, {"tools": (), "fast": False}, {"tools": ["wire", "sums"]})
    {'tools': ('wire',), 'fast': False}
    """
    read = dict(usual)
    for key, given in table.items():
        kind = type(usual[check_word(phrase("key"), key, list(usual))])
        read[key] = value = tuple(given) if isinstance(given, list) else given
        if type(value) is not kind:
            raise BadTypeError(phrase(MUST_BE[kind], key=key))
        if words and key in words:
            read[key] = tuple(dict.fromkeys(check_word(phrase("choice"), word, words[key]) for word in value))
        if key in not_empty and not value:
            raise BadValueError(phrase("Put at least one choice in {key}.", key=key))
    return read
