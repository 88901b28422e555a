"""Worlds whose choices are blends of another world's: how it is for an agent that leaves something to chance."""

from array import array
from collections.abc import Callable, Iterable, Sequence

from mazepup.learning import kernel
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Flat
from mazepup.learning.solver.loops.blending import Blends, Recipes, blend_outcomes, count_parts, write_recipes
from mazepup.learning.solver.survey import Survey

Blend = Iterable[tuple[int, float]]  # Choices, each with its chance of being taken.
Chances = Callable[[int], Sequence[float]]  # From a state's number to the chance of each action. They add up to 1.


def blended(survey: Survey, blends: Callable[[int], Iterable[Blend]]) -> Survey:
    """The same states, in a world whose choices are blends of this one's. `blends(state)` gives them."""
    first_blend, first_part, choices, shares = recipes = Recipes(
        array("i", [0]), array("i", [0]), array("i"), array("d")
    )
    for state in range(survey.states):
        for blend in blends(state) if survey.offered(state) else ():
            for choice, share in blend:
                choices.append(choice)
                shares.append(share)
            first_part.append(len(choices))
        first_blend.append(len(first_part) - 1)
    return _made_from(survey, recipes)


def at_random(survey: Survey) -> Survey:
    """The world as it is for an agent that picks every action at random. Each state has just that one choice."""
    return _exploring(survey, 1, 1.0)


def while_exploring(survey: Survey, explore: float, gamma: float) -> Survey:
    """The world as it is for an agent that explores: whatever it picks, it may take a random action instead.

    Each choice then has every action's outcomes. Below gamma 1 only mean rewards matter, which keeps them few.
    """
    return _exploring(survey, survey.choices, explore, averages=gamma < 1)


def mixed(survey: Survey, chances: Chances) -> Survey:
    """The world as it is for a policy that gives chances. A state that it can get to has one choice, the rest none.

    The policy is asked once about each state that it can get to, and about no other.
    """
    _, first_outcome, _, next_states, _, endings = survey.flat
    states = [start for start, ending in enumerate(survey.start_endings) if ending == GOING]
    blends: dict[int, list[Blend]] = {state: [] for state in states}
    for state in states:  # The list grows as the search goes on.
        blend = [part for part in zip(survey.offered(state), chances(state), strict=True) if part[1]]
        blends[state].append(blend)
        for choice, _ in blend:
            for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
                if endings[outcome] == GOING and next_states[outcome] not in blends:
                    blends[next_states[outcome]] = []
                    states.append(next_states[outcome])
    return blended(survey, lambda state: blends.get(state, ()))


def _exploring(survey: Survey, picks: int, explore: float, *, averages: bool = False) -> Survey:
    blends, parts = kernel.run(survey.states, count_parts, survey.flat, picks)
    recipes = Recipes(
        filled("i", 0, survey.states + 1), filled("i", 0, blends + 1), filled("i", 0, parts), filled("d", 0, parts)
    )
    kernel.run(blends + parts / 2, write_recipes, survey.flat, picks, explore, recipes)
    return _made_from(survey, recipes, averages=averages)


def _made_from(survey: Survey, recipes: Recipes, *, averages: bool = False) -> Survey:
    parts = len(recipes.choices)
    work, room = 1.5 * parts * survey.outcomes_per_choice, parts + parts // 2 + 64
    while True:
        new = Blends(filled("i", 0, len(recipes.first_part)), *(filled(kind, 0, room) for kind in "didb"))
        latest = filled("i", NOTHING, 2 * survey.states)
        count = kernel.run(work, blend_outcomes, survey.flat, recipes, new, latest, averages)
        if count != NOTHING:
            break
        room *= 2
    for column in new[1:]:
        del column[count:]
    return Survey(Flat(recipes.first_blend, *new), survey.start_chances, survey.start_endings)
