"""A prediction's values, by state."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Findings
from mazepup.basics.words import quoted
from mazepup.basics.world import State, as_state
from mazepup.pictures.page.arrays import StateNumbers
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.task import in_order

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


class Guesses(StateNumbers, Mapping[State, float], Showable):
    """Any state can be looked up. It lists those that the policy reaches or, in a live world, those that were met.

    Where a live world's states share weights, it lists only the first few starts.
    """

    def __init__(self, learner: Learner, starts: Sequence[State]) -> None:
        self._learner, met = learner, learner.reader.states_met()
        if learner.task.model:
            self._listed = {state: learner.predictor.value(row) for state, row in learner.task.rows.items()}
        else:
            self._listed = in_order({state: learner.value_of(state) for state in (starts if met is None else met)})

    def __getitem__(self, state: State) -> float:
        state, model = as_state(state), self._learner.task.model
        if state in self._listed:
            return self._listed[state]
        if model and state not in model.numbers:
            if state in model.ends:
                return 0.0  # No more reward can come.
            raise NotFoundError(
                phrase("{state} is not a state that can be reached in this world.", state=quoted(state))
            )
        return self._learner.value_of(state)

    def __contains__(self, state: object) -> bool:
        return as_state(state) in self._listed

    def __iter__(self) -> Iterator[State]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __repr__(self) -> str:
        return repr(self._listed)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet
        from mazepup.training.results.features.planes import values_plane
        from mazepup.training.results.findings import picture_of

        task = self._learner.task
        if task.info.state_ranges:
            return values_plane(task.info, self._learner.value_of, phrase("Learnt value"))
        if task.model:
            return picture_of(task.world, Findings(self._listed))
        return Sheet([phrase("state"), phrase("value")], [list(row.values()) for row in self.records()])

    def records(self) -> Iterable[Record]:
        return ({"state": str(state), "value": value} for state, value in self._listed.items())
