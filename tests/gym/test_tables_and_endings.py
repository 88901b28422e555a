"""Wrappers with tables, environments in the older style, and what is really known of an ending."""

import pytest

from mazepup import Agent, Maze, MazepupError, solve

gymnasium = pytest.importorskip("gymnasium")
ours = pytest.importorskip("mazepup.gym")
make, spaces, wrappers = gymnasium.make, gymnasium.spaces, gymnasium.wrappers


def lake(**options):
    return make("FrozenLake-v1", is_slippery=False, **options)


class Toll(gymnasium.RewardWrapper):
    """Each step costs 1 more, and its own table says so."""

    def __init__(self, env):
        super().__init__(env)
        self.P = {
            state: {action: [(p, to, paid - 1, done) for p, to, paid, done in row[action]] for action in row}
            for state, row in env.unwrapped.P.items()
        }

    def reward(self, reward):
        return reward - 1


class Old(gymnasium.Env):
    observation_space = action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        return 0, {}

    def step(self, action):
        return 1, action, True, False, {}


def test_a_wrappers_own_table_is_used():
    env = Toll(lake())
    assert solve(wrappers.TimeLimit(env, 50), 0.5).route().steps == 2  # The nearest hole ends the tolls soonest.
    assert (solve(env).value, solve(env).route().stopped_by, solve(env.unwrapped).value) == (-2, "hazard", 1)
    assert solve(Toll(make("Taxi-v4"))).value == pytest.approx(7.93 - 13.07)  # 13.07 steps: 20 - 12.07 is 7.93.


def test_a_wrapper_may_give_a_table_to_an_environment_with_none():
    env = gymnasium.Wrapper(Old())
    env.P = {0: {0: [(1, 1, 0, True)], 1: [(1, 1, 1, True)]}}
    assert solve(env).value == 1


def test_a_table_that_is_only_handed_on_is_not_the_wrappers_own():
    env = Toll(lake())
    env.P = env.unwrapped.P
    with pytest.raises(TypeError, match="wrapper Toll may change"):
        solve(env)


@pytest.mark.parametrize(
    "wrap",
    [lambda env: env, lambda env: wrappers.TransformObservation(wrappers.TimeLimit(env, 9), lambda seen: seen, None)],
)
@pytest.mark.parametrize(
    "parts",
    [{}, {"observation_space": spaces.Box(0, 1, (1,))}, {"P": {0: {0: [(1, 1, 0, True)], 1: [(1, 1, 1, True)]}}}],
)
@pytest.mark.parametrize(
    ("reset", "words"), [(lambda self: 0, "seed=None, options=None"), (lambda self, **_: 0, "return observation, {}")]
)
def test_an_old_style_reset_is_told_what_to_write(wrap, parts, reset, words):
    with pytest.raises(MazepupError, match=words):
        Agent(wrap(type("Mine", (Old,), parts | {"reset": reset})())).train(1)


@pytest.mark.parametrize("wrap", [lambda env: env, lambda env: wrappers.TimeLimit(env, 9)])
def test_an_old_style_step_is_told_what_to_write_and_other_mistakes_are_left_alone(wrap):
    with pytest.raises(MazepupError, match="reward, done, False, info"):
        Agent(wrap(type("Mine", (Old,), {"step": lambda self, action: (1, 0, True, {})})())).train(1)
    with pytest.raises(TypeError, match="has no len"):
        Agent(wrap(type("Mine", (Old,), {"step": lambda self, action: len(action)})())).train(1)


class Coin:
    start = 0

    def actions(self, state):
        return ["toss"]

    def outcomes(self, state, action):
        return [(0.5, 1, 1, True), (0.5, 2, -1, True)]


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("env", "known"),
    [
        *[(lambda name=name: make(name), True) for name in ("FrozenLake-v1", "CliffWalking-v1", "Taxi-v4")],
        *[(lambda name=name: make(name), True) for name in ("MountainCar-v0", "CartPole-v1")],
        (lambda: ours.WorldEnv(Maze("X1Y")), True),
        (lambda: ours.WorldEnv(Coin()), False),
        (lambda: make("Blackjack-v1"), False),
        (Old, False),
        (type("Listed", (Old,), {"P": {0: {0: [(1, 1, 0, True)], 1: [(1, 1, 1, True)]}}}), False),
    ],
)
def test_a_goal_is_claimed_only_where_it_is_known(env, known, live):
    agent = Agent(wrappers.TransformReward(env(), float) if live else env(), seed=1)
    agent.train(3)
    assert agent.world.has_goal is known


def test_an_environment_that_says_how_it_went_is_believed():
    agent = Agent(type("Mine", (Old,), {"step": lambda self, action: (1, -5, True, False, {"is_success": True})})())
    agent.train(1)
    assert (agent.world.has_goal, agent.history[0].stopped_by) == (True, "goal")


def test_a_hole_is_no_goal_whatever_it_pays():
    agent = Agent(wrappers.TransformReward(lake(), lambda reward: reward - 1), seed=1)
    assert [agent.step(action) for action in (1, 2)][-1].stopped_by == "hazard"


def test_in_blackjack_finished_is_the_share_of_wins_and_a_draw_is_no_failure():
    agent = Agent(make("Blackjack-v1"), seed=1)
    agent.train(200)
    assert {(row.reward, row.finished) for row in agent.history} == {(1, True), (0, False), (-1, False)}
    assert "hazard" not in agent.world.ended
