"""Noticing that a student's method files what it learns under states that are decimals, which never come again."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.training.own_code.method import OwnMethod

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

ENOUGH_STEPS = 200
FEW = 20  # A list or dictionary this short may hold one table for each action.


def kept_by_decimals(agent: "Agent") -> str:
    """What to tell its author, if a dictionary holds the latest state and has grown at nearly every step."""
    info, step = agent.in_force.info, agent.past.last_step()
    if not isinstance(agent.method, OwnMethod) or not info.is_decimal or not step or agent.steps < ENOUGH_STEPS:
        return ""
    keys = step.state, (step.state, step.action), (*step.state, step.action), str(step.state)
    sizes = [len(each) for each in _dictionaries(agent.method) if any(key in each for key in keys)]
    if (size := max(sizes, default=0)) < agent.steps / max(2, 1 + len(info.moves)):
        return ""
    told = phrase(
        "Your method keeps a dictionary of states, which has {size:,} entries after {steps:,} steps. States here are "
        "decimals, so they hardly ever come round again, and what it learns about one is never used.",
        size=size,
        steps=agent.steps,
    )
    if info.gym:
        return sentences(told, phrase("To be given the numbers of bins, use Agent(Binned(env), ...)."))
    return sentences(told, phrase("Sort each number into a few bins first, like this: int(value * 10)."))


def _dictionaries(method: OwnMethod) -> Iterator[dict[Any, Any]]:
    """Those in its object, and those that its `learn` names."""
    thing = getattr(method.live, "__self__", method.live)
    found = [*getattr(thing, "__dict__", {}).values(), *vars(type(thing)).values()]
    if code := getattr(method.learn, "__code__", None):
        found += map(method.learn.__globals__.get, code.co_names)
        for cell in method.learn.__closure__ or ():
            with suppress(ValueError):  # It has not been given a value yet.
                found.append(cell.cell_contents)
    for each in found:
        parts = each.values() if isinstance(each, dict) else each if isinstance(each, list | tuple) else ()
        yield from (part for part in (each, *(parts if len(parts) <= FEW else ())) if isinstance(part, dict))
