"""BoxPushing's shortcut must give the very tables that asking about every step gives."""

from random import Random

import pytest

from mazepup.basics.world_info import info_of
from mazepup.course.coursework.subjects.maps import vary
from mazepup.learning.model import Model, model_of
from mazepup.worlds import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS


class Walked(BoxPushing):
    """A user's own class is asked about every step."""


def is_walked_alike(layout, **settings):
    quick, slow = BoxPushing(layout, **settings), Walked(layout, **settings)
    one, other = model_of(quick), model_of(slow)
    return one.same_as(other) and (one.numbers, one.chancy) == (other.numbers, other.chancy)


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_has_the_same_tables_either_way(level):
    assert BoxPushing(level).shortcut()
    assert is_walked_alike(level)


@pytest.mark.parametrize(
    "settings",
    [
        {"fall_reward": -7.5, "goal_reward": 3},
        {"agent_box_distance": "off"},
        {"box_goal_distance": "off"},
        {"noise": 0.1},
    ],
)
def test_nothing_is_remembered_from_a_board_with_other_settings(settings):
    assert is_walked_alike("corner")
    assert is_walked_alike("corner", **settings)


def test_nothing_is_remembered_from_a_board_with_other_pieces():
    boards = {vary(LEVELS["corner"], Random(seed)) for seed in range(12)}
    assert len(boards) > 6
    assert all(map(is_walked_alike, boards))


def test_a_users_change_to_the_rules_is_not_cut_short():
    class Free(BoxPushing):
        def outcomes(self, state, action):
            return [(chance, landing, 0.0, done) for chance, landing, _, done in super().outcomes(state, action)]

    assert set(model_of(Free("corner")).flat.rewards) == {0}


def test_a_walk_from_other_states_too_takes_them_in():
    behind = ((0, 0), (1, 3))
    assert Model(info_of(BoxPushing("corner")), also=[behind]).states[1] == behind
