"""One-step actor-critic (section 13.5). The table holds how much it prefers each action."""

from math import exp
from typing import ClassVar

from mazepup.basics.settings import Setting
from mazepup.learning.codes import NOTHING
from mazepup.learning.flat_world import marks_of
from mazepup.learning.method import Method
from mazepup.learning.rules import roll


def softmax(preferences):
    liking = [exp(each - max(preferences)) for each in preferences]
    return [each / sum(liking) for each in liking]


class ActorCritic(Method):
    name = "test-actor"
    about = "An actor's chances follow a critic's surprise."
    afterwards = "That is a preference, and its chance follows from it."
    SETTINGS: ClassVar = {"critic_pace": Setting(0.2, "How quickly the critic learns.", low=0, high=1)}
    COLUMNS: ClassVar = {**Method.COLUMNS, "critic": 0.0}  # Only each row's first place is used.
    WHY = ("by chance", "by chance")
    gives_chances, can_compile = True, False

    def chances(self, state, actions):
        return softmax(self.peek(state, actions))

    def choose(self, state, rng):
        return roll(marks_of(softmax(self.values[state])), 0, rng)

    def learn(self, state, action, reward, next_state, next_action, ending, rng):
        future, old = 0.0 if next_state == NOTHING else self.critic[next_state][0], self.values[state][action]
        surprise = reward + self.gamma * future - self.critic[state][0]
        self.critic[state][0] += self.critic_pace * surprise
        self.visits[state][action] += 1
        for each, chance in enumerate(softmax(self.values[state])):
            step = self.learning_rate * surprise * ((each == action) - chance)
            self.write(state, each, self.values[state][each] + step)
        return old, future, self.learning_rate, self.values[state][action]
