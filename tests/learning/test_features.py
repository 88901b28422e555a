"""Tiles, groups and a user's own features, against hand calculation."""

import math

import numpy
import pytest

from mazepup import Agent, Groups, Maze, MazepupError, Tiles
from mazepup.basics.world_info import info_of
from mazepup.learning.approximation.encoders import encoder_for
from mazepup.worlds import Bandit, CartPole, MountainCar, RandomWalk


def tiles_on(features, state, world=None):
    return encoder_for(features, info_of(world or MountainCar()))(state)[0]


def test_ten_groups_of_a_thousand_states_hold_a_hundred_each():
    encoder = encoder_for(Groups(10), info_of(RandomWalk(1000)))
    assert encoder.size == 10
    assert [encoder(state) for state in range(1, 1001)] == [([state // 100], [1.0]) for state in range(1000)]


def test_each_tiling_is_shifted_by_one_and_three_parts_of_a_tile():
    # Four tilings of 3 x 3 tiles. The state is 0.6 and 1.4 tiles along. The shifts are (0, 0), (1/4, 3/4), (2/4, 2/4)
    # and (3/4, 1/4), which give the squares (0, 1), (0, 2), (1, 1) and (1, 1).
    assert tiles_on(Tiles(4, tiles=2, low=0, high=10), (3, 7)) == [1, 9 + 2, 18 + 4, 27 + 4]


def test_states_share_fewer_tiles_the_further_apart_they_are():
    # A tile is 1.8 / 8 wide, so each eighth of that leaves one more tile behind.
    here = set(tiles_on(Tiles(8), (-0.5, 0)))
    shared = [len(here & set(tiles_on(Tiles(8), (-0.5 + eighths * 1.8 / 64, 0)))) for eighths in range(10)]
    assert shared == [8, 7, 6, 5, 4, 3, 2, 1, 0, 0]


def test_a_number_beyond_its_range_counts_as_being_at_the_end():
    assert tiles_on(Tiles(8), (99, -99)) == tiles_on(Tiles(8), (0.6, -0.07)) == tiles_on(Tiles(8), (0.5999, -0.0699))


def test_the_carts_inputs_are_its_numbers_over_their_ranges():
    signals = encoder_for("inputs", info_of(CartPole()))((1.2, -2, 0.021, 3))[1]
    assert signals == pytest.approx([0.5, -1, 0.1, 1.5])


@pytest.mark.parametrize("features", [Tiles(4, tiles=[5, 6], low=-1, high=[1, 2]), Groups([3, 4]), Tiles()])
def test_features_can_be_given_as_the_text_that_they_print_as(features):
    assert Agent(MountainCar(), features=str(features).lower()).features == features


@pytest.mark.parametrize(
    ("world", "features", "words"),
    [
        (MountainCar, "tile", "Did you mean 'tiles'"),
        (MountainCar, "tiles(__import__('os'))", "features is Tiles"),
        (MountainCar, 8, "features is Tiles"),
        (MountainCar, lambda: [1], "a function that takes a state"),
        (MountainCar, lambda state: [1, math.nan], "not nan"),
        (MountainCar, lambda state: numpy.array([math.inf]), "not inf"),
        (MountainCar, lambda state: 3, "a list of numbers"),
        (MountainCar, lambda state: [], "from 1 to"),
        (Maze, lambda state: [1] * (1 + state[0]), "the same number of them: 1"),
        (MountainCar, Tiles(8, tiles=[3, 3, 3]), "has 2 numbers"),
        (MountainCar, Tiles(8, low=1, high=0), "low must be below"),
        (MountainCar, "one-hot", "States here are decimals"),
        (CartPole, Tiles(8, tiles=100), "Ask for fewer"),
        (Bandit, Groups(2), "need states that are numbers"),
    ],
)
def test_bad_features_are_refused_at_their_line_and_change_nothing(world, features, words):
    agent = Agent(world(), gamma=0.5)
    with pytest.raises(MazepupError, match=words):
        agent.features = features
    assert agent.given() == {"gamma": 0.5}
    assert agent.train(1).episodes == 1


@pytest.mark.parametrize("bad", [[1.0], [1.0, math.nan]])
def test_features_that_go_wrong_part_way_leave_the_weights_as_they_were(bad):
    broken = []
    agent = Agent(MountainCar(), features=lambda state: bad if broken else [1.0, state[0]], seed=1)
    agent.train(2)
    before = numpy.array(agent.weights)
    broken.append(True)
    with pytest.raises(MazepupError, match="The features for"):
        agent.train(1)
    broken.clear()
    assert (numpy.array(agent.weights) == before).all()
    assert agent.train(1).episodes == 1


@pytest.mark.parametrize("method", ["n-step-sarsa", "monte-carlo", "dyna-q", "network"])
def test_a_method_with_no_linear_form_names_those_that_have_one(method):
    with pytest.raises(MazepupError, match=f"{method} method cannot use features.*sarsa-lambda"):
        Agent(MountainCar(), features=Tiles(8), method=method)


def test_a_live_world_with_no_ranges_asks_for_them():
    class Drift:
        def actions(self, state):
            return ["wait"]

        def reset(self):
            return 0.5

        def step(self, action):
            return 0.75, 1, True

    with pytest.raises(MazepupError, match="needs low and high"):
        Agent(Drift(), features=Groups(4))
    agent = Agent(Drift(), features=Groups(4, low=0, high=1))
    agent.train(1)
    assert [agent.table[state]["wait"] for state in (0.49, 0.5, 0.74, 0.75)] == [0, 0.5, 0.5, 0]
