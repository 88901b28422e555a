"""A rover drives, or is told that it does not, with advice that works."""

import pytest

from mazepup import Agent
from mazepup.worlds import Rover
from mazepup.worlds.rover.challenges import CHALLENGES

TIGHT_ROOM = "....\n.##.\n.##.\n...."


def is_told_and_mended(agent, episodes=None):
    """Gives the advice. Following it must make the rover drive."""
    assert "It does not drive well." in agent.train(episodes).sentence()
    before, diagnosis = (agent.steps, agent.world.given(), dict(agent.table)), agent.diagnose()
    assert diagnosis.headline == f"It does not drive well: it passed {agent.test(20).history.arrivals()} of 20 tests."
    assert (agent.steps, agent.world.given(), dict(agent.table)) == before
    diagnosis.apply()
    assert "does not drive" not in agent.train().sentence()
    assert f"passed {agent.test(20).history.arrivals()} of 20." in diagnosis.explanation
    assert agent.test(30).finished >= 0.8
    return str(diagnosis.fix)


@pytest.mark.parametrize(
    ("name", "seed", "too_few"), [("laps", 7001, 60), ("keep-dark", 7025, 70), ("find-light", 9005, 50)]
)
def test_an_unlucky_seed_drives_with_no_settings_and_is_told_if_it_stops_too_soon(name, seed, too_few):
    agent = Agent(Rover(name), seed=seed)
    assert "does not drive" not in agent.train().sentence()
    assert agent.test(20).finished >= 0.95
    assert agent.diagnose().fix is None
    assert is_told_and_mended(Agent(Rover(name), seed=seed), too_few) == "Train some more."


@pytest.mark.parametrize("name", CHALLENGES)
def test_in_every_challenge_the_setting_that_is_to_blame_is_found(name):
    advice = is_told_and_mended(Agent(Rover(name, noise=0.04), step_limit=3, seed=1), 5)
    assert advice == "Put step_limit back to its default. Then forget and train again."


def test_two_bad_settings_are_put_back_together():
    advice = is_told_and_mended(Agent(Rover("find-light", senses=["bump"]), step_limit=3, seed=1))
    assert ("senses" in advice, "step_limit" in advice) == (True, True)


def test_a_reward_of_your_own_can_be_to_blame():
    assert "reward" in is_told_and_mended(Agent(Rover("find-light", reward=lambda rover: -rover.progress), seed=1))


def test_a_tight_room_needs_a_lower_speed():
    assert "Set speed to 20" in is_told_and_mended(Agent(Rover("no-crash", arena=TIGHT_ROOM), seed=1))


def test_no_advice_is_given_where_none_works():
    agent = Agent(Rover("find-light", arena="X..#..\n...#.L\n...#.."), seed=1)  # A wall shuts the lamp off.
    agent.train(5)
    diagnosis = agent.diagnose()
    assert (diagnosis.headline, diagnosis.fix) == ("It does not drive well: it passed 0 of 20 tests.", None)
