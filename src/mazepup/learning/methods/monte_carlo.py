"""Monte Carlo control, every visit (section 5.3): the future is worth the rewards that really followed."""

from random import Random
from typing import Any

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.method import Future, Situation, Sums
from mazepup.learning.methods.traces.trail import TrailMethod

PATIENCE = 30.0  # Whole episodes differ far more than single steps do, so its rate must fall sooner.
LASTING_HOPES = {"learning_rate": 0.1, "patience": 0.0}  # One poor episode must not use up a high starting value.


class MonteCarlo(TrailMethod):
    name = "monte-carlo"
    place = 4
    about = deferred("Monte Carlo control waits for an episode's end, then moves each value towards what followed it.")
    future = Future(deferred("rewards that followed"), "later_rewards", "discounted_total(rewards[step + 1 :], gamma)")
    waiting = deferred("Monte Carlo changes no value until the episode is over. For now it only takes a note.")
    afterwards = deferred("Then it worked back through the whole episode, in the same way.")
    error_name, slowness = "", 8
    shown_as = "q-learning"

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        old, rate = self.values[state][action], self.rate_after(self.visits[state][action])
        self.note(state, action, reward)
        self.visits[state][action] += 1
        future = 0.0 if next_state == NOTHING else self.highest[next_state]  # A guess at what a cut-off left out.
        if ending == GOING:
            return old, future, rate, old
        self.finish(future)
        return old, future, rate, self.update(old, reward, future, rate, self.gamma)

    def finish(self, future: float) -> None:
        """Go back through the episode, moving each value towards the rewards that followed it."""
        for step in range(self.noted - 1, -1, -1):
            state, action, reward = self.trail_states[step], self.trail_actions[step], self.trail_rewards[step]
            rate = self.rate_after(self.visits[state][action] - 1)
            self.write(state, action, self.update(self.values[state][action], reward, future, rate, self.gamma))
            future = reward + self.gamma * future
        self.noted = 0

    def learn_shown(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        return self.nudge(state, action, reward, 0.0 if next_state == NOTHING else self.highest[next_state])

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        value = super().suggest(name, situation)
        if value is not None or name not in ("learning_rate", "patience") or situation.info.suggests("learning_rate"):
            return value
        if cls.suggest("start_value", situation):
            return LASTING_HOPES[name]
        return PATIENCE if name == "patience" and situation.model else None

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase(
            "It blames every step for how the whole episode went, so a good action can look poor for very long."
        )
