"""One-step actor-critic (section 13.5): after every step, the critic's TD error teaches both itself and the actor."""

from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.approximation.features import ONE_HOT
from mazepup.learning.deep.actor import ActorLearner
from mazepup.learning.deep.settings import ACTOR, ACTORS_USUAL
from mazepup.learning.method import Situation, Sums

FOR_LISTED_STATES = {"learning_rate": 0.0001, "entropy_bonus": 0.002}


class ActorCritic(ActorLearner):
    name = "actor-critic"
    place = 11
    about = deferred("In actor-critic, an action becomes likelier if its step went better than a critic expected.")

    SETTINGS: ClassVar = ACTOR
    USUAL: ClassVar = ACTORS_USUAL | {"learning_rate": 0.001, "critic_rate": 0.002, "patience": 30_000}
    AS_A_TABLE: ClassVar = {
        "learning_rate": 0.3,
        "critic_rate": 0.2,
        "entropy_bonus": 0.002,
        "explore": 0.2,
        "patience": 200_000,
    }
    AS_A_LIVE_TABLE: ClassVar = {"learning_rate": 0.03}
    runs_in_a_step = 9
    steps_kept = 1

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        slot, old, future = self.note(state, action, reward, next_state, ending)
        sight = self.recall(slot)
        td_error = self.teach_critic(sight, self.target(old, reward, future))
        self.teach_actor(sight, action, td_error)
        self.end_batch()
        return old, future, self.rate_after(self.updates), self.value_of(state)

    def in_words(self) -> str:
        return phrase("The action is pushed up if the TD error is above 0, and down if it is below.")

    def in_python(self) -> list[str]:
        return [
            "td_error = reward + gamma * critic(next_state) - critic(state)",
            "critic.weights += critic_rate * td_error * slope(critic(state))",
            "actor.weights += learning_rate * td_error * slope(log(chance(action)))",
        ]

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        """A hidden layer has to learn to tell listed states apart. Until it has, the actor must not become sure."""
        if name in FOR_LISTED_STATES and cls.features_in(situation) == ONE_HOT and not cls.is_a_table(situation):
            return FOR_LISTED_STATES[name]
        return super().suggest(name, situation)

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase("The actor believes the critic from the first step, so an early mistake can become a habit.")
