"""What leads where: the loops that search a world backwards, from its endings."""

from typing import NamedTuple

from mazepup.learning.codes import DEAD_END, GOAL, GOING, NOTHING
from mazepup.learning.kernel.arrays import Fixed, Flags, Wholes
from mazepup.learning.model import Flat


class Links(NamedTuple):
    """The world backwards: for each state, the choices that can lead to it."""

    first_source: Fixed[Wholes]  # For each state, and two more.
    sources: Fixed[Wholes]
    owners: Fixed[Wholes]  # For each choice, the state that offers it.


class Search(NamedTuple):
    """A search outwards from the endings."""

    order: Wholes  # The states found, nearest first.
    choices: Wholes  # For each state, a choice that can bring it nearer; NOTHING if it has not been found.
    steps: Wholes


def link_back(flat: Flat, first_source: Wholes, sources: Wholes, owners: Wholes) -> None:
    """Fill in the links, by counting each state's sources and then placing them."""
    first_choice, first_outcome, _, next_states, _, endings = flat
    for outcome in range(len(endings)):
        if endings[outcome] == GOING:
            first_source[next_states[outcome] + 2] += 1
    for state in range(2, len(first_source)):
        first_source[state] += first_source[state - 1]
    outcome = choice = 0
    for state in range(len(first_choice) - 1):
        while choice < first_choice[state + 1]:
            owners[choice] = state
            while outcome < first_outcome[choice + 1]:
                if endings[outcome] == GOING:
                    after = next_states[outcome] + 1
                    sources[first_source[after]] = choice
                    first_source[after] += 1
                outcome += 1
            choice += 1


def find_endings(flat: Flat, links: Links, allowed: Flags, search: Search, found: int, worst: int) -> int:
    """Add the states that are one allowed step from an ending no worse than `worst`. Gives how many are now found."""
    first_outcome, endings, owners = flat.first_outcome, flat.endings, links.owners
    order, choices, steps = search
    choice = 0
    for outcome in range(len(endings)):
        if endings[outcome] != GOING and endings[outcome] <= worst:
            while first_outcome[choice + 1] <= outcome:
                choice += 1
            state = owners[choice]
            if allowed[choice] and choices[state] == NOTHING:
                choices[state], steps[state], order[found] = choice, 1, state
                found += 1
    return found


def spread_back(links: Links, allowed: Flags, search: Search, done: int, found: int) -> int:
    """Add every state that can reach one already found, breadth first. Gives how many are now found."""
    first_source, sources, owners = links
    order, choices, steps = search
    while done < found:
        reached = order[done]
        done += 1
        for place in range(first_source[reached], first_source[reached + 1]):
            choice = sources[place]
            state = owners[choice]
            if choices[state] == NOTHING and allowed[choice]:
                choices[state], steps[state], order[found] = choice, steps[reached] + 1, state
                found += 1
    return found


def search_from_seeds(links: Links, allowed: Flags, search: Search, seeds: Wholes, done: int, found: int) -> int:
    """Add the seeds, then spread back. A state and its choice take turns in `seeds`. Gives how many are now found."""
    for place in range(0, len(seeds), 2):
        state = seeds[place]
        if search.choices[state] == NOTHING:
            search.choices[state], search.order[found] = seeds[place + 1], state
            found += 1
    return spread_back(links, allowed, search, done, found)


def search_from_endings(flat: Flat, links: Links, allowed: Flags, search: Search, seeds: Wholes) -> tuple[int, int]:
    """Search from the goals, then from other endings and from the seeds. Counts the states found by each stage."""
    near_goal = spread_back(links, allowed, search, 0, find_endings(flat, links, allowed, search, 0, GOAL))
    if near_goal == len(search.order):
        return near_goal, near_goal
    found = find_endings(flat, links, allowed, search, near_goal, DEAD_END)
    return near_goal, search_from_seeds(links, allowed, search, seeds, near_goal, found)


def mark_chosen(choices: Wholes, marks: Flags) -> None:
    """Mark each of these choices."""
    for choice in choices:
        if choice != NOTHING:
            marks[choice] = 1


def prune(flat: Flat, links: Links, allowed: Flags, left: Wholes, lost: Wholes) -> int:
    """Disallow every choice that may lead to a state with no allowed choice, until none does. Counts those states.

    `left` and `lost` are room to work in: each state's count of allowed choices, and the states that have none.
    """
    first_source, sources, owners = links
    count = done = 0
    for state in range(len(left)):
        left[state] = 0
        for choice in range(flat.first_choice[state], flat.first_choice[state + 1]):
            left[state] += allowed[choice]
        if not left[state]:
            lost[count] = state
            count += 1
    while done < count:
        for place in range(first_source[lost[done]], first_source[lost[done] + 1]):
            choice = sources[place]
            if allowed[choice]:
                allowed[choice] = 0
                left[owners[choice]] -= 1
                if not left[owners[choice]]:
                    lost[count] = owners[choice]
                    count += 1
        done += 1
    return count


def aim_nearer(flat: Flat, allowed: Flags, search: Search, found: int) -> None:
    """Of the allowed choices that can bring a state nearer to a goal, take the one that on average ends up nearest."""
    first_choice, first_outcome, chances, next_states, _, endings = flat
    order, choices, steps = search
    far = len(steps) + 1
    for place in range(found):
        state, nearest = order[place], 2.0 * far
        for choice in range(first_choice[state], first_choice[state + 1]):
            if allowed[choice]:
                mean, can_gain = 0.0, False
                for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
                    left = 0 if endings[outcome] == GOAL else far
                    if endings[outcome] == GOING and steps[next_states[outcome]]:
                        left = steps[next_states[outcome]]
                    mean += chances[outcome] * left
                    can_gain |= left < steps[state]
                if can_gain and mean < nearest:
                    choices[state], nearest = choice, mean
