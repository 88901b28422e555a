"""Value iteration and policy iteration as the textbook does them, a sweep at a time, for watching.

`solve` gets the same answer far sooner, by updating in a better order.
"""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, pairwise
from math import inf, isfinite
from operator import sub
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import NotFoundError, UnknownNameError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Findings
from mazepup.basics.words import number, quoted, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of, scene_of
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Model
from mazepup.learning.policy import Chooser
from mazepup.learning.solver.loops import choice_value
from mazepup.learning.solver.loops.textbook import look_ahead, sweep_once
from mazepup.learning.solver.survey import survey_of
from mazepup.pictures.page.arrays import StateValues
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.results.findings import Greedy, picture_of
from mazepup.training.results.table import Table

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

SETTLED = 1e-6  # A sweep that changes no value by more than this is the last.
TIE = 1e-9  # Actions that differ by less than this share of their value are as good as each other.
LONGEST_EVALUATION = 50  # Sweeps. Policy iteration then improves the policy anyway, and carries on from there.
MOST_WATCHED = 2_000_000  # Values, in all the frames of a film.
DOING = {
    "update": deferred("Each value becomes that of its best action."),
    "evaluate": deferred("Each value follows the policy."),
    "improve": deferred("The policy takes the best action now."),
}
Chances = dict[int, Sequence[float]]  # For each state's number, the chance of each action.


class ValueSource:
    """A value for each of a model's states, from which a `table` follows by looking one step ahead."""

    def __init__(self, world: Any, model: Model, values: "array[float]", gamma: float) -> None:
        self.world, self.gamma, self._model, self._values = world, gamma, model, values

    @property
    def table(self) -> Table:
        """The value of each action in each state."""
        return Table(self)

    @property
    def values(self) -> dict[State, float]:
        """The value of each state."""
        return StateValues(zip(self._model.states, self._values, strict=True))

    def _rows(self, values: "array[float]") -> list["array[float]"]:
        """What each state's actions are worth, by these values."""
        survey = survey_of(self._model)
        survey.run(look_ahead, survey.flat, values, self.gamma, worth := filled("d", 0, survey.choices))
        return [worth[first:end] for first, end in pairwise(survey.flat.first_choice)]

    def _greedy(self, values: "array[float]") -> Greedy:
        model, best = self._model, {}
        for state, actions, row in zip(model.states, model.actions, self._rows(values), strict=True):
            if actions:
                most = max(row)
                least = most - TIE * abs(most) if isfinite(most) else most
                best[state] = tuple(action for action, value in zip(actions, row, strict=True) if not value < least)
        return Greedy(self.world, self.values, best)

    @cached_property
    def greedy(self) -> Greedy:
        """The actions that look best by these values: `greedy[state]` has all that tie."""
        return self._greedy(self._values)

    @property
    def subject(self) -> object:
        return self

    def chooser(self) -> Chooser:
        raise NotImplementedError

    def actions(self, state: State) -> tuple[Action, ...]:
        return tuple(self.row(state)[0])

    def states(self) -> Collection[State]:
        return self._model.numbers.keys()

    def row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]:
        model = self._model
        if state in model.numbers:
            return model.actions[model.numbers[state]], _ahead(model, self._values, model.numbers[state], self.gamma)
        if state in model.ends:
            return (), ()
        raise NotFoundError(phrase("{state} is not a state that can be reached from the start.", state=quoted(state)))

    def write(self, state: State, actions: Sequence[Action], place: int, value: float) -> None:
        raise UnknownNameError(phrase("The exact answer cannot be changed. An agent's table can."))


def _ahead(model: Model, values: "array[float]", state: int, gamma: float) -> list[float]:
    choices = range(model.flat.first_choice[state], model.flat.first_choice[state + 1])
    return [choice_value(model.flat, values, choice, gamma) for choice in choices]


class Sweep(ValueSource, Showable):
    """The `values` after one sweep. `kind` is "update", "evaluate" or "improve".

    `change` is the most that any value moved or, for "improve", how many states changed their action. The `table`
    holds the action values that the sweep worked out.
    """

    def __init__(self, before: ValueSource, after: "array[float]", place: int, kind: str, change: float) -> None:
        super().__init__(before.world, before._model, before._values, before.gamma)
        self._after, self.number, self.kind, self.change = after, place, kind, change
        self._chances: Chances | None = None  # Those of the policy that is followed, unless it is the random one.
        self._states: Iterable[int] = range(len(after))

    @property
    def values(self) -> dict[State, float]:
        return StateValues((self._model.states[state], self._after[state]) for state in self._states)

    @cached_property
    def greedy(self) -> Greedy:
        return self._greedy(self._after)

    def states(self) -> Collection[State]:
        return self.values.keys()

    def row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]:
        place = self._model.numbers.get(state)
        if self.kind == "update" or place is None:
            return super().row(state)
        actions = self._model.actions[place]  # An evaluation shows the policy's own actions, with the state's value.
        chances = self._chances.get(place, ()) if self._chances else [1.0] * len(actions)
        shown = [action for action, chance in zip(actions, chances, strict=False) if chance]
        return shown, [self._after[place]] * len(shown)

    def findings(self) -> Findings:
        """Its values, with the actions that they came from."""
        model = self._model
        if self.kind == "update":
            return Findings(self.values, {state: {best[0]: 1.0} for state, best in self._greedy(self._values).items()})
        chances = (self._chances or {}).items()
        return Findings(
            self.values,
            {model.states[at]: dict(zip(model.actions[at], each, strict=True)) for at, each in chances if each},
        )

    def sentence(self) -> str:
        """Say what this sweep did."""
        opening = phrase("Sweep {number:,}, at gamma {gamma}.", number=self.number, gamma=number(self.gamma, 6))
        if self.kind == "improve":
            change = plural("It changes in {n} state.", "It changes in {n} states.", int(self.change))
        else:
            change = phrase("The biggest change is {change}.", change=number(self.change, 4))
        return sentences(opening, phrase(DOING[self.kind]), change)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page, Words

        if scene := scene_of(self.world):
            from mazepup.pictures.grid import GridPicture

            return GridPicture(scene._replace(pup=None), self.table.on(scene), caption=self.sentence())
        if info_of(self.world).findings_picture:
            return picture_of(self.world, self.findings(), self.sentence())
        return Page(self.table.sheet(), Words(self.sentence()))

    def records(self) -> Iterable[Record]:
        return ({"state": str(state), "value": value} for state, value in self.values.items())


class Sweeper(ValueSource):
    """Makes one sweep after another over some `states`, from values of 0."""

    def __init__(self, world: Any, model: Model, gamma: float, states: Iterable[int], *, in_place: bool) -> None:
        super().__init__(world, model, filled("d", 0, len(model.states)), gamma)
        self.in_place, self.sweeps, self.order = in_place, 0, array("i", states)
        with suppress(TypeError):  # States of mixed kinds have no order.
            self.order = array("i", sorted(self.order, key=model.states.__getitem__)) if in_place else self.order

    def _made(self, after: "array[float]", kind: str, change: float, chances: Chances | None) -> Sweep:
        self.sweeps += 1
        sweep = Sweep(self, after, self.sweeps, kind, change)
        sweep._chances, sweep._states, self._values = chances, self.order, after
        return sweep

    def _until_settled(self, weights: "array[float]", kind: str, chances: Chances | None) -> Iterator[Sweep]:
        survey, change = survey_of(self._model), inf
        while change > SETTLED:
            old, new = self._values, self._values[:]
            survey.run(sweep_once, survey.flat, self.order, weights, self.gamma, self.in_place, old, new)
            change = max(map(abs, map(sub, new, old)))
            yield self._made(new, kind, change, chances)

    def evaluating(self, chances: Chances | None) -> Iterator[Sweep]:
        """Follow a policy until its values settle. With no `chances`, every action is as likely."""
        first_choice = self._model.flat.first_choice
        weights = filled("d", chances is None, first_choice[-1])
        for state, each in (chances or {}).items():
            weights[first_choice[state] : first_choice[state + 1]] = array("d", each)
        return self._until_settled(weights, "evaluate", chances)

    def value_iteration(self) -> Iterator[Sweep]:
        """Give each state the value of its best action, until the values settle."""
        return self._until_settled(array("d"), "update", None)

    def policy_iteration(self) -> Iterator[Sweep]:
        """Evaluate and improve in turn, starting from acting at random."""
        policy: list[int] | None = None
        chances: Chances | None = None
        while True:
            for sweep in islice(self.evaluating(chances), LONGEST_EVALUATION):
                yield sweep
            rows = [row or array("d", [0]) for row in self._rows(self._values)]
            better = [row.index(max(row)) for row in rows]
            if policy:  # Change an action only for a real gain, or ties would swap for ever.
                better = [
                    new if row[new] > row[old] + SETTLED else old
                    for row, new, old in zip(rows, better, policy, strict=True)
                ]
            changed = sum(new != old for new, old in zip(better, policy or [-1] * len(better), strict=True))
            policy, offered = better, enumerate(self._model.actions)
            chances = {at: [float(place == policy[at]) for place in range(len(each))] for at, each in offered}
            yield self._made(self._values, "improve", changed, chances)
            if not changed and sweep.change <= SETTLED:
                return


def sweeps_of(world: Any, model: Model, gamma: float, method: str, *, in_place: bool = False) -> Iterator[Sweep]:
    """Each sweep in turn, from values of 0."""
    sweeper = Sweeper(world, model, gamma, range(len(model.states)), in_place=in_place)
    return sweeper.value_iteration() if method == "value-iteration" else sweeper.policy_iteration()


def watch(sweeps: Iterator[Sweep], states: int) -> None:
    """Play sweeps as a film where that can be done, or else print the last. Of very many, it has only the first."""
    from mazepup.pictures.outputs.film import Film, play

    kept = list(islice(sweeps, max(1, min(2000, MOST_WATCHED // states))))
    if not play(film := Film(lambda index: kept[index].picture(), len(kept), kept[-1].picture())):
        print(film.summary.text())
