"""What every method of prediction has. Each one is a file in methods/, and says only what its targets are.

A state's value is the sum of its inputs, each times a weight. A table is the case in which every state has one input
of its own, which is 1. So each method is written once, for tables and features alike.
"""

from array import array
from collections.abc import Mapping
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

from mazepup.basics.settings import Setting
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import Decimals, Wholes
from mazepup.learning.model import Flat
from mazepup.learning.prediction.equations import Equations
from mazepup.learning.prediction.trail import Trail
from mazepup.learning.rules import scheduled

KNOWN: "dict[str, type[Predictor]]" = {}
LARGEST_RATIO = 1e50  # Past this, a product of ratios is held where it is.


class Wording(NamedTuple):
    """A method's update, for `explain()`. The words are marked with `deferred`."""

    error: str  # What the gap between the target and the old value is called.
    earned: str
    discount: str
    future: str
    python: str  # The target.
    afterwards: str = ""  # What else it does.
    strength: str = ""  # What multiplies the error, if that is not the ratio.


class Predictor:
    """A learner of values. `learn`, and all that it calls, is compiled, so keeps to what docs/kernel.md allows."""

    name: ClassVar[str]  # What a user types. A class that has one is on the list of methods.
    place: ClassVar[float] = 100  # In that list.
    SETTINGS: ClassVar[Mapping[str, Setting[Any]]] = {}  # Its own.
    about: ClassVar[str]
    wording: ClassVar[Wording]
    sweeps: ClassVar[bool] = False  # It works from the world's rules, and needs no episodes.

    rows: InputRows
    weights: Decimals
    first_weights: Decimals
    gamma: float
    is_off_policy: bool
    scales_target: bool  # A ratio multiplies the target (ordinary importance sampling), and not the whole update.

    schedule: tuple[float, float, int, float]  # The learning rate, laid out as for `scheduled`.
    learning_rate: float
    patience: float  # Above 0, the rate falls: a value is an average, in which the newest target counts so many times.
    seen: Decimals  # For each weight: how much it has been pushed, which in a table is the number of visits.
    batch: bool
    equations: Equations

    episodes: int
    began: int  # The place in the trail of this episode's first step.
    limit: float  # An error of this size means that the weights have blown up. It then learns no more.
    has_blown_up: bool

    state: int  # The update under way: this state's value is `old`,
    old: float
    earned: float  # and its target is this much reward,
    discount: float  # plus this much
    later: int  # of this state's value,
    future: float  # which is this.
    error: float
    # For `explain()`: its first and last steps, then old, earned, discount, future, ratio, error, rate and new.
    latest: tuple[int, int, float, float, float, float, float, float, float, float]

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            KNOWN[cls.name] = cls

    def __init__(self, rows: InputRows, gamma: float, settings: Mapping[str, Any]) -> None:
        self.rows, self.gamma, self.batch, self.equations = rows, gamma, bool(settings["batch"]), Equations(0)
        self.weights, self.first_weights, self.seen = array("d"), array("d"), array("d")
        self.is_off_policy = self.scales_target = self.has_blown_up = False
        self.schedule, self.learning_rate, self.patience, self.limit = (1.0, 1.0, 0, 1.0), 1.0, 0.0, 0.0
        self.episodes = self.began = self.state = self.later = 0
        self.old = self.earned = self.discount = self.future = self.error = 0.0
        self.latest = (NOTHING, NOTHING, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    def learn(self, trail: Trail, step: int) -> None:
        """Learn from one step. It may look back as far as `began`."""
        raise NotImplementedError

    def begin_episode(self, step: int) -> None:
        """Hear that an episode begins at this place in the trail."""
        self.began, self.learning_rate = step, scheduled(*self.schedule, self.episodes)
        self.episodes += 1

    def value(self, state: int) -> float:
        """Its guess for a state. After an ending, no more reward can come."""
        total = 0.0
        if state != NOTHING:
            sources, signals = self.rows.sources[state], self.rows.signals[state]
            for place in range(len(sources)):
                total += self.weights[sources[place]] * signals[place]
        return total

    def move(self, trail: Trail, first: int, last: int, earned: float, discount: float, ratio: float) -> None:
        """Move the value of the `first` step's state towards what was earned, plus the value after the `last`."""
        scale, importance = (ratio, 1.0) if self.scales_target else (1.0, ratio)
        if importance and self.aim(trail.states[first], scale * earned, scale * discount, trail.next_states[last]):
            sources, signals = self.rows.sources[self.state], self.rows.signals[self.state]
            rate, new = 0.0, self.old
            for place in range(len(sources)):
                rate = self.push(sources[place], importance * signals[place])
                new += rate * importance * signals[place] * signals[place] * self.error
            self.latest = first, last, self.old, earned, discount, self.future, ratio, self.error, rate, new

    def aim(self, state: int, earned: float, discount: float, later: int) -> bool:
        """Work out how far a state's value is from a target. Says whether that is still a sensible number."""
        old, future = self.value(state), self.value(later)
        error = earned + discount * future - old
        self.state, self.earned, self.discount, self.later = state, earned, discount, later
        self.old, self.future, self.error = old, future, error
        if not abs(error) < self.limit:
            self.has_blown_up = True
        return not self.has_blown_up

    def push(self, source: int, strength: float) -> float:
        """Change one weight by the learning rate times a strength times the error. Gives the rate."""
        if self.batch:
            self.equations.add_value(source, strength, self.rows, self.state)
            if self.later != NOTHING:
                self.equations.add_value(source, -strength * self.discount, self.rows, self.later)
            self.equations.add_total(source, strength * self.earned)
            return 0.0
        rate = self.learning_rate
        if self.patience and strength:
            rate *= self.patience / (self.patience * abs(strength) + self.seen[source] + (self.patience - 1))
            self.seen[source] += abs(strength)
        self.weights[source] += rate * strength * self.error
        return rate

    def start_again(self) -> None:
        """Forget everything, for another run."""
        for source in range(len(self.weights)):
            self.weights[source], self.seen[source] = self.first_weights[source], 0.0
        self.equations.clear()
        self.episodes, self.has_blown_up = 0, False

    # The rest is called only from Python.

    @property
    def bootstraps(self) -> bool:
        """Whether its targets lean on its own guesses."""
        return True

    @property
    def effort(self) -> float:
        """About how many of TD's steps could be taken in the time of one of its own."""
        return 1

    def patience_for(self, horizon: float) -> float:
        """How slowly a rate that was left out should fall, if rewards count for about this many steps.

        News travels back one state at a visit, so early guesses linger unless new targets count for more.
        """
        return horizon

    def take_rules(self, flat: Flat, states: Wholes) -> None:
        """For a method that sweeps: the world as it is for the policy, and the states that it reaches."""

    def make_room(self, more_weights: list[float]) -> None:
        """Take on some more weights, and get ready for the rows that there are now."""
        self.weights.extend(more_weights)
        self.first_weights.extend(more_weights)
        self.seen.extend([0.0] * len(more_weights))
        if self.batch and more_weights:
            self.equations = self.equations.grown(len(self.weights))

    def copy(self) -> Self:
        """The same knowledge, in lists of its own."""
        twin = copy(self)
        twin.weights, twin.first_weights, twin.seen = self.weights[:], self.first_weights[:], self.seen[:]
        twin.equations = self.equations.grown(self.equations.size)
        return twin
