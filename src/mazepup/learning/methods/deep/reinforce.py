"""REINFORCE (sections 13.3 and 13.4): after an episode, make each action likelier by the rewards that followed it.

With a baseline, what counts is how much better those rewards were than the critic expected. That is far less noisy.
"""

from random import Random
from typing import ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Switch
from mazepup.basics.world import State
from mazepup.learning.codes import GOING
from mazepup.learning.deep.actor import ActorLearner
from mazepup.learning.deep.settings import ACTOR, ACTORS_USUAL
from mazepup.learning.method import Situation, Sums
from mazepup.learning.model import Model
from mazepup.learning.solver.policies import usual_length

LONGEST = 100_000  # Steps. An episode that goes on for longer is learnt from in parts.


class Reinforce(ActorLearner):
    name = "reinforce"
    place = 10
    about = deferred("REINFORCE waits for an episode's end, then makes each action likelier by the rewards after it.")
    waiting = deferred("REINFORCE changes no weight until the episode is over. For now it only takes a note.")

    error_name = deferred("advantage")

    SETTINGS: ClassVar = ACTOR | {
        "baseline": Switch(True, deferred("Whether REINFORCE compares the rewards with what a critic expected."))
    }
    USUAL: ClassVar = ACTORS_USUAL | {"learning_rate": 0.02, "critic_rate": 0.04, "patience": 8000}
    AS_A_TABLE: ClassVar = {
        "learning_rate": 0.02,
        "critic_rate": 0.05,
        "entropy_bonus": 0.005,
        "explore": 0.1,
        "patience": 500_000,
    }
    runs_in_a_step = 5
    steps_kept = 1

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        _, old, future = self.note(state, action, reward, next_state, ending)
        if ending == GOING and self.memory.count < self.memory.room:
            return old, future, self.rate_after(self.updates), old
        self.study_episode()
        return old, future, self.rate_after(self.updates), self.value_of(state)

    def study_episode(self) -> None:
        """Add up the rewards that followed each step, and then learn from each step in turn."""
        memory, count = self.memory, self.memory.count
        memory.count = 0
        later = memory.futures[memory.slot(count - 1)]  # The critic's guess at what a cut-off left out.
        for step in range(count - 1, -1, -1):
            slot = memory.slot(step)
            memory.futures[slot] = later
            later = self.target(0.0, memory.rewards[slot], later)
        for step in range(count):
            slot = memory.slot(step)
            sight, followed = self.recall(slot), self.target(0.0, memory.rewards[slot], memory.futures[slot])
            advantage = self.teach_critic(sight, followed) if self.baseline else followed
            self.teach_actor(sight, memory.actions[slot], advantage)
        self.end_batch()

    def make_room(self, steps: int) -> None:
        self.steps_kept = max(self.steps_kept, self.memory.room)
        while self.steps_kept <= self.memory.count + steps and self.steps_kept < LONGEST:
            self.steps_kept = min(LONGEST, 2 * self.steps_kept)
        super().make_room(steps)

    def cut_short(self, state: State) -> None:
        if self.memory.count:
            self.unpack_all()
            self.study_episode()

    def in_words(self) -> str:
        if self.baseline:
            return phrase(
                "The episode is over, so it went through every step. Each action was pushed up or down, by how much "
                "better or worse the rewards after it were than the critic expected."
            )
        return phrase(
            "The episode is over, so it went through every step. With no baseline, each action was pushed up by all "
            "the rewards after it, or down if they came to less than 0."
        )

    def in_python(self) -> list[str]:
        critic = ["advantage -= critic(state)", "critic.weights += critic_rate * advantage * slope(critic(state))"]
        return [
            "advantage = discounted_total(rewards[step:], gamma)",
            *critic * self.baseline,
            "actor.weights += learning_rate * advantage * slope(log(chance(action)))",
        ]

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if model and situation.given.get("gamma", situation.info.suggests("gamma")) == 1 and usual_length(model) > 10:
            return super().warning(situation, model) or phrase(
                "At gamma 1, the rewards of a long episode add up to so much that its steps are too wild. "
                'Try "actor-critic".'
            )
        return super().warning(situation, model)

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase("It credits every step with how the whole episode went, so what it learns is very noisy.")
