"""How an agent meets the person using it: what `train` says and shows, and what an agent looks like when printed."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.say import say
from mazepup.basics.words import number, sentences
from mazepup.learning.choosing import CHOICE_SETTINGS
from mazepup.learning.model import Report
from mazepup.pictures.outputs.progress import progress
from mazepup.training.endings import has_no_route, why_no_route
from mazepup.training.results.findings import picture_of
from mazepup.training.trainer import Training
from mazepup.training.values import AgentValues

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

LONG = 0.25  # Seconds.


def refuse_settings(agent: "Agent", mistaken: Mapping[str, Any]) -> None:
    """People give settings to `train`. Tell them where those go."""
    for name, value in mistaken.items():
        if agent.can_set(name):
            raise BadTypeError(
                phrase("Set {name} before training, like this: agent.{name} = {value!r}", name=name, value=value)
            )
        raise BadTypeError(agent.no_such("setting", name))


@contextmanager
def telling(training: Training) -> Iterator[Report | None]:
    """Show progress, and let Ctrl-C end the training. With no number of episodes, say how it went."""
    agent, began, model = training.agent, time.monotonic(), training.agent.model
    if model and (training.is_open_ended or not agent.history) and has_no_route(agent.world, model):
        say(
            sentences(
                phrase("The goal cannot be reached."), why_no_route(agent.world), phrase("The agent will try anyway.")
            )
        )
    elif (training.is_open_ended or not agent.history) and (warning := agent.in_force.warning):
        say(sentences(warning, phrase("The agent will try anyway.")))
    try:
        with progress(phrase("Training")) as report:
            yield report
    except KeyboardInterrupt:
        training.stop()
        if time.monotonic() - began < LONG:
            raise  # This is probably one turn of the user's own loop, and it is the loop that they want to stop.
    if agent.in_force.kind.needs_stepper and agent.in_force.info.is_decimal:
        from mazepup.training.own_code.dictionaries import ENOUGH_STEPS, kept_by_decimals

        is_news = training.steps >= ENOUGH_STEPS or agent.steps - training.steps < ENOUGH_STEPS
        if is_news and (told := kept_by_decimals(agent)):
            say(told)
    if training.is_open_ended or training.interrupted:
        say(training.sentence())


def settings_in_words(agent: "Agent") -> str:
    """Every setting in force, given or chosen."""
    own = [*agent.learner.SETTINGS, *["features"] * (agent.learner.is_linear or "features" in agent.given())]
    own += ["choice", *names] if (names := CHOICE_SETTINGS[agent.in_force.choice]) else []
    shown = ["learning_rate", "gamma", "explore", "step_limit", *own, *["start_value"] * bool(agent.start_value)]
    words = {name: getattr(agent, name) for name in shown}
    words = {name: number(value, 6) if isinstance(value, float) else value for name, value in words.items()}
    words |= {name: getattr(value, "__name__", value) for name, value in words.items()}
    if agent.in_force.settings.patience:
        words["learning_rate"] = f"{words['learning_rate']} ({agent.learner.rate_falls})"
    return ", ".join([str(agent.method), *(f"{name} {value}" for name, value in words.items()), f"seed {agent.seed}"])


def portrait(agent: "Agent") -> "Picture":
    """Its settings and, once it has trained, its route, or its policy and values where a route says little."""
    from mazepup.pictures.page.picture import Page, Words

    told = Words(
        plural("An agent that has had {n} episode.", "An agent that has had {n} episodes.", len(agent.history)),
        phrase("Settings: {settings}.", settings=settings_in_words(agent)),
    )
    if agent.steps and agent.in_force.info.findings_picture:
        return Page(told, picture_of(agent.world, AgentValues(agent).findings()))
    has_route = agent.steps and (agent.model or agent.in_force.info.control)
    return Page(told, agent.route().picture(phrase("Its route"))) if has_route else told


TRIAD = deferred(
    "That can happen at any learning rate when three things come together: features that states share, targets that "
    "lean on guesses, and updates that do not follow the policy. They are called the deadly triad."
)
