"""The network learner. The usual update says how far a value should move; then the weights are shifted to move it."""

from random import Random
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.words import number, quoted
from mazepup.basics.world import Action, State, is_known
from mazepup.learning.codes import NETWORK, NOTHING
from mazepup.learning.learner import TableLearner
from mazepup.learning.methods import Manner, Move, Rule
from mazepup.learning.network.inputs import Inputs, has_input_per_state
from mazepup.learning.network.layers import Layer, Name, Network, Pass
from mazepup.learning.rules import settled_rate

MOST_ROWS = 500  # A live world's states may never repeat, so only the first few are listed.
HIDDEN_SPREAD = 3  # With smaller starting weights, a few early shocks can turn every hidden neuron off for good.
TOO_BIG = 1000  # Times the most that the rewards could add up to.


class Shift(NamedTuple):
    """What the last update did to the weights into one output."""

    size: float  # The wanted change was divided by this.
    weights: list[tuple[Name, float, float]]  # For each: the neuron that it comes from, its signal, and the old weight.


class NetworkLearner(TableLearner):
    """Its rows are only a notepad: each is worked out from the weights whenever it is asked for."""

    def __init__(self, network: Network, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.method, self.network, self.inputs, self.is_live = NETWORK, network, Inputs(None), True
        self.largest = 0.0  # The largest reward met, or number set by hand. With 0, the weights are as they began.
        self.updates = 0
        self.shift: Shift | None = None
        self._passes: dict[State, Pass] = {}  # Since the weights last changed.

    @classmethod
    def fitted(cls, old: TableLearner, world: object, hidden: int, seed: int, start_value: float) -> "NetworkLearner":
        """The learner for these settings: the old one if it will do, or else one with new weights."""
        inputs = Inputs(world)
        if isinstance(old, cls) and old.largest and old.hidden == hidden:
            learner = old
        elif hidden:
            first = Layer(seed, 0, HIDDEN_SPREAD, [f"H{place + 1}" for place in range(hidden)])
            learner = cls(Network(first, Layer(seed, 0, 1 / hidden)), start_value)
        else:
            learner = cls(Network(None, Layer(seed, start_value, 0 if inputs.one_each else 1)), start_value)
        learner.inputs, learner.is_live, learner._passes = inputs, not is_known(world), {}
        learner.ties_by_chance = inputs.one_each  # Weights that all start equal must not always lead the same way.
        if inputs.one_each and not hidden and not isinstance(old, cls):
            old.pass_on(learner)  # Such a network is a table, so nothing that was learnt need be lost.
        return learner

    @classmethod
    def can_keep(cls, old: TableLearner, world: object, hidden: int) -> bool:
        """Whether a network of this size would still hold all that a learner has learnt."""
        if isinstance(old, cls):
            return not old.largest or old.hidden == hidden
        is_table = not hidden and has_input_per_state(world)
        return is_table or all(value == old.start_value for row in old.memory.values for value in row)

    @property
    def hidden(self) -> int:
        """How many hidden neurons it has."""
        return len(self.network.first.targets) if self.network.first else 0

    def run(self, state: State, actions: tuple[Action, ...]) -> Pass:
        """Put a state through the network."""
        last = self.network.last
        for action in actions:
            if action not in last.targets:
                last.place(action)
                self._passes = {}
        if state not in self._passes:
            if len(self._passes) > MOST_ROWS:
                self._passes = {}
            self._passes[state] = self.network.run(self.inputs(state))
        return self._passes[state]

    def peek(self, state: State, actions: tuple[Action, ...], start_value: float = 0.0) -> list[float]:
        if not actions:
            return []
        outputs, targets = self.run(state, actions).outputs, self.network.last.targets
        return [outputs[targets.index(action)] for action in actions]

    def row(self, state: State, actions: tuple[Action, ...]) -> int:
        number = super().row(state, actions)
        self.memory.values[number] = self.peek(state, self.actions[number])
        return number

    def values(self, state: State, actions: tuple[Action, ...]) -> list[float]:
        if self.is_live and len(self.states) > MOST_ROWS:
            for extra in self.states[MOST_ROWS:]:
                del self.numbers[extra]
            for column in (self.states, self.actions, self.memory.met, self.memory.values, self.memory.visits):
                del column[MOST_ROWS:]
        return self.peek(state, actions)

    def learn(self, manner: Manner, move: Move, update: Rule, rng: Random) -> tuple[float, float, float, float]:
        """Q-learning with a gradient step (Sutton and Barto, section 10.1, with the best next value).

        Where the slopes are steep, the step is divided by their size. So whatever the inputs are, the output moves
        by about what was asked, and a learning rate means what it does for a table.
        """
        for row in (move.state, move.next_state):
            if row != NOTHING:
                self.memory.values[row] = self.peek(self.states[row], self.actions[row])
        if manner.patience and (self.hidden or not self.inputs.one_each):  # Tries cannot be counted state by state.
            rate = settled_rate(manner.learning_rate, manner.patience, self.updates)
            manner = manner._replace(learning_rate=rate, patience=0.0)
        self.updates += 1
        sums = old, _, _, new = super().learn(manner, move, update, rng)
        self.largest = max(self.largest, abs(move.reward), abs(self.start_value), 1.0)
        if not abs(new) <= max(abs(old), TOO_BIG * self.largest / max(1 - manner.gamma, 1e-4)):
            raise BadValueError(
                f"The network's weights have blown up: an output reached {number(new, 0)}, which is far more than the "
                "rewards could add up to. That step was not learnt. Forget, and try a lower learning rate or gamma. "
                "It also helps to keep each input between -1 and 1."
            )
        self._move(move.state, move.action, new - old)
        return sums

    def _move(self, row: int, place: int, change: float, *, exactly: bool = False) -> None:
        network, state, actions = self.network, self.states[row], self.actions[row]
        done, output = self.run(state, actions), network.last.place(actions[place])
        slopes = network.slopes(done, output)
        if exactly:  # An output is a straight-line function of the last layer's weights alone.
            slopes = slopes._replace(onward=[])
        size = slopes.size() if exactly else max(1.0, slopes.size())
        if size < 1e-12:
            raise BadValueError(f"Every input is 0 in {quoted(state)}, so no weight can change its values.")
        if not exactly:
            rows = network.last.rows
            self.shift = Shift(size, [(source, signal, rows[source][output]) for source, signal in done.feeding])
        network.shift(slopes, output, change / size)
        self._passes = {}

    def set_value(self, number: int, place: int, value: float) -> None:
        """Shift the weights until one output has this value. States with similar inputs change too."""
        self._move(number, place, value - self.peek(self.states[number], self.actions[number])[place], exactly=True)
        self.edited(value)

    def edited(self, value: float) -> None:
        """Note that a number has been set by hand."""
        self.largest, self._passes = max(self.largest, abs(value), 1.0), {}

    def use(self, method: int) -> None:
        """A network has just the one method."""

    def start_from(self, value: float) -> None:
        """Weights that have been used keep their values."""

    def as_table(self) -> TableLearner:
        """A table that holds its values for the states that it has listed."""
        table = TableLearner(self.start_value)
        self.pass_on(table)
        return table

    def copy(self) -> "NetworkLearner":
        twin = NetworkLearner(self.network.copy())
        vars(twin).update(vars(self) | vars(super().copy()), network=twin.network, _passes={})
        return twin
