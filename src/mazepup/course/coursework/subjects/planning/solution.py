"""Dynamic programming (Sutton and Barto, sections 4.1 to 4.4). Every sweep is in place."""

from typing import Any

Values = dict[Any, float]
Policy = dict[Any, Any]


def worth(env: Any, values: Values, state: Any, action: Any, gamma: float) -> float:
    """What an action is worth, looking one step ahead."""
    total = 0.0
    for probability, next_state, reward, done in env.outcomes(state, action):
        total += probability * (reward + gamma * (0.0 if done else values[next_state]))
    return total


def evaluate_policy(env: Any, policy: Policy, gamma: float, tolerance: float) -> Values:
    """Give back {state: value} for a policy that is {state: {action: chance}}."""
    values = dict.fromkeys(env.states(), 0.0)
    while True:
        change = 0.0
        for state, old in values.items():
            chances = policy[state].items()
            values[state] = sum(chance * worth(env, values, state, action, gamma) for action, chance in chances)
            change = max(change, abs(values[state] - old))
        env.note(values)
        if change < tolerance:
            return values


def greedy_policy(env: Any, values: Values, gamma: float) -> Policy:
    """Give back {state: action}, with an action that looks best by these values."""
    policy = {}
    for state in env.states():
        row = {action: worth(env, values, state, action, gamma) for action in env.actions(state)}
        policy[state] = max(row, key=row.__getitem__)
    return policy


def policy_iteration(env: Any, gamma: float, tolerance: float) -> tuple[Values, Policy]:
    """Evaluate a policy and improve it, until no action changes."""
    policy = {state: env.actions(state)[0] for state in env.states()}
    while True:
        values = evaluate_policy(env, {state: {action: 1.0} for state, action in policy.items()}, gamma, tolerance)
        # An action changes only for one that is clearly better. Otherwise two that tie could take turns for ever.
        better = {
            state: action
            for state, action in greedy_policy(env, values, gamma).items()
            if worth(env, values, state, action, gamma) > worth(env, values, state, policy[state], gamma) + tolerance
        }
        if not better:
            return values, policy
        policy |= better


def value_iteration(env: Any, gamma: float, tolerance: float) -> tuple[Values, Policy]:
    """Give each state the worth of its best action, until the values settle."""
    values = dict.fromkeys(env.states(), 0.0)
    while True:
        change = 0.0
        for state, old in values.items():
            values[state] = max(worth(env, values, state, action, gamma) for action in env.actions(state))
            change = max(change, abs(values[state] - old))
        env.note(values)
        if change < tolerance:
            return values, greedy_policy(env, values, gamma)
