"""`agent.weights` for a deep method: those of the network that picks its actions, and of its critic."""

from collections.abc import Iterator, MutableSequence
from itertools import pairwise
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import State, as_state
from mazepup.learning.deep.inside import activations, neuron_names
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.deep.network import Network
from mazepup.learning.network.layers import BIAS, Name
from mazepup.training.results.weights import MOST_DRAWN, WeightRow, Weights, no_neuron

if TYPE_CHECKING:
    from mazepup.pictures.charts.network import NetworkPicture
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.core import AgentCore


class DeepRow(WeightRow):
    """The weights out of one neuron. The bias leads to the neurons of every layer."""

    def __init__(self, weights: "DeepWeights", source: Name) -> None:
        super().__init__(weights.agent, source)
        self._weights = weights

    def _places(self) -> dict[Name, tuple[int, int, int]]:
        """For each neuron that it leads to: the weight's layer, its row and its place in that."""
        places, (layer, number) = {}, self._weights.sources()[self._source]
        for depth, targets in enumerate(self._weights.columns()[1:]):
            for target, name in enumerate(targets if depth == layer or number < 0 else ()):
                places[name] = (depth, target, number) if depth else (0, number + 1, target)
        return places

    def _find(self, target: Name) -> tuple[MutableSequence[float], int]:
        if target not in (places := self._places()):
            raise self._no_such(target)
        (layer, row, place), network = places[target], self._weights.network
        network.unpack()
        return network.layers[layer].weights[row], place

    def __iter__(self) -> Iterator[Name]:
        return iter(self._places())


class DeepWeights(Weights):
    """A weight for each pair of joined neurons: `weights["angle"]["H1"]`. `weights.critic` has the critic's."""

    def __init__(self, agent: "AgentCore", which: int = 0) -> None:
        self._agent, self.agent, self._which = agent, agent, which
        self._named_for: object = None

    @property
    def _learner(self) -> DeepLearner:
        if not isinstance(learner := self._agent.learner, DeepLearner):
            raise BadValueError(phrase("This agent no longer has these weights. Ask for agent.weights again."))
        return learner

    @property
    def network(self) -> Network:
        """The one whose weights these are."""
        return self._learner.second if self._which else self._learner.network

    @property
    def critic(self) -> "DeepWeights":
        """The weights of the network that guesses each state's value."""
        if "critic" not in self._learner.networks:
            raise BadValueError(phrase("This agent has no critic."))
        return DeepWeights(self._agent, 1)

    def columns(self) -> list[list[Name]]:
        """The neurons' names, from the inputs to the outputs."""
        learner = self._learner
        if self._named_for != (now := (learner.encoder, learner.shape, self.network.hidden, self.network.depth)):
            self._named_for, self._columns = now, neuron_names(learner, self.network)
            named = (enumerate(column) for column in self._columns[:-1])
            self._places = {name: (layer, at) for layer, column in enumerate(named) for at, name in column}
            self._places |= {BIAS: (0, -1)} if self.network.depth else {}
        return self._columns

    def sources(self) -> dict[Name, tuple[int, int]]:
        """For each neuron that weights lead out of: its layer, and its number there. The bias's is -1."""
        self.columns()
        return self._places

    _sources = sources

    def __getitem__(self, source: Name) -> WeightRow:
        if (source := as_state(source)) not in self.sources():
            raise no_neuron(phrase("No weight leads from {source}.", source=quoted(source)), source, self)
        return DeepRow(self, source)

    def how_many(self) -> int:
        return sum((len(some) + bool(self.network.depth)) * len(others) for some, others in pairwise(self.columns()))

    def at(self, state: State, chosen: str = "", note: str = "") -> "NetworkPicture":
        found = activations(self._learner, self._agent.in_force.checked_state(state))
        return self._picture(list(found.values())[self._which], chosen, note)

    def _picture(self, values: list[list[float]], chosen: str = "", note: str = "") -> "NetworkPicture":
        from mazepup.pictures.charts.network import NetworkPicture, Neuron

        columns = [
            [Neuron(str(name), values[layer][at] if values else None) for at, name in enumerate(column)]
            for layer, column in enumerate(self.columns())
        ]
        weights = {(str(name), str(to)): weight for name, row in self.items() for to, weight in row.items()}
        return NetworkPicture(columns, {ends: weights[ends] for ends in weights if ends[0] != BIAS}, chosen, note)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        if self.columns()[0] and max(map(len, self.columns())) <= MOST_DRAWN:
            return self._picture([])
        header = [phrase("from"), phrase("to"), phrase("weight")]
        return Sheet(header, [list(record.values()) for record in self.records()])
