"""The inner loops of exact planning. They use only numbers and arrays, so they can be compiled as they are."""

from typing import NamedTuple

from mazepup.learning.codes import GOAL, GOING, NOTHING
from mazepup.learning.kernel.arrays import Decimals, Fixed, Flags, Wholes
from mazepup.learning.model import Flat

ROUNDING = 1e-13  # A difference below this share of the numbers that went into it may be nothing but rounding.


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


class Worklist(NamedTuple):
    """Value iteration, part way through."""

    values: Decimals
    choices: Wholes  # For each state, the choice that last raised its value.
    waiting: Wholes  # A ring of the states to look at again.
    is_waiting: Flags
    ends: Wholes  # Where the ring starts, and how many it holds.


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


def sweep(flat: Flat, allowed: Flags, work: Worklist, gamma: float, tolerance: float) -> int:
    """Raise every state once, in the order that they are waiting. Counts the gains."""
    gains = 0
    for place in range(len(work.waiting)):
        gains += raise_value(flat, allowed, work, work.waiting[place], gamma, tolerance)
    return gains


def improve(
    flat: Flat, links: Links, allowed: Flags, work: Worklist, gamma: float, tolerance: float, updates: int
) -> None:
    """Raise states' values, at most `updates` of them, looking again only at those whose next states have risen."""
    first_source, sources, owners = links
    _, _, waiting, is_waiting, ends = work
    head, count, size = ends[0], ends[1], len(waiting)
    while count and updates:
        state = waiting[head]
        head = head + 1 if head + 1 < size else 0
        count, updates, is_waiting[state] = count - 1, updates - 1, 0
        if raise_value(flat, allowed, work, state, gamma, tolerance):
            for place in range(first_source[state], first_source[state + 1]):
                source = owners[sources[place]]
                if not is_waiting[source] and allowed[sources[place]]:
                    tail = head + count
                    waiting[tail if tail < size else tail - size] = source
                    count, is_waiting[source] = count + 1, 1
    ends[0], ends[1] = head, count


def mark_best(flat: Flat, values: Decimals, gamma: float, slack: float, share: float, marks: Flags) -> None:
    """Mark every choice that is as good as its state's value, give or take `slack` and a `share` of its size."""
    first_choice = flat.first_choice
    for state in range(len(values)):
        for choice in range(first_choice[state], first_choice[state + 1]):
            gain, size = gain_of(flat, values, state, choice, gamma)
            marks[choice] = size < 1e300 and gain >= -slack - share * size


def mark_endless(flat: Flat, allowed: Flags, only_free: bool, marks: Flags) -> int:
    """Mark the allowed choices that cannot end an episode; with `only_free`, those that earn 0. Counts them."""
    _, first_outcome, chances, _, rewards, endings = flat
    marked = 0
    for choice in range(len(allowed)):
        going, mean, size = allowed[choice] != 0, 0.0, 0.0
        for outcome in range(first_outcome[choice], first_outcome[choice + 1] if going else 0):
            going &= endings[outcome] == GOING
            mean += chances[outcome] * rewards[outcome]
            size += chances[outcome] * abs(rewards[outcome])
        marks[choice] = going and (not only_free or abs(mean) <= ROUNDING * size)
        marked += marks[choice]
    return marked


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


def elimination_work(flat: Flat) -> float:
    """About how many sums it takes to solve one policy's equations: at each state, the search's front, squared."""
    first_choice, first_outcome, _, next_states, _, endings = flat
    work, farthest = 0.0, 0
    for state in range(len(first_choice) - 1):
        for outcome in range(first_outcome[first_choice[state]], first_outcome[first_choice[state + 1]]):
            if endings[outcome] == GOING and next_states[outcome] > farthest:
                farthest = next_states[outcome]
        width = farthest - state + 1.0 if farthest > state else 1.0
        work += width * width
    return work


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


def reward_range(flat: Flat) -> tuple[float, float, float, float]:
    """The worst and the best reward of any step that goes on, then of any that ends. Each takes in 0."""
    worst_step = best_step = worst_ending = best_ending = 0.0
    for outcome in range(len(flat.rewards)):
        reward = flat.rewards[outcome]
        if flat.endings[outcome] == GOING:
            worst_step = reward if reward < worst_step else worst_step
            best_step = reward if reward > best_step else best_step
        else:
            worst_ending = reward if reward < worst_ending else worst_ending
            best_ending = reward if reward > best_ending else best_ending
    return worst_step, best_step, worst_ending, best_ending


def count_visits(flat: Flat, choices: Wholes, here: Decimals, after: Decimals, visits: Decimals, steps: int) -> None:
    """Push the chance of being in each state forward under one policy, and add up the visits to expect."""
    first_outcome, chances, next_states, endings = flat.first_outcome, flat.chances, flat.next_states, flat.endings
    for _ in range(steps):
        going = False
        for state in range(len(here)):
            share = here[state]
            if share:
                here[state] = 0.0
                if share > 1e-14:
                    visits[state], going = visits[state] + share, True
                    for outcome in range(first_outcome[choices[state]], first_outcome[choices[state] + 1]):
                        if endings[outcome] == GOING:
                            after[next_states[outcome]] += share * chances[outcome]
        if not going:
            break
        here, after = after, here


ENTRIES = (link_back, find_endings, spread_back, sweep, improve, mark_best, mark_endless, prune, elimination_work)
ENTRIES += (aim_nearer, reward_range, count_visits)
