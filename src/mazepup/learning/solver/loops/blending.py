"""The loops that make a new choice out of several old ones, each taken with some chance."""

from typing import NamedTuple

from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.kernel.arrays import Decimals, Flags, Wholes
from mazepup.learning.model import Flat


class Recipes(NamedTuple):
    """Each state has some blends, and each blend has some parts. A part is an old choice, with its chance."""

    first_blend: Wholes  # For each state, and one more to mark the end.
    first_part: Wholes  # For each blend, and one more.
    choices: Wholes
    shares: Decimals


class Blends(NamedTuple):
    """The outcomes of the new choices, laid out as in a `Flat`."""

    first_outcome: Wholes
    chances: Decimals
    next_states: Wholes
    rewards: Decimals
    endings: Flags


def count_parts(flat: Flat, picks: int) -> tuple[int, int]:
    """How many blends and parts `write_recipes` will write."""
    blends = parts = 0
    for state in range(len(flat.first_choice) - 1):
        offered = flat.first_choice[state + 1] - flat.first_choice[state]
        blends, parts = blends + min(picks, offered), parts + min(picks, offered) * offered
    return blends, parts


def write_recipes(flat: Flat, picks: int, explore: float, recipes: Recipes) -> None:
    """For each of a state's first `picks` choices, a blend: take it or, with the chance `explore`, any at random."""
    first_blend, first_part, choices, shares = recipes
    blend = part = 0
    for state in range(len(flat.first_choice) - 1):
        first, end = flat.first_choice[state], flat.first_choice[state + 1]
        for picked in range(first, min(first + picks, end)):
            for choice in range(first, end):
                choices[part], shares[part] = choice, explore / (end - first) + (1 - explore) * (choice == picked)
                part += 1
            blend += 1
            first_part[blend] = part
        first_blend[state + 1] = blend


def blend_outcomes(flat: Flat, recipes: Recipes, new: Blends, latest: Wholes, averages: bool) -> int:
    """List each blend's outcomes, and count them all. Gives NOTHING if there is not room.

    `latest` remembers the last outcome listed for each next state, so that one just like it can share its place.
    With `averages`, so can one with another reward, and they get the mean. Discounted values stay the same.
    """
    _, first_outcome, chances, next_states, rewards, endings = flat
    _, first_part, choices, shares = recipes
    count = 0
    for blend in range(len(first_part) - 1):
        first = count
        for part in range(first_part[blend], first_part[blend + 1]):
            for outcome in range(first_outcome[choices[part]], first_outcome[choices[part] + 1]):
                chance, state = shares[part] * chances[outcome], next_states[outcome]
                reward, ending = rewards[outcome], endings[outcome]
                key = (2 * state + (ending != GOING)) % len(latest)
                last = latest[key]
                if (
                    last >= first
                    and new.next_states[last] == state
                    and (averages or new.rewards[last] == reward)
                    and new.endings[last] == ending
                ):
                    new.chances[last] += chance
                    new.rewards[last] += (reward - new.rewards[last]) * chance / new.chances[last]
                elif chance:
                    if count == len(new.chances):
                        return NOTHING
                    new.chances[count], new.next_states[count] = chance, state
                    new.rewards[count], new.endings[count], latest[key] = reward, ending, count
                    count += 1
        new.first_outcome[blend + 1] = count
    return count
