"""Checks on what a world's rewards ask for. Where a move can slip, they follow its likeliest outcome."""

from math import inf

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number
from mazepup.basics.world import State
from mazepup.basics.world_info import info_of
from mazepup.course.checks import Found, Trial, check
from mazepup.learning.codes import GOAL, HAZARD, STOPPED_BY
from mazepup.learning.model import Model, model_of
from mazepup.learning.solver.best import best_of
from mazepup.training.diagnosis.of_rewards import loops_pay

MOST_GAMMA = 0.9999  # At 1, a loop has no value to compare.
BEST_ENDINGS = {
    "goal": deferred("With these rewards, going to the goal scores best."),
    "hazard": deferred("With these rewards, ending in a hazard scores best."),
    "dead end": deferred("With these rewards, ending in a dead end scores best."),
    "loop": deferred("With these rewards, never finishing scores best."),
    "tie": deferred("With these rewards, routes that end in different ways score the same."),
}


def likeliest(model: Model, state: int, action: int) -> int:
    """The place of an action's likeliest outcome."""
    return max(model.outcomes(state, action), key=model.flat.chances.__getitem__)


def best_endings(model: Model, gamma: float) -> set[tuple[str, State]]:
    """How and where each best route ends. Every action that ties for best is followed, so that no tie is hidden."""
    best, flat = best_of(model, min(gamma, MOST_GAMMA)), model.flat
    endings: set[tuple[str, State]] = set()
    leads_to: dict[int, set[int]] = {}
    waiting = [state for state, _ in model.starts()]
    while waiting:
        if (state := waiting.pop()) not in leads_to:
            tied = [action for action, choice in enumerate(best.survey.offered(state)) if best.tied[choice]]
            outcomes = [likeliest(model, state, action) for action in tied]
            endings |= {(STOPPED_BY[flat.endings[at]], model.landing(at)) for at in outcomes if flat.endings[at]}
            leads_to[state] = {flat.next_states[at] for at in outcomes if not flat.endings[at]}
            waiting += leads_to[state]
    while last := [state for state, onward in leads_to.items() if leads_to.keys().isdisjoint(onward)]:
        for state in last:  # What cannot be peeled off from the end is a loop.
            del leads_to[state]
    return endings | ({("loop", None)} if leads_to else set())


@check(tuple(BEST_ENDINGS), luck=False)
def best_ending(trial: Trial) -> Found:
    """How the route that scores best at the agent's gamma ends: "tie" if the best routes end in different ways."""
    ways = {way for way, _ in best_endings(model_of(trial.world), trial.agent.gamma)}
    way = ways.pop() if len(ways) == 1 else "tie"
    return Found(way, phrase(BEST_ENDINGS[way]))


@check(list, luck=False)
def best_ends_at(trial: Trial) -> Found:
    """The square of the goal that scores best at the agent's gamma, if just one does."""
    match list(best_endings(model_of(trial.world), trial.agent.gamma)):
        case [("goal", (row, column))]:
            words = phrase("The treat at row {row}, column {column} scores best.", row=row, column=column)
            return Found([row, column], words)
    return Found(None, phrase("No one treat scores best."))


def straight_total(model: Model, ending: int) -> float:
    """The total reward of the shortest way to one kind of ending. Of ways that are as short, it takes the best."""
    flat, totals, seen = model.flat, {0: 0.0}, {0}
    while totals:
        steps = [
            (at := likeliest(model, state, action), total + flat.rewards[at])
            for state, total in totals.items()
            for action in range(len(model.actions[state]))
        ]
        if arrived := [total for at, total in steps if flat.endings[at] == ending]:
            return max(arrived)
        onward = sorted((total, flat.next_states[at]) for at, total in steps if not flat.endings[at])
        totals = {state: total for total, state in onward if state not in seen}
        seen |= totals.keys()
    return -inf


@check(float, luck=False)
def treat_lead(trial: Trial) -> Found:
    """How much more the shortest walk to a goal adds up to than the shortest walk into a hazard."""
    treat, fall = (straight_total(model_of(trial.world), ending) for ending in (GOAL, HAZARD))
    if -inf in (treat, fall):
        return Found(None, phrase("The pup cannot reach both a treat and a hazard."))
    words = phrase(
        "The walk to the treat adds up to {treat}. The walk into the nearest hazard adds up to {fall}.",
        treat=number(treat),
        fall=number(fall),
    )
    return Found(treat - fall, words)


@check(bool, luck=False)
def loop_pays(trial: Trial) -> Found:
    """Whether never finishing earns more in all than finishing does."""
    pays = loops_pay(model_of(trial.world))
    return Found(
        pays, phrase("With these rewards, a loop can still beat the goal.") if pays else phrase("No loop pays.")
    )


@check(float)
def lap_reward(trial: Trial) -> Found:
    """What each lap earns, once its route is going round a loop. That includes any reward for a revisit."""
    route, model = trial.route, model_of(trial.world)
    if not route.loop:
        return Found(None, phrase("Its route has no loop."))
    total = len(route.loop) * info_of(trial.world).extras.revisit_reward
    for state, action in zip(route.loop, route.actions[-len(route.loop) :], strict=True):
        at = model.numbers[state]
        total += model.flat.rewards[likeliest(model, at, model.actions[at].index(action))]
    return Found(total, phrase("Each lap of its loop earns {reward}.", reward=number(total)))


@check(float)
def regret(trial: Trial) -> Found:
    """How much less its route is worth, at its gamma, than the best one. It is for a world with no chance."""
    route, gamma = trial.route, min(trial.agent.gamma, MOST_GAMMA)
    if not route.finished:
        return Found(inf, phrase("Its route does not reach the goal."))
    mine = sum(gamma**step * reward for step, reward in enumerate(route.rewards))
    best = best_of(model_of(trial.world), gamma).value
    words = phrase("Its route is worth {mine}. The best is worth {best}.", mine=number(mine), best=number(best))
    return Found(best - mine, words)
