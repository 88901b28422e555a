"""A maze that is too large for an agent's budget. Each remedy is tried on a new agent before it is proposed."""

from collections.abc import Iterator
from math import ceil, floor, isfinite
from typing import Any

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.learning import kernel
from mazepup.learning.solver.survey import survey_of
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.stopping import Stopping
from mazepup.training.trainer import Training

LARGE = 400  # States.
SWEEPING = "prioritised-sweeping"
MOST_WORK, MOST_PLAIN_WORK = 60_000_000, 3_000_000  # For each trial, in steps of Q-learning: compiled, and not.


def outruns_the_budget(case: Case) -> Diagnosis | None:
    """It has spent its budget in a large world, and another way of learning does learn that world."""
    agent, states = case.agent, len(case.model.states)
    if states < LARGE or case.is_own or agent.rule or agent.learner.takes_decimals or not case.has_goal:
        return None
    if agent.steps < Stopping(agent).budget:
        return None
    for changes, reason in _remedies(case):
        changes = {name: value for name, value in changes.items() if getattr(agent, name) != value}
        if changes and (steps := _steps_to_learn(case, changes)):
            spent = plural(
                "It has {states:,} states, and {n} step was not enough.",
                "It has {states:,} states, and {n} steps were not enough.",
                agent.steps,
                states=states,
            )
            tried = plural(
                "With the change below, a new agent learnt it in {n} step.",
                "With the change below, a new agent learnt it in {n} steps.",
                steps,
            )
            headline = phrase("This world is too large for the way that it is learning.")
            return case.found("too-large", headline, sentences(spent, reason, tried), Fix(agent=changes, forget=True))
    return None


def _remedies(case: Case) -> Iterator[tuple[dict[str, Any], str]]:
    """The likeliest first, each with why it helps."""
    value, values = case.verdict.best.value, case.verdict.best.values
    sweeps = phrase("Prioritised sweeping passes news of the goal all the way back, from memory.")
    sweeping: dict[str, Any] = {"method": SWEEPING}
    if "learning_rate" in case.given:
        sweeping["learning_rate"] = None
    if isfinite(value) and value > case.agent.start_value:
        hopes = phrase("A high starting value makes it try every action, so that it does not wander at random.")
        yield sweeping | {"start_value": float(ceil(max(values)))}, sentences(sweeps, hopes)
    elif isfinite(value) and not case.model.chancy and (survey_of(case.model).shortest or 0) > 100:
        settles = phrase("A low starting value keeps it from looking for a better way where there is none.")
        low = {"planning_steps": 50, "start_value": float(floor(value - abs(value) / 10))}
        yield sweeping | low, sentences(sweeps, settles)
    yield sweeping, sweeps
    yield sweeping | {"planning_steps": 50}, sweeps


def _steps_to_learn(case: Case, changes: dict[str, Any]) -> int:
    """Train a new agent with these changes. Gives 0 if it does not learn. The answer is kept, as it takes a while."""
    agent = case.agent
    settings: dict[str, Any] = agent.given() | changes | {"seed": agent.seed}
    key = (_steps_to_learn, repr(sorted(settings.items())), case.info.extras)
    if key not in case.model.worked_out:
        training = Training(type(agent)(agent.world, **settings))
        training.advance((MOST_WORK if kernel.is_available() else MOST_PLAIN_WORK) // training.agent.learner.effort)
        case.model.worked_out[key] = training.steps * (training.over and training.learnt)
    return int(case.model.worked_out[key])
