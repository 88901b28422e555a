"""Which worlds a deep method does not suit. benchmarks/defaults.py checks these rules against every built-in one."""

from collections.abc import Sequence

from mazepup.basics.messages import phrase
from mazepup.basics.world import State
from mazepup.learning.approximation.encoders import Encoder, OneHot, encoder_for
from mazepup.learning.approximation.features import Features
from mazepup.learning.method import Situation
from mazepup.learning.model import Model
from mazepup.learning.solver.policies import usual_length

MANY_STATES, MANY_CHOICES = 150, 1000  # The second counts every action of every state.
MUCH_LUCK = 5000  # States times steps in an episode, in a world with chance.


def has_look_alikes(encoder: Encoder, states: Sequence[State]) -> bool:
    """Whether two of these states have just the same inputs."""
    return not isinstance(encoder, OneHot) and len({repr(encoder(state)) for state in states}) < len(states)


def warning_for(situation: Situation, model: Model | None, features: Features, *, has_actor: bool) -> str:
    """Why it is unlikely to learn this world, and what to use instead."""
    if situation.info.suggests("seldom_paid"):
        return phrase(
            "Moves by chance hardly ever reach this goal, so this method has little to learn from. "
            'Try method="sarsa-lambda" with features=Tiles(8).'
        )
    if not model:
        return ""
    if not has_actor and has_look_alikes(encoder_for(features, situation.info), model.states):
        return phrase(
            "Some states look alike to it, and it will take the same action in all of them. "
            'The "reinforce" method can learn to mix its actions there.'
        )
    is_large = len(model.states) > MANY_STATES or sum(map(len, model.actions)) > MANY_CHOICES
    if model.chancy and (is_large or len(model.states) * usual_length(model) > MUCH_LUCK):
        return phrase('With so many choices and so much luck, this method is slow to find the best. Try "q-learning".')
    if is_large and has_actor:
        return phrase('With so many choices, a policy gradient often settles for less than the best. Try "q-learning".')
    return ""
