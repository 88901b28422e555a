"""Which worlds the textbook's methods are sure to finish in, at gamma 1. Below 1, they finish in all."""

from collections import defaultdict

from mazepup.course.coursework.kit.rules import Action, Rules, State


def stuck_states(rules: Rules) -> list[State]:
    """The states from which no policy can ever end an episode."""
    leads_here: dict[State, list[State]] = defaultdict(list)
    can_end = set()
    for (state, _), outcomes in rules.known.items():
        for chance, next_state, _, ending in outcomes:
            if chance and ending:
                can_end.add(state)
            elif chance:
                leads_here[next_state].append(state)
    waiting = list(can_end)
    while waiting:
        found = set(leads_here[waiting.pop()]) - can_end
        can_end |= found
        waiting += found
    return [state for state in rules.states() if state not in can_end]


def endless_choices(rules: Rules) -> list[tuple[State, Action]]:
    """The states and actions with which a policy can be sure that an episode never ends."""
    choices = [choice for choice, outcomes in rules.known.items() if not any(one[0] and one[3] for one in outcomes)]
    while True:
        states = {state for state, _ in choices}
        kept = [choice for choice in choices if all(to in states for chance, to, _, _ in rules.known[choice] if chance)]
        if len(kept) == len(choices):
            return kept
        choices = kept


def why_not_at_gamma_1(function: str, rules: Rules) -> str:
    """Why a correct function might not finish, or might give a policy that never does. It is empty if all is well."""
    if stuck := stuck_states(rules):
        return f"no episode from {stuck[0]!r} can end"
    for state, action in endless_choices(rules) if function != "evaluate_policy" else ():
        if function == "policy_iteration":
            return f"a policy that takes {action!r} in {state!r} may never end, so evaluating it may never finish"
        if sum(chance * reward for chance, _, reward, _ in rules.known[state, action]) >= 0:
            return f"{action!r} in {state!r} costs nothing and can put off the end for ever"
    return ""
