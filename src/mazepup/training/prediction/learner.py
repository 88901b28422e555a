"""One predictor at work on a task: its learning rate, its calls to the kernel, and the notes that they take."""

from array import array
from collections.abc import Mapping, Sequence
from copy import copy
from math import inf
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.world import Action, State
from mazepup.learning import kernel
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import Decimals, filled
from mazepup.learning.prediction.equations import MOST_WEIGHTS
from mazepup.learning.prediction.methods import PREDICTORS
from mazepup.learning.prediction.studying import WEIGHTS, Yardstick, study
from mazepup.learning.prediction.trail import Trail, only_stops
from mazepup.learning.schedule import as_numbers
from mazepup.training.prediction.reading import Reader
from mazepup.training.prediction.walks import Leg, Walks

BLOWN_UP = 1e9  # An error this many times the largest reward, or right value, means that the weights have blown up.
FOR_TILES = 2  # Inputs that overlap take about this many times as long to sort themselves out.
FOR_ANY, LEAST_FOR_ANY = 10, 100  # Features of any shape may be much alike, and so take longer still.


class Update(NamedTuple):
    """The latest update, for `explain()`. It looked across so many `steps`, which led to `later`, or to an ending."""

    state: State
    action: Action
    later: State
    steps: int
    is_ending: bool
    old: float
    earned: float
    discount: float
    future: float
    strength: float  # The ratio, or the trace.
    error: float
    rate: float
    new: float


class Learner:
    """`notes` has `width` numbers for each stop so far. It keeps the weights too, if there are at most `most_kept`."""

    def __init__(self, reader: Reader, settings: Mapping[str, Any], most_kept: int) -> None:
        self.reader, self.task, self.settings, task = reader, reader.task, dict(settings), reader.task
        self.predictor = predictor = PREDICTORS[settings["method"]](reader.rows, task.gamma, settings)
        predictor.is_off_policy = task.is_off_policy
        if predictor.sweeps:
            predictor.take_rules(task.survey.flat, task.states)
        self.take_on_weights()
        self.most_kept, self.width = most_kept, WEIGHTS
        self.notes: Decimals = array("d")
        self.latest: Update | None = None

        sizes = [settings["start_value"], *(settings["start_weights"] or ()), *task.exact]
        self.scale = max(task.survey.scale if task.model else 1.0, *map(abs, sizes))
        self.starts, self.start_inputs = 0, dict[int, float]()  # In a live world: how many, and their inputs added up.

    def take_on_weights(self) -> None:
        """Have a weight for every feature that there is by now."""
        predictor, size = self.predictor, self.reader.encoder.size
        if predictor.batch and size > MOST_WEIGHTS:
            raise BadValueError(
                phrase(
                    "A batch has room for {most:,} states or features, and here there are {size:,}. Leave batch out, "
                    "or give fewer features, like features=Groups(10).",
                    most=MOST_WEIGHTS,
                    size=size,
                )
            )
        predictor.rows = self.reader.rows
        predictor.make_room(self.reader.weights_after(len(predictor.weights), self.settings))

    def follow(self, leg: Leg, walks: Walks) -> None:
        """Learn from a trail."""
        predictor, trail = self.predictor, leg.trail
        self._set_rate(walks)
        predictor.latest = (NOTHING, *predictor.latest[1:])
        self.notes += self._study(trail, leg.length, leg.states)
        first, last, *numbers = predictor.latest
        if first != NOTHING and predictor.sweeps:
            self.latest = Update(leg.states[first], None, None, 1, False, *numbers)
        elif first != NOTHING:
            row, after = trail.states[first], trail.next_states[last]
            later, action = None if after == NOTHING else leg.states[after], leg.actions[row][trail.actions[first]]
            self.latest = Update(leg.states[row], action, later, last + 1 - first, after == NOTHING, *numbers)

    def look(self) -> Decimals:
        """A note of how things stand now."""
        return self._study(only_stops([0]), 0, ())

    def _study(self, trail: Trail, length: int, states: Sequence[State]) -> Decimals:
        task, predictor, stops = self.task, self.predictor, len(trail.stops)
        if task.model:
            yardstick = Yardstick(task.states, task.exact, task.starts, task.start_chances)
        else:
            yardstick = self._meet(states, trail)
        size = len(predictor.weights)
        predictor.limit = inf if predictor.batch else BLOWN_UP * self.scale  # A batch may recover: it starts afresh.
        self.width = WEIGHTS + size * (size <= self.most_kept and (bool(task.model) or not self.reader.is_table))
        notes = filled("d", 0, stops * self.width)
        work = self.work_in(length) + stops * (3 * len(task.states) + size * (size if predictor.batch else 0.1))
        kernel.run(work, study, predictor, trail, length, yardstick, notes, self.width)
        return notes

    def _meet(self, states: Sequence[State], trail: Trail) -> Yardstick:
        """Get ready for a live episode. The starts' mean value comes from their inputs, added up as they come."""
        reader = self.reader
        if states:
            reader.lay_out(states)
        self.take_on_weights()
        if states:
            self.starts += 1
            for source, signal in zip(*reader.inputs_of(states[0]), strict=True):
                self.start_inputs[source] = self.start_inputs.get(source, 0.0) + signal
            self.scale = max([self.scale, *map(abs, trail.rewards)])
        rows = self.predictor.rows = InputRows()
        rows.sources = [*reader.rows.sources, list(self.start_inputs) if trail.stops else []]
        rows.signals = [*reader.rows.signals, list(self.start_inputs.values()) if trail.stops else []]
        return Yardstick(
            array("i"), array("d"), array("i", [len(rows.sources) - 1]), array("d", [1 / (self.starts or 1)])
        )

    def work_in(self, length: float) -> float:
        """About how many steps of Q-learning take as long as so many of its own steps or sweeps."""
        return length * self.predictor.effort * (2 + self.reader.encoder.width)

    def _set_rate(self, walks: Walks) -> None:
        predictor, given = self.predictor, self.settings["learning_rate"]
        if given is not None:
            predictor.schedule, predictor.patience = as_numbers(given), 0.0
            return
        gamma, length = self.task.gamma, 2 * walks.steps / max(1, walks.episodes)
        horizon = self.task.horizon or (length if gamma == 1 else min(length, 1 / (1 - gamma)))
        patience = max(1.0, predictor.patience_for(horizon))
        if not self.reader.has_one_each:
            patience = FOR_TILES * patience if self.reader.is_on_or_off else max(FOR_ANY * patience, LEAST_FOR_ANY)
        predictor.schedule, predictor.patience = as_numbers(1 / (self.reader.largest or 1)), patience

    def value_of(self, state: State) -> float:
        """Its guess for any state."""
        sources, signals = self.reader.inputs_of(state)
        if self.reader.is_table and not sources:
            return float(self.settings["start_value"])
        total, weights = 0.0, self.predictor.weights
        for source, signal in zip(sources, signals, strict=True):
            total += weights[source] * signal if source < len(weights) else self.settings["start_value"]
        return total

    @property
    def is_deadly(self) -> bool:
        """Whether it has all of the deadly triad: features, targets that lean on guesses, and learning off-policy."""
        is_off_policy = self.task.is_off_policy or self.predictor.sweeps  # A sweep counts every state alike.
        return is_off_policy and self.predictor.bootstraps and not self.reader.has_one_each

    def copy(self) -> "Learner":
        """The same so far, and free to go on by itself."""
        twin = copy(self)
        twin.predictor, twin.notes, twin.settings = self.predictor.copy(), self.notes[:], dict(self.settings)
        twin.start_inputs = dict(self.start_inputs)
        return twin
