"""Proximal policy optimisation (Schulman and others, 2017): gather a rollout of steps, and study it a few times over.

A step stops counting once its action's chance has moved far enough. So the policy never leaps on old evidence.
"""

from math import sqrt
from random import Random
from typing import ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.basics.words import percent
from mazepup.basics.world import State
from mazepup.learning.codes import GOING, STOPPED
from mazepup.learning.deep.actor import ActorLearner
from mazepup.learning.deep.settings import ACTOR, ACTORS_USUAL, BATCH
from mazepup.learning.kernel.arrays import Decimals, Wholes, filled
from mazepup.learning.method import Sums
from mazepup.learning.methods.traces.eligibility import TRACE


class PPO(ActorLearner):
    name = "ppo"
    place = 13
    about = deferred("PPO gathers steps, then makes the better ones likelier, but only by a little at a time.")

    SETTINGS: ClassVar = ACTOR | {
        "rollout": Setting(
            256, deferred("How many steps PPO gathers before it learns."), kind="whole", low=2, high=1e5
        ),
        "batch": BATCH.with_default(64),
        "passes": Setting(2, deferred("How many times PPO goes over each rollout."), kind="whole", low=1, high=100),
        "clip": Setting(0.2, deferred("By what share PPO lets a chance change in one rollout."), low=0, high=1),
        "trace": TRACE.with_default(None),
    }
    USUAL: ClassVar = ACTORS_USUAL | {"learning_rate": 0.006, "critic_rate": 0.015, "patience": 30_000, "trace": 0.95}
    AS_A_TABLE: ClassVar = {
        "learning_rate": 0.1,
        "critic_rate": 0.1,
        "entropy_bonus": 0.2,
        "explore": 0.35,
        "trace": 0.3,
        "patience": 200_000,
    }
    AS_A_LIVE_TABLE: ClassVar = {"trace": 0.7}
    is_scale_free = True
    rollout: int
    batch: int
    passes: int
    clip: float
    trace: float
    advantages: Decimals  # For each step of the rollout: how much better things went than the critic expected.
    order: Wholes  # The order in which they are studied.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.advantages, self.order = filled("d", 0, 0), filled("i", 0, 0)

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        chance = self.odds_in(state)[action]
        slot, old, future = self.note(state, action, reward, next_state, ending)
        self.memory.chances[slot] = chance
        if self.memory.count < self.memory.room:
            return old, future, self.rate_after(self.updates), old
        self.study_rollout(rng)
        return old, future, self.rate_after(self.updates), self.value_of(state)

    def study_rollout(self, rng: Random) -> None:
        """Go over all its steps a few times, in shuffled batches."""
        count = self.memory.count
        mean, spread = self.work_out_advantages()
        self.memory.count = 0
        for _ in range(self.passes):
            for step in range(count):  # Each takes a place at random among those so far.
                other = int(rng.random() * (step + 1))
                self.order[step] = self.order[other]
                self.order[other] = step
            for done in range(count):
                step = self.order[done]
                self.study_step(step, (self.advantages[step] - mean) / spread)
                if (done + 1) % self.batch == 0 or done + 1 == count:
                    self.end_batch()

    def work_out_advantages(self) -> tuple[float, float]:
        """A step's advantage is its TD error, plus a share of the next step's. Gives their mean and their spread."""
        memory, advantage, total, squares = self.memory, 0.0, 0.0, 0.0
        for step in range(memory.count - 1, -1, -1):
            slot = memory.slot(step)
            td_error = (
                self.target(memory.values[slot], memory.rewards[slot], memory.futures[slot]) - memory.values[slot]
            )
            advantage = td_error + (self.gamma * self.trace * advantage if memory.endings[slot] == GOING else 0.0)
            self.advantages[step] = advantage
            total, squares = total + advantage, squares + advantage * advantage
        mean = total / memory.count
        return mean, sqrt(max(0.0, squares / memory.count - mean * mean)) + 1e-8

    def study_step(self, step: int, advantage: float) -> None:
        """Go up the slope of `min(ratio * advantage, clipped ratio * advantage)`. Beyond the clip, that is flat."""
        memory, slot = self.memory, self.memory.slot(step)
        sight, action = self.recall(slot), memory.actions[slot]
        ratio = self.odds[action] / max(memory.chances[slot], 1e-12)
        is_clipped = ratio > 1 + self.clip if advantage > 0 else ratio < 1 - self.clip
        if self.entropy_bonus or not is_clipped:
            self.teach_actor(sight, action, 0.0 if is_clipped else ratio * advantage)
        self.teach_critic(sight, memory.values[slot] + self.advantages[step])

    @property
    def steps_kept(self) -> int:
        return self.rollout

    @property
    def runs_in_a_step(self) -> int:
        return 2 + 4 * self.passes

    def make_room(self, steps: int) -> None:
        super().make_room(steps)
        if len(self.order) != self.memory.room:
            self.advantages, self.order = filled("d", 0, self.memory.room), filled("i", 0, self.memory.room)

    def in_words(self) -> str:
        return phrase(
            "PPO keeps the step. Whenever it has {rollout:,} of them, it pushes up the actions that did better than "
            "the rest, and pushes down the others. It stops pushing once a chance has changed by {clip} of itself.",
            rollout=self.rollout,
            clip=percent(self.clip),
        )

    def in_python(self) -> list[str]:
        return [
            "advantage = td_error + gamma * trace * next_advantage",
            "ratio = chance(action) / old_chance",
            "gain = min(ratio * advantage, clamp(ratio, 1 - clip, 1 + clip) * advantage)",
            "actor.weights += learning_rate * slope(gain)",
        ]

    def cut_short(self, state: State) -> None:
        if self.memory.count:
            last = self.memory.slot(self.memory.count - 1)
            self.memory.endings[last] = self.memory.endings[last] or STOPPED
