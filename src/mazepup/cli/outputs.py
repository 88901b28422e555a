"""Checks on the files that a command will write, made before it spends any time."""

import os

from mazepup.basics.errors import BadValueError, FileError
from mazepup.basics.files import as_path
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, quoted

PICTURE_ENDINGS = (".csv", ".svg", ".html", ".txt")


def check_folder(name: str) -> None:
    """Make sure that a file could be written."""
    path = as_path(name)
    if os.path.isdir(path):
        raise FileError(phrase("{name!r} is a folder. Give --save the name of a file.", name=name))
    if not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):
        raise FileError(phrase("{name!r} cannot be written: its folder is not there, or is locked.", name=name))


def check_picture_name(name: str) -> None:
    """Make sure that a result could be saved."""
    if as_path(name).suffix.lower() not in PICTURE_ENDINGS:
        raise BadValueError(
            phrase(
                "--save needs a name that ends in {endings}, not {name}.",
                endings=listing(PICTURE_ENDINGS, "or"),
                name=quoted(name),
            )
        )
    check_folder(name)


def check_page_name(name: str) -> None:
    """Make sure that a web page could be written."""
    if as_path(name).suffix.lower() != ".html":
        raise BadValueError(
            phrase("--save needs a name that ends in .html. For a PDF, print that page from a browser.")
        )
    check_folder(name)
