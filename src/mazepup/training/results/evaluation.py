"""`evaluate`: the exact value of following some policy, as opposed to the best one."""

from collections.abc import Iterable, Mapping
from math import inf, isfinite, isnan
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError, NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.basics.words import number, quoted
from mazepup.basics.world import State
from mazepup.learning.model import Model, model_of
from mazepup.learning.solver.policies import at_random, choices_reached, mixed, only_policy
from mazepup.learning.solver.survey import survey_of
from mazepup.learning.solver.values import values_of
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.episode import check_action
from mazepup.training.results.solution import known_world
from mazepup.training.results.table import Policy

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


def evaluate(world: Any, policy: Any = "random", gamma: float = 1) -> "Evaluation":
    """Work out what a policy is worth: a dictionary from state to action, such as `agent.policy`, or "random".

    >>> from mazepup import Maze
    >>> evaluate(Maze("X1Y", step_reward=-1, goal_reward=0)).value  # Half the time it turns back, at a cost of 2.
    -4.0
    """
    if not isinstance(policy, Mapping) and policy != "random":
        raise BadTypeError(
            phrase(
                'A policy is a dictionary such as agent.policy, or "random". You gave {policy}.', policy=quoted(policy)
            )
        )
    model, gamma = model_of(known_world(world)), check_number("gamma", gamma, 0, 1)
    if isinstance(policy, Policy) and (chooser := policy.chooser()).gives_chances:
        survey = mixed(survey_of(model), lambda place: chooser.chances(model.states[place], model.actions[place]))
        choices = choices_reached(survey, only_policy(survey))
    elif isinstance(policy, Mapping):
        survey = survey_of(model)
        choices = choices_reached(survey, lambda place: _place_of_action(model, policy, place))
    else:
        survey = at_random(survey_of(model))
        choices = survey.first_allowed(survey.everything)
    values = values_of(survey, survey.only(choices.values()), gamma).values
    if isnan(value := survey.from_the_start(values)):
        raise BadValueError(
            phrase(
                "With this policy the rewards go up and down for ever, so they have no total. Give a gamma below "
                "1, like evaluate(world, policy, gamma=0.9)."
            )
        )
    reached = [*range(len(model.start_chances)), *choices]
    return Evaluation(float(f"{value:.12g}") + 0.0, {model.states[place]: values[place] for place in reached}, gamma)


def _place_of_action(model: Model, policy: Mapping[State, Any], place: int) -> int:
    state = model.states[place]
    if state not in policy:
        raise NotFoundError(phrase("The policy has no action for {state}, which it can reach.", state=quoted(state)))
    check_action(policy[state], model.actions[place], state)
    return model.actions[place].index(policy[state])


class Evaluation(Showable):
    """A policy's `value` from the start at one `gamma`, and the `values` of every state that it reaches."""

    def __init__(self, value: float, values: dict[State, float], gamma: float) -> None:
        self.value, self.values, self.gamma = value, values, gamma

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        caption = phrase(
            "At gamma {gamma}, this policy is worth {value} from the start.",
            gamma=number(self.gamma, 6),
            value=number(self.value, 6),
        )
        if self.value == inf:
            caption = phrase(
                "With this policy an episode may never end, and its total grows for ever. Try a gamma below 1."
            )
        elif not isfinite(self.value):
            caption = phrase(
                "With this policy an episode may never end, and its total falls for ever. Try a gamma below 1."
            )
        return Sheet([phrase("state"), phrase("value")], [list(record.values()) for record in self.records()], caption)

    def records(self) -> Iterable[Record]:
        return ({"state": str(state), "value": value} for state, value in self.values.items())
