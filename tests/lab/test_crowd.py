"""A crowd trains for many rounds at once. It must come out just as if the referee had been heard after each."""

from math import inf

import pytest

from mazepup import Agent, Maze, Schedule
from mazepup.learning.methods import METHODS
from mazepup.training.compare import crowd as crowds
from mazepup.training.compare.batches import Batch, score
from mazepup.training.compare.crowd import Crowd
from mazepup.training.verdict import has_learnt

MAP, SEEDS, EPISODES = "X1111\n10H01\n11111\n10001\n1101Y", range(1, 5), 93
CASES = {
    **{method: ({}, {"method": method}) for method in METHODS},
    "slippery": ({"slip": 0.2}, {}),
    "slippery, on-policy": ({"slip": 0.1}, {"method": "expected-sarsa"}),
    "a schedule": ({"hazard_reward": -5}, {"method": "sarsa", "explore": Schedule(0.9, 0.2, episodes=42)}),
    "giving up": ({"give_up": -0.33, "step_reward": -0.04}, {}),
    "revisits": ({"revisit_reward": -0.25}, {}),
    "a pupil's rule": ({}, {"rule": lambda old, reward, best_next, rate, gamma: reward + gamma * best_next}),
}


def round_by_round(world, settings, until_learnt):
    agents, learnt_by, done = [Agent(world, seed=seed, **settings) for seed in SEEDS], [None] * len(SEEDS), 0
    while done < EPISODES and not (until_learnt and all(learnt_by)):
        done = min(EPISODES, done + 5)
        for place, agent in enumerate(agents):
            agent.train(done - len(agent.history))
            learnt_by[place] = (learnt_by[place] or done) if has_learnt(agent) else None
    return agents, learnt_by


@pytest.mark.parametrize("until_learnt", [False, True])
@pytest.mark.parametrize(("fast", "stretch", "stops"), [("1", 10**9, []), ("1", 1500, []), ("0", 10**9, [3, 4, 17.5])])
@pytest.mark.parametrize("case", CASES)
def test_however_it_is_cut_up_it_matches_training_round_by_round(monkeypatch, case, fast, stretch, stops, until_learnt):
    world, settings = Maze(MAP, **CASES[case][0]), CASES[case][1]
    agents, learnt_by = round_by_round(world, settings, until_learnt)
    monkeypatch.setenv("MAZEPUP_FAST", fast)
    monkeypatch.setattr(crowds, "STRETCH", stretch)
    batch = Batch.like(Agent(world, **settings), EPISODES, SEEDS)
    crowd = Crowd([batch], until_learnt=until_learnt, traced=True, scored=True)
    for until in (*stops, inf):
        crowd.train(until, inf)
    assert [runner.learnt_by for runner in crowd.runners] == learnt_by
    assert crowd.reached == crowd.episodes == len(agents[0].history)
    for runner, agent in zip(crowd.runners, agents, strict=True):
        assert runner.agent.to_data() == agent.to_data()
        assert str(runner.agent.explain()) == str(agent.explain())
        assert runner.score == score(agent)
