"""`agent.weights`: a network's weights, as dictionaries that can be read, edited and printed."""

from collections.abc import Iterable, Iterator, Mapping, MutableSequence, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadTypeError, BadValueError, NotFoundError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number
from mazepup.basics.words import listing, quoted, sentences
from mazepup.basics.world import State, actions_of, as_state
from mazepup.learning.network.layers import Layer, Name
from mazepup.learning.network.learner import NetworkLearner
from mazepup.pictures.page.arrays import Numbers, grid_of
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.replay.lost import Lost

if TYPE_CHECKING:
    from mazepup.pictures.charts.network import NetworkPicture
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.core import AgentCore

MOST_DRAWN = 40  # Neurons in a column.


def learner_of(agent: "AgentCore") -> NetworkLearner:
    """An agent's network learner."""
    now, learner = agent.in_force, agent.learner
    if not isinstance(learner, NetworkLearner):
        raise BadValueError(
            phrase('This agent has a table, not weights. For a network: Agent(world, method="network")')
        )
    if not learner.has_met_all:
        # A weight is made when it is first needed, so put the states that are known of through the network.
        states, begin = now.states() if now.model else now.info.states, now.info.begin
        for state in states or ([begin(0).state] if begin else ()):
            learner.run(state, actions_of(now.info.world, state))
        learner.has_met_all = True
    return learner


def no_neuron(problem: str, name: Name, names: Iterable[Name]) -> NotFoundError:
    """The error for a name that is not one of these."""
    some = list(islice(names, 9))
    advice = phrase("Try {names}.", names=listing(map(repr, some), "or"))
    advice = advice if some else phrase("The network has not met a state yet.")
    return NotFoundError(sentences(problem, did_you_mean(name, map(str, some)), advice))


class WeightRow(Numbers, Mapping[Name, float]):
    """The weights that lead out of one neuron. It is a view: writing to it changes the network."""

    def __init__(self, agent: "AgentCore", source: Name) -> None:
        self._agent, self._source = agent, source

    def _layers(self) -> list[Layer]:
        return [layer for layer in learner_of(self._agent).network.layers if self._source in layer.sources]

    def _find(self, target: Name) -> tuple[MutableSequence[float], int]:
        for layer in self._layers():
            if target in layer.targets:
                return layer.row(self._source), layer.target(target)
        raise self._no_such(target)

    def _no_such(self, target: Name) -> NotFoundError:
        problem = phrase(
            "No weight leads from {source} to {target}.", source=quoted(self._source), target=quoted(target)
        )
        return no_neuron(problem, target, self)

    def __getitem__(self, target: Name) -> float:
        row, place = self._find(target)
        return row[place]

    def __setitem__(self, target: Name, weight: float) -> None:
        self._agent.prepare()
        row, place = self._find(target)
        row[place] = check_number(phrase("A weight"), weight)
        self._agent.learner.edited(row[place])
        self._agent.past.lose_track(Lost.WEIGHT)

    def __iter__(self) -> Iterator[Name]:
        return (target for layer in self._layers() for target in layer.targets)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


class Weights(Numbers, Showable, Mapping[Name, WeightRow]):
    """A weight for each pair of joined neurons: `weights["blocked"]["back left"]`."""

    def __init__(self, agent: "AgentCore") -> None:
        self._agent = agent
        learner_of(agent)

    def _subject(self) -> object:
        return self._agent

    def _numbers(self) -> Sequence[object]:
        return grid_of(self.values())

    def _sources(self) -> Mapping[Name, object]:
        return {name: None for layer in learner_of(self._agent).network.layers if layer.targets for name in layer.names}

    def __iter__(self) -> Iterator[Name]:
        return iter(self._sources())

    def __len__(self) -> int:
        return len(self._sources())

    def __getitem__(self, source: Name) -> WeightRow:
        row = WeightRow(self._agent, as_state(source))
        if not row._layers():
            raise no_neuron(phrase("No weight leads from {source}.", source=quoted(source)), source, self)
        return row

    def __setitem__(self, source: Name, weights: Mapping[Name, float]) -> None:
        if not isinstance(weights, Mapping):
            example = next(iter(self[source]))
            raise BadTypeError(
                phrase(
                    "Set one weight, like weights[{source}][{example!r}] = {weights}.",
                    source=quoted(source),
                    example=example,
                    weights=quoted(weights),
                )
            )
        for target, weight in weights.items():
            self[source][target] = weight

    def how_many(self) -> int:
        """How many weights there are."""
        return sum(len(layer.names) * len(layer.targets) for layer in learner_of(self._agent).network.layers)

    def at(self, state: State, chosen: str = "", note: str = "") -> "NetworkPicture":
        """The network with one state on its inputs, and every neuron's value."""
        state = self._agent.in_force.checked_state(state)
        learner = learner_of(self._agent)
        done, network = learner.run(state, self._agent.in_force.actions(state)), learner.network
        signals = [
            {layer.names[source]: signal for source, signal in zip(*fed, strict=True)}
            for layer, fed in zip(
                network.layers, [learner.signals_for(state), (network.feeders, done.feeding)], strict=False
            )
        ]
        return self._drawn(signals, dict(zip(network.last.targets, done.outputs, strict=True)), chosen, note)

    def _drawn(
        self, signals: list[dict[Name, float]], outputs: dict[Name, float], chosen: str = "", note: str = ""
    ) -> "NetworkPicture":
        from mazepup.pictures.charts.network import NetworkPicture, Neuron

        layers, columns = learner_of(self._agent).network.layers, []
        weights: dict[tuple[str, str], float] = {}
        for depth, layer in enumerate(layers):
            first = layers[depth - 1].targets if depth else []
            names = dict.fromkeys([*first, *layer.names])
            columns.append([Neuron(str(name), signals[depth].get(name, 0.0) if signals else None) for name in names])
            for source, row in zip(layer.names, layer.weights, strict=True):
                weights |= {(str(source), str(to)): weight for to, weight in zip(layer.targets, row, strict=True)}
        columns.append([Neuron(str(name), outputs.get(name)) for name in layers[-1].targets])
        return NetworkPicture(columns, weights, chosen, note)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Words
        from mazepup.pictures.page.sheet import Sheet

        layers = learner_of(self._agent).network.layers
        if not layers[0].names:
            return Words(phrase("The network has not met a state yet, so it has no weights. Try agent.step()."))
        if max(len(layer.names) for layer in layers) > MOST_DRAWN:
            header = [phrase("from"), phrase("to"), phrase("weight")]
            return Sheet(header, [list(record.values()) for record in self.records()])
        return self._drawn([], {})

    def records(self) -> Iterable[Record]:
        for source, row in self.items():
            yield from ({"from": str(source), "to": str(target), "weight": weight} for target, weight in row.items())
