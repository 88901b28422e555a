"""Read a map from a file, whether it holds a picture or symbols."""

from typing import Unpack

from mazepup.basics.errors import MapError
from mazepup.basics.files import FileName, read_file
from mazepup.worlds.maps.choices import Options, check_options
from mazepup.worlds.maps.layout import MOST_BYTES, Layout
from mazepup.worlds.maps.meaning import interpret
from mazepup.worlds.maps.written import read_written


def read_pixels(width: int, height: int, grey: bytes, **options: Unpack[Options]) -> Layout:
    """Read a picture from its pixels, row by row: one byte each, from 0 for black to 255 for white."""
    from mazepup.worlds.maps.picture import read_picture

    choices = check_options(**options)
    if choices.format not in (None, "picture"):
        raise MapError(f"This is a picture, so it cannot be read as {choices.format}.")
    return interpret(read_picture(width, height, grey), choices)


def read_bytes(data: bytes, **options: Unpack[Options]) -> Layout:
    """Read what is in a file: a picture, or text in UTF-8."""
    if data.startswith((b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff")) or data[:2] + data[6:10] == b"BM\0\0\0\0":
        from mazepup.worlds.maps.picture import decode

        return read_pixels(*decode(data), **options)
    return read_written(data, **options)


def read_map_file(name: FileName, **options: Unpack[Options]) -> Layout:
    """Read a map from a file. What is in it decides the format, and its name does not."""
    return read_bytes(read_file(name, MOST_BYTES), **options)
