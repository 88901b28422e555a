"""The world that your learner is given. It keeps a record of every episode, so you need not."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

from mazepup.worlds.box_pushing.box_classes import CliffBoxGridWorld, Position
from mazepup.worlds.box_pushing.box_rules import ACTIONS, Board, board_from

from .errors import KIT, KitError
from .tables import State, Table, best_slot, read_table

MOST_NOTES = 48  # Past this, every other copy of the table is dropped.


class Episode(NamedTuple):
    """How one episode went. Its ending is "delivery", "fall", "time-out" or "stopped"."""

    steps: int
    reward: float
    ending: str


def my_task() -> dict[str, Any]:
    """What this kit was made for: the student, the map and the best reward on it."""
    task: dict[str, Any] = json.loads((KIT / "task.json").read_text(encoding="utf-8"))
    return task


def board_of(task: dict[str, Any]) -> Board:
    """The rules for a task's map."""
    return board_from(" ".join(task["map"]), task["fall_reward"], task["goal_reward"], task["step_limit"])


class Environment(CliffBoxGridWorld):
    """BoxPushing on your map. Learn with `reset` and `step`, or plan with `states` and `look`."""

    def __init__(self, board: Board | None = None) -> None:
        super().__init__(level=board or board_of(my_task()))
        self.start = self.get_state()
        self.history: list[Episode] = []
        self.notes: dict[int, Table] = {}  # The table as it was, by the number of episodes that were over.
        self.total_steps, self._reward, self._over = 0, 0.0, False
        self.anywhere = False  # Whether exploring starts were used.
        self._gap, self._noted_at = 1, 0
        self._starts: Iterator[State] | None = None
        self._outcomes: dict[tuple[State, int], tuple[State, float, str]] = {}

    def reset(self, anywhere: bool = False) -> State:
        """Go back to the start, and give the state. With `anywhere`, each episode begins in the next of all states."""
        if self.timesteps and not self._over:
            self.history.append(Episode(self.timesteps, self._reward, "stopped"))
        self._reward, self._over = 0.0, False
        self._begin()
        state = self.start
        if anywhere:
            self._starts = self._starts or cycle(self.states())
            self.anywhere, state = True, next(self._starts)
            self.agent_pos, self.box_pos = _positions(state)
        return state

    def step(self, actions: Any) -> tuple[State, float, bool, dict[str, str]]:
        """Take action 1 up, 2 down, 3 left or 4 right. Gives (next_state, reward, done, info).

        `info["ending"]` is "delivery", "fall", "time-out", or "" while the episode goes on.
        """
        if self._over:
            raise KitError(
                "plays-past-the-end",
                "step() was called after the episode ended. Stop when done is True, and call reset() each time.",
            )
        action = actions if type(actions) is int and 0 < actions < 5 else check_action(actions)
        state, reward, ending = self._outcome((*self.agent_pos, *self.box_pos), action)
        self.agent_pos, self.box_pos = _positions(state)
        self.action_history.append(action)
        self.timesteps, self.total_steps, self._reward = self.timesteps + 1, self.total_steps + 1, self._reward + reward
        if not ending and self.timesteps >= self.board.step_limit:
            ending = "time-out"
        if ending:
            self.history.append(Episode(self.timesteps, self._reward, ending))
            self._over = True
        return state, reward, bool(ending), {"ending": ending}

    def look(self, state: State, action: int) -> tuple[State, float, bool]:
        """What an action would lead to, without taking it: (next_state, reward, done). There is no step limit."""
        next_state, reward, ending = self._outcome(tuple(map(int, state)), check_action(action))
        return next_state, reward, bool(ending)

    def states(self) -> list[State]:
        """Every state that can be reached, except those where an episode ends."""
        found, seen = [self.start], {self.start}
        for state in found:
            for next_state, _, done in (self.look(state, action) for action in self.action_space):
                if not done and next_state not in seen:
                    seen.add(next_state)
                    found.append(next_state)
        return found

    def note(self, table: Any) -> None:
        """Call this after each episode or sweep, to record how your values change.

        A sweep has no episode of its own, so the table's route is recorded in its place.
        """
        rows = None
        if not self.total_steps:
            rows = read_table(table)
            self.history.append(self.follow(rows)[1])
        if len(self.history) >= self._noted_at + self._gap:
            self._noted_at = len(self.history)
            self.notes[self._noted_at] = rows or read_table(table)
            if len(self.notes) > MOST_NOTES:
                self.notes, self._gap = dict(list(self.notes.items())[::2]), 2 * self._gap

    def follow(self, table: Table) -> tuple[list[State], Episode]:
        """Play a table's best actions from the start. Gives the states that it acts in, and how it went."""
        state, states, total = self.start, list[State](), 0.0
        while len(states) < self.board.step_limit:
            slot = best_slot(table.get(state))
            states.append(state)
            state, reward, ending = self._outcome(state, 1 + (slot or 0))
            total += reward
            if ending:
                return states, Episode(len(states), total, ending)
        return states, Episode(len(states), total, "time-out")

    def _outcome(self, state: State, action: int) -> tuple[State, float, str]:
        if (outcome := self._outcomes.get((state, action))) is None:
            landing = self.board.move(((state[0], state[1]), (state[2], state[3])), ACTIONS[action - 1])
            outcome = (*landing[0], *landing[1]), self.board.reward(landing), self.board.ending(landing)
            self._outcomes[state, action] = outcome
        return outcome


@cache
def _positions(state: State) -> tuple[Position, Position]:
    return Position(state[:2]), Position(state[2:])


def check_action(action: Any) -> int:
    """Take an action as a number, or as a list of one."""
    if isinstance(action, list) and len(action) == 1:
        action = action[0]
    if action not in (1, 2, 3, 4):
        raise KitError(
            "action-numbers",
            f"There is no action {action!r}. Actions are 1 to 4 and a table's slots 0 to 3: action = slot + 1.",
        )
    return int(action)
