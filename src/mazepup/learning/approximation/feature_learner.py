"""A method whose weights take a state's features, and give an output for each action."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.world import Action, State, actions_of, as_state
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.approximation.approximator import Approximator, renamed
from mazepup.learning.approximation.encoders import (
    Encoded,
    Encoder,
    FromFunction,
    OneHot,
    Ranged,
    encoder_for,
    encoder_from_data,
    function_for,
    usual_features,
)
from mazepup.learning.approximation.features import INPUTS, ONE_HOT, TABLE, Features, Tiles, check_features
from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.method import Situation
from mazepup.learning.model import model_of
from mazepup.learning.rules import best_action, random_action


class FeatureLearner(Approximator):
    """A subclass has `work_out`, `grow` and `weight_lists`. Its `learn` adds 1 to `updates`, and resets `looked`."""

    takes_features = True

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.features: Features | None = None  # None, if they were a function and it has been opened from a file.
        self.encoder: Encoder = OneHot()
        self.action_names: list[Action] = []  # One for each output.
        self.shape = 0, 0  # How many features and outputs it has weights for.

    def work_out(self, sources: list[int], signals: list[float], outputs: list[int], values: list[float]) -> None:
        """Put some features through the weights, and write the outputs that are named in `values`."""
        raise NotImplementedError

    def grow(self, features: int, outputs: int) -> None:
        """Have weights for so many features and outputs, keeping those that it has. `shape` is still the old one."""
        raise NotImplementedError

    def weight_lists(self) -> list[Decimals]:
        """All that decides what it does. Writing an earlier copy back into these brings back that policy."""
        raise NotImplementedError

    def look(self, state: int) -> None:
        self.work_out(self.rows.sources[state], self.rows.signals[state], self.outputs[state], self.values[state])

    def choose(self, state: int, rng: Random) -> int:
        self.look_here(state)
        values = self.values[state]
        self.explored = rng.random() < self.explore
        return random_action(values, rng) if self.explored else best_action(values, max(values), rng)

    def peek(self, state: State, actions: tuple[Action, ...]) -> Sequence[float]:
        values = [0.0] * len(actions)
        if actions:
            self.work_out(*self.features_of(state), self.outputs_for(actions), values)
            self.looked = NOTHING
        return values

    def set_value(self, state: int, action: int, value: float) -> None:
        raise BadValueError(phrase("This agent's numbers come from its weights, so one cannot be set by hand."))

    def is_blank(self) -> bool:
        return not self.updates

    # Features and outputs.

    def features_of(self, state: State) -> Encoded:
        """A state's sources and signals."""
        encoded = self.encoder(state)
        self._keep_up()
        return encoded

    def signals_for(self, state: State) -> Encoded:
        self.encoder.meet(state)
        return self.features_of(state)

    def outputs_for(self, actions: Sequence[Action]) -> list[int]:
        self.action_names += [action for action in actions if action not in self.action_names]
        self._keep_up()
        return list(map(self.action_names.index, actions))

    def _keep_up(self) -> None:
        if (shape := (self.encoder.size, len(self.action_names))) != self.shape:
            self.grow(*shape)
            self.shape, self.looked = shape, NOTHING

    @property
    def worlds_names(self) -> Sequence[str]:
        """What its features are called, if they are the world's inputs and that has names for them."""
        return self.info.input_names if self.features == INPUTS else ()

    @property
    def ranged(self) -> Ranged | None:
        return self.encoder if isinstance(self.encoder, Ranged) else None

    @property
    def takes_worlds_inputs(self) -> bool:
        return self.features == usual_features(self.info)

    def read_inputs(self, info: WorldInfo) -> None:
        self.action_names = renamed(self.action_names, info)
        super().read_inputs(info)
        self.one_each = isinstance(self.encoder, OneHot)
        if isinstance(self.encoder, FromFunction) and self.features:
            self.encoder.function = function_for(self.features, info)
        if self.action_names:
            return  # Any others get their outputs when they are met.
        offered = model_of(info.world).actions if info.is_known else [info.moves]
        for actions in [actions_of(info.world, info.begin(0).state)] if info.begin else dict.fromkeys(offered):
            self.outputs_for(actions)

    # Settings.

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        before = situation.before
        if name == "features" and isinstance(before, cls) and not before.is_blank():
            return before.features
        return usual_features(situation.info) if name == "features" else None

    @classmethod
    def features_in(cls, situation: Situation) -> Features:
        """As given, or as it suggests."""
        features: Features = situation.given.get("features") or cls.suggest("features", situation)
        return ONE_HOT if features == TABLE else features

    def fits(self, situation: Situation) -> bool:
        """Whether its weights have the shape that these settings ask for. Another function may be swapped in."""
        wanted = self.features_in(situation)
        return self.features == wanted or not (
            isinstance(self.features, str | Tiles) or isinstance(wanted, str | Tiles)
        )

    def set_up(self, situation: Situation) -> None:
        """Take from the settings whatever the first `grow` will need, such as the seed."""

    @classmethod
    def refusal(cls, situation: Situation) -> str:
        before = situation.before
        if before.is_blank() or (isinstance(before, cls) and before.fits(situation)):
            return ""
        return phrase("What this agent has learnt does not fit the weights that it would then have.")

    @classmethod
    def taking_over(cls, situation: Situation) -> Self:
        before, features = situation.before, cls.features_in(situation)
        if isinstance(before, cls) and not before.is_blank() and before.fits(situation):
            if before.info is situation.info and before.features == features:
                return before
            heir = before.copy()
        else:
            heir = cls(situation.start_value)
            heir.encoder = encoder_for(features, situation.info)
            heir.set_up(situation)
        heir.features = features
        heir.read_inputs(situation.info)
        return heir

    # Copies, and saving.

    def copy(self) -> Self:
        twin = super().copy()
        twin.encoder = OneHot(self.encoder.numbers) if isinstance(self.encoder, OneHot) else copy(self.encoder)
        return twin

    def snapshot(self) -> Any:
        return [weights[:] for weights in self.weight_lists()]

    def gone_back(self, snapshot: Any) -> Self:
        twin = self.copy()
        for weights, earlier in zip(twin.weight_lists(), snapshot, strict=True):
            weights[:] = earlier
        return twin

    def to_data(self) -> dict[str, Any]:
        features = str(self.features) if isinstance(self.features, str | Tiles) else None
        return super().to_data() | {
            "features": features,
            "encoder": self.encoder.to_data(),
            "outputs": self.action_names[:],
            "updates": self.updates,
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        """A subclass restores what `grow` needs, then calls this, and then fills in its weights."""
        super().restore(data)
        self.features = None if data["features"] is None else check_features("features", str(data["features"]))
        self.encoder = encoder_from_data(data["encoder"])
        self.updates = check_whole(phrase("A count"), data["updates"], 0, 2**62)
        self.outputs_for(list(dict.fromkeys(map(as_state, data["outputs"]))))
