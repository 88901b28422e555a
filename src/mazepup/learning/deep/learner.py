"""What every deep method has: two networks, a memory of steps, and a way to teach a network one number."""

from collections.abc import Mapping
from typing import Any, ClassVar, NoReturn, Self

from mazepup.basics.errors import BadValueError, BlownUpError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import number, quoted
from mazepup.basics.world import Action, State
from mazepup.learning.approximation.feature_learner import FeatureLearner
from mazepup.learning.approximation.features import INPUTS, ONE_HOT
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.deep.memory import AFTER, BEFORE, MOST_NUMBERS, Memory, Shape, Sight
from mazepup.learning.deep.network import Network
from mazepup.learning.deep.settings import MOST_LAYERS, NETWORK, PLAIN
from mazepup.learning.deep.suiting import warning_for
from mazepup.learning.deep.vectors import dot
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.method import Situation
from mazepup.learning.model import Model
from mazepup.learning.table import check_value

USUAL_HIDDEN = 16
PLAIN_RATE = 0.002  # Where states share weights, a plain step must be small.
ROVER_PATIENCE = 5  # Times the episodes that a table gets.
TABLE_BUDGET = 1_500_000  # Steps.
TOO_BIG = 10_000  # Times the largest that the rewards have added up to.
Defaults = Mapping[str, Any]


class DeepLearner(FeatureLearner):
    """`network` has an output for each action. `second` is a policy's critic, or DQN's target network."""

    NAMES: ClassVar[tuple[str, str]]  # Of the two networks.
    USUAL: ClassVar[Defaults]  # Its settings, unless they are given.
    AS_A_TABLE: ClassVar[Defaults]  # Those that differ with an input for each state, and no hidden layer,
    AS_A_LIVE_TABLE: ClassVar[Defaults] = {}  # and those that differ again if the world can only be tried.

    network: Network
    second: Network
    memory: Memory
    is_plain: bool  # It takes a plain step for each thing studied. If not, Adam takes one for a batch.
    earned: float  # The episode's rewards so far, the earlier ones counting for less.
    scale: float  # The largest that this has been. Values must grow to about that size.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.memory, self.optimiser = Memory(Shape(0, 0, 0)), PLAIN
        self.earned, self.scale = 0.0, abs(start_value)
        self.make_networks("", 0, 0)

    # Learning. Compiled code does this too.

    def work_out(self, sources: list[int], signals: list[float], outputs: list[int], values: list[float]) -> None:
        given = self.network.run(sources, signals)
        for action in range(len(outputs)):
            values[action] = given[outputs[action]]

    def target(self, old: float, reward: float, future: float) -> float:
        """The reward plus gamma times the future. That is where the usual update lands, at a learning rate of 1."""
        return self.update(old, reward, future, 1.0, self.gamma)

    def remember(self, state: int, action: int, reward: float, next_state: int, ending: int) -> int:
        """Count a step and put it in the memory. Gives its slot."""
        rows, slot = self.rows, self.memory.add(action, reward, ending)
        self.memory.keep(slot, BEFORE, rows.sources[state], rows.signals[state], self.outputs[state])
        if next_state != NOTHING:
            self.memory.keep(slot, AFTER, rows.sources[next_state], rows.signals[next_state], self.outputs[next_state])
        self.visits[state][action] += 1
        self.updates += 1
        self.looked, self.earned = NOTHING, self.gamma * self.earned + reward
        self.scale = max(self.scale, abs(self.earned))
        self.earned *= ending == GOING
        return slot

    def teach(self, network: Network, sight: Sight, output: int, error: float, rate: float) -> None:
        """Ask one output, just worked out, to rise by its error. That follows the slope of the error squared."""
        if not abs(error) <= TOO_BIG * max(self.scale, 1.0):
            _blown_up(error)
        network.wishes()[output] = error
        network.work_back(sight.sources, sight.signals, rate if self.is_plain else 0.0)

    # Its shape.

    @property
    def optimiser(self) -> str:
        """The setting behind `is_plain`."""
        return self._optimiser

    @optimiser.setter
    def optimiser(self, name: str) -> None:
        self._optimiser, self.is_plain = name, name == PLAIN

    @property
    def networks(self) -> dict[str, Network]:
        """Those that are in use, by name."""
        return dict(zip(self.NAMES, (self.network, self.second), strict=True))

    @property
    def steps_kept(self) -> int:
        """How many steps its memory must hold."""
        raise NotImplementedError

    def make_networks(self, seed: str, hidden: int, depth: int) -> None:
        """Start both, with no inputs, and no outputs for actions."""
        raise NotImplementedError

    def set_up(self, situation: Situation) -> None:
        self.make_networks(str(situation.seed), self.setting("hidden", situation), self.setting("layers", situation))

    def grow(self, features: int, outputs: int) -> None:
        for _ in range(self.shape[1], outputs):
            self.add_output()
        for _ in range(self.shape[0], features):
            self.network.add_input(self.encoder.width)
            self.second.add_input(self.encoder.width)

    def add_output(self) -> None:
        """Make room for one more action."""
        self.network.add_output()

    def make_room(self, steps: int) -> None:
        old = self.memory.shape
        width, most_actions = max(old.width, self.encoder.width), max(old.most_actions, len(self.action_names))
        shape = Shape(min(self.steps_kept, MOST_NUMBERS // max(1, width + most_actions)), width, most_actions)
        if shape != old:
            self.memory = self.memory.reshaped(shape)

    def row(self, state: State, actions: tuple[Action, ...]) -> int:
        if self.network.layers[0].packed_names:  # The stepper asks for a row before it learns.
            self.unpack_all()
        return super().row(state, actions)

    def unpack_all(self) -> None:
        for part in (self, self.network, self.second):
            part.unpack()

    def weight_lists(self) -> list[Decimals]:
        return [layer.end_to_end() for network in (self.network, self.second) for layer in network.layers]

    @property
    def effort(self) -> int:
        network = self.network
        weights = network.hidden * (self.encoder.width + network.hidden * (network.depth - 1) + self.shape[1] + 8)
        return self.runs_in_a_step * (3 + weights // 60)

    @property
    def runs_in_a_step(self) -> int:
        """About how often it goes forwards or backwards through a network."""
        raise NotImplementedError

    # Settings.

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        before = situation.before
        if name == "features":
            return super().suggest(name, situation)
        if name in ("hidden", "layers") and isinstance(before, cls) and not before.is_blank():
            return before.network.hidden if name == "hidden" else before.network.depth or None
        features, own = cls.features_in(situation), situation.info.suggests(cls.name) or {}
        if name == "hidden":
            return own.get(name, USUAL_HIDDEN) if features == INPUTS else 0
        if name == "episodes" and situation.info.rover:
            return ROVER_PATIENCE * situation.info.suggests(name)
        if cls.is_a_table(situation):
            return cls.suggest_for_a_table(name, situation)
        if name.endswith("_rate") and situation.given.get("optimiser") == PLAIN:
            return PLAIN_RATE
        if name == "budget" and situation.model:
            size = cls.setting("hidden", situation) * cls.setting("layers", situation) ** 2
            return TABLE_BUDGET * 8 // max(USUAL_HIDDEN, size)
        if name in ("gamma", "explore") and features == ONE_HOT:  # Exploring it is no easier with a hidden layer.
            return cls.suggest_for_a_table(name, situation)
        if name == "gamma":
            return (situation.info.suggests("network") or {}).get(name)
        return own.get(name, cls.USUAL.get(name))

    @classmethod
    def is_a_table(cls, situation: Situation) -> bool:
        """Whether each state has weights of its own, and shares none."""
        return cls.features_in(situation) == ONE_HOT and not cls.setting("hidden", situation)

    @classmethod
    def suggest_for_a_table(cls, name: str, situation: Situation) -> Any:
        """Only where there is luck to average out do its rates fall."""
        if name == "patience" and situation.model and not situation.model.chancy:
            return 0
        live = {} if situation.model else cls.AS_A_LIVE_TABLE
        return {**cls.USUAL, "optimiser": PLAIN, "budget": TABLE_BUDGET, **cls.AS_A_TABLE, **live}.get(name)

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        return warning_for(situation, model, cls.features_in(situation), has_actor=cls.is_on_policy)

    def fits(self, situation: Situation) -> bool:
        hidden, layers = self.setting("hidden", situation), self.setting("layers", situation)
        same_shape = (self.network.hidden, self.network.depth) == (hidden, layers if hidden else 0)
        return same_shape and super().fits(situation)

    @property
    def rate_falls(self) -> str:
        return phrase("falling as it learns")

    # For `explain()`.

    def in_words(self) -> str:
        """What it does with a step."""
        raise NotImplementedError

    def in_python(self) -> list[str]:
        """The same, as lines of Python."""
        raise NotImplementedError

    # Changes by hand.

    def set_value(self, state: int, action: int, value: float) -> None:
        """Shift the weights into one output until it has this value. States with similar inputs change too."""
        self.unpack_all()
        self.look(state)
        network, sources, signals = self.network, self.rows.sources[state], self.rows.signals[state]
        output, fed = self.outputs[state][action], network.neurons[-2] if network.depth else signals
        if dot(fed, fed) < 1e-12:
            problem = phrase(
                "Every input is 0 in {state}, so no weight can change its values.", state=quoted(self.states[state])
            )
            raise BadValueError(problem)
        amount = (value - self.values[state][action]) / dot(fed, fed)
        if network.depth:
            network.layers[-1].push(output, amount, fed, 1.0)
        else:
            network.wishes()[output] = amount
            network.work_back(sources, signals, 1.0)
        self.edited(value)

    def edited(self, value: float) -> None:
        """Note that a number has been set by hand."""
        self.updates, self.looked = self.updates or 1, NOTHING

    # Copies, and saving.

    def copy(self) -> Self:
        twin = super().copy()
        twin.network, twin.second, twin.memory = self.network.copy(), self.second.copy(), self.memory.copy()
        return twin

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {
            "shape": [self.network.seed, self.network.hidden, self.network.depth],
            "weights": [[layer.to_data() for layer in network.layers] for network in (self.network, self.second)],
            "memory": self.memory.to_data(),
            "earned": self.earned,
            "scale": self.scale,
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        seed, hidden, depth = data["shape"]
        self.start_value = check_number("start_value", data["start_value"])
        self.make_networks(
            str(seed), NETWORK["hidden"].check(hidden, "hidden"), check_whole("layers", depth, 0, MOST_LAYERS)
        )
        super().restore(data)
        for network, layers in zip((self.network, self.second), data["weights"], strict=True):
            for layer, saved in zip(network.layers, layers, strict=True):
                layer.restore(saved)
        self.memory = Memory.from_data(data["memory"], *self.shape)
        self.earned, self.scale = check_value(data["earned"]), abs(check_value(data["scale"]))


def _blown_up(error: float) -> NoReturn:
    raise BlownUpError(
        phrase(
            "The network's weights have blown up: a value is out by {error}, which is far more than the rewards "
            "have ever added up to. That step was not learnt. Forget, and try a lower learning rate or gamma. It "
            "also helps to keep each input between -1 and 1.",
            error=number(abs(error), 0),
        )
    )
