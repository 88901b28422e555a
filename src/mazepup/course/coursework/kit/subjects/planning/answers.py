"""Reading values and policies, in any of the shapes that people give them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...data import as_number, as_state
from ...errors import KitError
from ...rules import Action, State
from ...world import Environment

Values = dict[State, float]
Choices = dict[State, list[Action]]  # What a policy may do in each state. It is one action, unless some tie.
IF_HUGE = "Each new value replaces the old one, and each outcome counts only by its probability."


class Plan(NamedTuple):
    """What a function gave back. It has only values, or only a policy, if that is all that was asked for."""

    values: Values
    policy: Choices


def read_values(given: Any, env: Environment) -> Values:
    """A number for each state. Any for where an episode ends are left out.

    It takes {state: value}, or a list in the order of env.states().
    """
    entries = _by_state(given, env, "values", "{state: value}")
    return {state: as_number(value, f"The value of {state!r}", IF_HUGE) for state, value in entries.items()}


def read_policy(given: Any, env: Environment) -> Choices:
    """The actions for each state. It takes one action, a list of those that tie, or {action: chance}."""
    policy = {}
    for state, entry in _by_state(given, env, "policy", "{state: action}").items():
        offered = env.actions(state)
        if isinstance(entry, Mapping):
            chosen = [action for action, chance in entry.items() if chance]
        else:
            is_several = isinstance(entry, list | tuple) and as_state(entry) not in offered
            chosen = list(map(as_state, entry if is_several else [entry]))
        saw = f"In {state!r}, your policy has {entry!r:.60}. The actions there are {offered!r:.100}."
        if chosen in ([], [None]):
            advice = "Begin the search for the best at -math.inf, not at 0: every action may be worth less than 0."
            raise KitError("best-starts-at-zero", f"{saw} {advice}")
        if any(action not in offered for action in chosen):
            raise KitError("not-an-action", f"{saw} Give the action itself, not its place in that list or its value.")
        policy[state] = [action for action in offered if action in chosen]
    return policy


def read_plan(given: Any, env: Environment) -> Plan:
    """Values and a policy, in that order."""
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise KitError("result-shape", f"It gave {given!r:.60}. End it with: return values, policy")
    try:
        values = read_values(given[0], env)
    except KitError as error:
        order = " The values come first: return values, policy" * (error.name == "result-shape")
        raise KitError(error.name, f"{error}{order}", error.weight) from None
    return Plan(values, read_policy(given[1], env))


def _by_state(given: Any, env: Environment, what: str, shape: str) -> dict[State, Any]:
    states = env.states()
    if isinstance(given, list | tuple) and len(given) == len(states):
        return dict(zip(states, given, strict=True))
    if not isinstance(given, Mapping):
        advice = f"Return {shape}, or a list with one entry for each of env.states(), in that order."
        raise KitError("result-shape", f"For the {what}, it gave {given!r:.60}. {advice}")
    for state in states:
        if state not in given:
            advice = f"Return {shape}, with every one of env.states()."
            raise KitError("state-missing", f"There is nothing for the state {state!r} in the {what}. {advice}")
    return {state: given[state] for state in states}
