"""The network's sums and slopes."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mazepup.learning.network.layers import BIAS, Layer, Network, Pass


def run(network, inputs):
    """Gives the first layer's sources and signals, and the pass."""
    named = inputs | ({BIAS: 1.0} if network.hidden else {})
    sources, done = [network.layers[0].source(name) for name in named], Pass(network)
    network.run(sources, list(named.values()), done)
    return sources, list(named.values()), done


def test_a_hidden_layer_worked_by_hand():
    network = Network(Layer(0, 0, 0, ["H1", "H2"]), Layer(0, 0, 0, ["go"]))
    network.first.row("x")[:], network.first.row(BIAS)[:] = [2, -1], [1, 1]
    network.last.row("H1")[0], network.last.row("H2")[0], network.last.row(BIAS)[0] = 0.5, 100, 4
    # H1 = 3 * 2 + 1 = 7. H2 = 3 * -1 + 1 is below 0, so it is off. The output is 7 * 0.5 + 4.
    assert run(network, {"x": 3})[2].outputs == [7.5]


@given(
    st.integers(0, 10**6),
    st.sampled_from([0, 1, 5]),
    st.lists(st.floats(-3, 3), min_size=1, max_size=4),
    st.integers(0, 2),
)
def test_gradients_agree_with_finite_differences(seed, hidden, numbers, output):
    first = Layer(seed, 0, 1, [f"H{place}" for place in range(hidden)])
    network, inputs, step = Network(first, Layer(seed, 0, 1, "abc")), dict(enumerate(numbers)), 1e-6
    sources, signals, done = run(network, inputs)
    assume(all(abs(total) > 1e-3 for total in done.hidden))  # A ReLU has no slope at its corner.
    shifted = network.copy()
    size = shifted.work_back(signals, done, output)
    shifted.shift(sources, signals, done, output, 1)

    def output_with(depth, source, place, change):
        trial = network.copy()
        trial.layers[depth].row(source)[place] += change
        return run(trial, inputs)[2].outputs[output]

    squares = 0
    for depth, layer in enumerate(network.layers):
        for source in layer.names:
            for place, weight in enumerate(layer.row(source)):
                up, down = (output_with(depth, source, place, change) for change in (step, -step))
                slope = shifted.layers[depth].row(source)[place] - weight
                assert slope == pytest.approx((up - down) / 2 / step, abs=1e-6)
                squares += slope**2
    assert size == pytest.approx(squares, abs=1e-9)


def test_a_weight_starts_the_same_whenever_it_is_made():
    early, late = Layer(7, 0, 1, "ab"), Layer(7, 0, 1, "b")
    late.row("y"), late.row("x"), late.target("a")
    assert early.row("x") == late.row("x")[::-1]
    starts = [weight for source in range(200) for weight in early.row(source)]
    assert -1 <= min(starts) < -0.95
    assert 0.95 < max(starts) <= 1
