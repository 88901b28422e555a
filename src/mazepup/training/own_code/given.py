"""A policy as a user gives it: "random", a dictionary, a function, or an agent's."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError, MazepupError, NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import State
from mazepup.learning.policy import Actions, Chooser
from mazepup.training.own_code.policy import chances_from
from mazepup.training.results.table import Policy


class AtRandom(Chooser):
    """Every action is as likely."""

    gives_chances = True

    def chances(self, state: State, actions: Actions) -> Sequence[float]:
        return [1 / len(actions)] * len(actions)


class Given(Chooser):
    """For each state, `ask` gives an action, a chance for each action by name, or a list of chances."""

    gives_chances = True

    def __init__(self, ask: Callable[[State], Any], name: str) -> None:
        self.ask, self.name = ask, name

    def chances(self, state: State, actions: Actions) -> Sequence[float]:
        answer = self.ask(state)
        try:
            return chances_from(answer, state, actions)
        except MazepupError as error:
            gave = phrase(
                "For {state}, {name} gave {answer}.", state=quoted(state), name=self.name, answer=quoted(answer)
            )
            raise (NotFoundError if isinstance(error, NotFoundError) else BadValueError)(
                sentences(gave, str(error))
            ) from None


def policy_in(thing: Any) -> Any:
    """The policy of an agent or an exact answer. Anything else is given back as it is."""
    return policy if isinstance(policy := getattr(thing, "policy", None), Policy) else thing


def chooser_for(policy: Any, name: str = "policy") -> Chooser:
    """Read a policy. `name` is the option that it was given as."""
    if isinstance(policy := policy_in(policy), Policy):
        return policy.chooser()
    if isinstance(policy, str) and policy == "random":
        return AtRandom()
    if isinstance(policy, Mapping):
        return Given(lambda state: policy[state] if state in policy else _missing(state, policy, name), name)
    if callable(policy) and _takes_a_state(policy):
        return Given(policy, name)
    raise BadTypeError(
        phrase(
            'A policy is a dictionary such as agent.policy, a function of the state, or "random". You gave {policy}.',
            policy=quoted(policy),
        )
    )


def _takes_a_state(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind("state")
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # One of Python's own may not say what it takes.
    return True


def _missing(state: State, policy: Mapping[Any, Any], name: str) -> Any:
    problem = phrase("The {name} has no action for {state}, which it can reach.", name=name, state=quoted(state))
    if any(isinstance(chance, float) and 0 < chance < 1 for chance in policy.values()):
        hint = phrase("For the same chances in every state, type lambda state: {chances}", chances=quoted(policy))
        problem = sentences(problem, hint)
    raise NotFoundError(problem)
