"""Comparing settings over many seeds, here and on other workers."""

import csv
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest

from mazepup import Agent, Maze, MazepupError, compare
from mazepup.learning.methods import METHODS


def test_each_run_is_the_one_that_its_seed_gives_and_the_agent_is_untouched():
    agent = Agent(Maze(), gamma=0.8, seed=10)
    result = compare(agent, explore=[0, 0.3], step_reward=[-0.05, -1], runs=3, episodes=30)
    assert [tuple(group.settings.values()) for group in result] == [(0, -0.05), (0, -1), (0.3, -0.05), (0.3, -1)]
    alone = Agent(Maze(step_reward=-1), gamma=0.8, explore=0.3, seed=12)
    alone.train(30)
    assert result[3].runs[2].history == alone.history
    assert (agent.steps, agent.explore, agent.world.step_reward) == (0, 0.15, -0.05)


@pytest.mark.parametrize("method", METHODS)
def test_no_run_is_touched_by_the_one_before(method):
    maze = Maze("X11\n1HY", slip=0.2, revisit_reward=-0.1)
    [group] = compare(Agent(maze, method=method, start_value=1, seed=0), runs=40, episodes=5)
    for run in group.runs:
        alone = Agent(maze, method=method, start_value=1, seed=run.seed)
        alone.train(5)
        assert run.history == alone.history


def test_the_curve_and_the_spreadsheets_hold_the_means(tmp_path):
    result = compare(Agent(Maze(), seed=1), learning_rate=[0.5, 1], runs=10, episodes=4)
    firsts = sorted(run.history[0].steps for run in result[0].runs)
    series = result[0].series("steps")
    assert (series.ys[0], series.low[0], series.high[0]) == (mean(firsts), firsts[0], firsts[8])
    for rows, length in ((result, 2), (result.runs, 20), (result.curves, 8)):
        rows.save(tmp_path / "rows.csv")
        with (tmp_path / "rows.csv").open(encoding="utf-8-sig") as file:
            assert [row["learning_rate"] for row in csv.DictReader(file)] == ["0.5"] * (length // 2) + ["1"] * (
                length // 2
            )


def test_one_square_or_one_list_of_moves_is_one_value():
    result = compare(Maze("X1\n1Y"), start=(0, 1), moves=["down", "right"], goal=[(1, 1), (0, 1)], runs=1, episodes=5)
    assert [group.steps for group in result] == [1, 0]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"epsilon": [0]}, "explore"),
        ({"slipp": [0]}, "slip"),
        ({"explore": [0, 15]}, "0.15"),
        ({"gamma": []}, "at least one"),
        ({"runs": 10**6}, "runs"),
    ],
)
def test_a_slip_is_caught_before_any_training(settings, words):
    with pytest.raises(MazepupError, match=words):
        compare(Agent(Maze()), **settings)


def sweep(executor=None):
    return compare(Agent(Maze(slip=0.1), seed=1), explore=[0.1, 0.3], runs=16, episodes=150, executor=executor)


def test_threads_give_the_same_result():
    with ThreadPoolExecutor(3) as threads:
        assert sweep(threads) == sweep()


def test_a_dask_cluster_gives_the_same_result_even_if_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(**options, env={"MAZEPUP_FAST": "0"}) as cluster,
        distributed.Client(cluster) as client,
    ):
        address, victim = next(iter(client.run(os.getpid).items()))
        with ThreadPoolExecutor(1) as background:
            running = background.submit(sweep, client.get_executor(pure=False))
            while not client.processing()[address]:
                assert not running.done()
                time.sleep(0.005)
            os.kill(victim, signal.SIGKILL)
            assert running.result(timeout=120) == sweep()

        command = [sys.executable, "-m", "mazepup", "compare", "--gamma", "0.5,1", "--runs", "4", "--seed", "1"]
        here, there = (
            subprocess.run([*command, *more], capture_output=True, text=True, check=True).stdout
            for more in ([], ["--scheduler", cluster.scheduler_address])
        )
        assert here == there
