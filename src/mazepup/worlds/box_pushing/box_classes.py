"""BoxPushing through the two classes that the assignment hands out. This file needs nothing but box_rules.py.

Actions are numbers: 1 up, 2 down, 3 left, 4 right. One flag covers every ending, so `info["ending"]` says which
it was: "delivery", "fall", "time-out", or "" while the episode goes on. A time-out is no true ending.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from mazepup.worlds.box_pushing.box_rules import ACTIONS, LEVELS, YEARS, Board, Cell, State

Info = dict[str, str]


class Position(tuple[int, int]):
    """A (row, column). The assignment's own are NumPy arrays, so code written for it may call `tolist`."""

    def tolist(self) -> list[int]:
        return list(self)


class Game:
    """What the two classes share: a board, where things stand on it, and the actions taken so far."""

    action_space: ClassVar[list[int]] = [1, 2, 3, 4]
    level: str | Board = "cliff"  # Played when no other is asked for.

    def __init__(self, level: str | int | Board | None, seed: int | None, **changes: Any) -> None:
        level = self.level if level is None else level
        if not isinstance(level, Board):
            if YEARS.get(str(level), level) not in LEVELS:
                raise ValueError(f"There is no level called {level!r}. Type one of {[*LEVELS, *map(int, YEARS)]}.")
            level = LEVELS[YEARS.get(str(level), str(level))]
        self.board = level._replace(**{name: value for name, value in changes.items() if value is not None})
        if not 0 <= self.board.noise <= 1:
            raise ValueError(f"noise must be from 0 to 1, not {self.board.noise!r}.")
        self.world_height, self.world_width = self.board.height, self.board.width
        self.goal = self.goal_pos = Position(self.board.goal)
        self.init_agent_pos, self.init_box_pos = map(Position, self.board.start)
        self._rng = Random(seed)
        self._begin()

    def _begin(self) -> None:
        self.agent_pos, self.box_pos = self.init_agent_pos, self.init_box_pos
        self.action_history: list[int] = []
        self.timesteps = 0

    def _state(self) -> State:
        (agent_row, agent_column), (box_row, box_column) = self.agent_pos, self.box_pos
        return (int(agent_row), int(agent_column)), (int(box_row), int(box_column))

    def _take(self, action: Any) -> tuple[float, bool, Info]:
        if hasattr(action, "tolist"):
            action = action.tolist()
        if isinstance(action, list | tuple) and len(action) == 1:
            action = action[0]
        number = int(action) if isinstance(action, str) and action.strip().isdecimal() else action  # From input().
        if number not in self.action_space:
            # Students get this file without mazepup, so it has no catalogue.
            hint = " A table's slots run from 0 to 3, so add 1." if number == 0 else ""  # verbatim
            raise ValueError(f"There is no action {action!r}. Use 1 up, 2 down, 3 left or 4 right.{hint}")

        outcomes = self.board.outcomes(self._state(), ACTIONS[int(number) - 1])
        if len(outcomes) > 1:
            outcomes = self._rng.choices(outcomes, [outcome[0] for outcome in outcomes])
        _, state, reward, _ = outcomes[0]
        self.agent_pos, self.box_pos = map(Position, state)
        self.action_history.append(int(number))
        self.timesteps += 1
        ending = self.board.ending(state) or ("time-out" if self.timesteps >= self.board.step_limit else "")
        return int(reward) if reward % 1 == 0 else reward, bool(ending), {"ending": ending}

    def _check_off_cliff(self, position: Sequence[int]) -> bool:
        return (position[0], position[1]) in self.board.dangers

    def print_world(self) -> None:
        """Show the last action and the board."""
        if self.action_history:
            print(f"Action: {self.action_history[-1]}")
        print("\n".join(" ".join(row) for row in self.board.draw(self._state()).splitlines()))

    def close(self) -> None:
        """There is nothing to close."""


class CliffBoxPushingBase(Game):
    """The class of 2021 and 2022. It plays the 6 x 14 cliff; `level=2022` plays that year's layout.

    >>> env = CliffBoxPushingBase()
    >>> env.step([4]), env.get_state()
    ((-14, False, {'ending': ''}), ((5, 1), (4, 1)))
    """

    ACTION_UP, ACTION_DOWN, ACTION_LEFT, ACTION_RIGHT = ACTIONS = Game.action_space

    def __init__(
        self,
        seed: int | None = None,
        *,
        steps: int | None = None,
        world_width: int | None = None,
        world_height: int | None = None,
        danger_region: Mapping[str, Sequence[int]] | None = None,
        reward_offcliff: float | None = None,
        reward_agent_box_distance: bool | None = None,
        reward_box_goal_distance: bool | None = None,
        level: str | int | Board | None = None,
        noise: float | None = None,
    ) -> None:
        super().__init__(
            "narrow" if level is None and world_width == 13 else level,
            seed,
            step_limit=steps,
            dangers=_two_strips(danger_region) if danger_region else None,
            fall_reward=reward_offcliff,
            agent_box_distance=reward_agent_box_distance,
            box_goal_distance=reward_box_goal_distance,
            noise=noise,
        )
        if (world_height or self.world_height, world_width or self.world_width) != self.board[:2]:
            raise ValueError(
                f"This level is {self.world_height} by {self.world_width}. "
                "For another size, draw a board and give it like this: level=board_from(drawing)"
            )
        self.episode_limit = self.board.step_limit

    @property
    def episode_actions(self) -> list[list[int]]:
        """This episode's actions, each in a list of its own."""
        return [[action] for action in self.action_history]

    def reset(self) -> None:
        """Go back to the start. It gives nothing back: call `get_state`."""
        self._begin()

    def get_state(self) -> State:
        """((agent's row, agent's column), (box's row, box's column))."""
        return self._state()

    def step(self, actions: Sequence[int] | int) -> tuple[float, bool, Info]:
        """Take an action, like `step([4])`. Gives (reward, terminated, info)."""
        return self._take(actions)

    def get_total_actions(self) -> int:
        """How many actions there are."""
        return len(self.action_space)

    render = Game.print_world


class CliffBoxGridWorld(Game):
    """The class of 2025 and 2026. It plays the layout of 2025; `level=2026` plays the later one.

    >>> env = CliffBoxGridWorld()
    >>> env.reset(), env.step(4)
    ((5, 0, 4, 1), ((5, 1, 4, 1), -14, False, {'ending': ''}))
    """

    level = "canyon"

    def __init__(
        self,
        episode_length: int | None = None,
        render: bool = False,  # Not needed here: print_world always works.
        *,
        level: str | int | Board | None = None,
        noise: float | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(level, seed, step_limit=episode_length, noise=noise)
        self.episode_length, self.render = self.board.step_limit, render
        self.danger_region = [[cell, cell] for cell in sorted(self.board.dangers)]  # Each is [top, bottom].

    def reset(self) -> tuple[int, ...]:
        """Go back to the start, and give the state."""
        self._begin()
        return self.get_state()

    def get_state(self) -> tuple[int, ...]:
        """(agent's row, agent's column, box's row, box's column)."""
        agent, box = self._state()
        return (*agent, *box)

    def step(self, actions: Sequence[int] | int) -> tuple[tuple[int, ...], float, bool, Info]:
        """Take an action, like `step(4)`. Gives (state, reward, done, info)."""
        reward, done, info = self._take(actions)
        return self.get_state(), reward, done, info


def _two_strips(corners: Mapping[str, Sequence[int]]) -> frozenset[Cell]:
    """Danger runs along one row from A to B, and along another from C to D."""
    strips = [(corners[first], corners[last]) for first, last in ("AB", "CD")]
    return frozenset((left[0], column) for left, right in strips for column in range(left[1], right[1] + 1))
