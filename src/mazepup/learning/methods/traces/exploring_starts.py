"""Monte Carlo with exploring starts (section 5.3): begin anywhere, with any action, and then do the best known."""

from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.method import Method, Situation, Sums
from mazepup.learning.methods.monte_carlo import MonteCarlo
from mazepup.learning.model import Model
from mazepup.learning.rules import random_action

# The book takes plain means, as blackjack asks for. Elsewhere those never forget early episodes that went in circles.
SETTLING = {"learning_rate": 0.5, "patience": 100.0}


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
    starts_anywhere = True

    COLUMNS: ClassVar = {**Method.COLUMNS, "first_use": 0}
    first_use: list[list[int]]  # A place in the trail. It is from this episode only if the step there matches.

    choose_by_value = Method.choose

    def choose(self, state: int, rng: Random) -> int:
        if self.noted:
            return self.choose_by_value(state, rng)
        self.explored = True
        return random_action(self.values[state], rng)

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
    def suggest(cls, name: str, situation: Situation) -> Any:
        if name == "start_value" or not situation.info.is_known:
            return None
        rates = {} if situation.info.suggests("learning_rate") else SETTLING
        return (rates | {"explore": 0.0} | dict(situation.info.suggests(cls.name) or {})).get(name)

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if model:
            return ""
        return phrase(
            "This world chooses its own starts, so exploring starts can pick only the first action. "
            'The "monte-carlo" method does not need them.'
        )
