"""A look inside a deep learner, for pictures and diagnoses. Nothing here changes what it has learnt."""

from typing import NamedTuple

from mazepup.basics.world import Action, State
from mazepup.learning.codes import STOPPED_BY
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.deep.network import Network
from mazepup.learning.network.layers import Name


class Remembered(NamedTuple):
    """One step in the memory. Inputs are by their numbers, and one that is left out is 0."""

    inputs: dict[int, float]
    action: Action
    reward: float
    next_inputs: dict[int, float] | None  # None, after a true ending.
    stopped_by: str
    value: float  # These two are as they stood when the step was taken.
    future: float


def neuron_names(learner: DeepLearner, network: Network) -> list[list[Name]]:
    """What a network's neurons are called, from the inputs to the outputs. Hidden ones are H1, H2 and so on."""
    inputs = [learner.encoder.name_of(source, learner.worlds_names) for source in range(learner.shape[0])]
    hidden = [
        list[Name](f"H{layer * network.hidden + neuron + 1}" for neuron in range(network.hidden))
        for layer in range(network.depth)
    ]
    return [inputs, *hidden, ["value"] if network is learner.networks.get("critic") else learner.action_names[:]]


def weights_of(learner: DeepLearner) -> dict[str, list[list[list[float]]]]:
    """For each network in use, by name: its weights, indexed [layer][from][to]. A layer's last row is the bias."""
    return {
        name: [network.weights_into(layer) for layer in range(network.depth + 1)]
        for name, network in learner.networks.items()
    }


def activations(learner: DeepLearner, state: State) -> dict[str, list[list[float]]]:
    """For each network in use: every input, then each hidden layer's neurons, then the outputs.

    The outputs are for the learner's `action_names`, except that a critic has just one.
    """
    (sources, signals), found = learner.features_of(state), {}
    inputs = [0.0] * learner.encoder.size
    for source, signal in zip(sources, signals, strict=True):
        inputs[source] += signal
    for name, network in learner.networks.items():
        outputs = network.run(sources, signals)[:]
        found[name] = [inputs, *(neurons[:-1] for neurons in network.neurons[:-1]), outputs]
    return found


def remembered(learner: DeepLearner, step: int) -> Remembered:
    """One of the `learner.memory.count` steps in its memory. The oldest is step 0."""
    action, reward, ending, _, value, future, *states = learner.memory.step(step)
    before, *after = (
        {source: signal for source, signal in zip(sources, signals, strict=True) if signal}
        for sources, signals, _ in states
    )
    name = learner.action_names[states[0][2][action]]
    return Remembered(before, name, reward, after[0] if after else None, STOPPED_BY[ending], value, future)
