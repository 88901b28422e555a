"""`agent.weights` for a linear method: one from each feature to each action."""

from collections.abc import Iterator, MutableSequence
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import as_state
from mazepup.learning.approximation.features import INPUTS
from mazepup.learning.approximation.linear import Linear
from mazepup.learning.network.layers import Name
from mazepup.training.results.weights import WeightRow, Weights, no_neuron

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.core import AgentCore


def _linear(agent: "AgentCore") -> Linear:
    if not isinstance(learner := agent.learner, Linear):
        raise BadValueError(phrase("This agent no longer has these weights. Ask for agent.weights again."))
    return learner


class LinearRow(WeightRow):
    """The weights from one feature, which has this number."""

    def __init__(self, agent: "AgentCore", source: Name, number: int) -> None:
        super().__init__(agent, source)
        self._number = number

    def _find(self, target: Name) -> tuple[MutableSequence[float], int]:
        learner = _linear(self._agent)
        if target not in learner.action_names:
            raise self._no_such(target)
        return learner.weights, self._number * learner.stride + learner.action_names.index(target)

    def __iter__(self) -> Iterator[Name]:
        return iter(_linear(self._agent).action_names)


class LinearWeights(Weights):
    """A weight for each feature and action: `weights[0]["left"]`. A feature goes by its number, if it has no name."""

    def __init__(self, agent: "AgentCore") -> None:
        self._agent, self._named_for, self._numbers_of = agent, object(), dict[Name, int]()

    def _sources(self) -> dict[Name, int]:
        learner = _linear(self._agent)
        if self._named_for != (now := (learner.encoder, learner.shape)):
            sources = range(learner.encoder.size + (learner.features == INPUTS))
            self._named_for, self._numbers_of = now, {learner.name_of(source): source for source in sources}
        return self._numbers_of

    def __getitem__(self, source: Name) -> WeightRow:
        if (source := as_state(source)) not in self._sources():
            raise no_neuron(phrase("There is no feature {source}.", source=quoted(source)), source, self)
        return LinearRow(self._agent, source, self._sources()[source])

    def how_many(self) -> int:
        return len(self) * _linear(self._agent).stride

    def at(self, *_: object) -> "Picture":  # type: ignore[override]
        raise BadValueError(phrase("A linear method has no neurons to draw. Try agent.table[state]."))

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        header = [phrase("feature"), *map(str, _linear(self._agent).action_names)]
        return Sheet(header, [[str(source), *row.values()] for source, row in self.items()])
