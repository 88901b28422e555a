"""Writing out all that has been done with an agent as a program, which gives the same table when it is run."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.world_info import info_of
from mazepup.learning.approximation.features import Tiles
from mazepup.learning.method import EDITION
from mazepup.learning.schedule import Schedule
from mazepup.training.own_code.method import has_own_code
from mazepup.training.past import Past
from mazepup.worlds.built_in import changes_as_python, options_as_python

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


def as_python(agent: "Agent") -> str:
    """The program. If the agent's past cannot be run again, it starts afresh from the present settings."""
    agent.prepare()
    diary = agent.past.diary
    whole = diary.lost_at is None and not _had_other_defaults(agent)
    changes = diary.changes if whole else [diary.changes[-1]._replace(episodes=0, steps=0, values={})]
    if any(not info_of(change.world).is_sealed or has_own_code(change.settings) for change in changes):
        raise BadValueError(
            phrase("This agent has a world, rule, method or features of your own, so you already have its program.")
        )

    def settings_of(settings: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in settings.items() if name != "rule"}

    first = changes[0]
    name = "maze" if all(type(change.world).__name__ == "Maze" for change in changes) else "world"
    options = ", ".join([name, *options_as_python(settings_of(first.settings))])
    lines = [*first.world.python(name), f"agent = Agent({options})"]
    for before, change in zip([first, *changes], changes, strict=False):
        lines += _training(before[:2], change[:2])
        if change.world is not before.world:
            edits = change.world.python(name, before.world if type(before.world) is type(change.world) else None)
            lines += edits + [f"agent.world = {name}"] * any(line.startswith(f"{name} = ") for line in edits)
        lines += changes_as_python("agent", settings_of(before.settings), settings_of(change.settings))
        lines += [f"agent.table[{state!r}][{action!r}] = {value!r}" for (state, action), value in change.values.items()]
    lines += _training(changes[-1][:2], agent.past.moment) if whole and any(agent.past.moment) else ["agent.train()"]

    kinds = sorted({type(change.world).__name__ for change in changes})
    scheduled = any(isinstance(value, Schedule) for change in changes for value in change.settings.values())
    names = ["Agent", *["Maze"] * ("Maze" in kinds), *["Schedule"] * scheduled]
    features = (change.settings.get("features") for change in changes)
    names += sorted({type(each).__name__ for each in features if isinstance(each, Tiles)})
    imports = [f"from mazepup import {', '.join(names)}"]  # verbatim
    imports += [f"from mazepup.worlds import {kind}" for kind in kinds if kind != "Maze"]
    shown = "print(agent.test())" if agent.in_force.info.control else "print(agent.route())"
    shown = "print(agent)" if agent.in_force.info.findings_picture else shown
    return "\n".join([*imports, "", *lines, "", shown, ""])


def _had_other_defaults(agent: "Agent") -> bool:
    """Whether it was saved by a mazepup that chose a left-out setting differently. A program would get today's."""
    for change in agent.past.diary.changes if agent.past.edition < EDITION else ():
        chosen = []
        for edition in (agent.past.edition, EDITION):
            twin = type(agent)(change.world, **change.settings)
            twin.take_past(Past(twin.past.rng, edition))
            chosen.append((twin.in_force.settings, twin.start_value, twin.learner.starts_anywhere))
        if chosen[0] != chosen[1]:
            return True
    return False


def _training(start: tuple[int, int], end: tuple[int, int]) -> list[str]:
    """The lines that get from one moment, in episodes and steps, to a later one."""
    episodes = end[0] - start[0]
    steps = end[1] - (0 if episodes else start[1])
    lines = [f"agent.train({episodes})"] * (episodes > 0)
    return lines + ([f"for _ in range({steps}):", "    agent.step()"] if steps > 1 else ["agent.step()"] * steps)
