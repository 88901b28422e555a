"""A note of the episode's steps, for the methods that wait to see what follows an action."""

from collections.abc import Mapping
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.world import Action, State
from mazepup.learning.methods.on_policy import OnPolicy
from mazepup.learning.table import check_value


class TrailMethod(OnPolicy):
    """A table whose updates come some steps late. A method says in `finish` how it makes those that are left."""

    trail_states: list[int]  # The steps are in the first `noted` places of these three.
    trail_actions: list[int]
    trail_rewards: list[float]
    noted: int

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.trail_states, self.trail_actions, self.trail_rewards, self.noted = [], [], [], 0

    def note(self, state: int, action: int, reward: float) -> None:
        """Add a step."""
        step = self.noted
        self.trail_states[step], self.trail_actions[step], self.trail_rewards[step] = state, action, reward
        self.noted += 1

    def finish(self, future: float) -> None:
        """Learn from every step that is still waiting. `future` is a guess at what a cut-off left out."""
        raise NotImplementedError

    def make_room(self, steps: int) -> None:
        if (more := self.noted + steps - len(self.trail_states)) > 0:
            self.trail_states.extend([0] * more)
            self.trail_actions.extend([0] * more)
            self.trail_rewards.extend([0.0] * more)

    def cut_short(self, state: State) -> None:
        self.unpack()
        self.finish(max(self.values[self.numbers[state]], default=0.0) if state in self.numbers else 0.0)

    def drop_episode(self) -> None:
        self.noted = 0

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        super().rearrange(number, actions)
        if number in self.trail_states[: self.noted]:
            self.drop_episode()  # The notes name actions by place, and the places have moved.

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
