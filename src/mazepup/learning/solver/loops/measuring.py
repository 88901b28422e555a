"""Facts about a world that one pass over its outcomes gives."""

from mazepup.learning.codes import GOING
from mazepup.learning.kernel.arrays import Flags
from mazepup.learning.model import Flat
from mazepup.learning.solver.loops.sweeping import ROUNDING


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
