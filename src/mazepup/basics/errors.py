"""The errors that mazepup raises. Each says what happened and what to type instead."""

from collections.abc import Iterable

from mazepup.basics.messages import phrase


class MazepupError(Exception):
    """Anything that mazepup refuses, explained in plain words."""


class BadValueError(MazepupError, ValueError):
    """The right kind of thing, but not one that can be used here."""


class BadTypeError(MazepupError, TypeError):
    """The wrong kind of thing, or an option that does not exist."""


class UnknownNameError(MazepupError, AttributeError):
    """A name after a dot that does not exist."""


class NotFoundError(MazepupError, KeyError, IndexError):
    """A state, action, square or row that is not there."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the whole message in quotes.


class MapError(BadValueError):
    """A map that cannot be read."""


class BlownUpError(BadValueError):
    """Values or weights that have grown far past anything that the rewards could add up to."""


class WorldError(BadValueError):
    """A world whose rules do not make sense."""


class SaveFileError(BadValueError):
    """A saved file that is damaged, or is something else."""


class FileError(MazepupError, OSError):
    """A file that cannot be opened or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file that is not there."""

    has_hint = False  # Whether it suggests a file with a similar name.


class MissingExtraError(MazepupError, ImportError):
    """A part of mazepup that has not been installed."""


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """Offer the nearest choice to a mistyped word, or nothing if none is near.

    >>> did_you_mean("jmup", ["walk", "jump"])
    " Did you mean 'jump'?"
    """
    import difflib

    close = difflib.get_close_matches(str(word).lower(), list(choices), n=1)
    return " " + phrase("Did you mean {name!r}?", name=close[0]) if close else ""
