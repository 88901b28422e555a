"""Numbers and lists, written the way that a person would say them."""

from collections.abc import Iterable

from mazepup.basics.messages import deferred, phrase, plural

LISTINGS = {"and": deferred("{others} and {last}"), "or": deferred("{others} or {last}")}


def number(value: float, places: int = 3) -> str:
    """Round a number for reading, without ever showing a small one as 0.

    >>> number(-1.0000000000000007), number(0.9375), number(0.00002), number(-0.0)
    ('-1', '0.938', '2e-05', '0')
    """
    if 1e-12 < abs(value) < 0.5 * 10.0**-places or abs(value) >= 1e9:
        return f"{value:.2g}"
    text = f"{round(value, places) + 0.0:.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def rounded(state: object) -> object:
    """A state of long decimals, made short enough to read.

    >>> rounded((0.123456, -0.00001, "left"))
    (0.123, 0.0, 'left')
    """
    if type(state) is tuple:
        return tuple(map(rounded, state))
    return round(state, 3) + 0.0 if type(state) is float else state


def apart(one: float, other: float) -> tuple[str, str]:
    """Round two numbers for reading, with enough places to tell them apart.

    >>> apart(0.304, 0.4146), apart(1e6, 1e6 + 0.0002)
    (('0.304', '0.415'), ('1000000', '1000000.0002'))
    """
    shown = ((number(one, places), number(other, places)) for places in range(3, 13))
    return next((pair for pair in shown if pair[0] != pair[1]), (f"{one:.15g}", f"{other:.15g}"))


def percent(share: float) -> str:
    """Write a share as a percentage, without rounding it to all or to none.

    >>> percent(0.15), percent(0.9996), percent(0.00002), percent(1 - 1e-15)
    ('15%', '99.96%', '0.002%', '100%')
    """
    shown = (number(100 * share, places) for places in range(8) if 0 < round(100 * share, places) < 100)
    return f"{next(shown, round(100 * share))}%"


def listing(items: Iterable[object], joined_by: str = "and") -> str:
    """Join things up as in a sentence. `joined_by` is a key of LISTINGS, in every language.

    >>> listing(["up", "down", "left"], "or")
    'up, down or left'
    """
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return phrase(LISTINGS[joined_by], others=", ".join(words[:-1]), last=words[-1])


def sentences(*each: str) -> str:
    """Put whole sentences one after another. Empty ones are left out.

    >>> sentences("It is a wall.", "", " Pick another square.")
    'It is a wall. Pick another square.'
    """
    return " ".join(filter(None, map(str.strip, each)))


def size_fields(rows: int, columns: int) -> dict[str, str]:
    """The fields for a sentence that gives the size of a grid.

    >>> size_fields(1, 8)
    {'rows': '1 row', 'columns': '8 columns'}
    """
    return {"rows": plural("{n} row", "{n} rows", rows), "columns": plural("{n} column", "{n} columns", columns)}


def quoted(value: object, longest: int = 60) -> str:
    """Repeat what the user typed, cut short if it is long.

    >>> quoted("a" * 100, longest=10)
    "'aaaaaa..."
    """
    text = repr(value)
    return text if len(text) <= longest else text[: longest - 3] + "..."


def storable(text: str) -> str:
    r"""Put ? in place of whatever UTF-8 cannot hold, such as half of an emoji.

    >>> storable("pup\ud83d")
    'pup?'
    """
    return text.encode(errors="replace").decode()
