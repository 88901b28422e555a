"""Value iteration and policy iteration as the textbook does them, a sweep at a time, for watching.

`solve` gets the same answer far sooner, by updating in a better order.
"""

from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import NotFoundError, UnknownNameError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, quoted, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import scene_of
from mazepup.learning.model import Model
from mazepup.learning.policy import Chooser
from mazepup.learning.solver.loops import choice_value
from mazepup.pictures.page.showable import Showable
from mazepup.training.results.table import Table

if TYPE_CHECKING:
    from mazepup.pictures.outputs.film import Film
    from mazepup.pictures.page.picture import Picture

SETTLED = 1e-6  # A sweep that changes no value by more than this is the last.
LONGEST_EVALUATION = 50  # Sweeps. Policy iteration then improves the policy anyway, and carries on from there.
MOST_WATCHED = 2_000_000  # Values, in all the frames of a film.
DOING = {
    "update": deferred("Each value becomes that of its best action."),
    "evaluate": deferred("Each value follows the policy."),
    "improve": deferred("The policy takes the best action now."),
}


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
        return dict(zip(self._model.states, self._values, strict=True))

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
        self._policy: Sequence[int] | None = None

    @property
    def values(self) -> dict[State, float]:
        return dict(zip(self._model.states, self._after, strict=True))

    def row(self, state: State) -> tuple[Sequence[Action], Sequence[float]]:
        actions, values = super().row(state)
        if self.kind == "update" or not actions:
            return actions, values
        place = self._model.numbers[state]  # Policy iteration shows the policy's own action, and its value.
        shown = actions if self._policy is None else [actions[self._policy[place]]]
        return shown, [self._after[place]] * len(shown)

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
        return Page(self.table.sheet(), Words(self.sentence()))


def sweeps_of(world: Any, model: Model, gamma: float, method: str) -> Iterator[Sweep]:
    """Each sweep in turn, from values of 0. Policy iteration starts from acting at random."""
    values, states, place = array("d", [0]) * len(model.states), range(len(model.states)), 0
    policy: list[int] | None = None
    evaluations = 0
    while True:
        place, before = place + 1, ValueSource(world, model, values, gamma)
        rows = [_ahead(model, values, state, gamma) or [0.0] for state in states]
        if method == "value-iteration":
            values = array("d", map(max, rows))
        elif policy is None:
            values = array("d", (sum(row) / len(row) for row in rows))
        else:
            values = array("d", (row[action] for row, action in zip(rows, policy, strict=True)))
        change = max(abs(new - old) for new, old in zip(values, before._values, strict=True))
        sweep = Sweep(before, values, place, "update" if method == "value-iteration" else "evaluate", change)
        sweep._policy, evaluations = policy, evaluations + 1
        yield sweep

        if method == "value-iteration":
            if change <= SETTLED:
                return
        elif change <= SETTLED or evaluations == LONGEST_EVALUATION:
            rows = [_ahead(model, values, state, gamma) or [0.0] for state in states]
            better = [row.index(max(row)) for row in rows]
            if policy:  # Change an action only for a real gain, or ties would swap for ever.
                better = [
                    new if row[new] > row[old] + SETTLED else old
                    for row, new, old in zip(rows, better, policy, strict=True)
                ]
            changed = sum(new != old for new, old in zip(better, policy or [-1] * len(better), strict=True))
            place, policy, evaluations = place + 1, better, 0
            sweep = Sweep(before, values, place, "improve", changed)
            sweep._policy = policy
            yield sweep
            if not changed and change <= SETTLED:
                return


def film_of(sweeps: Iterator[Sweep], states: int) -> "Film":
    """The sweeps as a film. If there are very many, it has only the first."""
    from mazepup.pictures.outputs.film import Film

    kept = list(islice(sweeps, max(1, min(2000, MOST_WATCHED // states))))
    return Film(lambda index: kept[index].picture(), len(kept), kept[-1].picture())
