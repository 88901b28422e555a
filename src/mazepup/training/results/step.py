"""One step and its update, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from mazepup.basics.world import ENDINGS, Action, State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.choosing import CHOICES, UCB
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Method, Sums


class Choice(NamedTuple):
    """An action, and how it came to be picked."""

    action: Action
    why: str  # "best", "exploring", "told", "by chance", "bonus" (by UCB), or "own" (by a student's method).


class Step(NamedTuple):
    """One step and its update, with every number that went into it."""

    state: State
    action: Action
    reward: float
    next_state: State
    stopped_by: str  # Empty while the episode goes on.
    why: str  # As in Choice.
    mishap: str  # Such as "slipped down".
    options: tuple[tuple[Action, float], ...]  # The state's row of the table, before the update.
    next_action: Action  # The one whose value was used as the future value, if just one was.
    method: str
    explore: float
    learning_rate: float
    gamma: float
    old: float
    future: float
    new: float
    # If `old` and `new` are those of an earlier step: its state, its action, and the rewards from then until now.
    earlier: tuple[State, Action, tuple[float, ...]] | None = None
    # With "ucb" or "softmax": that word, its confidence or temperature, and how often each option had been tried.
    chosen_by: tuple[str, float, tuple[int, ...]] | None = None

    @property
    def update(self) -> "Step":
        """The same, told as one step: with n rewards added up as one, and gamma multiplied by itself n times."""
        if not self.earlier:
            return self
        (state, action, rewards), total, gamma = self.earlier, 0.0, 1.0
        for reward in rewards:
            total, gamma = total + gamma * reward, gamma * self.gamma
        return self._replace(state=state, action=action, reward=total, gamma=gamma, earlier=None)

    @property
    def td_error(self) -> float:
        """The target less the old value: how far out the guess was."""
        step = self.update
        return step.reward + step.gamma * step.future - step.old

    @property
    def done(self) -> bool:
        """Whether this was a true ending, as opposed to a cut-off."""
        return self.stopped_by in ENDINGS


# What is jotted down about a step. Most steps are never looked at, so the rest waits for `written_up`.
Notes = tuple[
    tuple[WorldInfo, Method, float, float],  # The last two are explore and gamma.
    tuple[State, Sequence[Action], Sequence[float], Choice],  # Where it was: the actions, and their values.
    tuple[float, State, str, int, int],  # The reward, the next state, `stopped_by`, the next row and the next action.
    Sums,
]


def written_up(notes: Notes) -> Step:
    """A step in full. The table must still be as the update left it."""
    (info, learner, explore, gamma), (state, actions, before, choice), outcome, (old, future, rate, new) = notes
    (reward, next_state, stopped_by, next_row, place), next_action = outcome, None
    if next_row != NOTHING and learner.future:
        ahead = before if next_state == state else learner.values[next_row]
        place = place if place != NOTHING or future not in ahead else ahead.index(future)
        next_action = None if place == NOTHING else learner.actions[next_row][place]
    earlier, chosen_by = learner.earlier_step(), None
    if learner.choice:
        tried = learner.tries(state)
        tries = tuple(max(0, tried.get(action, 0) - (action == choice.action)) for action in actions)
        chosen_by = CHOICES[learner.choice], learner.confidence if learner.choice == UCB else learner.temperature, tries
    return Step(
        state=state,
        action=choice.action,
        reward=reward,
        next_state=next_state,
        stopped_by=stopped_by,
        why=choice.why,
        mishap=info.mishap(state, choice.action, next_state) if info.mishap else "",
        options=tuple(zip(actions, before, strict=True)),
        next_action=next_action,
        method=learner.name,
        explore=explore,
        learning_rate=rate,
        gamma=gamma,
        old=old,
        future=future,
        new=new,
        earlier=earlier and (learner.states[earlier[0]], learner.actions[earlier[0]][earlier[1]], tuple(earlier[2])),
        chosen_by=chosen_by,
    )
