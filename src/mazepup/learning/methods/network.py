"""Q-learning with a neural network (section 10.1, with the best next value).

The usual update says how far a value should move. Then a gradient step on the weights moves it.
"""

from random import Random
from typing import Any, ClassVar, NoReturn, Self

from mazepup.basics.errors import BlownUpError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number
from mazepup.learning.approximation.approximator import HIDDEN
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Future, Situation, Sums
from mazepup.learning.model import Model
from mazepup.learning.network.inputs import has_input_per_state
from mazepup.learning.network.layers import Layer, Network
from mazepup.learning.network.learner import NetworkLearner, Shift
from mazepup.learning.rules import best_action, random_action

USUAL_HIDDEN = 12
HIDDEN_SPREAD = 3  # With smaller starting weights, a few early shocks can turn every hidden neuron off for good.
TOO_BIG = 1000  # Times the most that the rewards could add up to.
# Where states share weights, a steady rate would let the latest few steps undo the rest. So it falls with every step.
SHARED_WEIGHTS = {"learning_rate": 0.5, "patience": 300.0}


class QNetwork(NetworkLearner):
    name = "network"
    place = 7
    about = deferred(
        "A neural network gives the values. Q-learning's update is made by a gradient step on its weights."
    )
    future = Future(deferred("best next value"), "best_next", "max(network(next_state))")
    afterwards = deferred("A network stores no values, so it does that by changing weights.")

    SETTINGS: ClassVar = {"hidden": HIDDEN}
    start_value: float
    last_update: tuple[int, int, float, float]  # Its state, its output, the slopes' size and the amount of the shift.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.last_update = (0, 0, 1.0, 0.0)

    def choose(self, state: int, rng: Random) -> int:
        self.look_here(state)
        values = self.values[state]
        self.explored = rng.random() < self.explore
        if self.explored:
            return random_action(values, rng)
        # Weights that all start equal must not always lead the same way. Others hardly ever tie.
        return best_action(values, max(values), rng) if self.one_each else values.index(max(values))

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        best_next = 0.0
        if next_state != NOTHING:
            self.look_with(next_state, self.ahead)
            best_next = max(self.values[next_state])
        self.look_here(state)
        is_table = self.one_each and not self.network.hidden  # Otherwise tries cannot be counted state by state.
        old, rate = (
            self.values[state][action],
            self.rate_after(self.visits[state][action] if is_table else self.updates),
        )
        self.visits[state][action] += 1
        self.updates += 1
        new = self.values[state][action] = self.update(old, reward, best_next, rate, self.gamma)

        self.largest, self.looked = max(self.largest, abs(reward), abs(self.start_value), 1.0), NOTHING
        if not is_sane(new, old, self.largest, self.gamma):
            _blown_up(new)
        # Where the slopes are steep, the step is divided by their size. So whatever the inputs are, the output moves
        # by about what was asked, and a learning rate means what it does for a table.
        sources, signals, output = self.rows.sources[state], self.rows.signals[state], self.outputs[state][action]
        size = max(1.0, self.network.work_back(signals, self.here, output))
        self.network.shift(sources, signals, self.here, output, (new - old) / size)
        self.last_update = (state, output, size, (new - old) / size)
        return old, best_next, rate, new

    def after_learning(self) -> None:
        (state, output, size, amount), network = self.last_update, self.network
        sources = network.feeders if network.hidden else self.rows.sources[state]
        signals = self.here.feeding if network.hidden else self.rows.signals[state]
        pairs = [pair for pair in zip(sources, signals, strict=True) if pair[1] or not network.hidden]
        names, weights = network.last.names, network.last.weights
        self.shift = Shift(size, [(names[at], signal, weights[at][output] - amount * signal) for at, signal in pairs])

    # Its settings.

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        info, before = situation.info, situation.before
        if name != "hidden":
            shares_weights = cls.setting("hidden", situation) or not has_input_per_state(info)
            return (SHARED_WEIGHTS | dict(info.suggests("network") or {})).get(name) if shares_weights else None
        if isinstance(before, cls) and before.largest:
            return before.network.hidden  # Weights that have learnt keep their shape, even in another world.
        asked = {**info.suggested, **(info.suggests("network") or {})}
        return asked.get("hidden", 0 if has_input_per_state(info) else USUAL_HIDDEN)

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if not (situation.info.suggests("network") or {}).get("falls_short"):
            return ""
        return phrase(
            "A network that learns from each step just once hardly ever solves this world. "
            'The "sarsa-lambda" method solves it with tiles.'
        )

    @classmethod
    def refusal(cls, situation: Situation) -> str:
        before, hidden = situation.before, cls.setting("hidden", situation)
        is_table = not hidden and has_input_per_state(situation.info)
        if (before.network.hidden == hidden if isinstance(before, cls) else is_table) or before.is_blank():
            return ""
        return plural(
            "What this agent has learnt does not fit a network with {n} hidden neuron.",
            "What this agent has learnt does not fit a network with {n} hidden neurons.",
            hidden,
        )

    @classmethod
    def taking_over(cls, situation: Situation) -> Self:
        info, seed, before, hidden = situation.info, situation.seed, situation.before, cls.setting("hidden", situation)
        if isinstance(before, cls) and before.largest and before.network.hidden == hidden:
            if before.info is info:
                return before
            heir = before.copy()
            heir.read_inputs(info)
            return heir
        heir, is_table = cls(situation.start_value), not hidden and has_input_per_state(info)
        first = Layer(seed, 0, HIDDEN_SPREAD, [f"H{place + 1}" for place in range(hidden)])
        last = Layer(seed, 0, 1 / hidden) if hidden else Layer(seed, situation.start_value, 0 if is_table else 1)
        heir.network = Network(first, last)
        heir.read_inputs(info)
        if is_table and not isinstance(before, cls):
            heir.take_values(before)  # Such a network is a table, so nothing that was learnt need be lost.
        return heir

    @property
    def effort(self) -> int:
        return 6 + self.network.hidden // 2

    @property
    def rate_falls(self) -> str:
        return super().rate_falls if self.one_each and not self.network.hidden else phrase("falling as it learns")


def is_sane(new: float, old: float, largest_reward: float, gamma: float) -> bool:
    """Whether a new value shows no sign of weights that have blown up."""
    return abs(new) <= max(abs(old), TOO_BIG * largest_reward / max(1 - gamma, 1e-4))


def _blown_up(value: float) -> NoReturn:
    raise BlownUpError(
        phrase(
            "The network's weights have blown up: an output reached {value}, which is far more than the "
            "rewards could add up to. That step was not learnt. Forget, and try a lower learning rate or "
            "gamma. It also helps to keep each input between -1 and 1.",
            value=number(value, 0),
        )
    )
