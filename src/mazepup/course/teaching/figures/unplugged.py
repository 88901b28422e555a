"""The sheets for Q-learning with a pencil, drawn from a real maze.

With a learning rate and gamma of 1, the update is "reward + best next value".
"""

from collections.abc import Sequence

from mazepup.basics.markup import Child, Markup, table, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import number
from mazepup.course.format.shapes import Course
from mazepup.course.teaching.figures.idea import words_at
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.training.results.solution import solve
from mazepup.worlds.maze import Maze

MAZE = Maze("X11\n010\n11Y", step_reward=-1, goal_reward=11)
NAMES = {(0, 0): "K", (0, 1): "B", (0, 2): "W", (1, 1): "R", (2, 0): "F", (2, 1): "M", (2, 2): "T"}  # In no order.
MOVED_TO = (2, 0)
EPISODES = 5
MOST_STEPS = 38  # In all of those episodes, however ties are broken. A test tries every way.
ACTIONS = ("up", "down", "left", "right")


def _squares() -> list[Cell]:
    return sorted((cell for cell in NAMES if cell != MAZE.goal), key=NAMES.__getitem__)


def _grid(head: list[str], rows: Sequence[Sequence[Child]], kind: str = "") -> Markup:
    def cell(content: Child) -> Markup:
        return tag("td", phrase("no way"), class_="shut") if content is None else tag("td", content)

    body = [tag("tr", tag("th", first, scope="row"), map(cell, rest)) for first, *rest in rows]
    return table(head, body, class_=f"grid {kind}")


def fact(course: Course, name: str) -> str:
    """A number or a name that the words depend on."""
    route = solve(MAZE).route().states
    steps = len(route) - 1
    facts = {
        "start": NAMES[MAZE.start],
        "goal": NAMES[route[-1]],
        "moved": NAMES[MOVED_TO],
        "route": ", ".join(NAMES[cell] for cell in route),
        "steps": steps,
        "episodes": EPISODES,
        "most": MOST_STEPS,
        "prize": number(MAZE.goal_reward + MAZE.step_reward),
        "paid": number(steps - 1 + MAZE.goal_reward + MAZE.step_reward),
    }
    return str(facts[name])


def secret_map(course: Course) -> Markup:
    """The maze, with each square's name."""
    picture = GridPicture(MAZE.scene(MAZE.start)._replace(pup=None, things=()))
    under = {MAZE.start: phrase("start"), MAZE.goal: phrase("treat")}
    words = [
        words_at((column + 0.5) * SQUARE, row * SQUARE + down, text, size)
        for (row, column), name in NAMES.items()
        for text, down, size in ((name, 60, 44), (under.get((row, column), ""), 86, 22))
    ]
    box, said = (
        " ".join(map(str, picture.view_box())),
        phrase("The secret map. The table of what to say has the same facts."),
    )
    return tag("svg", picture.layers().values(), words, viewBox=box, role="img", aria_label=said, class_="mp-picture")


def replies(course: Course) -> Markup:
    """What the world says to each action."""

    def reply(cell: Cell, action: str) -> Child:
        if action not in MAZE.actions(cell):
            return None
        ((_, to, reward, done),) = MAZE.outcomes(cell, action)
        return [
            phrase("Reward {reward}.", reward=number(reward)),
            tag("br"),
            phrase("The treat!") if done else phrase("Now in {square}.", square=NAMES[to]),
        ]

    return _grid([phrase("In"), *ACTIONS], [[NAMES[c], *(reply(c, action) for action in ACTIONS)] for c in _squares()])


def empty_table(course: Course) -> Markup:
    """The agent's table, all zeros, with room to write."""
    rows = [[NAMES[c], *("0" if action in MAZE.actions(c) else None for action in ACTIONS)] for c in _squares()]
    return _grid([phrase("State"), *ACTIONS], rows, "roomy")


def tally(course: Course) -> Markup:
    """Room to count each episode's steps."""
    return _grid([phrase("Episode"), *map(str, range(1, EPISODES + 1))], [[phrase("Steps"), *[""] * EPISODES]], "roomy")


def best_values(course: Course) -> str:
    """The values that end up along the route."""
    best = solve(MAZE)
    route = best.route()
    pairs = zip(route.states, route.actions, strict=False)
    return ", ".join(f"{NAMES[cell]} {action} {number(best.table[cell][action])}" for cell, action in pairs)


def first_steps(course: Course) -> Markup:
    """The first few steps, worked out."""
    agent = Agent(MAZE, learning_rate=1, gamma=1, explore=0, seed=1)
    rows: list[list[Child]] = []
    for action in ("right", "right", "left", "left", "right"):
        step = agent.step(action)
        assert step is not None
        reward, future = number(step.reward), f"({number(step.future)})" if step.future < 0 else number(step.future)
        rows.append([NAMES[step.state], action, NAMES[step.next_state], f"{reward} + {future} = {number(step.new)}"])
    return _grid([phrase("In"), phrase("Action"), phrase("Lands in"), phrase("New value")], rows)
