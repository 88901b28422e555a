"""Tiny worlds whose right values can be worked out on paper. The self-check runs your learner in them."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache
from typing import Any

from mazepup.worlds.box_pushing.box_rules import Board

from .errors import KitError
from .tables import Row, State, Table, best_value
from .training import Learn, run_learner
from .world import Environment

END = -1  # As a place: somewhere that play never goes on from.
MOST_MOVES = 1_000_000
Rule = Callable[[int, int], tuple[int, float, bool]]  # From a place and an action to (next place, reward, done).


class Probe(Environment):
    """A few numbered places, dressed as states of the real map so that any table fits them."""

    def __init__(self, board: Board, rule: Rule, step_limit: int = 50) -> None:
        self.places, self.numbers = _places(board)
        first = self.places[0]
        super().__init__(board._replace(start=((first[0], first[1]), (first[2], first[3])), step_limit=step_limit))
        self.rule, self.moves = rule, 0
        self.first_actions: list[int] = []  # Of each episode.
        self.table: Table = {}

    def run(self, learn: Learn, **settings: Any) -> "Probe":
        """Let a learner loose here, with anything that it prints hidden."""
        usual = {"episodes": 2000, "learning_rate": 0.25, "gamma": 0.5, "explore": 0.5, "seed": 1}
        with redirect_stdout(io.StringIO()):
            self.table = run_learner(learn, self, usual | settings)
        return self

    def row(self, place: int) -> Row:
        """What was learnt for a place."""
        return self.table.get(self.places[place], [None] * 4)

    def value(self, place: int) -> float:
        """The highest value that was learnt for a place."""
        return best_value(self.row(place))

    def step(self, actions: Any) -> tuple[State, float, bool, dict[str, str]]:
        answer = super().step(actions)
        if self.timesteps == 1:
            self.first_actions.append(self.action_history[0])
        return answer

    def note(self, table: Any) -> None:
        """Nothing is plotted from here."""

    def _outcome(self, state: State, action: int) -> tuple[State, float, str]:
        self.moves += 1
        if self.moves > MOST_MOVES:
            raise never_stops()
        place, reward, done = self.rule(self.numbers.get(state, END), action)
        return self.places[place], float(reward), "delivery" if done else ""


@cache
def _places(board: Board) -> tuple[list[State], dict[State, int]]:
    cells = [(row, column) for row in range(board.height) for column in range(board.width)]
    places: list[State] = [(*agent, *box) for box in cells if board.holds_box(box) for agent in cells if agent != box]
    return places, {state: place for place, state in enumerate(places)}


def never_stops() -> KitError:
    """The finding for a learner that goes on and on."""
    return KitError("never-stops", "learn() did not finish in a world of a few states. Look at what ends each loop.")


def corridor(*rewards: float | Sequence[float], ends_at: int = END) -> Rule:
    """Places in a line. Every action leads on. Each place pays one reward, or one for each action.

    >>> corridor(-1, [-8, -6, -2, -4])(1, 3)
    (-1, -2, True)
    """
    rows = [paid if isinstance(paid, Sequence) else [paid] * 4 for paid in rewards]

    def rule(place: int, action: int) -> tuple[int, float, bool]:
        if not 0 <= place < len(rows):
            return END, 0, True
        last = place == len(rows) - 1
        return ends_at if last else place + 1, rows[place][action - 1], last

    return rule
