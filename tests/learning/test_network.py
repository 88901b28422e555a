"""The network's sums and slopes."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mazepup.learning.network.layers import BIAS, Layer, Network


def test_a_hidden_layer_worked_by_hand():
    network = Network(Layer(0, 0, 0, ["H1", "H2"]), Layer(0, 0, 0, ["go"]))
    network.first.rows = {"x": [2, -1], BIAS: [1, 1]}
    network.last.rows = {"H1": [0.5], "H2": [100], BIAS: [4]}
    # H1 = 3 * 2 + 1 = 7. H2 = 3 * -1 + 1 is below 0, so it is off. The output is 7 * 0.5 + 4.
    assert network.run([("x", 3)]).outputs == [7.5]


@given(
    st.integers(0, 10**6),
    st.sampled_from([0, 1, 5]),
    st.lists(st.floats(-3, 3), min_size=1, max_size=4),
    st.integers(0, 2),
)
def test_gradients_agree_with_finite_differences(seed, hidden, numbers, output):
    first = Layer(seed, 0, 1, [f"H{place}" for place in range(hidden)]) if hidden else None
    network, inputs, step = Network(first, Layer(seed, 0, 1, "abc")), list(enumerate(numbers)), 1e-6
    done = network.run(inputs)
    assume(not first or min(map(abs, first.totals(done.inputs))) > 1e-3)  # A ReLU has no slope at its corner.
    slopes, shifted = network.slopes(done, output), network.copy()
    shifted.shift(slopes, output, 1)

    def output_with(depth, source, place, change):
        trial = network.copy()
        trial.layers[depth].row(source)[place] += change
        return trial.run(inputs).outputs[output]

    squares = 0
    for depth, layer in enumerate(network.layers):
        for source in [*(first.targets if depth else ()), *layer.rows]:
            for place, weight in enumerate(layer.row(source)):
                measured = (
                    (output_with(depth, source, place, step) - output_with(depth, source, place, -step)) / 2 / step
                )
                assert shifted.layers[depth].row(source)[place] - weight == pytest.approx(measured, abs=1e-6)
        squares += sum(
            (after - before) ** 2
            for source in layer.rows
            for before, after in zip(layer.row(source), shifted.layers[depth].row(source), strict=True)
        )
    assert slopes.size() == pytest.approx(squares, abs=1e-9)


def test_a_weight_starts_the_same_whenever_it_is_made():
    early, late = Layer(7, 0, 1, "ab"), Layer(7, 0, 1, "b")
    late.row("y"), late.row("x"), late.place("a")
    assert early.row("x") == late.row("x")[::-1]
    starts = [weight for source in range(200) for weight in early.row(source)]
    assert -1 <= min(starts) < -0.95
    assert 0.95 < max(starts) <= 1
