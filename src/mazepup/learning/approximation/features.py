"""The features that a user can ask for: tiles, groups, one for each state, the world's inputs, or a function."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError, did_you_mean
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, check_number, check_whole
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import State

Numbers = float | Sequence[float] | None
MOST_TILINGS = 256
TABLE, ONE_HOT, INPUTS = "table", "one-hot", "inputs"  # With the first, there are no features.


class Tiles:
    """Several grids laid over the states, each shifted a little. A state turns on one tile in each grid.

    Each of the `tilings` has so many `tiles` across each of a state's numbers, from `low` to `high`. Those three each
    take one number or a list. Left out, `low` and `high` come from the world (Sutton and Barto, section 9.5.4).

    >>> Tiles(8, tiles=[10, 6])
    Tiles(8, tiles=[10, 6])
    """

    word = "tiles"  # Among the setting's choices.

    def __init__(self, tilings: int = 8, tiles: Numbers = 8, low: Numbers = None, high: Numbers = None) -> None:
        self.tilings = check_whole("tilings", tilings, 1, MOST_TILINGS)
        self.tiles = _one_or_each(tiles, lambda each: check_whole(self.word, each, 1, 1e6))
        self.low = None if low is None else _one_or_each(low, lambda each: check_number("low", each))
        self.high = None if high is None else _one_or_each(high, lambda each: check_number("high", each))

    def _first_options(self) -> list[str]:
        return [str(self.tilings), *[f"tiles={self.tiles}"] * (self.tiles != 8)]

    def __repr__(self) -> str:
        ends = [f"{name}={end}" for name, end in (("low", self.low), ("high", self.high)) if end is not None]
        return f"{type(self).__name__}({', '.join(self._first_options() + ends)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiles) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


class Groups(Tiles):
    """States sorted into equal groups, which each share one weight (state aggregation, section 9.3).

    >>> Groups(10)
    Groups(10)
    """

    word = "groups"

    def __init__(self, groups: Numbers = 10, low: Numbers = None, high: Numbers = None) -> None:
        super().__init__(1, groups, low, high)

    def _first_options(self) -> list[str]:
        return [str(self.tiles)]


Features = Tiles | str | Callable[[State], Sequence[float]]
KINDS: dict[str, type[Tiles]] = {"tiles": Tiles, "groups": Groups}


def _one_or_each(value: Any, check: Callable[[Any], Any]) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(map(check, value)) if isinstance(value, Iterable) and not isinstance(value, str) else check(value)


def check_features(name: str, features: Any) -> Features:
    """Make sure that something can be features. A file or the command line gives them as text.

    >>> check_features("features", "tiles(4, tiles=6)"), check_features("features", "groups")
    (Tiles(4, tiles=6), Groups(10))
    """
    if isinstance(features, str):
        return features if features in (TABLE, ONE_HOT, INPUTS) else _from_text(name, features)
    if isinstance(features, type) and issubclass(features, Tiles):
        return features()
    if isinstance(features, Tiles):
        return features
    import inspect

    try:
        inspect.signature(features).bind("state")
    except TypeError:
        raise BadTypeError(_not_features(name, features)) from None
    except ValueError:
        pass  # One of Python's own, such as list, which does not say what it takes.
    function: Features = features
    return function


def _from_text(name: str, text: str) -> Tiles:
    import ast

    try:
        call: Any = ast.parse(text if "(" in text else f"{text}()", mode="eval").body
        named = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        return KINDS[call.func.id.lower()](*map(ast.literal_eval, call.args), **named)
    except BadValueError:
        raise
    except (SyntaxError, ValueError, TypeError, LookupError, AttributeError, RecursionError, MemoryError):
        raise BadValueError(sentences(_not_features(name, text), did_you_mean(text, FEATURES.choices))) from None


def _not_features(name: str, value: Any) -> str:
    return phrase(
        "{name} is Tiles(8), Groups(10), 'one-hot', 'inputs', or a function that takes a state and gives a list of "
        "numbers. You gave {value}.",
        name=name,
        value=quoted(value),
    )


FEATURES = Setting[Any](
    None,
    deferred("What a state is turned into, so that weights can take the place of a table."),
    kind="word",
    choices=(TABLE, *KINDS, ONE_HOT, INPUTS),
    chosen=True,
    check=check_features,
)
