"""What the textbooks' worlds that are not grids share."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Findings
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, Outcome, State
from mazepup.basics.world_info import info_of
from mazepup.worlds.built_in import BuiltInWorld

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Picture
    from mazepup.pictures.values.diagram import Diagram

CHART = (440, 200)
Offered = Mapping[Action, Sequence[tuple[float, State, float]]]
Rules = Mapping[State, Offered]


class ValuedWorld(BuiltInWorld):
    """A world whose answer is a value and an action for each state, and not a route."""

    def actions(self, state: State) -> Sequence[Action]:
        """What can be done in a state."""
        raise NotImplementedError

    def outcomes(self, state: State, action: Action) -> Sequence[tuple[float, State, float, bool]]:
        """What an action might lead to."""
        raise NotImplementedError

    @property
    def own_gamma(self) -> float:
        """Its gamma is one of its rules."""
        gamma = info_of(self).suggests("gamma")
        return 1.0 if gamma is None else float(gamma)

    def findings_picture(self, findings: Findings) -> "Picture":
        """Draw values and a policy or, with neither, how things stand in one state."""
        raise NotImplementedError

    def picture(self) -> "Picture":
        return self.findings_picture(Findings())

    def _diagram(self, states: Sequence[State], findings: Findings) -> "Diagram":
        """These states in a row, with an arrow for all that can happen."""
        from mazepup.pictures.values.diagram import Diagram

        rules = {
            state: {action: [outcome[:3] for outcome in self.outcomes(state, action)] for action in actions}
            for state in states
            if (actions := self.actions(state))
        }
        return Diagram(states, rules, findings)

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

    def findings_picture(self, findings: Findings) -> "Picture":
        return self._diagram(list(self.kept(ListedWorld._outcomes)), findings)


def value_chart(findings: Findings, x_label: str, look: str = "line") -> "Chart":
    """The values of states that are numbers, beside any exact ones."""
    from mazepup.pictures.charts.curve import Curve
    from mazepup.pictures.charts.lines import Chart

    def line(name: str, values: Mapping[State, float]) -> Curve:
        states = sorted(values)
        return Curve(name, states, [values[state] for state in states], look=look)

    lines = [line(phrase("learnt") if findings.exact else phrase("value"), findings.values)]
    lines += [line(phrase("exact"), findings.exact)] * bool(findings.exact)
    return Chart(lines, x_label, phrase("value"), size=CHART)
