"""A class that reads the rules once, keeps its values between rounds, prints as it goes and caps its sweeps."""


class Planner:
    def __init__(self, env, gamma):
        self.env, self.gamma = env, gamma
        self.rules = {s: {a: env.outcomes(s, a) for a in env.actions(s)} for s in env.states()}
        self.values = dict.fromkeys(self.rules, 0)

    def row(self, state):
        return {
            action: sum(p * (r + (0 if done else self.gamma * self.values[to])) for p, to, r, done in outcomes)
            for action, outcomes in self.rules[state].items()
        }

    def settle(self, combine, tolerance, most_sweeps=1000):
        for sweep in range(most_sweeps):
            old, self.values = self.values, {state: combine(state, self.row(state)) for state in self.rules}
            self.env.note(self.values)
            if max(abs(old[state] - self.values[state]) for state in old) < tolerance:
                print("Settled after", sweep)
                break
        return self.values

    def greedy(self):
        """The last of those that tie."""
        return {state: max(reversed(row := self.row(state)), key=row.get) for state in self.rules}


def evaluate_policy(env, policy, gamma, tolerance):
    return Planner(env, gamma).settle(lambda state, row: sum(policy[state][a] * row[a] for a in row), tolerance)


def greedy_policy(env, values, gamma):
    planner = Planner(env, gamma)
    planner.values = values
    return planner.greedy()


def policy_iteration(env, gamma, tolerance):
    planner, policy = Planner(env, gamma), {}
    while policy != (better := planner.greedy()):
        policy.update(better)
        planner.settle(lambda state, row: row[policy[state]], tolerance)
    return planner.values, policy


def value_iteration(env, gamma, tolerance):
    planner = Planner(env, gamma)
    return planner.settle(lambda _, row: max(row.values()), tolerance), planner.greedy()
