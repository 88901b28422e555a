"""A setting that changes from episode to episode."""

from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.learning.rules import scheduled


class Schedule:
    """Exploring or a learning rate that goes from `start` to `end`, and then stays there.

    Give `episodes` for a straight line, or `decay` to multiply by it after each episode.
    It counts episodes, never steps.

    >>> Schedule(1, 0, episodes=4).at(1), Schedule(1, 0.1, decay=0.5).at(2)
    (0.75, 0.25)
    """

    __slots__ = ("_numbers",)

    def __init__(self, start: float, end: float, episodes: int | None = None, *, decay: float | None = None) -> None:
        start, end = (
            check_number(phrase("A schedule's start"), start, 0, 1),
            check_number(phrase("A schedule's end"), end, 0, 1),
        )
        if (episodes is None) == (decay is None):
            raise BadValueError(
                phrase("Give a schedule either episodes or decay, like Schedule(1, 0.05, episodes=200).")
            )
        if decay is None:
            self._numbers = (start, end, check_whole("episodes", episodes, 1), 1.0)
        elif check_number("decay", decay, 0, 1) == 1 or end > start:
            raise BadValueError(phrase("With decay, a schedule must fall: decay is below 1, and end is below start."))
        else:
            self._numbers = (start, end, 0, float(decay))

    def at(self, episode: int) -> float:
        """Its value once this many episodes are over."""
        return scheduled(*self._numbers, episode)

    def to_data(self) -> dict[str, float]:
        """The options that would make it again."""
        start, end, episodes, decay = self._numbers
        return {"start": start, "end": end} | ({"episodes": episodes} if episodes else {"decay": decay})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Schedule) and self._numbers == other._numbers

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __repr__(self) -> str:
        start, end, episodes, decay = self._numbers
        return f"Schedule({start!r}, {end!r}, {f'episodes={episodes}' if episodes else f'decay={decay!r}'})"


def check_share(name: str, value: Any) -> float | Schedule:
    """Make sure that a setting is a number from 0 to 1, or a schedule."""
    return value if isinstance(value, Schedule) else check_number(name, value, 0, 1)


def as_numbers(setting: float | Schedule) -> tuple[float, float, int, float]:
    """Lay a setting out for `scheduled`. A plain number is a schedule that has already ended."""
    return setting._numbers if isinstance(setting, Schedule) else (float(setting), float(setting), 0, 1.0)
