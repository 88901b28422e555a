"""Monte Carlo control, every visit (section 5.3): the future is worth the rewards that really followed."""

from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.method import Future, Method, Situation, Sums
from mazepup.learning.methods.traces.trail import TrailMethod
from mazepup.learning.model import Model
from mazepup.learning.rules import random_action

PATIENCE = 30.0, 100.0  # Without exploring starts, and with. Episodes differ more than steps, so its rate falls sooner.
LASTING_HOPES = {"learning_rate": 0.1, "patience": 0.0}  # One poor episode must not use up a high starting value.


class MonteCarlo(TrailMethod):
    name = "monte-carlo"
    place = 4.0
    about = deferred("Monte Carlo control waits for an episode's end, then moves each value towards what followed it.")
    future = Future(deferred("rewards that followed"), "later_rewards", "discounted_total(rewards[step + 1 :], gamma)")
    waiting = deferred("Monte Carlo changes no value until the episode is over. For now it only takes a note.")
    afterwards = deferred("Then it worked back through the whole episode, in the same way.")
    error_name, slowness = "", 8
    shown_as = "q-learning"

    SETTINGS: ClassVar = {
        "starts": Setting[str](
            None,
            deferred("Whether Monte Carlo begins each episode at the usual start, or with a random state and action."),
            kind="word",
            choices=("usual", "anywhere"),
            chosen=True,
        )
    }
    starts_anywhere: bool = False  # type: ignore[misc]

    @property
    def starts(self) -> str:
        """The setting, which compiled code reads as `starts_anywhere`."""
        return "anywhere" if self.starts_anywhere else "usual"

    @starts.setter
    def starts(self, where: str) -> None:
        self.starts_anywhere = where == "anywhere"

    choose_by_value = Method.choose

    def choose(self, state: int, rng: Random) -> int:
        if self.noted or not self.starts_anywhere:
            return self.choose_by_value(state, rng)
        self.explored = True
        return random_action(self.values[state], rng)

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
    def goes_anywhere(cls, situation: Situation) -> bool:
        """Whether it has exploring starts."""
        return bool(cls.setting("starts", situation) == "anywhere")

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        value, info = super().suggest(name, situation), situation.info
        if name == "starts":  # Whoever has said how to explore is left to explore in just that way.
            return value if value and "explore" not in situation.given else "usual"
        if name not in ("explore", "start_value", "learning_rate", "patience") or not info.is_known:
            return value
        if name in ("explore", "start_value"):
            return 0.0 if cls.goes_anywhere(situation) else value
        if value is not None or info.suggests("learning_rate") or situation.edition == 1:
            return value
        if cls.suggest("start_value", situation):
            return LASTING_HOPES[name]
        return PATIENCE[cls.goes_anywhere(situation)] if name == "patience" else None

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if model or not cls.goes_anywhere(situation):
            return ""
        return phrase(
            "This world chooses its own starts, so exploring starts can pick only the first action. "
            'The "monte-carlo" method can do without them.'
        )

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase(
            "It blames every step for how the whole episode went, so a good action can look poor for very long."
        )
