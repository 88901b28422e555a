"""A predictor's way along a trail: learn from each step, and take notes at each stop."""

from math import sqrt
from typing import NamedTuple

from mazepup.learning.codes import GOING
from mazepup.learning.kernel.arrays import Decimals, Fixed, Wholes
from mazepup.learning.prediction.predictor import Predictor
from mazepup.learning.prediction.trail import Trail

ERROR, VALUE, LARGEST, BLOWN_UP, WEIGHTS = range(5)  # The places in a note. Any weights that are kept come last.


class Yardstick(NamedTuple):
    """What a predictor is measured against. It never learns from this."""

    states: Fixed[Wholes]
    exact: Fixed[Decimals]  # The value of each of those.
    starts: Fixed[Wholes]
    start_chances: Fixed[Decimals]


def study(predictor: Predictor, trail: Trail, length: int, yardstick: Yardstick, notes: Decimals, width: int) -> None:
    """Take so many steps along a trail, or so many sweeps. `notes` has room for `width` numbers at each stop."""
    done = 0
    for stop in range(len(trail.stops)):
        learn_from(predictor, trail, done, trail.stops[stop])
        take_note(predictor, yardstick, notes, stop * width, width)
        if trail.restarts[stop]:
            predictor.start_again()
        done = trail.stops[stop]
    learn_from(predictor, trail, done, length)


def learn_from(predictor: Predictor, trail: Trail, first: int, end: int) -> None:
    """Learn from some steps, in order."""
    for step in range(first, end):
        if predictor.has_blown_up:
            break
        if step == 0 or predictor.sweeps or trail.endings[step - 1] != GOING:
            predictor.begin_episode(step)
        predictor.learn(trail, step)


def take_note(predictor: Predictor, yardstick: Yardstick, notes: Decimals, first: int, width: int) -> None:
    """Write down the root mean square error over the states, the start's value, and how the weights stand."""
    weights = predictor.weights
    if predictor.batch:
        predictor.equations.solve(predictor.first_weights, weights)
    squares = value = largest = 0.0
    for place in range(len(yardstick.states)):
        gap = predictor.value(yardstick.states[place]) - yardstick.exact[place]
        squares += gap * gap
    for place in range(len(yardstick.starts)):
        value += yardstick.start_chances[place] * predictor.value(yardstick.starts[place])
    for weight in weights:
        largest = max(largest, abs(weight))

    notes[first + ERROR] = sqrt(squares / max(1, len(yardstick.states)))
    notes[first + VALUE], notes[first + LARGEST] = value, largest
    notes[first + BLOWN_UP] = 1.0 if predictor.has_blown_up else 0.0
    for source in range(min(len(weights), width - WEIGHTS)):
        notes[first + WEIGHTS + source] = weights[source]
