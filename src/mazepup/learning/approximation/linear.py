"""Linear control (sections 10.1 and 12.7): a value is a weighted sum of a state's features.

It is the form that a table's method takes when it is given features. One class serves them all, since they differ only
in what the future is worth, and in whether a TD error reaches earlier steps.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, NoReturn, Self

from mazepup.basics.errors import BadValueError, BlownUpError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import number, sentences
from mazepup.basics.world import State
from mazepup.learning.approximation import linear_defaults
from mazepup.learning.approximation.encoders import Encoded
from mazepup.learning.approximation.feature_learner import FeatureLearner
from mazepup.learning.approximation.features import INPUTS, Tiles
from mazepup.learning.approximation.forms import AVERAGE, BEST, CHOSEN, FORMS
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.kernel.arrays import Decimals, Wholes, filled
from mazepup.learning.method import Situation, Sums
from mazepup.learning.methods import METHODS
from mazepup.learning.methods.expected_sarsa import expected_value
from mazepup.learning.methods.network import is_sane
from mazepup.learning.methods.traces.eligibility import TraceMethod
from mazepup.learning.model import Model
from mazepup.learning.network.layers import BIAS, Name
from mazepup.learning.network.learner import Shift, shift_from_data
from mazepup.learning.schedule import as_numbers
from mazepup.learning.table import check_value

FAINT = 1e-3  # A trace that has faded below this is dropped.


class Linear(FeatureLearner):
    """`value = start_value + feature 1 * weight 1 + feature 2 * weight 2 + ...`, with other weights for each action."""

    is_linear = True
    SETTINGS: ClassVar = TraceMethod.SETTINGS
    chooses_ahead: bool  # type: ignore[misc]  # It depends on the method.
    next_is: int  # CHOSEN, BEST or AVERAGE: which of the next state's values the future is worth.
    has_traces: bool
    trace: float
    accumulates: bool

    start_value: float
    largest: float  # The largest reward met.
    stride: int  # How many outputs there are. A feature's weights lie side by side.
    weights: Decimals
    traces: Decimals  # One for each weight.
    live: Wholes  # The first `count` places name the weights whose trace is not 0.
    count: int

    marked: Decimals  # For `explain()`: the trace of each of the last state's features, as it was used.
    last_update: tuple[int, int, float, float, float]  # The state, the action, the rate, the reach and the step.

    trace_kind = TraceMethod.trace_kind

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.weights, self.traces, self.marked = (filled("d", 0, 0) for _ in range(3))
        self.live, self.count, self.stride, self.largest = filled("i", 0, 0), 0, 0, 1.0
        self.trace, self.accumulates, self.last_update = 0.0, False, (0, 0, 0.0, 1.0, 0.0)
        self.become("q-learning")

    def become(self, name: str) -> None:
        """Take on a method's words, and its way of learning."""
        table, (self.next_is, self.has_traces) = METHODS[name], FORMS[name]
        about = sentences(phrase(table.about), phrase("Each value is a weighted sum of the state's features."))
        vars(self).update(name=name, about=about, future=table.future, SETTINGS=table.SETTINGS)
        self.chooses_ahead, self.is_on_policy = table.chooses_ahead, table.is_on_policy

    # Choosing and learning.

    def work_out(self, sources: list[int], signals: list[float], outputs: list[int], values: list[float]) -> None:
        weights, stride = self.weights, self.stride
        for action in range(len(values)):
            total, output = self.start_value, outputs[action]
            for place in range(len(sources)):
                total += signals[place] * weights[sources[place] * stride + output]
            values[action] = total

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        old, future = self.values[state][action], self.future_of(next_state, next_action)
        if self.has_traces and self.next_is == BEST and old < max(self.values[state]):
            self.step_and_fade(0.0, 0.0)  # What follows a poorer action says nothing about the best policy's past.

        # Every weight takes a step of the learning rate times the TD error times its trace. Between them, they move
        # this value `reach` times as far as one would alone.
        rate, reach = self.rate_after(self.visits[state][action]), self.mark(state, action)
        new = self.update(old, reward, future, rate * reach, self.gamma)
        step = (new - old) / reach if abs(reach) > 1e-6 else self.update(old, reward, future, rate, self.gamma) - old
        self.largest = max(self.largest, abs(reward), abs(self.start_value))
        if not is_sane(new, old, self.largest, self.gamma):
            _blown_up(new, rate, reach)
        self.step_and_fade(step, self.gamma * self.trace if self.has_traces and ending == GOING else 0.0)

        self.visits[state][action] += 1
        self.updates += 1
        self.looked, self.last_update = NOTHING, (state, action, rate, reach, step)
        if self.chooses_ahead and ending == GOING:
            self.look_here(next_state)  # No `choose` will come before the next `learn`, to bring these up to date.
        return old, future, rate * reach, new

    def future_of(self, next_state: int, next_action: int) -> float:
        """What the next state is worth."""
        if next_state == NOTHING:
            return 0.0
        self.look_here(next_state)
        values = self.values[next_state]
        if self.next_is == CHOSEN:
            return values[next_action]
        return expected_value(values, max(values), self.explore) if self.next_is == AVERAGE else max(values)

    def mark(self, state: int, action: int) -> float:
        """Raise the traces of a state's features. Gives each signal times its trace, added up."""
        sources, signals, output = self.rows.sources[state], self.rows.signals[state], self.outputs[state][action]
        traces, reach = self.traces, 0.0
        for place in range(len(sources)):
            weight, signal = sources[place] * self.stride + output, signals[place]
            if signal:
                if not traces[weight]:
                    self.live[self.count] = weight
                    self.count += 1
                traces[weight] = traces[weight] + signal if self.accumulates else signal
                reach += signal * traces[weight]
            self.marked[place] = traces[weight]
        return reach

    def step_and_fade(self, step: float, share: float) -> None:
        """Add `step` times its trace to each weight. Then multiply the traces by `share`."""
        weights, traces, live, kept = self.weights, self.traces, self.live, 0
        for place in range(self.count):
            weight = live[place]
            weights[weight] += step * traces[weight]
            size = traces[weight] * share
            if abs(size) >= FAINT:
                traces[weight], live[kept] = size, weight
                kept += 1
            else:
                traces[weight] = 0.0
        self.count = kept

    # The rest is called only from Python.

    def learn_shown(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        self.look_here(state)
        sums = self.learn(state, action, reward, next_state, next_action, ending, rng)
        self.drop_episode()  # A demonstration comes last step first, so traces would point the wrong way.
        return sums

    def cut_short(self, state: State) -> None:
        self.drop_episode()

    def drop_episode(self) -> None:
        self.step_and_fade(0.0, 0.0)

    def after_learning(self) -> None:
        state, action, rate, reach, step = self.last_update
        output, pairs = self.outputs[state][action], zip(self.rows.sources[state], self.marked, strict=False)
        moved = [(source, size, self.weights[source * self.stride + output]) for source, size in pairs if size]
        before = [(self.name_of(source), size, weight - step * size) for source, size, weight in moved]
        self.shift = Shift(reach, before, rate)

    def name_of(self, source: int) -> Name:
        """What a feature is called."""
        return BIAS if source == self.encoder.size else self.encoder.name_of(source, self.worlds_names)

    def set_value(self, state: int, action: int, value: float) -> None:
        """Shift the weights into one output until it has this value. States that share features change too."""
        self.drop_episode()
        self.look(state)
        if (reach := self.mark(state, action)) < 1e-12:
            self.drop_episode()
            raise BadValueError(phrase("Every feature is 0 in this state, so no weight can change its values."))
        self.step_and_fade((value - self.values[state][action]) / reach, 0.0)
        self.edited(value)

    def edited(self, value: float) -> None:
        self.largest, self.looked, self.updates = max(self.largest, abs(value)), NOTHING, max(1, self.updates)

    def features_of(self, state: State) -> Encoded:
        """A world's inputs come with one more that is always 1. Otherwise a state at 0 could only be worth 0."""
        sources, signals = super().features_of(state)
        return ([*sources, self.encoder.size], [*signals, 1.0]) if self.features == INPUTS else (sources, signals)

    def grow(self, features: int, outputs: int) -> None:
        room, old, stride = (features + 1) * outputs, (self.weights, self.traces), self.stride
        self.weights, self.traces = filled("d", 0, room), filled("d", 0, room)
        for new, before in zip((self.weights, self.traces), old, strict=True):
            for output in range(stride):
                new[output : (self.shape[0] + 1) * outputs : outputs] = before[output::stride]
        live, self.live = self.live[: self.count], filled("i", 0, room)
        for place, weight in enumerate(live):
            self.live[place] = weight // stride * outputs + weight % stride
        self.stride, self.marked = outputs, filled("d", 0, self.encoder.width + 1)

    def weight_lists(self) -> list[Decimals]:
        return [self.weights]

    @property
    def effort(self) -> int:
        return 3 + self.encoder.width // 2 * (3 if self.has_traces else 1)

    # Its settings.

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        before = situation.before
        if name == "features" and isinstance(before, cls) and not before.is_blank():
            return before.features
        if name == "features":
            return linear_defaults.usual_tiles(situation.info)
        return linear_defaults.suggest(name, situation, cls.features_in(situation))

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        features, rate = cls.features_in(situation), situation.given.get("learning_rate")
        if not isinstance(features, Tiles) or rate is None or as_numbers(rate)[0] * features.tilings < 2:
            return ""
        return phrase(
            "A tile in each of the {tilings} tilings takes a step of the learning rate, so values will shoot past "
            "their targets. Try learning_rate=0.5/{tilings}.",
            tilings=features.tilings,
        )

    @classmethod
    def taking_over(cls, situation: Situation) -> Self:
        heir, name = super().taking_over(situation), situation.given.get("method", "q-learning")
        if heir.name != name:
            heir = heir.copy() if heir is situation.before else heir
            heir.become(name)
        return heir

    # Saving.

    def to_data(self) -> dict[str, Any]:
        saved = {
            "weights": [[place, weight] for place, weight in enumerate(self.weights) if weight],
            "traces": [[place, self.traces[place]] for place in self.live[: self.count]],
            "largest": self.largest,
            "shift": self.shift and self.shift.to_data(),
        }
        return super().to_data() | {"linear": saved}

    def restore(self, data: Mapping[str, Any]) -> None:
        self.become(data["method"])
        super().restore(data)
        saved, last = data["linear"], len(self.weights) - 1
        for place, weight in saved["weights"]:
            self.weights[check_whole(phrase("A weight's number"), place, 0, last)] = check_value(weight)
        for place, size in dict(saved["traces"]).items():
            self.live[self.count] = check_whole(phrase("A weight's number"), place, 0, last)
            self.traces[place], self.count = check_value(size), self.count + bool(size)
        self.largest = check_number(phrase("A reward"), saved["largest"], 1, 1e100)
        self.shift = shift_from_data(saved["shift"])


def _blown_up(value: float, rate: float, reach: float) -> NoReturn:
    problem = phrase(
        "The weights have blown up: a value reached {value}, which is far more than the rewards could add up to. "
        "That step was not learnt.",
        value=f"{value:,.0f}",
    )
    if rate * reach > 1:
        advice = phrase(
            "The weights of a state move together, so each step went {times} times as far as its target. Forget, and "
            "try learning_rate={rate}.",
            times=number(rate * reach, 1),
            rate=f"{0.5 / reach:.2g}",
        )
    else:
        advice = phrase("Forget, and try a lower learning rate or gamma. SARSA is safer with features than Q-learning.")
    raise BlownUpError(sentences(problem, advice))
