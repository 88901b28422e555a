"""Monte Carlo control, every visit (section 5.3): the future is worth the rewards that really followed."""

from collections.abc import Mapping
from random import Random
from typing import Any

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.world import Action, State
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.method import Future, Method, Sums
from mazepup.learning.table import check_value


class MonteCarlo(Method):
    name = "monte-carlo"
    place = 4
    about = deferred("Monte Carlo control waits for an episode's end, then moves each value towards what followed it.")
    future = Future(deferred("rewards that followed"), "later_rewards", "discounted_total(rewards[step + 1 :], gamma)")
    waiting = deferred("Monte Carlo changes no value until the episode is over. For now it only takes a note.")
    afterwards = deferred("Then it worked back through the whole episode, in the same way.")
    shown_as = "q-learning"
    is_on_policy = True

    trail_states: list[int]  # The episode so far is in the first `noted` places of these three.
    trail_actions: list[int]
    trail_rewards: list[float]
    noted: int

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.trail_states, self.trail_actions, self.trail_rewards, self.noted = [], [], [], 0

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        step, old, rate = self.noted, self.values[state][action], self.rate_after(self.visits[state][action])
        self.trail_states[step], self.trail_actions[step], self.trail_rewards[step] = state, action, reward
        self.noted += 1
        self.visits[state][action] += 1
        future = 0.0 if next_state == NOTHING else self.highest[next_state]  # A guess at what a cut-off left out.
        if ending == GOING:
            return old, future, rate, old
        self.work_back(future)
        return old, future, rate, self.update(old, reward, future, rate, self.gamma)

    def work_back(self, future: float) -> None:
        """Go back through the episode, moving each value towards the rewards that followed it."""
        for step in range(self.noted - 1, -1, -1):
            state, action, reward = self.trail_states[step], self.trail_actions[step], self.trail_rewards[step]
            rate = self.rate_after(self.visits[state][action] - 1)
            self.write(state, action, self.update(self.values[state][action], reward, future, rate, self.gamma))
            future = reward + self.gamma * future
        self.noted = 0

    def make_room(self, steps: int) -> None:
        if (more := self.noted + steps - len(self.trail_states)) > 0:
            self.trail_states.extend([0] * more)
            self.trail_actions.extend([0] * more)
            self.trail_rewards.extend([0.0] * more)

    def learn_shown(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        return self.nudge(state, action, reward, 0.0 if next_state == NOTHING else self.highest[next_state])

    def cut_short(self, state: State) -> None:
        self.unpack()
        self.work_back(max(self.values[self.numbers[state]], default=0.0) if state in self.numbers else 0.0)

    def drop_episode(self) -> None:
        self.noted = 0

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        super().rearrange(number, actions)
        if number in self.trail_states[: self.noted]:
            self.drop_episode()  # The notes name actions by place, and the places have moved.

    def weak_point(self, *, has_chance: bool) -> str:
        return phrase(
            "It blames every step for how the whole episode went, so a good action can look poor for very long."
        )

    def to_data(self) -> dict[str, Any]:
        trail = (self.trail_states, self.trail_actions, self.trail_rewards)
        return super().to_data() | {"trail": [list(part[: self.noted]) for part in trail]}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        for state, action, reward in zip(*data["trail"], strict=True):
            self.trail_states.append(check_whole(phrase("A state's number"), state, 0, len(self.states) - 1))
            self.trail_actions.append(
                check_whole(phrase("An action's number"), action, 0, len(self.actions[state]) - 1)
            )
            self.trail_rewards.append(check_value(reward))
        self.noted = len(self.trail_states)
