"""What a given policy comes to in a known world. No dice are rolled."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from math import fsum, inf, isfinite, nan
from typing import NamedTuple

from mazepup.learning import kernel
from mazepup.learning.codes import DEAD_END, GOAL, GOING, LOOP, NOTHING
from mazepup.learning.model import Flat, Model
from mazepup.learning.solver import loops
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.survey import Survey, survey_of
from mazepup.learning.solver.values import values_of

Policy = Callable[[int], int]  # From a state's number to the place of its action.
Blend = Iterable[tuple[int, float]]  # Choices, each with its chance of being taken.


def policy_of(best: Best) -> Policy:
    """The exact answer's policy."""
    return lambda state: best.choices[state] - best.survey.flat.first_choice[state]


def choices_reached(survey: Survey, policy: Policy) -> dict[int, int]:
    """Each state that a policy can get to, with its choice there."""
    first_choice, first_outcome, _, next_states, _, endings = survey.flat
    states = [start for start, ending in enumerate(survey.start_endings) if ending == GOING]
    reached = dict.fromkeys(states, NOTHING)
    for state in states:  # The list grows as the search goes on.
        choice = reached[state] = first_choice[state] + policy(state)
        for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
            if endings[outcome] == GOING and next_states[outcome] not in reached:
                reached[next_states[outcome]] = NOTHING
                states.append(next_states[outcome])
    return reached


def policy_values(survey: Survey, policy: Policy, gamma: float) -> "array[float]":
    """What a policy is worth in each state that it can get to. The other places mean nothing."""
    return values_of(survey, survey.only(choices_reached(survey, policy).values()), gamma).values


def worth_of(survey: Survey, policy: Policy, gamma: float) -> float:
    """What a policy is worth from the start."""
    return survey.from_the_start(policy_values(survey, policy, gamma))


def paying_for_goals(survey: Survey) -> Survey:
    """The same world, paying 1 for a goal and nothing else. At gamma 1, its values are chances of getting there."""
    return survey.paying(ending == GOAL for ending in survey.flat.endings)


def chance_of_goal(survey: Survey, policy: Policy) -> float:
    """How often a policy reaches a goal, with no step limit."""
    at_once = (chance for start, chance in enumerate(survey.start_chances) if survey.start_endings[start] == GOAL)
    return fsum([worth_of(paying_for_goals(survey), policy, 1.0), *at_once])


def blended(survey: Survey, blends: Callable[[int], Iterable[Blend]]) -> Survey:
    """The same states, in a world whose choices are blends of this one's. `blends(state)` gives them."""
    _, first_outcome, chances, next_states, rewards, endings = survey.flat
    flat = Flat(array("i", [0]), array("i", [0]), array("d"), array("i"), array("d"), array("b"))
    for state in range(survey.states):
        for blend in blends(state) if survey.offered(state) else ():
            merged: dict[tuple[int, float, int], float] = {}
            for choice, share in blend:
                for outcome in range(first_outcome[choice], first_outcome[choice + 1]) if share else ():
                    result = next_states[outcome], rewards[outcome], endings[outcome]
                    merged[result] = merged.get(result, 0.0) + share * chances[outcome]
            for (next_state, reward, ending), chance in merged.items():
                flat.chances.append(chance)
                flat.next_states.append(next_state)
                flat.rewards.append(reward)
                flat.endings.append(ending)
            flat.first_outcome.append(len(flat.chances))
        flat.first_choice.append(len(flat.first_outcome) - 1)
    return Survey(flat, survey.start_chances, survey.start_endings)


def at_random(survey: Survey) -> Survey:
    """The world as it is for an agent that picks every action at random. Each state has just that one choice."""
    return blended(survey, lambda state: [[(each, 1 / len(survey.offered(state))) for each in survey.offered(state)]])


def while_exploring(survey: Survey, explore: float) -> Survey:
    """The world as it is for an agent that explores: whatever it picks, it may take a random action instead."""

    def blends(state: int) -> Iterator[Blend]:
        offered = survey.offered(state)
        for picked in offered:
            yield [(each, explore / len(offered) + (1 - explore) * (each == picked)) for each in offered]

    return blended(survey, blends)


def depths_of(model: Model) -> list[int]:
    """For each state, the fewest steps from a start. The states were numbered in that order."""
    if depths_of not in model.worked_out:
        first_choice, first_outcome, _, next_states, _, endings = model.flat
        depths = model.worked_out[depths_of] = [0] * len(model.start_chances)
        for state, depth in enumerate(depths):  # The list grows as the search goes on.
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


class Path(NamedTuple):
    """Where a policy leads from one start, in a world without chance."""

    states: list[int]
    rewards: list[float]
    ending: int
    lap: int  # How many of the last steps repeat for ever.

    @property
    def lap_rewards(self) -> list[float]:
        """The rewards that repeat for ever."""
        return self.rewards[len(self.rewards) - self.lap :]

    def worth(self, gamma: float) -> float:
        """Its rewards added up, later ones counting for less. At gamma 1, a loop is valued as `values` explains."""
        total, shrink = 0.0, 1.0
        for reward in reversed(self.lap_rewards):
            total, shrink = reward + gamma * total, shrink * gamma
        if size := fsum(map(abs, self.lap_rewards)):
            total = total / (1 - shrink) if gamma < 1 else nan if abs(total) <= loops.ROUNDING * size else inf * total
        for reward in reversed(self.rewards[: len(self.rewards) - self.lap]):
            total = reward + gamma * total
        return total


def path_of(model: Model, policy: Policy, state: int) -> Path:
    """Follow a policy until it ends or comes round again. With chance, it takes each likeliest outcome."""
    _, _, chances, next_states, rewards, endings = model.flat
    seen: dict[int, int] = {}
    earned: list[float] = []
    ending = GOING if model.actions[state] else model.start_endings[state]
    while ending == GOING:
        if state in seen:
            return Path(list(seen), earned, LOOP, len(seen) - seen[state])
        seen[state] = len(seen)
        outcomes = model.outcomes(state, policy(state))
        outcome = max(outcomes, key=chances.__getitem__) if model.chancy else outcomes.start
        earned.append(rewards[outcome])
        state, ending = next_states[outcome], endings[outcome]
    return Path(list(seen), earned, ending, 0)


class Prospects(NamedTuple):
    """What an episode comes to on average, within a step limit."""

    reward: float
    finished: float  # The chance of reaching a goal.
    steps: float


def prospects_of(model: Model, policy: Policy, steps: int) -> Prospects:
    """Work out how often a policy is in each state, and so what it comes to."""
    first_choice, first_outcome, chances, _, rewards, endings = model.flat
    offered = enumerate(model.actions)
    choices = array("i", (first_choice[state] + policy(state) if actions else 0 for state, actions in offered))
    here, after, visits = (array("d", [0]) * len(choices) for _ in range(3))
    reward = finished = 0.0
    for start, chance in model.starts():
        here[start] = chance * (model.start_endings[start] == GOING)
        finished += chance * (model.start_endings[start] == GOAL)

    kernel.run(steps * len(choices) / 20, loops.count_visits, model.flat, choices, here, after, visits, steps)
    for choice, times in zip(choices, visits, strict=True):
        for outcome in range(first_outcome[choice], first_outcome[choice + 1]) if times else ():
            share = times * chances[outcome]
            reward, finished = reward + share * rewards[outcome], finished + share * (endings[outcome] == GOAL)
    return Prospects(reward, finished, fsum(visits))


def usual_length(model: Model) -> int:
    """How many steps a good episode takes, on average."""
    survey = survey_of(model)
    if survey.shortest is None:
        return 1 if survey.reach_ending else min(survey.states, 40)
    best = best_of(model, 1.0)
    return max(survey.shortest, round(best.steps) if isfinite(best.value) and isfinite(best.steps) else 0, 1)
