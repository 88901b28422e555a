"""Turning a Gymnasium environment's spaces into plain actions and states, or saying why they will not go."""

from collections.abc import Iterator
from itertools import product
from math import inf, prod
from typing import Any, NamedTuple

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State

MOST_ACTIONS = 10_000
MOST_NUMBERS = 400  # In one observation.


class Span(NamedTuple):
    """The range of one number in an observation."""

    low: float
    high: float
    whole: bool


def is_a(space: Any, *kinds: str) -> bool:
    """Whether a space is of one of these kinds. Whoever made the space has imported Gymnasium already."""
    from gymnasium import spaces

    return isinstance(space, tuple(getattr(spaces, kind) for kind in kinds))


def state_count(space: Any) -> int:
    """One more than the highest state, if the states are numbers. Otherwise 0."""
    return int(space.start + space.n) if is_a(space, "Discrete") else 0


def _inner(space: Any) -> dict[Any, Any]:
    return dict(space.spaces) if is_a(space, "Dict") else dict(enumerate(space.spaces))


def spans_of(space: Any) -> Iterator[Span]:
    """The range of each number in an observation, in the order that `numbers_of` gives them."""
    if is_a(space, "Tuple", "Dict"):
        for inner in _inner(space).values():
            yield from spans_of(inner)
    elif is_a(space, "Discrete"):
        yield Span(int(space.start), int(space.start + space.n) - 1, True)
    elif is_a(space, "Text"):
        yield Span(0, 0, True)
    elif not is_a(space, "Box", "MultiDiscrete", "MultiBinary"):
        raise BadTypeError(
            phrase(
                "A table cannot hold this environment's observations: {space}. It needs Discrete, MultiDiscrete, "
                "MultiBinary or Box, or a Tuple or Dict of them. Gymnasium's TransformObservation can change "
                "them.",
                space=quoted(space),
            )
        )
    elif prod(space.shape) > MOST_NUMBERS:
        raise BadTypeError(
            phrase(
                "Each observation here holds {amount:,} numbers, as a picture does. A table needs a few that "
                "come round again. Pick them out with Gymnasium's TransformObservation, "
                "or learn with a neural network.",
                amount=prod(space.shape),
            )
        )
    elif is_a(space, "Box") and space.dtype.kind == "f":
        lows, highs = space.low.ravel().tolist(), space.high.ravel().tolist()
        yield from (Span(low, high, False) for low, high in zip(lows, highs, strict=True))
    else:
        yield from [Span(-inf, inf, True)] * prod(space.shape)


def state_in(space: Any, observation: Any) -> State:
    """An observation as plain Python. A Dict becomes a tuple of its values, in the order of the space's keys."""
    if hasattr(space, "spaces"):
        return tuple(state_in(inner, observation[key]) for key, inner in _inner(space).items())
    return _frozen(observation.tolist() if hasattr(observation, "tolist") else observation)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def numbers_of(state: State) -> list[Any]:
    """Every number in a state, in one list.

    >>> numbers_of(((1, 2), 3))
    [1, 2, 3]
    """
    return [number for part in state for number in numbers_of(part)] if type(state) is tuple else [state]


def actions_in(space: Any) -> dict[Action, Any]:
    """Every action as a table names it, with what `env.step` must be given for it."""
    if is_a(space, "Discrete"):
        _check_count(int(space.n), space)
        return {action: action for action in range(int(space.start), int(space.start + space.n))}
    if is_a(space, "Tuple", "Dict"):
        inner = {key: list(actions_in(part).values()) for key, part in _inner(space).items()}
        _check_count(prod(map(len, inner.values())), space)
        combined = list(product(*inner.values()))
        offered: list[Any] = (
            [dict(zip(inner, each, strict=True)) for each in combined] if is_a(space, "Dict") else combined
        )
    elif is_a(space, "MultiDiscrete", "MultiBinary"):
        import numpy

        binary = is_a(space, "MultiBinary")
        sizes = [2] * prod(space.shape) if binary else space.nvec.ravel().tolist()
        _check_count(prod(sizes), space)
        first = 0 if binary else space.start
        offered = [numpy.array(each, space.dtype).reshape(space.shape) + first for each in product(*map(range, sizes))]
    else:
        raise BadTypeError(
            phrase(
                "An agent needs a few separate actions to choose from, but this environment's are {space}. Wrap "
                "it first, like this: gymnasium.wrappers.DiscretizeAction(env, bins=5)",
                space=quoted(space),
            )
        )
    return {state_in(space, action): action for action in offered}


def _check_count(actions: int, space: Any) -> None:
    if actions > MOST_ACTIONS:
        raise BadTypeError(
            phrase(
                "A table can have up to {most_actions:,} actions. {space} has too many.",
                most_actions=MOST_ACTIONS,
                space=quoted(space),
            )
        )
