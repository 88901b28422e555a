"""`Driving`, which the kernel uses, against the `Trip` that everything else uses."""

from importlib.util import find_spec
from random import Random

import pytest

from mazepup import Agent, MazepupError
from mazepup.worlds import Rover
from mazepup.worlds.rover.challenges import CHALLENGES, MOVES
from mazepup.worlds.rover.senses import SENSES

SETTINGS = {
    "usual": {},
    "no noise": {"noise": 0, "moves": MOVES},
    "every sense": {"senses": SENSES, "bands": 5, "reach": 90.5, "noise": 0.5, "turn_reward": -1},
    "own wheels": {"moves": {"go": (90, 90), "swerve": (-20, 70), "back": (-30, -35)}},
    **{sense: {"senses": [sense]} for sense in SENSES},
}


def drive_both(rover, driving, seed, pick):
    """Drive one episode both ways, comparing as it goes. Gives its ending."""
    trip = rover.begin(seed)
    driving.begin(seed)
    while True:
        assert 0 <= driving.code < driving.how_many
        assert (driving.state_of(driving.code), driving.code_of(trip.state)) == (trip.state, driving.code)
        assert (["", "goal", "hazard"][driving.ending], driving.body.pose) == (trip.stopped_by, trip.poses[-1])
        if not driving.has_words:
            inputs = [0.0] * len(trip.state)
            driving.fill_inputs(inputs)
            assert inputs == rover.inputs(trip.state)
        if trip.stopped_by or len(trip.actions) == 200:
            return trip.stopped_by
        action = pick(trip.state)
        assert driving.step(rover.actions().index(action)) == trip.step(action)[1]


@pytest.mark.parametrize("readings", ["words", "numbers"])
@pytest.mark.parametrize("challenge", CHALLENGES)
def test_one_episode_after_another_is_just_what_new_trips_give(challenge, readings):
    rng = Random(1)
    for settings in SETTINGS.values():
        rover = Rover(challenge, readings=readings, **settings)
        driving, actions = rover.driving(), rover.actions()
        assert driving.has_words == (readings == "words")
        for seed in (0, 1, 2**31 - 1, 1):
            drive_both(rover, driving, seed, lambda state, actions=actions: rng.choice(actions))


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_they_agree_all_the_way_to_the_goal(challenge):
    rover = Rover(challenge)
    agent, driving = Agent(rover, seed=1), rover.driving()
    agent.train(rover.challenge.episodes)
    policy = dict(agent.policy)
    assert "goal" in [drive_both(rover, driving, seed, lambda state: policy.get(state, "forward")) for seed in range(5)]


@pytest.mark.parametrize(
    "settings",
    [{}, {"senses": ["left floor", "right floor"]}, {"senses": ["left side", "left", "bump", "zone"], "bands": 7}],
)
def test_a_code_is_a_place_in_the_list_of_states(settings):
    rover = Rover("line", **{"senses": ["left", "front", "right"], **settings})
    driving = rover.driving()
    assert [driving.state_of(code) for code in range(driving.how_many)] == rover.states
    assert [driving.code_of(state) for state in rover.states] == list(range(driving.how_many))


def test_numbers_are_the_digits_of_a_code():
    # A ray reads from 0 to 40, so it has 41 readings. Bump has 2.
    driving = Rover(senses=["left", "right", "bump"], readings="numbers").driving()
    assert (driving.how_many, driving.code_of((3, 40, 1))) == (41 * 41 * 2, (3 * 41 + 40) * 2 + 1)


@pytest.mark.parametrize(
    "state", ["", "wall far ahead", "near ahead", "wall near ahead, near on the left", "bumped", (0, 0, 0), 7, None]
)
def test_words_that_its_senses_cannot_say_have_no_code(state):
    assert Rover().driving().code_of(state) is None


@pytest.mark.parametrize("state", [(1, 2), (1, 2, 41), (1, -1, 3), (1, 2.5, 3), (1, "a", 3), "all clear", 7])
def test_numbers_that_its_senses_cannot_read_have_no_code(state):
    assert Rover(readings="numbers").driving().code_of(state) is None


def test_inputs_need_a_number_for_each_sense():
    with pytest.raises(MazepupError, match="have 3 numbers"):
        Rover(readings="numbers").inputs((1, 2))


def test_two_drivings_keep_their_own_places():
    rover = Rover("car")
    first, second = rover.driving(), rover.driving()
    first.begin(1)
    second.begin(2)
    second.step(0)
    assert first.step(1) == rover.begin(1).step("turn left")[1]


def test_there_is_none_for_a_rover_that_cannot_be_compiled():
    class Mine(Rover):
        pass

    assert Mine().driving() is None
    assert Rover(senses=lambda rover: rover.bumped).driving() is None
    assert Rover(reward=lambda rover: 1).driving() is None
    assert Rover(senses=SENSES, readings="numbers", reach=1000).driving() is None  # 1001^5 * 27,648 codes.


@pytest.mark.skipif(not find_spec("irsim"), reason="It needs mazepup[sim].")
def test_there_is_none_in_ir_sim():
    assert Rover(simulator="ir-sim").driving() is None
