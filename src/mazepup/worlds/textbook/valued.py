"""What the textbooks' worlds that are not grids share."""

from collections.abc import Mapping, Sequence

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, Outcome, State
from mazepup.worlds.built_in import BuiltInWorld

Rules = Mapping[State, Mapping[Action, Sequence[tuple[float, State, float]]]]


class ValuedWorld(BuiltInWorld):
    """A world whose answer is a value and an action for each state, and not a route."""

    def _among(self, state: State, states: Sequence[State]) -> State:
        """Give back a state, if it is one of these."""
        if state not in states:
            raise NotFoundError(
                phrase(
                    "{state} is not a state of this world. Its states go from {first} to {last}.",
                    state=quoted(state),
                    first=quoted(states[0]),
                    last=quoted(states[-1]),
                )
            )
        return state


class ListedWorld(ValuedWorld):
    """A world whose `rules` are written out. A state that has no rules of its own is an ending."""

    def rules(self) -> Rules:
        """For each state and action, a list of (probability, next state, reward)."""
        raise NotImplementedError

    def _outcomes(self) -> dict[State, dict[Action, list[Outcome]]]:
        rules = self.rules()
        listed: dict[State, dict[Action, list[Outcome]]] = {state: {} for state in rules}
        for state, offered in rules.items():
            for action, results in offered.items():
                listed[state][action] = [
                    Outcome(float(chance), to, float(reward), to not in rules) for chance, to, reward in results
                ]
                listed |= {to: {} for _, to, _ in results if to not in listed}
        return listed

    def actions(self, state: State) -> tuple[Action, ...]:
        """What can be done in a state."""
        listed = self.kept(ListedWorld._outcomes)
        return tuple(listed[state if state in listed else self._among(state, list(listed))])

    def outcomes(self, state: State, action: Action) -> list[Outcome]:
        """What an action might lead to."""
        return self.kept(ListedWorld._outcomes)[state][action][:]
