"""A prediction's settings."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Settable, Setting, Switch, check_number
from mazepup.basics.words import quoted
from mazepup.learning.approximation.features import FEATURES, TABLE
from mazepup.learning.prediction.methods import PREDICTORS
from mazepup.training.core import HABITS, INSTEAD, AgentCore
from mazepup.training.prediction.task import LONGEST_EPISODE

OWNERS = {name: kind for kind in PREDICTORS.values() for name in kind.SETTINGS}  # Of each method's own settings.


def check_weights(name: str, weights: Any) -> list[float]:
    """Make sure that something is a list of numbers."""
    if isinstance(weights, str | Mapping) or not isinstance(weights, Iterable):
        raise BadTypeError(
            phrase("{name} is a list of numbers, like [1, 0.5]. You gave {value}.", name=name, value=quoted(weights))
        )
    return [check_number(phrase("A weight"), weight) for weight in weights]


class PredictionSettings(Settable):
    """All that `predict` can be told, apart from what to predict and for how long."""

    OTHER_NAMES: ClassVar[Mapping[str, str]] = {
        **{habit: INSTEAD[name] for name in ("learning_rate", "gamma", "step_limit") for habit in HABITS[name]},
        **dict.fromkeys(("explore", *HABITS["explore"]), deferred("The policy chooses every action. See behaviour.")),
        **dict.fromkeys(("n", "nsteps"), deferred("Type lookahead instead.")),
        **dict.fromkeys(("lambda", "lam", "lambd"), deferred("Type trace instead.")),
        "behavior": deferred("Type behaviour instead."),
        "firstvisit": deferred('Type visits="first" instead.'),
    }

    method = Setting("td", deferred("How it learns."), kind="word", choices=tuple(PREDICTORS))
    learning_rate = AgentCore.learning_rate.with_default(None)
    gamma = AgentCore.gamma.with_default(None)
    step_limit = Setting[int](None, AgentCore.step_limit.about, kind="whole", low=1, high=LONGEST_EPISODE, chosen=True)
    batch = Switch(False, deferred("Whether to learn from all the episodes so far, over and over until it settles."))
    features = FEATURES.with_default(TABLE)
    start_value = Setting(0.0, deferred("The first guess for every state."))
    start_weights = Setting[Any](None, deferred("The first weights: one for each feature."), check=check_weights)

    def in_full(self) -> dict[str, Any]:
        """Every setting, once they have been checked against each other. Those to be chosen are None."""
        given, kind = self.given(), PREDICTORS[self.method]
        for name in given.keys() & OWNERS.keys() - kind.SETTINGS.keys():
            raise BadValueError(
                phrase(
                    "{name} is a setting of method={owner!r}, and makes no difference to {method!r}.",
                    name=name,
                    owner=OWNERS[name].name,
                    method=self.method,
                )
            )
        if self.batch and kind.sweeps:
            raise BadValueError(phrase("A batch replays episodes, and sweeps have none. Leave batch out."))
        if self.batch and "learning_rate" in given:
            raise BadValueError(
                phrase("A batch settles on the same values at any small rate. Leave learning_rate out.")
            )
        if self.start_value and "start_weights" in given:
            raise BadValueError(phrase("Give either start_value or start_weights, not both."))
        return {name: given.get(name, setting.default) for name, setting in self.settings().items()}

    def _choose(self, name: str) -> Any:
        return None

    @classmethod
    def no_such(cls, noun: str, name: str) -> str:
        return super().no_such(noun, name).replace(PredictionSettings.__name__, "predict")


for _name, _owner in OWNERS.items():  # A copy, since a setting is told its name.
    PredictionSettings.add_setting(_name, _owner.SETTINGS[_name].with_default(_owner.SETTINGS[_name].default))
