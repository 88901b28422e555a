"""The rules of BoxPushing. This file stands alone: it needs nothing but Python.

Push the box to the goal, and keep both the box and yourself off the danger squares.
Squares are (row, column) from the top left. A state is (agent's square, box's square).
"""

from typing import NamedTuple

Cell = tuple[int, int]
State = tuple[Cell, Cell]

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
ACTIONS = tuple(MOVES)  # The assignment numbers them 1, 2, 3, 4.


class Board(NamedTuple):
    """One layout and its rewards. It holds no position: each method is told the state.

    >>> board = board_from("..... AB..G ..x..")
    >>> board.outcomes(board.start, "right")  # -1, less 1 from the box, less 2 from the box to the goal.
    [(1.0, ((1, 1), (1, 2)), -4.0, False)]
    """

    height: int
    width: int
    start: State
    goal: Cell
    dangers: frozenset[Cell]
    fall_reward: float = -200.0
    goal_reward: float = 0.0
    step_limit: int = 50
    noise: float = 0.0  # The chance that the action becomes one of the other three.
    agent_box_distance: bool = True  # Whether each distance is taken off the reward.
    box_goal_distance: bool = True

    def holds_box(self, cell: Cell) -> bool:
        """The box keeps off the top row, the bottom row and the first column. The last column is allowed."""
        return 0 < cell[0] < self.height - 1 and 0 < cell[1] < self.width

    def move(self, state: State, action: str) -> State:
        """Where things stand after a move. If the move is blocked, nothing moves."""
        (row, column), box = state
        down, right = MOVES[action]
        agent = (row + down, column + right)
        if agent == box:
            pushed = (box[0] + down, box[1] + right)
            return (agent, pushed) if self.holds_box(pushed) else state
        return (agent, box) if 0 <= agent[0] < self.height and 0 <= agent[1] < self.width else state

    def ending(self, state: State) -> str:
        """Say "fall" or "delivery" if the episode ends in this state, and "" if it goes on."""
        agent, box = state
        if agent in self.dangers or box in self.dangers:
            return "fall"
        return "delivery" if box == self.goal else ""

    def reward(self, state: State) -> float:
        """What a step earns for arriving in this state."""
        agent, box = state
        reward = -1.0
        if self.agent_box_distance:
            reward -= distance(agent, box)
        if self.box_goal_distance:
            reward -= distance(box, self.goal)
        ending = self.ending(state)
        return reward + (self.fall_reward if ending == "fall" else self.goal_reward if ending else 0.0)

    def chances(self, action: str) -> list[tuple[float, str]]:
        """The moves that an action may turn into, each with its chance."""
        if not self.noise:
            return [(1.0, action)]
        chances = [(1.0 - self.noise, action), *((self.noise / 3, other) for other in ACTIONS if other != action)]
        return [(chance, move) for chance, move in chances if chance]

    def outcomes(self, state: State, action: str) -> list[tuple[float, State, float, bool]]:
        """All that an action might lead to, as (probability, next_state, reward, done). The step limit is left out."""
        if not self.noise:  # Marking a class walks hundreds of boards, so the usual case is kept short.
            landing = self.move(state, action)
            return [(1.0, landing, self.reward(landing), bool(self.ending(landing)))]
        landings: dict[State, float] = {}
        for chance, move in self.chances(action):
            landing = self.move(state, move)
            landings[landing] = landings.get(landing, 0.0) + chance
        return [
            (chance, landing, self.reward(landing), bool(self.ending(landing))) for landing, chance in landings.items()
        ]

    def draw(self, state: State | None = None) -> str:
        """The board as text: A agent, B box, G goal, x danger and a dot for floor."""
        agent, box = state or self.start
        letters = dict.fromkeys(self.dangers, "x") | {self.goal: "G", box: "B", agent: "A"}
        return "\n".join(
            "".join(letters.get((row, column), ".") for column in range(self.width)) for row in range(self.height)
        )


def distance(one: Cell, other: Cell) -> int:
    """Rows apart plus columns apart: the Manhattan distance."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def board_from(drawing: str, fall_reward: float = -200.0, goal_reward: float = 0.0, step_limit: int = 50) -> Board:
    """The opposite of `Board.draw`. The drawing must be a tidy one."""
    rows = drawing.split()
    letters = {(row, column): letter for row, text in enumerate(rows) for column, letter in enumerate(text)}
    places = {letter: cell for cell, letter in letters.items()}
    dangers = frozenset(cell for cell, letter in letters.items() if letter == "x")
    start = (places["A"], places["B"])
    return Board(len(rows), len(rows[0]), start, places["G"], dangers, fall_reward, goal_reward, step_limit)


# From the easiest to the hardest. Those from "narrow" on are the assignment's, from its years 2021 to 2026.
LEVELS = {
    "first-push": board_from("""
        ......
        .B...G
        A.....
    """),
    "corner": board_from("""
        .......
        .......
        .B.xx.G
        A.xxxx.
    """),
    "narrow": board_from("""
        .............
        .............
        .............
        .............
        .B.xxxxxxxx.G
        A.xxxxxxxxxx.
    """),
    "cliff": board_from("""
        ..............
        ..............
        ..............
        ..............
        .B.xxxxxxxxx.G
        A.xxxxxxxxxxx.
    """),
    "canyon": board_from(
        """
        ......xx......
        ......xx......
        ...x..xx....x.
        ...x..x....xx.
        .B.x.......xxG
        A..x.......xx.
        """,
        fall_reward=-1000.0,
        goal_reward=1000.0,
        step_limit=100,
    ),
    "slalom": board_from(
        """
        ......x..x....
        ......x..x....
        ...x..x..x..x.
        ...x..x.....x.
        .B.x.....x..xG
        A..x.....x..x.
        """,
        fall_reward=-1000.0,
        step_limit=100,
    ),
    "detour": board_from(
        """
        ...x.......xx.
        .B.x..........
        ...x...x......
        ...x...x...xx.
        .A....x....xxG
        ...x..x....x..
        """,
        fall_reward=-1000.0,
        goal_reward=1000.0,
        step_limit=100,
    ),
}
USUAL_LEVEL = "cliff"
YEARS = {
    "2021": "narrow",
    "2022": "slalom",
    "2025": "canyon",
    "2026": "detour",
}  # The level that each year's code runs.
