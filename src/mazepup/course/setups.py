"""Turning a task and an answer into a world and an agent."""

import re
from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_whole
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world_info import info_of
from mazepup.course.format.shapes import PUPS, Setup, Task
from mazepup.course.format.source import no_such
from mazepup.training.agent import Agent
from mazepup.training.core import HABITS, INSTEAD
from mazepup.training.trainer import Pace, Training
from mazepup.worlds.adapting import snapshot
from mazepup.worlds.catalogue import make_world, world_from_data
from mazepup.worlds.maze import Maze

PROGRAMS = ("reward", "rule", "world")  # What a pupil may write in Python. In a lesson file these are only text.
STAGES = ("table", "actions", "episodes", "then", "more_episodes")  # What is done with a new agent, in order.
USUAL_EPISODES, MOST_EPISODES, MOST_ACTIONS = 200, 100_000, 10_000


def as_cell(text: str) -> Cell:
    """Read a square that is the name of something.

    >>> as_cell("3, 2")
    (3, 2)
    """
    found = re.fullmatch(r"\(?\s*(\d{1,5})\s*,\s*(\d{1,5})\s*\)?", str(text).strip())
    if not found:
        raise BadValueError(
            phrase('A square is "row,column" in quotes, like "3,2". You gave {text}.', text=quoted(text))
        )
    return int(found[1]), int(found[2])


def cell_name(cell: Cell) -> str:
    """The opposite of `as_cell`."""
    return f"{cell[0]},{cell[1]}"


def by_cell(name: str, table: Any) -> dict[Cell, Any]:
    """Read a table whose names are squares."""
    if not isinstance(table, Mapping):
        raise BadTypeError(
            phrase('{name} names squares, like {{ "3,2" = ... }}. You gave {table}.', name=name, table=quoted(table))
        )
    return {as_cell(cell): value for cell, value in table.items()}


def bare_world(task: Task) -> Any:
    """The task's world, before any setting."""
    if "name" in task.world:
        return make_world(task.world["name"])
    if "map" in task.world:
        from mazepup.worlds.maps import read_text

        return Maze(read_text(task.world["map"]))
    return world_from_data(task.world["data"]) if task.world else None


def change_world(world: Any, setup: Setup) -> Any:
    """Make those changes that belong to the world. Squares are opened first and blocked last, so places can move."""
    squares = by_cell("squares", setup.get("squares", {}))
    if squares and not info_of(world).maze:
        raise BadValueError(phrase("Only a maze has squares to change."))
    for cell, kind in squares.items():
        if kind not in ("wall", "hazard"):
            world[cell] = kind
    for name, value in setup.items():
        if name in (*PROGRAMS, *STAGES, "squares", *Agent.settings()):
            continue
        if world is None or not world.can_set(name):
            own = [own for own in dir(type(world)) if world is not None and world.can_set(own)]
            names = [*Agent.settings(), *own, *STAGES, "squares"]
            problem = phrase("There is no setting called {name}.", name=quoted(name))
            meant = next((ours for ours, habits in HABITS.items() if name.lower().replace("_", "") in habits), None)
            raise BadValueError(sentences(problem, phrase(INSTEAD[meant])) if meant else no_such(problem, name, names))
        off = name == "give_up" and value is False  # TOML has no word for None.
        setattr(world, name, None if off else by_cell(name, value) if name == "exits" else value)
    for cell, kind in squares.items():
        world[cell] = kind
    return world


class Rewarded:
    """A maze whose rewards come from a pupil's function: `reward(square, next_square)`."""

    def __init__(self, maze: Maze, reward: Any) -> None:
        if not callable(reward):
            raise BadTypeError(
                phrase("reward must be a function. Begin it like this: def reward(square, next_square):")
            )
        self.maze, self.reward, self.start = maze, reward, maze.start
        self.actions, self.ending, self.scene = maze.actions, maze.ending, maze.scene

    def outcomes(self, state: Cell, action: str) -> list[tuple[float, Cell, float, bool]]:
        """The maze's own outcomes, with each reward swapped."""
        outcomes = [
            (chance, to, self.reward(state, to), done) for chance, to, _, done in self.maze.outcomes(state, action)
        ]
        for _, to, reward, _ in outcomes:
            if reward is None:
                raise BadTypeError(
                    phrase(
                        "reward({square}, {next_square}) gave nothing back. Every way through it needs a return. "
                        "Printing a number does not give it back.",
                        square=state,
                        next_square=to,
                    )
                )
        return outcomes


class Rig:
    """A task with some changes made: its world, and any number of agents trained in it.

    Programs that are still text are left out. Nothing here runs text.
    """

    def __init__(self, task: Task, changes: Setup) -> None:
        self.task, self.changes = task, changes
        setup = {**({} if task.is_played else task.starter), **changes}  # An activity reads its own starter.
        self.setup = {name: value for name, value in setup.items() if name not in PROGRAMS or type(value) is not str}
        self.world = change_world(bare_world(task), self.setup)
        if "reward" in self.setup:
            self.world = Rewarded(self.world, self.setup["reward"])
        self.world = self.first_world = self.setup.get("world", self.world)
        if "then" in setup:
            if not isinstance(setup["then"], Mapping):
                raise BadTypeError(
                    phrase("then holds the changes to make after training, like then = { goal = [0, 4] }.")
                )
            self.world = change_world(snapshot(self.world), setup["then"])
        self.episodes = check_whole("episodes", setup.get("episodes", USUAL_EPISODES), 0, MOST_EPISODES)
        self.more_episodes = check_whole("more_episodes", setup.get("more_episodes", 0), 0, MOST_EPISODES)
        self.worked_out: dict[Any, Any] = {}  # What checks find once, and use for every agent.
        self._pace = Pace()

    def agent(self, seed: int | None) -> Agent:
        """A new agent, with any values that are set by hand and any steps that it is steered through."""
        settings = {name: value for name, value in self.setup.items() if name in Agent.settings()}
        agent = Agent(self.first_world, seed=seed, rule=self.setup.get("rule"), **settings)
        for cell, values in by_cell("table", self.setup.get("table", {})).items():
            agent.table[cell] = values
        actions = self.setup.get("actions", [])
        if not isinstance(actions, list) or len(actions) > MOST_ACTIONS or not all(type(a) is str for a in actions):
            raise BadTypeError(
                phrase(
                    'actions is a list of up to {most_actions:,} words, like ["right", "down"].',
                    most_actions=MOST_ACTIONS,
                )
            )
        for action in actions:
            agent.step(action)
        return agent

    def training(self, agent: Agent, *, watched: bool = False) -> Iterator[float]:
        """Train an agent, pausing often to give the share that is done. If it is `watched`, slices are small."""
        for world, episodes in ((self.first_world, self.episodes), (self.world, self.more_episodes)):
            if agent.world is not world:
                agent.world = world
            training = Training(agent, episodes) if episodes else None
            while training and not training.over:
                self._pace.advance(training, most=max(100, agent.steps // 50) if watched else inf)
                yield min(1.0, len(agent.history) / (self.episodes + self.more_episodes))

    def trained(self, seed: int) -> Agent:
        """Make an agent and train it, in one go."""
        agent = self.agent(seed)
        for _ in self.training(agent):
            self.keep_to_budget(agent.steps)
        return agent

    def keep_to_budget(self, steps: int) -> None:
        """Refuse to go on for ever."""
        if steps > (most := self.task.most_steps * self.task.pups // PUPS):
            controls = self.task.controls
            raise TooSlowError(
                sentences(
                    phrase("That takes too long to try: over {steps:,} steps.", steps=most),
                    phrase("Use fewer episodes.") if "episodes" in controls or "more_episodes" in controls else "",
                    phrase("Try a lower step limit.") if "step_limit" in controls else "",
                )
            )


class TooSlowError(BadValueError):
    """Training that goes past a task's budget."""
