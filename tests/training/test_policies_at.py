"""Policies that are noted during one long call are those that stopping to look would find."""

import pytest

from mazepup import Agent
from mazepup.training.compare.stretch import policies_at
from mazepup.training.trainer import Training
from mazepup.worlds import BoxPushing


class OwnBoxPushing(BoxPushing):
    """A user's world may change at any time, so it is trained a round at a time."""


@pytest.mark.parametrize("kind", [BoxPushing, OwnBoxPushing])
@pytest.mark.parametrize("method", ["q-learning", "double-q"])
def test_each_policy_is_that_of_an_agent_that_stopped_there(kind, method):
    noted, stopping = (Agent(kind("first-push"), method=method, seed=3, explore=0.2) for _ in range(2))
    seen = []
    for moments in (range(20, 61, 20), range(80, 81, 20), range(100, 141, 20)):
        for episodes, pick in policies_at(noted, moments):
            Training(stopping, 20).finish()
            assert {state: pick(state) for state in stopping.policy} == dict(stopping.policy)
            seen.append(episodes)
    assert (seen, noted.history) == ([20, 40, 60, 80, 100, 120, 140], stopping.history)
