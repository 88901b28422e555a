"""Tiny worlds whose right values can be worked out on paper. The self-check runs your learner in them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from mazepup.worlds.box_pushing.box_rules import Board

from ...exercise import Trial
from ...rules import board_of, listed_world
from .tables import Row, State, best_value, read_table
from .world import TableEnvironment

END = -1  # As a place: somewhere that play never goes on from.
MOST_MOVES = 1_000_000
Places = list[list[list[tuple[float, int, float, bool]]]]  # By place and action: (chance, next place, reward, done).


class Probe:
    """One run in a few numbered places, dressed as states of the real map so that any table fits them."""

    def __init__(self, trial: Trial, places: Places, step_limit: int = 50, **settings: Any) -> None:
        self.states = states = _states(board_of(trial.job.world))
        rules = {
            states[place]: {
                slot + 1: [(chance, states[to], reward, "delivery" * done) for chance, to, reward, done in outcomes]
                for slot, outcomes in enumerate(row)
            }
            for place, row in enumerate(places)
        }
        world = {**trial.job.world, **listed_world({states[0]: 1}, rules, step_limit), "most_moves": MOST_MOVES}
        env = TableEnvironment(world, 1)
        env.keeps_notes = False
        usual = {"episodes": 2000, "learning_rate": 0.25, "gamma": 0.5, "explore": 0.5, "seed": 1}
        self.table = read_table(trial.function(env, **usual | settings))
        self.total_steps, self.anywhere = env.total_steps, env.anywhere
        self.first_actions = [steps[0].action for steps in env.episodes()]

    def row(self, place: int) -> Row:
        """What was learnt for a place."""
        return self.table.get(self.states[place], [None] * 4)

    def value(self, place: int) -> float:
        """The highest value that was learnt for a place."""
        return best_value(self.row(place))


@cache
def _states(board: Board) -> list[State]:
    cells = [(row, column) for row in range(board.height) for column in range(board.width)]
    return [(*agent, *box) for box in cells if board.holds_box(box) for agent in cells if agent != box]


def corridor(*rewards: float | Sequence[float], ends_at: int = END) -> Places:
    """Places in a line. Every action leads on. Each place pays one reward, or one for each action.

    >>> corridor(-1, [-8, -6, -2, -4])[1][2]
    [(1.0, -1, -2, True)]
    """
    rows, last = [paid if isinstance(paid, Sequence) else [paid] * 4 for paid in rewards], len(rewards) - 1
    return [
        [[(1.0, ends_at if place == last else place + 1, reward, place == last)] for reward in row]
        for place, row in enumerate(rows)
    ]
