"""Carrying work to another computer: all of it in a file, or a little of it in a link."""

import base64
import json
import re
import zlib

from mazepup.basics.errors import SaveFileError
from mazepup.basics.messages import phrase
from mazepup.lab.work.records import are_records, is_own_work
from mazepup.lab.work.shelf import Records

VERSION = 1
FILE_FORMAT = "mazepup lab work"  # verbatim
LINK_MARK = "?work="
CODE_MARK = "mazepup:"  # verbatim
LONGEST_LINK = 30_000  # Letters. Browsers take more, but mail and chat programs do not.
MOST_LINK_BYTES = 2_000_000  # Unpacked.


def to_file(records: Records) -> str:
    return json.dumps({"format": FILE_FORMAT, "version": VERSION, "records": records}, indent=1)


def from_file(name: str, content: bytes) -> Records:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FILE_FORMAT:
        raise SaveFileError(
            phrase("{name!r} is damaged, or was not made by Save to a file. Your work has not changed.", name=name)
        )
    if data.get("version") != VERSION:
        raise SaveFileError(
            phrase("{name!r} is from another version of mazepup. Open it with that version.", name=name)
        )
    return checked(data.get("records"), phrase("{name!r} is damaged. Your work has not changed.", name=name))


def route_in(pasted: str) -> str:
    """Read what `app.link_or_code` gave, though a chat program may have broken its lines or put it in quotes.

    >>> route_in(' "Mazepup:task/gam\\nma" '), route_in("<mazepup.html#maze%3Fwork=1.x>.")
    ('task/gamma', 'maze?work=1.x')
    """
    from urllib.parse import unquote

    found = re.search(f"(?:#|{CODE_MARK})([a-z][\\w/.?=%-]*)", "".join(pasted.split()), re.IGNORECASE | re.ASCII)
    if not found:
        raise SaveFileError(phrase("That is not a mazepup link or code. Copy all of it, then try again."))
    return unquote(found[1]).rstrip(".")


def to_link(records: Records) -> str:
    """Give what follows LINK_MARK in a link.

    >>> from_link(to_link({"Bench@1": "[1,2]"}))
    {'Bench@1': '[1,2]'}
    """
    text = json.dumps(records).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(text) > MOST_LINK_BYTES or len(packed) > LONGEST_LINK:
        raise SaveFileError(phrase("This is too big for a link. Use Save to a file instead."))
    return f"{VERSION}.{packed}"


def from_link(text: str) -> Records:
    damaged = phrase("That link is damaged. Part of it may be missing, so ask for it again. Your work has not changed.")
    version, _, packed = text.partition(".")
    if version != str(VERSION):
        raise SaveFileError(phrase("That link is from another version of mazepup.") if version.isdigit() else damaged)
    if len(packed) > LONGEST_LINK:
        raise SaveFileError(phrase("That link is too long to be one of ours. Your work has not changed."))
    try:
        unpacker = zlib.decompressobj()
        unpacked = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_LINK_BYTES + 1)
        data = json.loads(unpacked) if unpacker.eof else None
    except (ValueError, RecursionError, zlib.error):
        data = None
    return checked(data, damaged)


def checked(data: object, complaint: str) -> Records:
    if not isinstance(data, dict) or not are_records(data) or not all(map(is_own_work, data)):
        raise SaveFileError(complaint)
    return data
