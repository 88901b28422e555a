"""The gradient bandit (section 2.8). Its table holds how much it prefers each action, and softmax makes those chances.

A reward above the usual one makes its action likelier, and every other less likely. It never looks beyond one reward.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Switch
from mazepup.basics.words import sentences
from mazepup.basics.world import Action, State
from mazepup.learning.choosing import liking, softmax_chances
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Method, Situation, Sums
from mazepup.learning.model import Model
from mazepup.learning.policy import Actions
from mazepup.learning.rules import random_action

ONE_REWARD = deferred("The gradient bandit counts only the reward for each step, never what follows.")


class GradientBandit(Method):
    name = "gradient-bandit"
    place = 8
    about = deferred(
        "The gradient bandit makes an action likelier when it pays more than usual, and less likely if not."
    )
    WHY = ("by chance", "exploring")
    gives_chances, has_preferences, takes_a_rule = True, True, False

    SETTINGS: ClassVar = {
        "baseline": Switch(
            True, deferred("Whether a reward is judged against what is usual, and not simply against 0.")
        )
    }
    baseline: bool

    COLUMNS: ClassVar = {**Method.COLUMNS, "likings": 1.0, "earned": 0.0, "turns": 0}
    likings: list[list[float]]  # The chances are in proportion to these.
    earned: list[list[float]]  # In each row's first place: all the rewards in that state, and how many there were.
    turns: list[list[int]]

    def choose(self, state: int, rng: Random) -> int:
        likings, action = self.likings[state], 0
        self.explored = self.explore > 0 and rng.random() < self.explore
        if self.explored:
            return random_action(likings, rng)
        luck = rng.random() * total_of(likings)
        for place in range(len(likings) - 1):
            luck -= likings[place]
            action += luck >= 0
        return action

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        preferences, likings = self.values[state], self.likings[state]
        old, rate = preferences[action], self.rate_after(self.visits[state][action])
        self.visits[state][action] += 1
        self.earned[state][0] += reward  # The baseline counts this reward too, as in the book's figure.
        self.turns[state][0] += 1
        usual = self.earned[state][0] / self.turns[state][0] if self.baseline else 0.0

        push = rate * (reward - usual)
        share = push / total_of(likings)
        for each in range(len(preferences)):  # Each falls by push times its chance,
            preferences[each] -= share * likings[each]
        self.leader[state] = NOTHING  # The row must be ranked afresh.
        self.set_value(state, action, preferences[action] + push)  # and the one that was taken rises by push.
        return old, usual, rate, preferences[action]

    def set_value(self, state: int, action: int, value: float) -> None:
        self.write(state, action, value)
        preferences, likings, highest = self.values[state], self.likings[state], self.highest[state]
        for each in range(min(len(preferences), len(likings))):
            likings[each] = liking(preferences[each], highest, 1.0)

    def chances(self, state: State, actions: Actions) -> Sequence[float]:
        return softmax_chances(list(self.peek(state, actions)), 1.0)

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        kept = [*self.earned[number], 0.0][0], [*self.turns[number], 0][0]
        super().rearrange(number, actions)
        self.earned[number][0], self.turns[number][0] = kept
        self.set_value(number, 0, self.values[number][0])

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        for number, preferences in enumerate(self.values):
            for first in preferences[:1]:
                self.set_value(number, 0, first)

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        return {"learning_rate": 0.05, "patience": 0.0, "explore": 0.0}.get(name)

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if model and all(model.flat.endings):
            return ""
        return sentences(phrase(ONE_REWARD), phrase("It suits a bandit. Here, try method='q-learning'."))

    @property
    def effort(self) -> int:
        return 2


def total_of(numbers: list[float]) -> float:
    """Their sum, added up in the same order everywhere."""
    total = 0.0
    for number in numbers:
        total += number
    return total
