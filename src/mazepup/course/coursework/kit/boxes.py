"""What BoxPushing adds to an environment: the names that code written for the original assignment uses."""

from typing import Any

from mazepup.worlds.box_pushing.box_classes import Position

from .data import plain
from .errors import KitError
from .rules import Action, State, World, board_of
from .world import RESET, RESET_ANYWHERE, Environment


class BoxEnvironment(Environment):
    """A state is (agent_row, agent_column, box_row, box_column). Actions are 1 up, 2 down, 3 left and 4 right."""

    def __init__(self, world: World, seed: int = 0) -> None:
        super().__init__(world, seed)
        self.board, self.action_space = board_of(world), [1, 2, 3, 4]
        self.world_height, self.world_width = self.board.height, self.board.width
        self.goal = self.goal_pos = Position(self.board.goal)
        self.init_agent_pos, self.init_box_pos = Position(self.start[:2]), Position(self.start[2:])
        self.episode_length = self.step_limit
        self.danger_region = [[cell, cell] for cell in sorted(self.board.dangers)]

    @property
    def agent_pos(self) -> Position:
        """The agent's square."""
        return Position(self.state[:2])

    @property
    def box_pos(self) -> Position:
        """The box's square."""
        return Position(self.state[2:])

    @property
    def action_history(self) -> list[int]:
        """This episode's actions."""
        return [move for move in self.moves[len(self.moves) - self.timesteps :] if move not in (RESET, RESET_ANYWHERE)]

    def get_state(self) -> State:
        """The state now."""
        return self.state

    def print_world(self) -> None:
        print("\n".join(" ".join(row) for row in self.board.draw((self.state[:2], self.state[2:])).splitlines()))

    def close(self) -> None:
        """There is nothing to close."""

    def checked(self, state: State, action: Any) -> Action:
        """Take an action as a number, or as a list of one."""
        if isinstance(action := plain(action), list) and len(action) == 1:
            action = action[0]
        if action not in (1, 2, 3, 4):
            raise KitError(
                "action-numbers",
                f"There is no action {action!r}. Actions are 1 to 4 and a table's slots 0 to 3: action = slot + 1.",
            )
        return super().checked(state, int(action))
