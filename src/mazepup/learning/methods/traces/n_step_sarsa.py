"""n-step SARSA (section 7.2): see the next few rewards, and only then guess at the rest."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.basics.settings import Setting, check_whole
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.method import Future, Sums
from mazepup.learning.methods.sarsa import Sarsa
from mazepup.learning.methods.traces.trail import TrailMethod

LOOKAHEAD = Setting(
    4, deferred("How many rewards it waits to see, before it guesses at the rest."), kind="whole", low=1, high=1e4
)


class NStepSarsa(TrailMethod, Sarsa):
    name = "n-step-sarsa"
    place = 6.4
    about = deferred(
        "In n-step SARSA, each value moves towards the next few rewards plus the value of the action chosen after them."
    )
    future = Future(deferred("next action's value"), "next_value", "table[next_state][next_action]")
    waiting = deferred("It has not yet seen enough steps ahead to change a value. For now it only takes a note.")
    at_the_end = deferred("Any steps that were still waiting were learnt from first, each with the rewards after it.")
    slowness = 6
    shown_as, learn_shown = Sarsa.name, Sarsa.learn

    SETTINGS: ClassVar = {"lookahead": LOOKAHEAD}
    lookahead: int
    learnt: int  # How many steps at the front of the trail were learnt from last time. They stay for `explain()`.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.lookahead, self.learnt = 1, 0

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        self.move_up()
        self.note(state, action, reward)
        old, future = self.values[state][action], 0.0 if next_state == NOTHING else self.values[next_state][next_action]
        sums = old, future, self.rate_after(self.visits[state][action]), old
        while self.noted - self.learnt >= (self.lookahead if ending == GOING else 1):
            sums = self.learn_oldest(future)
        if ending != GOING:
            self.noted = self.learnt = 0
        return sums

    def learn_oldest(self, future: float) -> Sums:
        """Move the oldest waiting step's value towards all the rewards since, and then the future."""
        step, later = self.learnt, future
        for each in range(self.noted - 1, step, -1):
            later = self.trail_rewards[each] + self.gamma * later
        self.learnt += 1
        old, _, rate, new = self.nudge(
            self.trail_states[step], self.trail_actions[step], self.trail_rewards[step], later
        )
        return old, future, rate, new

    def move_up(self) -> None:
        """Drop the steps that have been learnt from."""
        states, actions, rewards, gone = self.trail_states, self.trail_actions, self.trail_rewards, self.learnt
        for step in range(gone, self.noted if gone else 0):
            states[step - gone], actions[step - gone], rewards[step - gone] = states[step], actions[step], rewards[step]
        self.noted, self.learnt = self.noted - gone, 0

    def finish(self, future: float) -> None:
        while self.learnt < self.noted:
            self.learn_oldest(future)
        self.drop_episode()

    def earlier_step(self) -> tuple[int, int, list[float]] | None:
        if not (step := self.learnt):
            return None
        return (
            self.trail_states[step - 1],
            self.trail_actions[step - 1],
            list(self.trail_rewards[step - 1 : self.noted]),
        )

    @property
    def effort(self) -> int:
        return 2 + self.lookahead // 8

    def make_room(self, steps: int) -> None:
        super().make_room(min(steps, self.lookahead))

    def drop_episode(self) -> None:
        self.noted = self.learnt = 0

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"learnt": self.learnt}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self.learnt = check_whole("learnt", data["learnt"], 0, self.noted)
