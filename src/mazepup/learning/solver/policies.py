"""What a given policy comes to in a known world. No dice are rolled."""

from array import array
from math import fsum, isfinite
from typing import NamedTuple

from mazepup.learning import kernel
from mazepup.learning.codes import DEAD_END, GOAL, GOING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Model
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.blends import Blend, Chances, at_random, blended, mixed, while_exploring
from mazepup.learning.solver.equations import solve_policy
from mazepup.learning.solver.loops.following import Crowd, add_up_prospects
from mazepup.learning.solver.paths import Path, path_of, routes_of
from mazepup.learning.solver.reach import ListedPolicy, Policy, WholePolicy, reached_by
from mazepup.learning.solver.settling import QUICK_WORK, TRIAL_STATES
from mazepup.learning.solver.survey import Survey, survey_of
from mazepup.learning.solver.values import values_of

__all__ = [
    "Blend",
    "Chances",
    "ListedPolicy",
    "Path",
    "Policy",
    "Prospects",
    "WholePolicy",
    "at_random",
    "blended",
    "chance_of_goal",
    "choices_reached",
    "cut_short",
    "depths_of",
    "mixed",
    "only_policy",
    "path_of",
    "paying_for_goals",
    "policy_of",
    "policy_values",
    "prospects_of",
    "prospects_of_chances",
    "routes_of",
    "usual_length",
    "while_exploring",
    "worth_of",
]


def policy_of(best: Best) -> Policy:
    """The exact answer's policy."""
    return ListedPolicy(best.places)


def only_policy(survey: Survey) -> Policy:
    """The policy for a world where no state has more than one choice."""
    return ListedPolicy(filled("i", 0, survey.states))


def choices_reached(survey: Survey, policy: Policy) -> dict[int, int]:
    """Each state that a policy can get to, with its choice there."""
    states, choices = reached_by(survey, policy)
    return {state: choices[state] for state in states}


def policy_values(survey: Survey, policy: Policy, gamma: float) -> "array[float]":
    """What a policy is worth in each state that it can get to. The other places mean nothing."""
    states, choices = reached_by(survey, policy)
    if len(states) <= TRIAL_STATES:  # There is nothing to choose, so its equations are usually the quickest way.
        solved = solve_policy(survey.flat, choices, states, gamma, QUICK_WORK + 30 * len(states))
        if solved and not solved.is_endless:
            return solved.values
    return values_of(survey, survey.only(choices), gamma).values


def worth_of(survey: Survey, policy: Policy, gamma: float) -> float:
    """What a policy is worth from the start."""
    return survey.from_the_start(policy_values(survey, policy, gamma))


def paying_for_goals(survey: Survey) -> Survey:
    """The same world, paying 1 for a goal and nothing else. At gamma 1, its values are chances of getting there."""
    return survey.paying_for_goals


def chance_of_goal(survey: Survey, policy: Policy) -> float:
    """How often a policy reaches a goal, with no step limit."""
    at_once = (chance for start, chance in enumerate(survey.start_chances) if survey.start_endings[start] == GOAL)
    return fsum([worth_of(paying_for_goals(survey), policy, 1.0), *at_once])


def depths_of(model: Model) -> list[int]:
    """For each state, the fewest steps from a start. The states were numbered in that order."""
    if depths_of not in model.worked_out:
        first_choice, first_outcome, _, next_states, _, endings = model.flat
        depths = model.worked_out[depths_of] = [0] * len(model.start_chances)
        for state, depth in enumerate(depths):  # The list grows as the search goes on.
            if len(depths) == len(model.states):
                break
            outcomes = range(first_outcome[first_choice[state]], first_outcome[first_choice[state + 1]])
            farthest = max((next_states[outcome] for outcome in outcomes if endings[outcome] == GOING), default=0)
            depths += [depth + 1] * (farthest + 1 - len(depths))
    found: list[int] = model.worked_out[depths_of]
    return found


def cut_short(survey: Survey, seen: int, worth: float) -> Survey:
    """The world as it seems to an agent that acts only in the first `seen` states. A step past them adds `worth`."""
    flat = survey.flat._replace(rewards=survey.flat.rewards[:], endings=survey.flat.endings[:])
    for outcome, next_state in enumerate(flat.next_states):
        if flat.endings[outcome] == GOING and next_state >= seen:
            flat.rewards[outcome], flat.endings[outcome] = flat.rewards[outcome] + worth, DEAD_END
    return Survey(flat, survey.start_chances, survey.start_endings)


class Prospects(NamedTuple):
    """What an episode comes to on average, within a step limit."""

    reward: float
    finished: float  # The chance of reaching a goal.
    steps: float


def prospects_of(model: Model, policy: Policy, steps: int) -> Prospects:
    """Work out how often a policy is in each state, and so what it comes to."""
    return _prospects(survey_of(model), policy, steps)


def prospects_of_chances(model: Model, chances: Chances, steps: int) -> Prospects:
    """The same, for a policy that gives chances."""
    survey = mixed(survey_of(model), chances)
    return _prospects(survey, only_policy(survey), steps)


def _prospects(survey: Survey, policy: Policy, steps: int) -> Prospects:
    states, choices = reached = reached_by(survey, policy)
    here, after = (Crowd(states[:], filled("d", 0, survey.states)) for _ in range(2))
    visits, steps = filled("d", 0, survey.states), min(steps, 2**62)  # The kernel's whole numbers have 64 bits.
    if survey.chancy:
        work = steps * len(states) * survey.outcomes_per_choice / 3
    else:  # If the farthest route ends, very likely they all do.
        all_end = not states or survey.flat.endings[choices[states[-1]]] != GOING
        work = 2 * len(survey.start_chances) * (len(states) if all_end else steps)
    work += len(states)
    return Prospects(
        *kernel.run(work, add_up_prospects, survey.flat, survey.starts, reached, here, after, visits, steps)
    )


def usual_length(model: Model) -> int:
    """How many steps a good episode takes, on average."""
    survey = survey_of(model)
    if survey.shortest is None:
        return 1 if survey.reach_ending else min(survey.states, 40)
    best = best_of(model, 1.0)
    return max(survey.shortest, round(best.steps) if isfinite(best.value) and isfinite(best.steps) else 0, 1)
