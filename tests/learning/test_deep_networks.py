"""The deep methods' arithmetic. Slopes are checked by finite differences, on a network worked out here with NumPy."""

import math
from random import Random

import numpy as np
import pytest

from mazepup import Agent
from mazepup.learning.codes import GOAL, GOING, STEP_LIMIT
from mazepup.learning.deep.memory import BEFORE, Memory, Shape
from mazepup.learning.deep.network import Network
from mazepup.learning.deep.weights import WeightRows

SHAPES = [(0, 0), (5, 1), (4, 2), (3, 3)]


def scramble(network):
    rng = Random(1)
    network.unpack()
    for layer in network.layers:
        for row in layer.weights:
            row[:] = [rng.uniform(-1, 1) for _ in row]


def outputs_of(network, inputs):
    *hidden, last = (np.array(network.weights_into(layer)) for layer in range(network.depth + 1))
    for layer in hidden:
        inputs = np.tanh(inputs @ layer[:-1] + layer[-1])
    return inputs @ last[:-1] + last[-1]


def check_slopes(network, gain):
    """Nudge each weight both ways. With no hidden layer, the bias does not learn."""
    for depth, layer in enumerate(network.layers):
        for number, (row, slopes) in enumerate(zip(layer.weights, layer.slopes, strict=True)):
            for at, weight in enumerate(row):
                row[at] = weight + 1e-6
                above = gain()
                row[at] = weight - 1e-6
                slope, row[at] = (above - gain()) / 2e-6, weight
                assert slopes[at] == pytest.approx(slope * bool(network.depth or depth or number), abs=1e-7)


def network_of(hidden, depth):
    network = Network("seed", hidden, depth)
    for _ in range(3):
        network.add_output(), network.add_input(2), network.add_input(2)
    scramble(network)
    return network


@pytest.mark.parametrize(("hidden", "depth"), SHAPES)
def test_outputs_and_slopes_are_right_when_only_some_inputs_are_on(hidden, depth):
    network, wishes, inputs = network_of(hidden, depth), [0.7, 0.0, -1.3], np.array([0, -0.8, 0, 0, 0.5, 0])
    assert network.run([4, 1], [0.5, -0.8]) == pytest.approx(outputs_of(network, inputs), abs=1e-14)
    network.wishes()[:] = wishes
    network.work_back([4, 1], [0.5, -0.8], 0.0)
    check_slopes(network, lambda: outputs_of(network, inputs) @ wishes)


@pytest.mark.parametrize(("hidden", "depth"), SHAPES)
def test_a_plain_step_is_the_rate_times_the_slope(hidden, depth):
    still, moved = network_of(hidden, depth), network_of(hidden, depth)
    for network, rate in ((still, 0.0), (moved, 0.25)):
        network.run([4, 1], [0.5, -0.8])
        network.wishes()[:] = [0.7, 0.2, -1.3]
        network.work_back([4, 1], [0.5, -0.8], rate)
    for before, after in zip(still.layers, moved.layers, strict=True):
        assert np.array(after.weights) == pytest.approx(np.array(before.weights) + 0.25 * np.array(before.slopes))


def test_adam_is_that_of_its_paper_and_leaves_idle_rows_alone():
    rows, weight, mean, square = WeightRows(), 1.0, 0.0, 0.0
    rows.add_row([1.0]), rows.add_row([5.0])
    for count, slope in enumerate([3, -1, 0.5, 0, 2], 1):
        rows.push(0, slope, [1.0], 0.0)
        rows.adam_step(0.1)
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        weight += 0.1 * (mean / (1 - 0.9**count)) / (math.sqrt(square / (1 - 0.999**count)) + 1e-8)
        assert rows.weights == [[pytest.approx(weight, abs=1e-7)], [5.0]]


def test_adams_averages_fade_to_0_and_never_become_subnormal():
    rows = WeightRows()
    rows.add_row([0.0])
    for step in range(7500):  # 0.9 ** 7000 is subnormal.
        rows.push(0, float(step == 0), [1.0], 0.0)
        rows.adam_step(0.1)
        assert not any(0 < abs(number) < 1e-300 for number in (rows.means[0][0], rows.fadings[0][0]))
    assert rows.means == [[0.0]]


class Rooms:
    """The second room lacks the first action."""

    start = 0

    def actions(self, state):
        return ["a", "b", "c"][state:]

    def outcomes(self, state, action):
        return [(1.0, 1 - state, 1.0, False)]

    def inputs(self, state):
        return [0.5 - state, 0.3]


def one_step(method, **settings):
    """A learner with odd weights, which remembers "c" being taken in the second room and has no slopes yet."""
    agent = Agent(Rooms(), method=method, hidden=3, layers=2, seed=1, gamma=0.5, **settings)
    agent.learn(1, "c", 1.0, 0, False)
    scramble(agent.learner.network), scramble(agent.learner.second)
    return agent.learner


def chances_of(learner):
    liking = np.exp(outputs_of(learner.network, np.array([-0.5, 0.3]))[1:])
    return liking / liking.sum()


@pytest.mark.parametrize("bonus", [0, 0.3])
def test_the_actors_slopes_are_those_of_the_log_chance_and_the_entropy(bonus):
    learner = one_step("reinforce", entropy_bonus=bonus)
    learner.teach_actor(learner.recall(0), 1, -1.7)

    def gain():
        chances = chances_of(learner)
        return -1.7 * np.log(chances[1]) - bonus * (chances * np.log(chances)).sum()

    check_slopes(learner.network, gain)


@pytest.mark.parametrize("advantage", [1.5, -1.5])
@pytest.mark.parametrize("ratio", [0.6, 0.9, 1.1, 1.4])
def test_ppos_slopes_are_those_of_its_clipped_gain_and_of_the_critics_squared_error(ratio, advantage):
    learner = one_step("ppo")
    old = learner.memory.chances[0] = chances_of(learner)[1] / ratio
    learner.memory.values[0], learner.advantages[0] = 2.0, 0.5
    learner.study_step(0, advantage)

    def gain():
        now = chances_of(learner)[1] / old
        return min(now * advantage, np.clip(now, 0.8, 1.2) * advantage)

    check_slopes(learner.network, gain)
    check_slopes(learner.second, lambda: -((2.5 - outputs_of(learner.second, np.array([-0.5, 0.3]))[0]) ** 2) / 2)


@pytest.mark.parametrize("target_network", [True, False])
def test_dqns_slopes_are_those_of_the_squared_error_with_the_target_held_still(target_network):
    learner = one_step("dqn", target_network=target_network)
    learner.second.layers[-1].weights[0][-1] += 3  # So that the two networks differ.
    target = 1 + 0.5 * outputs_of(learner.second if target_network else learner.network, np.array([0.5, 0.3])).max()
    learner.study_step(0, 0.1)
    check_slopes(learner.network, lambda: -((target - outputs_of(learner.network, np.array([-0.5, 0.3]))[2]) ** 2) / 2)


def test_an_advantage_looks_past_a_cut_off_but_not_into_the_next_episode():
    learner = one_step("ppo", trace=0.5)
    memory = learner.memory
    memory.count = 0
    # TD errors at gamma 0.5: 1 + 2 - 2 = 1; 0 + 3 - 4 = -1; 2 + 0 - 0 = 2. The first gets 0.25 of the second.
    for reward, ending, value, future in [(1, GOING, 2, 4), (0, STEP_LIMIT, 4, 6), (2, GOAL, 0, 0)]:
        slot = memory.add(0, reward, ending)
        memory.values[slot], memory.futures[slot] = value, future
    assert learner.work_out_advantages() == pytest.approx((np.mean([0.75, -1, 2]), np.std([0.75, -1, 2])))
    assert list(learner.advantages[:3]) == [0.75, -1, 2]


def test_a_full_memory_drops_its_oldest_step_and_keeps_its_order_when_reshaped():
    memory = Memory(Shape(3, 2, 2))
    for step in range(5):
        memory.keep(memory.add(0, step, GOING), BEFORE, [step], [1.0], [1])
    assert [step[1] for step in memory.to_data()] == [2, 3, 4]
    assert [step[6] for step in memory.reshaped(Shape(2, 3, 4)).to_data()] == [
        [[3, 0, 0], [1, 0, 0], [1]],
        [[4, 0, 0], [1, 0, 0], [1]],
    ]
