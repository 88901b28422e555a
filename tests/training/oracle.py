"""Small random worlds, and their right answers from every policy in exact fractions. It imports nothing of ours."""

from fractions import Fraction
from itertools import product
from math import inf, isfinite, isnan, nan
from random import Random

ENDINGS = ("won", "lost")
REWARDS = {
    "costs": [-3, -2, -1, -1, 1],
    "zero loops": [0, 0, 0, 0, -1, 1],
    "both ways": [-2, -1, 0, 1, 2, 4],
    "mixed scales": ["1/1000", "-1/1000", "-2/1000", "-3/1000", 0, 10**6, -(10**6)],
    "tenths": ["-1/10", "-2/10", "-3/10", "1/10", 0],
}
SHARES = [[1], ["1/2", "1/2"], ["1/10", "9/10"], ["1/3", "1/3", "1/3"], ["1/100", "99/100"]]


class RandomWorld:
    """Up to five states, joined at random. It does not name its endings."""

    def __init__(self, seed):
        rng = Random(seed)
        size, chancy, rewards = rng.randint(1, 5), rng.random() < 0.65, rng.choice(list(REWARDS.values()))
        places = [*range(size), *ENDINGS[: rng.choice([0, 1, 2, 2, 2])]]
        self.rules = {
            state: {
                action: [
                    (Fraction(share), rng.choice(places), Fraction(rng.choice(rewards)))
                    for share in (rng.choice(SHARES) if chancy else [1])
                ]
                for action in "abc"[: rng.choice([1, 2, 2, 2, 3 if size < 4 else 2])]
            }
            for state in range(size)
        }
        self.starts = {0: Fraction(1)} if size == 1 or rng.random() < 0.7 else {0: Fraction(3, 4), 1: Fraction(1, 4)}
        self.start = {state: float(share) for state, share in self.starts.items()}

    def actions(self, state):
        return list(self.rules.get(state, ()))

    def outcomes(self, state, action):
        return [(float(share), to, float(reward), to in ENDINGS) for share, to, reward in self.rules[state][action]]


class RandomWorldWithEndings(RandomWorld):
    def ending(self, state):
        return "goal" if state == "won" else "hazard"


def solve_equations(rows):
    """Gauss-Jordan elimination. Each row ends with its right-hand side."""
    for place in range(len(rows)):
        swap = next(other for other in range(place, len(rows)) if rows[other][place])
        rows[place], rows[swap] = rows[swap], rows[place]
        pivot = rows[place] = [number / rows[place][place] for number in rows[place]]
        for other, row in enumerate(rows):
            if other != place and row[place]:
                rows[other] = [a - row[place] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def reached(chain, starts):
    found = list(starts)
    for state in found:
        found += [to for to in dict.fromkeys(to for _, to, _ in chain.get(state, ())) if to not in found]
    return found


def add_up(chain, states, gamma, earned, known):
    """Solve value = earned + gamma * the next value, for some states. The others are `known`, or worth 0."""
    rows = []
    for state in states:
        row = [Fraction(state == other) for other in states] + [Fraction(earned(state))]
        for share, to, _ in chain[state]:
            if to in states:
                row[states.index(to)] -= gamma * share
            else:
                row[-1] += gamma * share * known.get(to, 0)
        rows.append(row)
    return known | dict(zip(states, solve_equations(rows), strict=True))


def chain_values(chain, gamma):
    """Each state's value, where each has just one list of outcomes."""

    def mean(state):
        return sum(share * reward for share, _, reward in chain[state])

    if gamma < 1:
        return add_up(chain, list(chain), Fraction(gamma), mean, {})
    reach = {state: reached(chain, [state]) for state in chain}
    for_ever = [state for state in chain if all(state in reach.get(other, ()) for other in reach[state])]
    passing = [state for state in chain if state not in for_ever]
    rates = {}
    for state in for_ever:  # What one lap earns, over its length.
        others = [other for other in reach[state] if other != state]
        lap, length = (
            earned(state)
            + sum(share * add_up(chain, others, 1, earned, {}).get(to, 0) for share, to, _ in chain[state])
            for earned in (mean, lambda _: 1)
        )
        rates[state] = lap / length
    rates = add_up(chain, passing, 1, lambda _: 0, rates)
    totals = add_up(chain, passing, 1, mean, dict.fromkeys(for_ever, Fraction(0)))
    for state in chain:
        if any(mean(other) for other in reach[state] if other in for_ever):
            totals[state] = inf if rates[state] > 0 else -inf if rates[state] < 0 else nan
    return totals


class Oracle:
    def __init__(self, world):
        self.world, rules = world, world.rules
        self.policies = [dict(zip(rules, picks, strict=True)) for picks in product(*rules.values())]
        everything = {state: [each for row in rules[state].values() for each in row] for state in rules}
        self.reached = reached(everything, world.starts)
        self.states = [state for state in self.reached if state in rules]
        self.chancy = any(len(row) > 1 for state in self.states for row in rules[state].values())
        self._best = {}

    def chain(self, policy, explore=0):
        explore = Fraction(explore)
        return {
            state: [
                (weight * share, to, reward)
                for action, row in self.world.rules[state].items()
                if (weight := explore / len(self.world.rules[state]) + (1 - explore) * (action == policy[state]))
                for share, to, reward in row
            ]
            for state in self.states
        }

    def from_the_start(self, values):
        return float(sum(share * values[state] for state, share in self.world.starts.items()))

    def worth(self, policy, gamma, explore=0):
        return self.from_the_start(chain_values(self.chain(policy, explore), gamma))

    def best_values(self, gamma, explore=0):
        if (gamma, explore) not in self._best:
            every = [chain_values(self.chain(policy, explore), gamma) for policy in self.policies]
            best = self._best[gamma, explore] = {}
            for state in self.states:
                most = max((values[state] for values in every if not isnan(values[state])), default=-inf)
                best[state] = nan if most == -inf and any(isnan(values[state]) for values in every) else most
        return self._best[gamma, explore]

    def best(self, gamma, explore=0):
        return self.from_the_start(self.best_values(gamma, explore))

    def margin(self, gamma, explore=0):
        """2% of the smaller of the best value's size and its lead over random play."""
        best, random = self.best(gamma, explore), self.worth(self.policies[0], gamma, 1)
        measures = [abs(best)] * (abs(best) > 1e-9) + [best - random] * isfinite(random)
        return max(1e-9, 0.02 * min(measures, default=0))

    def steps(self, policy):
        """Each state's mean steps to an ending."""
        counting = {state: [(share, to, 1) for share, to, _ in row] for state, row in self.chain(policy).items()}
        return chain_values(counting, 1)

    def within(self, policy, limit, goals):
        """An episode's mean reward and its chance of ending in one of the `goals`, within a step limit."""
        here, reward, arrived = dict(self.world.start), 0.0, 0.0
        for _ in range(limit):
            after = {}
            for state, chance in here.items():
                for share, to, paid in self.world.rules[state][policy[state]]:
                    reward, arrived = reward + chance * share * paid, arrived + chance * share * (to in goals)
                    if to not in ENDINGS:
                        after[to] = after.get(to, 0.0) + chance * share
            here = after
        return reward, arrived
