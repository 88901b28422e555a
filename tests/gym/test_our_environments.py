"""Our worlds, as Gymnasium sees them."""

import subprocess
import sys
from collections import Counter

import pytest

from mazepup import Agent, solve
from mazepup.worlds.catalogue import CATALOGUE

gymnasium = pytest.importorskip("gymnasium")
ours = pytest.importorskip("mazepup.gym")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CATALOGUE)
def test_every_world_passes_check_env_with_no_warnings(name, monkeypatch):
    from gymnasium.utils.env_checker import check_env

    monkeypatch.delenv("DISPLAY", raising=False)
    check_env(gymnasium.make(ours.environment_id(name)).unwrapped)


def test_squares_are_numbered_by_row_and_options_reach_the_world():
    env = gymnasium.make("mazepup/Maze-v0", text="S....\n....G", goal_reward=5, step_reward=-1)
    assert (env.observation_space.n, env.unwrapped.encode((1, 4)), env.unwrapped.decode(6)) == (10, 9, (1, 1))
    env.reset(seed=0)
    *_, (observation, reward, terminated, truncated, info) = map(env.step, [1, 3, 3, 3, 3])
    assert (observation, reward, terminated, truncated, info["is_success"]) == (9, 4, True, False, True)


def test_a_masked_action_stays_put_and_costs_a_step():
    env = gymnasium.make("mazepup/Maze-v0")
    observation, info = env.reset(seed=0)
    assert info["action_mask"].tolist() == [0, 1, 0, 0]  # The classic maze starts in a corner, beside a wall.
    assert {env.action_space.sample(info["action_mask"]) for _ in range(20)} == {1}
    assert env.step(3)[:4] == (observation, -0.05, False, False)
    assert env.unwrapped.P[0][3] == [(1.0, 0, -0.05, False)]
    with pytest.raises(ValueError, match="from 0 to 3"):
        env.step(4)


def test_a_fall_terminates_and_a_time_out_truncates():
    env = gymnasium.make("mazepup/BoxPushing-v0")
    env.reset(seed=0)
    assert [env.step(2)[2:4] for _ in range(50)] == [(False, False)] * 49 + [(False, True)]
    env.reset()
    *_, (_, reward, terminated, truncated, info) = env.step(3), env.step(3)
    assert (reward, terminated, truncated) == (-215, True, False)
    assert (info["stopped_by"], info["state"]) == ("hazard", ((5, 2), (4, 1)))
    assert Agent(gymnasium.make("mazepup/BoxPushing-v0", level=2025)).step_limit == 100


def test_steps_follow_the_table_and_the_seed():
    env = gymnasium.make("mazepup/FourByThree-v0")

    def landings(seed):
        env.reset(seed=seed)
        return [(env.reset(), env.step(0))[1][0] for _ in range(1000)]

    assert landings(1) == landings(1) != landings(2)
    shares = {observation: times / 1000 for observation, times in Counter(landings(1)).items()}
    assert shares == pytest.approx({4: 0.8, 8: 0.1, 9: 0.1}, abs=0.05)
    assert solve(env).value == pytest.approx(0.705308, abs=1e-6)


def test_rules_that_a_table_cannot_hold_make_it_a_live_world():
    env = gymnasium.make("mazepup/Maze-v0", revisit_reward=-1)
    env.reset(seed=0)
    assert [env.step(action)[1] for action in (1, 0)] == [-0.05, -1.05]
    with pytest.raises(TypeError, match="no P table"):
        solve(env)


def test_rendering_shows_the_pup_move(capsys, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    frames = {}
    for mode in ("ansi", "rgb_array", "human"):
        env = gymnasium.make("mazepup/Maze-v0", text="X1Y", render_mode=mode)
        env.reset(seed=0)
        frames[mode] = env.render(), (env.step(3), env.render())[1]
    assert "| X  @  Y |" in frames["ansi"][1]
    assert frames["ansi"][1] in capsys.readouterr().out
    before, after = frames["rgb_array"]
    assert before.shape == (48, 144, 3)
    assert [(before[:, x : x + 48] != after[:, x : x + 48]).any() for x in (0, 48, 96)] == [True, True, False]


def test_a_live_world_of_ones_own_needs_its_states():
    class Tap:
        def actions(self, state):
            return ["turn"]

        def reset(self):
            return "off"

        def step(self, action):
            return "on", 1, True

    with pytest.raises(TypeError, match="list of its `states`"):
        ours.WorldEnv(Tap())
    Tap.states = ["off", "on"]
    env = ours.WorldEnv(Tap())
    assert (env.reset(seed=0)[0], env.step(0)[:3]) == (0, (1, 1, True))


def test_mazepup_itself_imports_neither_gymnasium_nor_numpy():
    program = (
        "import sys, mazepup, mazepup.worlds as worlds; mazepup.Agent(worlds.Cliff()).train(2); worlds.Binned;"
        "import mazepup.worlds.gymnasium.known; print({'gymnasium', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_the_list_of_ids_holds_each_registered_world_once():
    registered = [name for name in gymnasium.registry if name.startswith("mazepup/")]
    assert sorted(ours.environment_ids()) == sorted(registered)
    assert "mazepup/Maze-v0" in ours.environment_ids()
