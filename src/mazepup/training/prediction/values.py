"""A prediction's values, by state."""

from collections.abc import Iterator, Mapping, Sequence

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import State, as_state
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.task import in_order


class Guesses(Mapping[State, float]):
    """It lists the states that the policy reaches or, in a live world, has met. Where those share weights, it lists
    the first few starts, but any state can be looked up.
    """

    def __init__(self, learner: Learner, starts: Sequence[State]) -> None:
        self._learner, met = learner, learner.reader.states_met()
        listed = learner.task.exact_values() if learner.task.model else starts if met is None else met
        self._listed = in_order({state: learner.value_of(state) for state in listed})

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
