"""Any world that is given as arrays of chances and rewards."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import Findings
from mazepup.basics.settings import check_number
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State, as_state, check_outcomes, starts_of
from mazepup.worlds.textbook.array_shapes import as_lists, read_arrays
from mazepup.worlds.textbook.valued import ListedWorld, Rules, value_chart

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


def from_arrays(
    P: Any,  # noqa: N803
    R: Any,  # noqa: N803
    gamma: float | None = None,
    *,
    order: str | None = None,
    start: Any = None,
    states: Sequence[State] | None = None,
    actions: Sequence[Action] | None = None,
) -> "ArrayWorld":
    """Make a world from chances `P[action][state][next_state]` or `P[state][action][next_state]`, and rewards.

    `R` is `R[state][action]`, `R[state]`, or shaped like P. A reward of -inf takes an action away. If there are as many
    actions as states, give `order`: "action-first" or "state-first". `states` and `actions` name them; they are
    otherwise numbered from 0. A state that can never be left, and pays 0, is an ending. An episode begins in any other,
    unless you give a `start`.

    >>> world = from_arrays([[0.5, 0.5], [0, 1]], [3, 0], states=["playing", "over"])
    >>> [tuple(outcome) for outcome in world.outcomes("playing", 0)]
    [(0.5, 'playing', 3.0, False), (0.5, 'over', 3.0, True)]
    """
    rows = read_arrays(P, R, order)
    most = 1 + max((action for row in rows for action in row), default=0)
    state_names, action_names = _names("states", states, len(rows)), _names("actions", actions, most)
    rules = {
        state_names[state]: {
            action_names[action]: [(chance, state_names[to], reward) for chance, to, reward in results]
            for action, results in row.items()
        }
        for state, row in enumerate(rows)
        if any((to, reward) != (state, 0) for results in row.values() for _, to, reward in results)
    }
    return ArrayWorld(rules, start, gamma)


def _names(name: str, given: Any, count: int) -> Sequence[Any]:
    if given is None:
        return range(count)
    names = as_lists(given if isinstance(given, str) or not hasattr(given, "__iter__") else list(given))
    if not isinstance(names, list) or len(names) != count or len(set(map(as_state, names))) != count:
        raise BadValueError(
            phrase(
                "{name} must be a list of {count} different names, not {given}.",
                name=name,
                count=count,
                given=quoted(given),
            )
        )
    return [as_state(each) for each in names]


class ArrayWorld(ListedWorld):
    """What `from_arrays` makes. `rules[state][action]` is a list of (probability, next state, reward)."""

    PRESETS: ClassVar = {}

    def __init__(self, rules: Rules, start: Any = None, gamma: float | None = None) -> None:
        if not rules:
            raise BadValueError(phrase("Every state is an ending, so there is nothing to do in this world."))
        self._rules = {
            state: {action: _checked(results, state, action) for action, results in offered.items()}
            for state, offered in rules.items()
        }
        self._gamma = None if gamma is None else check_number("gamma", gamma, 0, 1)
        self.start = start

    def rules(self) -> Rules:
        return self._rules

    @property
    def start(self) -> dict[State, float]:
        """The chance of starting in each state."""
        return self._start or dict.fromkeys(self._rules, 1 / len(self._rules))

    @start.setter
    def start(self, start: Any) -> None:
        starts = None if start is None else starts_of(SimpleNamespace(start=start))
        for state in starts or ():
            self.actions(state)  # One that it does not have is refused here.
        self._start = starts
        self._changed()

    @property
    def moves(self) -> list[Action]:
        """Every action."""
        found = list({action: None for offered in self._rules.values() for action in offered})
        return list(range(max(found) + 1)) if all(type(action) is int for action in found) else found

    @property
    def state_count(self) -> int:
        """How many states it has, endings and all, if they go by number."""
        states = self.kept(ListedWorld._outcomes)
        return max(states) + 1 if all(type(state) is int for state in states) else 0

    @property
    def endless(self) -> bool:
        """Whether it has no ending."""
        return len(self.kept(ListedWorld._outcomes)) == len(self._rules)

    @property
    def suggested(self) -> Mapping[str, Any]:
        """The gamma that it was given."""
        return {"gamma": self._gamma}

    def findings_picture(self, findings: Findings) -> "Picture":
        """A diagram if it is small enough, and otherwise a chart or a sheet."""
        from mazepup.pictures.page.picture import Page, Words
        from mazepup.pictures.values.diagram import MOST_STATES, findings_sheet

        states = list(self.kept(ListedWorld._outcomes))
        if len(states) <= MOST_STATES:
            diagram = self._diagram(sorted(states) if self.state_count else states, findings)
            if diagram.fits:
                return diagram
        if findings.values and self.state_count:
            return Page(value_chart(findings, phrase("state")), findings_sheet(findings))
        if findings.values or findings.choices:
            return findings_sheet(findings)
        return Words(
            phrase(
                "A world of {states} and {actions}.",
                states=plural("{n} state", "{n} states", len(states)),
                actions=plural("{n} action", "{n} actions", len(self.moves)),
            ),
            "" if findings.here is None else phrase("The state is {state}.", state=findings.here),
        )

    def to_data(self) -> dict[str, Any]:
        rules = [[state, list(offered.items())] for state, offered in self._rules.items()]
        return {"rules": rules, "start": self._start and list(self._start.items()), "gamma": self._gamma}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        rules = {as_state(state): {as_state(name): each for name, each in offered} for state, offered in data["rules"]}
        start = data["start"] and {as_state(state): chance for state, chance in data["start"]}
        return cls(rules, start, data["gamma"])

    def python(self, name: str, since: Self | None = None) -> list[str]:
        if since is not None and since.to_data() == self.to_data():
            return []
        return [f"{name} = ArrayWorld({self._rules!r}, start={self._start!r}, gamma={self._gamma!r})"]


def _checked(results: Any, state: State, action: Action) -> list[tuple[float, State, float]]:
    return [outcome[:3] for outcome in check_outcomes([(*result, False) for result in results], state, action)]
