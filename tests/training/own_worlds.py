"""Worlds as a student would write them: with chance, with no goal, or slow to mix."""


class Table:
    """A world from a dictionary of {state: {action: outcomes}}. It starts in the first state."""

    def __init__(self, rules):
        self.rules, self.start = rules, next(iter(rules))

    def actions(self, state):
        return list(self.rules.get(state, ()))

    def outcomes(self, state, action):
        return self.rules[state][action]


def bet():
    return Table({0: {"quit": [(1, 1, -5, True)], "bet": [(0.5, 1, 1010, True), (0.5, 1, -990, True)]}})


def investing():
    poor = {"idle": [(1, "poor", 1, False)], "invest": [(0.99, "poor", 0, False), (0.01, "rich", 0, False)]}
    return Table({"poor": poor, "rich": {"idle": [(1, "rich", 4, False)]}})


def racing_car():
    cool = {"slow": [(1, "cool", 1, False)], "fast": [(0.5, "cool", 2, False), (0.5, "warm", 2, False)]}
    warm = {"slow": [(0.5, "cool", 1, False), (0.5, "warm", 1, False)], "fast": [(1, "overheated", -10, True)]}
    return Table({"cool": cool, "warm": warm})


class Gambler:
    def __init__(self, heads, goal, start):
        self.heads, self.goal, self.start = heads, goal, start

    def actions(self, coins):
        return list(range(1, min(coins, self.goal - coins) + 1))

    def outcomes(self, coins, stake):
        won = coins + stake == self.goal
        return [(self.heads, coins + stake, int(won), won), (1 - self.heads, coins - stake, 0, coins == stake)]


class Walk:
    """An even random walk on 1 to `size`. Leaving on the right pays 1."""

    def __init__(self, size, step_reward=0):
        self.size, self.start, self.step_reward = size, size // 2, step_reward

    def actions(self, place):
        return ["walk"]

    def outcomes(self, place, action):
        ends = (0, self.size + 1)
        return [(0.5, to, self.step_reward + (to > self.size), to in ends) for to in (place - 1, place + 1)]


def chain():
    """Going back pays a little at once. The far end pays much more, and it never ends."""
    back = [(1, 0, 0.1, False)]
    return Table(
        {at: {"back": back, "on": [(0.9, min(at + 1, 7), at // 7, False), (0.1, 0, 0, False)]} for at in range(8)}
    )
