"""How an agent meets the person using it: what `train` says and shows, and what an agent looks like when printed."""

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError
from mazepup.basics.say import say
from mazepup.basics.words import count, number
from mazepup.pictures.outputs.progress import progress
from mazepup.training.endings import has_no_route, why_no_route
from mazepup.training.trainer import Training

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

LONG = 0.25  # Seconds.


def train(agent: "Agent", episodes: int | None, mistaken: Mapping[str, Any]) -> Training:
    """Train with progress shown. With no number of episodes, say how it went."""
    for name, value in mistaken.items():
        if agent.can_set(name):
            raise BadTypeError(f"Set {name} before training, like this: agent.{name} = {value!r}")
        raise BadTypeError(agent._no_such("setting", name))
    training, began = Training(agent, episodes), time.monotonic()
    model = agent._model()
    if model and has_no_route(agent.world, model) and (episodes is None or not agent.history):
        say(f"The goal cannot be reached.{why_no_route(agent.world)} The agent will try anyway.")
    try:
        with progress("Training") as report:
            training.finish(report)
    except KeyboardInterrupt:
        training.stop()
        if time.monotonic() - began < LONG:
            raise  # This is probably one turn of the user's own loop, and it is the loop that they want to stop.
    if episodes is None or training.interrupted:
        say(training.sentence())
    return training


def settings_in_words(agent: "Agent") -> str:
    """Every setting in force, given or chosen."""
    plan = agent._plan()
    shown = ["learning_rate", "gamma", "explore", "step_limit"]
    shown += ["planning_steps"] * (agent.method == "dyna-q") + ["start_value"] * bool(agent.start_value)
    shown += ["hidden"] * (agent.method == "network")
    words = {name: getattr(agent, name) for name in shown}
    words = {name: number(value, 6) if isinstance(value, float) else value for name, value in words.items()}
    if plan.patience:
        words["learning_rate"] += (
            f" (falling as {'it learns' if agent._shares_weights() else 'each action is tried more'})"
        )
    return ", ".join([str(agent.method), *(f"{name} {value}" for name, value in words.items()), f"seed {agent.seed}"])


def portrait(agent: "Agent") -> "Picture":
    """Its settings and, once it has trained, its route."""
    from mazepup.pictures.page.picture import Page, Words

    told = Words(
        f"An agent that has had {count(len(agent.history), 'episode')}.", f"Settings: {settings_in_words(agent)}."
    )
    return Page(told, agent.route().picture("Its route")) if agent.steps and agent._model() else told
