"""Read a map from a file, whether it holds a picture or symbols."""

import re
from typing import TYPE_CHECKING, Unpack

from mazepup.basics.files import FileName, read_file
from mazepup.worlds.maps.choices import Options, check_options
from mazepup.worlds.maps.layout import MOST_BYTES, Layout
from mazepup.worlds.maps.written import read_written

if TYPE_CHECKING:
    from mazepup.worlds.maps.pictures.maze import MazePicture

PIXEL_FILE = re.compile(rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL)
SVG_FILE = re.compile(rb"(\xef\xbb\xbf)?\s*<(svg|\?xml|!--|!DOCTYPE svg)", re.IGNORECASE)


def read_pixels(width: int, height: int, grey: bytes, **options: Unpack[Options]) -> Layout:
    """Read a picture from its pixels, row by row: one byte each, from 0 for black to 255 for white.

    For colour, give three bytes each (red, green, blue), or four (the last is 0 where it is see-through).
    """
    return picture_of(width, height, grey).read(check_options(**options))


def picture_of(width: int, height: int, data: bytes) -> "MazePicture":
    """Take pixels that are already decoded."""
    from mazepup.worlds.maps.pictures.maze import MazePicture
    from mazepup.worlds.maps.pictures.pixels import Pixels

    return MazePicture(Pixels.from_bytes(width, height, data))


def picture_in(data: bytes) -> "MazePicture | None":
    """Give the picture in a file, or None if it holds something else."""
    if PIXEL_FILE.match(data):
        from mazepup.worlds.maps.pictures.decoding import decode
    elif SVG_FILE.match(data):
        from mazepup.worlds.maps.pictures.svg import draw_svg as decode
    else:
        return None
    from mazepup.worlds.maps.pictures.maze import MazePicture

    return MazePicture(decode(data))


def read_bytes(data: bytes, **options: Unpack[Options]) -> Layout:
    """Read what is in a file: a picture, or a written map."""
    picture = picture_in(data)
    return picture.read(check_options(**options)) if picture else read_written(data, **options)


def read_map_file(name: FileName, **options: Unpack[Options]) -> Layout:
    """Read a map from a file. What is in it decides the format, and its name does not."""
    return read_bytes(read_file(name, MOST_BYTES), **options)
