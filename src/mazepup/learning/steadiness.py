"""Noticing a user's world that rolls dice itself, and so gives a different answer each time that it is asked."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from mazepup.basics.errors import WorldError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import Action, KnownWorld, State, actions_of, check_outcomes, starts_of

QUESTIONS = 2000  # How many are asked again. That finds a slip of one in a hundred, and takes a few milliseconds.
FEW = 40
OUTCOMES = deferred(
    "It must not roll dice or remember anything. List everything that might happen, each with its "
    "probability, like [(0.8, ahead, -1, False), (0.2, state, -1, False)]. mazepup then rolls the "
    "dice for you."
)
ACTIONS = deferred("It must not roll dice. List every action that the state offers, and the agent will choose.")
START = deferred("It must not roll dice. Give each start with its probability, like start = {0: 0.5, 1: 0.5}")


def check_steady(world: KnownWorld, states: Sequence[State], actions: Sequence[Sequence[Action]]) -> None:
    """Ask a world about these states again, and make sure that its answers stay the same."""
    _ask_again(lambda: starts_of(world), FEW, "start", START)
    places = range(0, len(states), 1 + len(states) // QUESTIONS)
    for place in islice(cycle(places), max(FEW, len(places))):
        if actions_of(world, states[place]) != actions[place]:
            _refuse(f"actions({quoted(states[place])})", actions[place], actions_of(world, states[place]), ACTIONS)

    pairs = [(states[place], action) for place in places for action in actions[place]]
    pairs = pairs[:: 1 + len(pairs) // QUESTIONS]
    dice = random.getstate()
    for pair in pairs:
        _ask_outcomes(world, pair, 1 + QUESTIONS // len(pairs))
    if random.getstate() != dice:  # Dice were rolled, though no answer has changed yet. It may be a rare one.
        for pair in islice(_rolling(world, pairs), 10):
            _ask_outcomes(world, pair, QUESTIONS)


def _rolling(world: KnownWorld, pairs: Sequence[tuple[State, Action]]) -> Iterator[tuple[State, Action]]:
    for pair in pairs:
        dice = random.getstate()
        world.outcomes(*pair)
        if random.getstate() != dice:
            yield pair


def _ask_outcomes(world: KnownWorld, pair: tuple[State, Action], times: int) -> None:
    def ask() -> list[tuple[Any, ...]]:
        return [tuple(outcome) for outcome in check_outcomes(world.outcomes(*pair), *pair)]

    length = len(ask())
    _ask_again(ask, 1 + times // length, f"outcomes({quoted(pair[0])}, {quoted(pair[1])})", OUTCOMES)


def _ask_again(ask: Callable[[], object], times: int, asked: str, advice: str) -> None:
    first = ask()
    for _ in range(times):
        if (later := ask()) != first:
            _refuse(asked, first, later, advice)


def _refuse(asked: str, first: object, later: object, advice: str) -> None:
    problem = phrase(
        "{call} gave {first} once, and {later} another time.", call=asked, first=quoted(first), later=quoted(later)
    )
    raise WorldError(sentences(problem, phrase(advice)))
