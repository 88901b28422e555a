"""A whole Q-learner, with nothing hidden. Change anything, and run it again."""

import random

# The settings.
LEARNING_RATE = 0.5  # How far a guess moves towards its target: 0 is not at all, 1 is all the way.
GAMMA = 0.9  # How much a reward counts when it comes one step later.
EXPLORE = 0.15  # The chance of a random move. Without it, a better route may never be found.
EPISODES = 100  # How many tries it gets.
STEP_LIMIT = 1000  # An episode stops here, in case there is no way out.
STEP_REWARD = -0.05  # A small cost, so that short routes score best.
GOAL_REWARD = 1.0  # The prize, added to the last step's reward.
SEED = 1  # The same seed gives the same luck. Try another.

MAZE = [  # 0 is a wall and 1 is open. The pup starts at X. The treat is at Y.
    "X110111",
    "0101101",
    "1111001",
    "1001011",
    "110101Y",
]
MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

# A square is (row, column), counted from 0 at the top left. Walls are left out.
SQUARES = {(row, column): mark for row, line in enumerate(MAZE) for column, mark in enumerate(line) if mark != "0"}
START = next(square for square in SQUARES if SQUARES[square] == "X")
Square = tuple[int, int]
Table = dict[Square, dict[str, float]]


def go(square: Square, move: str) -> Square:
    down, across = MOVES[move]
    return square[0] + down, square[1] + across


def choose(values: dict[str, float]) -> str:
    if random.random() < EXPLORE:
        moves = list(values)  # Explore: any move will do.
    else:
        moves = [move for move in values if values[move] == max(values.values())]  # Exploit: only the best.
        if len(moves) == 1:
            return moves[0]
    # Chance settles a tie too. If the first move always won, a new pup would keep going the same way.
    return moves[int(random.random() * len(moves))]


def train() -> Table:
    random.seed(SEED)
    # One guess for each move from each square. They start at 0, because nothing is known yet.
    table = {square: {move: 0.0 for move in MOVES if go(square, move) in SQUARES} for square in SQUARES}
    for _ in range(EPISODES):
        square = START
        for _ in range(STEP_LIMIT):
            move = choose(table[square])
            next_square = go(square, move)
            done = SQUARES[next_square] == "Y"
            reward = STEP_REWARD + GOAL_REWARD if done else STEP_REWARD

            # A move is as good as its reward, plus the best that can follow. Nothing follows the goal.
            best_next = 0.0 if done else max(table[next_square].values())
            target = reward + GAMMA * best_next
            # This is all of the learning. It goes only part of the way, because one step may be a fluke.
            old = table[square][move]
            table[square][move] = old + LEARNING_RATE * (target - old)

            square = next_square
            if done:
                break
    return table


def route(table: Table) -> list[Square]:
    # The test: no exploring and no learning. Coming back to a square means a loop, so it stops there.
    squares = [START]
    while SQUARES[squares[-1]] != "Y" and squares.count(squares[-1]) == 1:
        values = table[squares[-1]]
        squares.append(go(squares[-1], max(values, key=lambda move: values[move])))
    return squares


if __name__ == "__main__":
    visited = route(train())
    for row, line in enumerate(MAZE):
        marks = ["*" if mark == "1" and (row, column) in visited else mark for column, mark in enumerate(line)]
        print(" ".join(marks).replace("0", "#").replace("1", "."))
    print(f"It got there in {len(visited) - 1} steps." if SQUARES[visited[-1]] == "Y" else "It got lost.")  # verbatim
