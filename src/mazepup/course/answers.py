"""A pupil's answer: what a task lets them change, and reading it off an agent that they have set up in Python."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.basics.words import listing, number, quoted, sentences
from mazepup.basics.world_info import info_of
from mazepup.course.format.shapes import Setup, Task
from mazepup.course.setups import PROGRAMS, Rig, bare_world, by_cell, cell_name
from mazepup.training.agent import Agent
from mazepup.worlds.maze import Maze

REWARD_LIMITS = (-10, 10, 0.05)
COUNTS = ("episodes", "more_episodes", "step_limit", "planning_steps")
USUAL_LIMITS: dict[str, Any] = dict.fromkeys(("learning_rate", "gamma", "explore", "slip"), (0, 1, 0.05)) | {
    "episodes": (0, 500, 5),
    "more_episodes": (0, 500, 5),
    "step_limit": (5, 1000, 5),
    "planning_steps": (0, 20, 1),
    "step_reward": (-1, 1, 0.01),
    "light_reward": (-1, 1, 0.01),
    "bright_reward": (-1, 1, 0.01),
    "revisit_reward": (-1, 1, 0.01),
    "squares": ("wall", "open"),
}


class NotAllowedError(BadValueError):
    """An answer that changes something that the task holds still."""


def limits_of(task: Task, name: str) -> Any:
    """A number's lowest value, highest value and step; or the kinds of square that may be painted."""
    return task.limits.get(name, USUAL_LIMITS.get(name, REWARD_LIMITS))


def value_in(rig: Rig, name: str) -> Any:
    """One control's value, as plain data."""
    if name in PROGRAMS:
        return {**rig.task.starter, **rig.changes}.get(name, "")
    if name == "table":  # Zeros are left out, so that one table is always written one way.
        rows = {cell_name(cell): row.items() for cell, row in rig.agent(1).table.items()}
        return {cell: kept for cell, row in rows.items() if (kept := {move: value for move, value in row if value})}
    if name in ("squares", "actions"):
        return rig.setup.get(name, [] if name == "actions" else {})
    if name in ("episodes", "more_episodes"):
        return getattr(rig, name)
    if name in Agent.settings():
        return rig.setup[name] if name in rig.setup else getattr(rig.agent(1), name)
    return _plain(name, getattr(rig.first_world, name))


def starting_answer(task: Task) -> dict[str, Any]:
    """Where each control starts."""
    rig = Rig(task, {})
    return {name: value_in(rig, name) for name in task.controls}


def whole_answer(task: Task, answer: Any, label: Callable[[str], str] = str) -> dict[str, Any]:
    """Make sure that an answer keeps to the task, and fill in the controls that it leaves alone.

    A number that is refused is called by the `label` of its name.
    """
    if not isinstance(answer, Mapping):
        raise BadTypeError(
            phrase("An answer is some settings, like gamma=0.9. You gave {answer}.", answer=quoted(answer))
        )
    if forbidden := [name for name in answer if name not in task.controls]:
        allowed = (
            phrase("Change only {controls}.", controls=listing(task.controls, "or"))
            if task.controls
            else phrase("It has only questions.")
        )
        raise NotAllowedError(
            sentences(phrase("This task does not let you change {names}.", names=listing(forbidden, "or")), allowed)
        )
    start = starting_answer(task)
    for name, value in answer.items():
        if value is None:
            raise NotAllowedError(phrase("Give {name} a value.", name=name))
        if name == "squares":
            for cell, kind in by_cell(name, value).items():
                if start[name].get(cell_name(cell)) != kind:
                    check_word(phrase("square to paint"), kind, limits_of(task, name))
        elif name == "senses":
            if callable(value):
                raise NotAllowedError(phrase('In this task, senses is a list of names, like ["left", "right"].'))
            for sense in value_in(Rig(task, {name: value}), name) if name in task.limits else ():
                check_word(phrase("sense on offer"), sense, task.limits[name])
        elif type(start[name]) in (int, float):
            low, high, _ = limits_of(task, name)
            if not low <= check_number(label(name), value, -inf, inf) <= high:
                raise NotAllowedError(
                    phrase(
                        "In this task, {name} goes from {low} to {high}.",
                        name=label(name),
                        low=number(low),
                        high=number(high),
                    )
                )
            if name in COUNTS:
                check_whole(label(name), value)
    rig = Rig(task, start | dict(answer))
    return {name: value_in(rig, name) for name in task.controls}


def answer_of(task: Task, agent: Any) -> dict[str, Any]:
    """Everything in which an agent and its world differ from the task's own. What it has learnt does not count."""
    if not isinstance(agent, Agent):
        raise BadTypeError(
            phrase("Give me the agent to check, like task.check(agent). You gave {agent}.", agent=quoted(agent))
        )
    rig = Rig(task, starting_answer(task))
    given, usual, world = agent.given(), rig.agent(1), agent.world
    if type(world) is not type(rig.world):
        raise NotAllowedError(phrase("This agent is in another world. Start from the task's own: agent = task.agent()"))
    answer = {
        name: getattr(agent, name)
        for name in Agent.settings()
        if given.get(name) != usual.given().get(name) and getattr(agent, name) != getattr(usual, name)
    }
    answer |= {"rule": agent.rule} if agent.rule else {}
    answer |= _world_changes(task, rig.world, world)
    if "table" in task.controls:
        if agent.steps:
            raise NotAllowedError(phrase("This agent has been trained. In this task, you fill in the table by hand."))
        answer["table"] = {cell_name(cell): dict(row) for cell, row in agent.table.items()}
    if "episodes" in task.controls:
        answer["episodes"] = len(agent.history)
    if "more_episodes" in task.controls:
        answer["more_episodes"] = max(0, len(agent.history) - rig.episodes)
    return answer


def _world_changes(task: Task, usual: Any, world: Any) -> dict[str, Any]:
    named = [name for name in world.settings() if name in world.given() or name in usual.given()]
    if info_of(world).maze:
        if world.size != usual.size or world.scene().fences != usual.scene().fences:
            raise NotAllowedError(
                phrase("This agent is in another maze. Start from the task's own: agent = task.agent()")
            )
        exits, usual_exits = world.to_data()["exits"], usual.to_data()["exits"]
        only_moved = len(exits) == 1 and exits[0][2] is None
        named += ["start", *(["goal" if only_moved else "exits"] * (exits != usual_exits))]
    if info_of(world).rover:
        named += ["arena", "start", "reward"]
    changed = [name for name in named if getattr(world, name) != getattr(usual, name) or name in ("goal", "exits")]
    changes = {name: _plain(name, getattr(world, name)) for name in changed}
    if info_of(world).maze and world.scene().rows != usual.scene().rows:
        changes["squares"] = squares_changed(bare_world(task), world)
    return changes


def squares_changed(before: Maze, after: Maze) -> dict[str, str]:
    """The squares of one maze that differ from another of the same size."""
    rows, columns = before.size
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    return {cell_name(cell): after[cell] for cell in cells if after[cell] != before[cell]}


def _plain(name: str, value: Any) -> Any:
    if name == "exits":
        return {cell_name(cell): prize for cell, prize in value.items()}
    return list(value) if isinstance(value, tuple | list) else False if value is None else value


def handed_over(task: Task, trap: Setup) -> Task:
    """A partner's task, starting from a pupil's answer to the task that swaps with it."""
    return task._replace(starter={**task.starter, **trap}, predictions=())
