"""The catalogue. Every word for people passes through here, as a whole sentence with named fields.

Code never reads what comes back: it may be in any language.
"""

from typing import Protocol


class Catalogue(Protocol):
    """What `gettext.translation` gives."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, amount: int, /) -> str: ...


class English:
    """The words as they stand in the source."""

    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, one: str, many: str, amount: int, /) -> str:
        return one if amount == 1 else many


_catalogue: Catalogue = English()


def use_catalogue(catalogue: Catalogue) -> None:
    """Take words from another catalogue from now on."""
    global _catalogue
    _catalogue = catalogue


def phrase(message: str, /, **fields: object) -> str:
    """Give a sentence or a label. With no fields, braces are left as they are.

    >>> phrase("It reached the treat in episode {episode:,}.", episode=1200)
    'It reached the treat in episode 1,200.'
    """
    words = _catalogue.gettext(message) if message else ""
    return words.format_map(fields) if fields else words


def plural(one: str, many: str, amount: float, /, **fields: object) -> str:
    """Give a sentence that depends on how many there are. `{n}` is the amount, to one decimal place at most.

    >>> [plural("It took {n} step.", "It took {n} steps.", steps) for steps in (1.0, 1200, 4.26)]
    ['It took 1 step.', 'It took 1,200 steps.', 'It took 4.3 steps.']
    """
    is_whole = round(amount, 1) == round(amount)
    words = _catalogue.ngettext(one, many, round(amount) if is_whole else max(2, round(amount)))
    return words.format_map({"n": f"{round(amount) if is_whole else round(amount, 1):,}", **fields})


def deferred(message: str) -> str:
    """Put words in the catalogue where the language is not yet known, as in a constant. Show them with `phrase`."""
    return message
