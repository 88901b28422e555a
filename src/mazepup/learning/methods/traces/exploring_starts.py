"""Monte Carlo with exploring starts (section 5.3): begin anywhere, with any action, and then do the best known."""

from random import Random
from typing import ClassVar

from mazepup.basics.messages import deferred
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.method import Method, Situation, Sums
from mazepup.learning.methods.monte_carlo import MonteCarlo


class ExploringStarts(MonteCarlo):
    name = "exploring-starts"
    place = 4.5
    about = deferred(
        "Monte Carlo with exploring starts begins each episode in a random state, with a random action. "
        "At the end, it moves each value towards what followed its first use."
    )
    waiting = deferred(
        "Monte Carlo changes a value only when the episode is over, and only for an action's first use in a state. "
        "For now it only takes a note."
    )
    starts_anywhere: bool = True  # type: ignore[misc]

    SETTINGS: ClassVar = {}
    COLUMNS: ClassVar = {**Method.COLUMNS, "first_use": 0}
    first_use: list[list[int]]  # A place in the trail. It is from this episode only if the step there matches.

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        old, first, rate = self.values[state][action], self.first_use[state][action], 0.0
        if first >= self.noted or self.trail_states[first] != state or self.trail_actions[first] != action:
            self.first_use[state][action], rate = self.noted, self.rate_after(self.visits[state][action])
            self.visits[state][action] += 1
        self.note(state, action, reward)
        future = 0.0 if next_state == NOTHING else self.highest[next_state]  # A guess at what a cut-off left out.
        if ending == GOING:
            return old, future, rate, old
        self.finish(future)
        return old, future, rate, self.update(old, reward, future, rate, self.gamma)

    def finish(self, future: float) -> None:
        for step in range(self.noted - 1, -1, -1):
            state, action, reward = self.trail_states[step], self.trail_actions[step], self.trail_rewards[step]
            if self.first_use[state][action] == step:
                rate = self.rate_after(self.visits[state][action] - 1)
                self.write(state, action, self.update(self.values[state][action], reward, future, rate, self.gamma))
            future = reward + self.gamma * future
        self.noted = 0

    @classmethod
    def goes_anywhere(cls, situation: Situation) -> bool:
        return True
