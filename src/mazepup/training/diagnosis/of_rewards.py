"""Faults in the world itself: no route, or rewards under which the best policy does not do what was meant."""

from itertools import accumulate
from math import inf, isfinite

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.learning.codes import DEAD_END, GIVING_UP, GOAL, GOING, HAZARD, LOOP
from mazepup.learning.model import Model
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.loops import aim_nearer
from mazepup.learning.solver.policies import (
    Policy,
    chance_of_goal,
    path_of,
    paying_for_goals,
    policy_of,
    policy_values,
    worth_of,
)
from mazepup.learning.solver.survey import survey_of
from mazepup.learning.solver.values import values_of
from mazepup.training.diagnosis import mending
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.endings import has_no_route, why_no_route

QUITTING = {  # The headline, and what it earns without chance and with it.
    "dead end": (
        deferred("Ending early pays best: a dead end beats the goal."),
        deferred("Ending early in a dead end earns {reward} in all."),
        deferred("Ending early in a dead end earns {reward} on average."),
    ),
    "hazard": (
        deferred("Ending early pays best: a hazard beats the goal."),
        deferred("Ending early in a hazard earns {reward} in all."),
        deferred("Ending early in a hazard earns {reward} on average."),
    ),
}


def no_route(case: Case) -> Diagnosis | None:
    """Nothing that the agent can do leads to a goal."""
    if not has_no_route(case.world, case.model):
        return None
    size = len(case.model.states)
    if case.info.maze:
        reach = plural(
            "From the start, the pup can get to only {n} square.",
            "From the start, the pup can get to only {n} squares.",
            size,
        )
    else:
        reach = plural(
            "From the start, the agent can get to only {n} state.",
            "From the start, the agent can get to only {n} states.",
            size,
        )
    explanation = sentences(reach, why_no_route(case.world) or phrase("No move leads on from there to a goal."))
    fix = mending.open_a_route(case.world)
    return case.found("no-route", phrase("The goal cannot be reached."), explanation, fix, shaded=case.model.states)


def no_reward(case: Case) -> Diagnosis | None:
    """Every reward is 0."""
    if any(case.model.flat.rewards) or not case.model.flat.rewards or (case.has_goal and case.verdict.learnt):
        return None
    if case.info.made_for:  # It is meant to be so.
        return None
    explanation = phrase(
        "Every step earns 0, even the last. So no action is better than any other, and there is nothing to learn."
    )
    return case.found("no-reward", phrase("Nothing earns a reward."), explanation, _mend(case), states=())


def reward_loop(case: Case) -> Diagnosis | None:
    """Going round pays more than finishing."""
    model, gamma = case.model, min(case.settings.gamma, 0.9999)
    if not case.has_goal or not case.survey.routed or not loops_pay(model):
        return None
    best_loops = not ends(model, policy_of(best_of(model, gamma)))
    total = worth_of(case.survey, case.policy, 1.0) if model.chancy else case.path.worth(1)
    caught = total == inf and case.history.total_steps > 0
    if not best_loops and (case.verdict.learnt or not caught):
        return None  # At this gamma finishing still wins, so the agent can learn to.

    start, fix = _start_of(case, best_of(model, gamma), (LOOP,)), _mend(case)
    path, route = case.path, case.route
    if best_loops:
        path, route = case.best_path(gamma, start), case.best_route(gamma, start)
    explanation = phrase("It can go on for ever, and never finish.")
    if path.lap and not model.chancy:  # With chance, no one lap says what the loop pays.
        explanation = plural(
            "Each lap of {n} step earns {reward}, and it can go round for ever.",
            "Each lap of {n} steps earns {reward}, and it can go round for ever.",
            path.lap,
            reward=number(sum(path.lap_rewards)),
        )
    if best_loops:
        looping, straight = best_of(model, gamma).values[start], _straight(case, fix, start, gamma)
        explanation = sentences(
            explanation,
            phrase("At gamma {gamma}, looping is worth {value}.", gamma=number(gamma, 6), value=number(looping, 2)),
            phrase("Going straight to the goal is worth {value}.", value=number(straight, 2)),
        )
    headline = phrase("Going round in a loop pays more than finishing.")
    states = [model.states[state] for state in path.states[len(path.states) - path.lap :]]
    return case.found("reward-loop", headline, explanation, fix, states=states, route=route)


def quitting_pays(case: Case) -> Diagnosis | None:
    """The best policy heads for a hazard or a dead end."""
    if not case.has_goal or not quitting_is_best(case.model, case.length):
        return None
    best, endings = best_of(case.model, 1.0), case.model.flat.endings
    start, fix = _start_of(case, best, (HAZARD, DEAD_END)), _mend(case)
    route, straight = case.best_route(1.0, start), _straight(case, fix, start, 1.0)
    way = "dead end" if route.stopped_by == "dead end" or HAZARD not in endings else "hazard"
    headline, in_all, on_average = QUITTING[way]
    explanation = sentences(
        phrase(on_average if case.model.chancy else in_all, reward=number(best.values[start], 2)),
        phrase("Going straight to the goal earns only {reward}.", reward=number(straight, 2))
        if isfinite(straight)
        else phrase("Heading for the goal risks an episode that never ends."),
    )
    return case.found("quitting-pays", phrase(headline), explanation, fix, states=route.states[-1:], route=route)


def step_of_giving_up(case: Case) -> int | None:
    """The step of the best route at which the rule for giving up would stop it, if there is one."""
    if not isfinite(case.settings.give_up) or not case.has_goal:
        return None
    totals = accumulate(case.best_path(case.best.gamma).rewards[:-1], initial=case.settings.start_reward)
    return next((step for step, total in enumerate(totals) if step and total <= case.settings.give_up), None)


def giving_up(case: Case) -> Diagnosis | None:
    """The rule for giving up ends episodes before the goal can be reached, or found."""
    if not isfinite(case.settings.give_up) or not case.has_goal:
        return None
    limit, fix = number(case.settings.give_up), Fix(world={"give_up": None})
    if too_soon := step_of_giving_up(case):
        route = case.best_route(case.best.gamma)
        explanation = phrase(
            "The best route takes {steps} steps, but its total falls to {limit} at step {too_soon}.",
            steps=route.steps,
            limit=limit,
            too_soon=too_soon,
        )
        headline = phrase("It must give up before it can reach the goal.")
        return case.found(
            "quitting-pays", headline, explanation, fix, states=route.states[too_soon : too_soon + 1], route=route
        )
    if case.recent_share(GIVING_UP) > 0.5 and len(case.history) >= 20 + case.length and case.rate:
        stopping = phrase("Most episodes stop when the total falls to {limit}.", limit=limit)
        explanation = sentences(stopping, arrivals_in_words(case))
        return case.found("quitting-pays", phrase("It gives up too soon to find the way."), explanation, fix)
    return None


def arrivals_in_words(case: Case) -> str:
    """Say how often the goal has been seen."""
    return plural(
        "It has reached the goal in {arrivals:,} of {n} episode.",
        "It has reached the goal in {arrivals:,} of {n} episodes.",
        len(case.history),
        arrivals=case.history.arrivals(),
    )


def ends(model: Model, policy: Policy) -> bool:
    """Whether a policy comes to some ending: from every start or, with chance, more often than not."""
    if model.chancy:
        return worth_of(survey_of(model).paying(ending != GOING for ending in model.flat.endings), policy, 1.0) >= 0.5
    return all(path_of(model, policy, start).ending != LOOP for start in survey_of(model).routed)


def loops_pay(model: Model) -> bool:
    """Whether never finishing earns more in all: a loop pays, or it costs nothing while finishing does."""
    best = best_of(model, 1.0)
    if not isfinite(best.value):
        return best.value == inf
    if not ends(model, policy_of(best)):
        return True
    # Rewards that cancel out round a loop have no total, so they show only below gamma 1.
    return best.value < 0 < survey_of(model).best_step and not ends(model, policy_of(best_of(model, 0.9999)))


def quitting_is_best(model: Model, length: int) -> bool:
    """Whether the best policy reaches a goal far less often than it could, because it ends some other way."""
    survey = survey_of(model)
    if not survey.shortest or max(model.flat.endings) <= GOAL or not isfinite(best_of(model, 1.0).value):
        return False
    policy = policy_of(best_of(model, 1.0))
    if not model.chancy:
        return any(path_of(model, policy, start).ending in (HAZARD, DEAD_END) for start in survey.routed)
    arriving = chance_of_goal(survey, policy)
    if arriving >= 0.5 or not ends(model, policy):
        return False
    return arriving < Best(paying_for_goals(survey), 1 - 0.05 / length).value / 2  # A way that takes ages is no way.


def is_sound(model: Model, length: int) -> bool:
    """Whether the rewards ask for the goal."""
    return any(model.flat.rewards) and not loops_pay(model) and not quitting_is_best(model, length)


def _start_of(case: Case, best: Best, endings: tuple[int, ...]) -> int:
    """A start that has a route to a goal, and from which a policy ends in one of these ways instead."""
    starts = sorted(case.survey.routed)
    showing = (start for start in starts if path_of(case.model, policy_of(best), start).ending in endings)
    return next(showing, case.start if case.start in starts else starts[0])


def _straight(case: Case, fix: Fix | None, start: int, gamma: float) -> float:
    """The exact value of heading for a goal: by the fewest steps or, with chance, as the fixed rewards would teach."""
    survey, (_, _, _, next_states, _, endings) = case.survey, case.model.flat
    search, found, _ = survey.search_back(survey.everything)
    if not case.model.chancy:  # Of the shortest routes, take the one that is worth most.
        steps = {state: search.steps[state] for state in search.order[:found]}
        nearer = (
            choice
            for state in steps
            for choice in survey.offered(state)
            if endings[choice] == GOAL or (not endings[choice] and steps.get(next_states[choice]) == steps[state] - 1)
        )
        return values_of(survey, survey.only(nearer), gamma).values[start]
    if fix:
        choices = best_of(mending.model_with(case.world, fix.world), 1.0).choices
    else:
        survey.run(aim_nearer, survey.flat, survey.everything, search, found)
        choices = search.choices
    return policy_values(survey, lambda state: max(0, choices[state] - survey.offered(state).start), gamma)[start]


def _mend(case: Case) -> Fix | None:
    return mending.mend_rewards(case.world, case.length, lambda model: is_sound(model, case.length))
