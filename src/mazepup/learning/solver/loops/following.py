"""The loops that follow one policy forwards, from the starts."""

from typing import NamedTuple

from mazepup.learning.codes import GOAL, GOING, LOOP, NOTHING
from mazepup.learning.kernel.arrays import Decimals, Flags, Wholes
from mazepup.learning.model import Flat

NEGLIGIBLE = 1e-14  # A smaller chance of being in a state is dropped.


class Starts(NamedTuple):
    """The starts are states 0, 1, 2 and so on."""

    chances: Decimals
    endings: Flags  # GOING, unless the episode is over before it begins.


class Reached(NamedTuple):
    """The states that a policy can get to."""

    states: Wholes  # Nearest to a start first.
    choices: Wholes  # For each state of the world. NOTHING where the policy cannot get to it.


class Routes(NamedTuple):
    """Where a policy leads from each state, in a world without chance."""

    endings: Flags  # LOOP if it never ends, and then the other two mean nothing.
    steps: Wholes
    worths: Decimals


class Crowd(NamedTuple):
    """Where an episode may have got to, after some number of steps."""

    states: Wholes
    chances: Decimals  # For each state of the world.


def find_reached(flat: Flat, starts: Starts, places: Wholes, reached: Reached) -> int:
    """Search from the starts, and count the states found. It reads each one's place once, and no other state's."""
    first_choice, first_outcome, _, next_states, _, endings = flat
    states, choices = reached
    done = found = 0
    for start in range(len(starts.endings)):
        if starts.endings[start] == GOING:
            states[found], choices[start] = start, first_choice[start] + places[start]
            found += 1
    while done < found:
        choice = choices[states[done]]
        done += 1
        for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
            state = next_states[outcome]
            if endings[outcome] == GOING and choices[state] == NOTHING:
                states[found], choices[state] = state, first_choice[state] + places[state]
                found += 1
    return found


def trace_routes(flat: Flat, starts: Starts, choices: Wholes, gamma: float, routes: Routes, trail: Wholes) -> None:
    """Follow each start's route until it ends or joins one that is known, then add it up backwards.

    With no chance, each choice has one outcome, and they have the same number.
    """
    endings, steps, worths = routes
    for start in range(len(starts.endings)):
        state, length, ending = start, 0, starts.endings[start]
        if ending != GOING:
            endings[start] = ending
        while ending == GOING and endings[state] == GOING:
            trail[length], endings[state] = state, LOOP  # If it comes back here, that is what it is.
            length, ending, state = length + 1, flat.endings[choices[state]], flat.next_states[choices[state]]
        count, worth = 0, 0.0
        if ending == GOING:
            ending, count, worth = endings[state], steps[state], worths[state]
        for place in range(length - 1, -1, -1):
            state = trail[place]
            count, worth = count + 1, flat.rewards[choices[state]] + gamma * worth
            endings[state], steps[state], worths[state] = ending, count, worth


def add_up_prospects(
    flat: Flat, starts: Starts, reached: Reached, here: Crowd, after: Crowd, visits: Decimals, steps: int
) -> tuple[float, float, float]:
    """Count the visits to expect in each state. Gives the mean reward, the chance of a goal and the mean steps."""
    _, first_outcome, chances, _, rewards, endings = flat
    states, choices = reached
    count, reward, finished, length = 0, 0.0, 0.0, 0.0
    for start in range(len(starts.endings)):
        if starts.endings[start] == GOING:
            here.states[count], here.chances[start] = start, starts.chances[start]
            count += 1
        elif starts.endings[start] == GOAL:
            finished += starts.chances[start]
    while count and steps > 0:
        count = _push_forward(flat, choices, here, count, after, visits)
        here, after, steps = after, here, steps - 1
    for state in states:
        length += visits[state]
        for outcome in range(first_outcome[choices[state]], first_outcome[choices[state] + 1]):
            times = visits[state] * chances[outcome]
            reward, finished = reward + times * rewards[outcome], finished + times * (endings[outcome] == GOAL)
    return reward, finished, length


def _push_forward(flat: Flat, choices: Wholes, here: Crowd, count: int, after: Crowd, visits: Decimals) -> int:
    """Take one step from the first `count` states of a crowd. Gives how many states that may lead to."""
    _, first_outcome, chances, next_states, _, endings = flat
    (states, now), (later_states, later) = here, after
    found = 0
    for place in range(count):
        state = states[place]
        chance, now[state] = now[state], 0.0
        if chance > NEGLIGIBLE:
            visits[state], choice = visits[state] + chance, choices[state]
            for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
                if endings[outcome] == GOING:
                    other = next_states[outcome]
                    before = later[other]
                    later[other] = before + chance * chances[outcome]
                    if not before and later[other]:
                        later_states[found] = other
                        found += 1
    return found
