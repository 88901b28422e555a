"""Value iteration: the loops that raise each state to the value of its best choice."""

from typing import NamedTuple

from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.kernel.arrays import Decimals, Flags, Wholes
from mazepup.learning.model import Flat
from mazepup.learning.solver.loops.searching import Links

ROUNDING = 1e-13  # A difference below this share of the numbers that went into it may be nothing but rounding.
REPEATS = 8  # After each sweep, this many more that keep to the choices it made.


class Worklist(NamedTuple):
    """Value iteration, part way through. It is for `sweep` or for `improve`, never for both."""

    values: Decimals
    choices: Wholes  # For each state, the choice that last raised its value.
    waiting: Wholes  # The states. `improve` uses it as a ring of those to look at again.
    looks: Flags  # For each state, how many more times it is to be looked at.
    ends: Wholes  # Where the ring starts, and how many states are waiting.
    risen: Wholes  # Room for the states that rose in one sweep.


def choice_value(flat: Flat, values: Decimals, choice: int, gamma: float) -> float:
    """What a choice is worth: over all its outcomes, the reward and then the next state's value (Bellman)."""
    _, first_outcome, chances, next_states, rewards, endings = flat
    total = 0.0
    for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
        future = values[next_states[outcome]] if endings[outcome] == GOING else 0.0
        total += chances[outcome] * (rewards[outcome] + gamma * future)
    return total


def gain_of(flat: Flat, values: Decimals, state: int, choice: int, gamma: float) -> tuple[float, float]:
    """How much more a choice is worth than its state's value, and the size of the numbers that went into that."""
    _, first_outcome, chances, next_states, rewards, endings = flat
    gain = size = 0.0
    for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
        if endings[outcome] == GOING and next_states[outcome] == state:
            future, now = 0.0, (1 - gamma) * values[state]  # Staying put cancels exactly, however large the value.
        else:
            future, now = gamma * values[next_states[outcome]] if endings[outcome] == GOING else 0.0, values[state]
        gain += chances[outcome] * (rewards[outcome] + (future - now))
        size += chances[outcome] * (abs(rewards[outcome]) + abs(future) + abs(now))
    return gain, size


def raise_value(flat: Flat, allowed: Flags, work: Worklist, state: int, gamma: float, tolerance: float) -> bool:
    """Give a state the value of its best allowed choice, if that is higher. Says whether the gain matters."""
    old = best = work.values[state]
    best_choice = NOTHING
    for choice in range(flat.first_choice[state], flat.first_choice[state + 1]):
        if allowed[choice]:
            value = choice_value(flat, work.values, choice, gamma)
            if value > best:
                best, best_choice = value, choice
    matters = best - old > tolerance + ROUNDING * abs(old)
    if best > old and (tolerance == 0 or (gamma == 1 and best_choice != work.choices[state])):
        gain, size = gain_of(flat, work.values, state, best_choice, gamma)  # Rounding must not close a loop.
        matters = gain > tolerance + ROUNDING * size
    if matters:
        work.values[state], work.choices[state] = best, best_choice
    elif gamma < 1:  # At gamma 1 a gain this small may be rounding, which would grow round a loop.
        work.values[state] = best
    return matters


def sweep(
    flat: Flat, links: Links, allowed: Flags, work: Worklist, gamma: float, tolerance: float, updates: int
) -> None:
    """Go through the states in order, again and again, for about this many updates. It suits a world with chance.

    There a value rises many times, and its best choice seldom changes. So most sweeps try only that choice (modified
    policy iteration). A state is passed over unless one of its next states has risen.
    """
    first_source, sources, owners = links
    _, _, states, looks, ends, _ = work
    cheaper = min(4, 1 + len(allowed) // len(looks))  # How many repeats cost as much as one whole update.
    while ends[1] and updates > 0:
        risen = 0
        for state in states:
            if looks[state]:
                looks[state], updates = looks[state] - 1, updates - 1
                if raise_value(flat, allowed, work, state, gamma, tolerance):
                    work.risen[risen] = state
                    risen += 1
                    for place in range(first_source[state], first_source[state + 1]):
                        if allowed[sources[place]]:
                            looks[owners[sources[place]]] = 2  # In this sweep, and again after the repeats.
        for _ in range(REPEATS):
            _raise_as_chosen(flat, work, risen, gamma, tolerance)
        ends[1] = risen
        updates -= REPEATS * risen // cheaper + len(states) // 32  # Even passing over a state costs a little.


def _raise_as_chosen(flat: Flat, work: Worklist, risen: int, gamma: float, tolerance: float) -> None:
    values, choices = work.values, work.choices
    for place in range(risen):
        state = work.risen[place]
        value = choice_value(flat, values, choices[state], gamma)
        if value - values[state] > tolerance + ROUNDING * abs(values[state]):
            values[state] = value


def improve(
    flat: Flat, links: Links, allowed: Flags, work: Worklist, gamma: float, tolerance: float, updates: int
) -> None:
    """Raise states' values, at most `updates` of them, looking again only at those whose next states have risen."""
    first_source, sources, owners = links
    _, _, waiting, looks, ends, _ = work
    head, count, size = ends[0], ends[1], len(waiting)
    while count and updates:
        state = waiting[head]
        head = head + 1 if head + 1 < size else 0
        count, updates, looks[state] = count - 1, updates - 1, 0
        if raise_value(flat, allowed, work, state, gamma, tolerance):
            for place in range(first_source[state], first_source[state + 1]):
                source = owners[sources[place]]
                if not looks[source] and allowed[sources[place]]:
                    tail = head + count
                    waiting[tail if tail < size else tail - size] = source
                    count, looks[source] = count + 1, 1
    ends[0], ends[1] = head, count


def fill_in(choices: Wholes, fallback: Wholes) -> None:
    """Give each state that has no choice its fallback."""
    for state in range(len(choices)):
        if choices[state] == NOTHING:
            choices[state] = fallback[state]


def mark_best(flat: Flat, values: Decimals, gamma: float, slack: float, share: float, marks: Flags) -> None:
    """Mark every choice that is as good as its state's value, give or take `slack` and a `share` of its size."""
    first_choice = flat.first_choice
    for state in range(len(values)):
        for choice in range(first_choice[state], first_choice[state + 1]):
            gain, size = gain_of(flat, values, state, choice, gamma)
            marks[choice] = size < 1e300 and gain >= -slack - share * size
