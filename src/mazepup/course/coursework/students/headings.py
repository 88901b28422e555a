"""What the headings of a roster mean, in the languages of headings.toml."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from mazepup.course.coursework.students.sheets import heading

ID_KINDS = ("number", "sis_id", "id", "username", "login", "email", "identifier")  # From the best to the worst.
NAME_KINDS = ("whole_name", "first_name", "last_name")
Row = tuple[tuple[str, str], ...]  # A line of a roster: each heading with its cell.


def plain(text: str) -> str:
    """Text without its capitals, accents, spaces or punctuation.

    >>> plain("Numéro d'identification")
    'numerodidentification'
    """
    return heading(unicodedata.normalize("NFKD", text))


_LISTS = tomllib.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
_KINDS = {plain(word): kind for kind, words in _LISTS.items() for word in words}
RANKS = {word: rank for rank, word in enumerate(_KINDS)}


@lru_cache(maxsize=1000)
def kind_of(text: str) -> str:
    """The name of the list in headings.toml that holds some text, or "".

    >>> kind_of("E-Mail-Adresse"), kind_of("Shoe size")
    ('email', '')
    """
    return _KINDS.get(plain(text), "")


def participant_number(text: str) -> str:
    """The number that Moodle gives a student for one assignment, or "" if the text is something else.

    >>> participant_number("Participant 12"), participant_number("Teilnehmer/in7"), participant_number("U12")
    ('12', '7', '')
    """
    found = re.fullmatch(r"(\D+)(\d+)", text)
    return found[2] if found and kind_of(found[1]) == "participant" else ""


def is_canvas(headings: list[str]) -> bool:
    """Whether these are the headings of Canvas's gradebook, which are the same in every language."""
    words = list(map(plain, headings))
    starts = words[:2] == ["student", "id"] or words[:3] == ["lastname", "firstname", "id"]
    return starts and bool({"section", "sisloginid", "sisuserid"} & set(words))
