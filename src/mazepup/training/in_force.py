"""What follows from an agent's settings and its world, as they stand. Working it out changes nothing."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from mazepup.basics.errors import MazepupError, NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import Perishable
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import Action, State, actions_of, as_state
from mazepup.learning.approximation.approximator import Approximator
from mazepup.learning.approximation.binning import bins_for, carried_over, too_coarse
from mazepup.learning.approximation.forms import can_have_features, is_linear, why_no_features
from mazepup.learning.choosing import CHOICE_SETTINGS, CHOICES
from mazepup.learning.method import Method, Rule, Situation
from mazepup.learning.methods import METHODS, OWNERS, idle_settings
from mazepup.learning.model import Model, model_of
from mazepup.learning.rules import q_update
from mazepup.learning.run_settings import RunSettings
from mazepup.learning.schedule import as_numbers
from mazepup.pictures.outputs.progress import progress
from mazepup.training import defaults
from mazepup.training.episode import as_table_state
from mazepup.training.own_code.rule import guarded
from mazepup.training.results.features.planes import lattice_of


def kind_for(situation: Situation) -> type[Method]:
    """The class of learner that an agent's settings ask for."""
    method: Any = situation.given.get("method", "q-learning")
    if is_linear(method, situation):
        from mazepup.learning.approximation.linear import Linear

        return Linear
    kind: type[Method] = METHODS[method] if isinstance(method, str) else method.kind
    return kind


class InForce(Perishable):
    """Each part is worked out when it is first wanted. Any change to the agent makes this stale, and it gets another.

    `raised_explore` stands in for an `explore` that was left out.
    """

    def __init__(self, situation: Situation, rule: Rule | None, raised_explore: float | None) -> None:
        self.situation, self.info, self.rule, self._walked = situation, situation.info, rule, situation.walked
        self.given = ({"explore": raised_explore} if raised_explore else {}) | dict(situation.given)
        self.kind = kind_for(situation)
        self.choice = str(self.given.get("choice", CHOICES[0])) if self.kind.has_choice() else CHOICES[0]
        self.is_adopted = False  # Whether the agent has taken on this learner, and noted these settings.

    @cached_property
    def model(self) -> Model | None:
        """The world's tables, if it is a known one."""
        if not self.info.is_sealed or not self.info.is_known:
            return self._walked
        if "model" not in self.info.worked_out:
            with progress(phrase("Getting ready")) as report:
                model_of(self.info.world, self._walked, report)
        model: Model = self.info.worked_out["model"]
        return model

    @property
    def latest_model(self) -> Model | None:
        """The last tables that were made for its world, even if that has been edited since."""
        return vars(self).get("model", self._walked)

    @cached_property
    def learner(self) -> Method:
        """The learner so far if it suits these settings, or else a new one that has taken over its values."""
        given = {"start_value": self.chosen("start_value")} | dict(self.situation.given)
        learner = self.kind.taking_over(self.situation._replace(given=given, before=carried_over(self.situation)))
        learner.update = guarded(self.rule) if self.rule else q_update
        learner.bins, learner.binning = bins_for(learner, self.info), self.info.gym and self.info.gym.binning()
        learner.choice = CHOICES.index(self.choice)
        for name in CHOICE_SETTINGS[self.choice]:
            setattr(learner, name, float(self.given[name] if name in self.given else self.chosen(name)))
        for name in self.kind.SETTINGS:
            setattr(learner, name, self.kind.setting(name, self.situation))
        return learner

    def chosen(self, name: str) -> Any:
        """What a setting is when it is left out."""
        if name == "explore" and self.choice != CHOICES[0]:
            return 0.0  # It tries other actions in its own way.
        owner = self.kind if name in self.kind.SETTINGS else OWNERS.get(name, self.kind)
        if (value := owner.suggest(name, self.situation)) is not None:
            return value
        return owner.SETTINGS[name].default if name in OWNERS else defaults.choose(self.info, self.model, name)

    def refusal(self) -> str:
        """Why its method and features cannot be as they are, if that is so."""
        kind, before = self.kind, self.situation.before
        if reason := why_no_features(kind, self.situation):
            return reason
        reason = kind.refusal(self.situation)
        if before.takes_features and not (kind.takes_features or self.info.is_known or before.is_blank()):
            reason = phrase("What this agent has learnt is in its weights, and this method could not take those over.")
        if reason:
            return sentences(reason, phrase("Nothing was changed. Forget first, or make a new agent."))
        try:
            if kind.takes_features:
                self.learner.is_blank()  # Making the learner lays the features out, which is the test of them.
        except MazepupError as error:
            return str(error)
        return ""

    @property
    def warning(self) -> str:
        """What to tell a person before training, if the method does not suit the world."""
        ignored = ""
        if self.rule and not self.kind.takes_a_rule:
            ignored = phrase("This method has an update of its own, so your rule does nothing.")
        if (choice := self.given.get("choice", self.choice)) != self.choice:
            ignored = (
                phrase("With features, it explores only at random, so choice={choice!r} does nothing.", choice=choice)
                if self.kind.is_linear
                else phrase(
                    "This method has its own way of choosing, so choice={choice!r} does nothing.", choice=choice
                )
            )
        known = self.kind.suggest("warning", self.situation) or self.info.suggests("warning")
        unsuited = self.kind.warning(self.situation, self.model) or too_coarse(self.kind, self.info)
        return sentences(phrase(known) if known else unsuited, ignored)

    def idle_settings(self) -> set[str]:
        """Those that make no difference, with this method and this way of choosing."""
        idle = idle_settings(self.given.get("method", "q-learning")) | (set() if self.kind.has_choice() else {"choice"})
        idle |= set() if can_have_features(self.kind) else {"features"}
        return idle | {name for choice, names in CHOICE_SETTINGS.items() if choice != self.choice for name in names}

    @cached_property
    def settings(self) -> RunSettings:
        """The settings that training runs on."""
        given, model = self.given, self.model
        rate, gamma, explore, step_limit = (
            given[name] if name in given else self.chosen(name)
            for name in ("learning_rate", "gamma", "explore", "step_limit")
        )
        patience = 0.0 if "learning_rate" in given else self.kind.suggest("patience", self.situation)
        if patience is None:
            is_noisy = model is None or model.chancy or self.learner.is_on_policy
            patience = defaults.patience_for(self.info, model) if is_noisy else 0.0
        return RunSettings(
            as_numbers(rate), float(patience), float(gamma), as_numbers(explore), int(step_limit), *self.info.extras
        )

    def checked_state(self, value: Any) -> State:
        """What a live world or a user has given, as a state that the learner can use."""
        model, state = self.model, as_state(value)
        is_listed = model and (state in model.numbers or state in model.ends)
        return state if is_listed or self.kind.takes_decimals or self.info.state_bins else as_table_state(state)

    def states(self) -> Collection[State]:
        """Those that can be reached, or that a table has met. Weights over decimals get an even spread."""
        if self.info.is_decimal and isinstance(self.learner, Approximator):
            return self._lattice
        return (self.model or self.learner).numbers.keys()

    @cached_property
    def _lattice(self) -> Collection[State]:
        return lattice_of(self.info)

    def actions(self, state: State) -> tuple[Action, ...]:
        """Those on offer in a state."""
        model = self.model
        if model and (number := model.numbers.get(state)) is not None:
            return model.actions[number]
        if model and state in model.ends:
            return ()
        if model is None or self.info.is_sealed or state in self.learner.numbers:
            return actions_of(self.info.world, self.checked_state(state))
        raise NotFoundError(phrase("{state} is not a state that can be reached in this world.", state=quoted(state)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Perishable, (), {"is_stale": True}  # A copy of the agent works its own out.
