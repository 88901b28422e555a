"""PPO on CartPole, beside Stable-Baselines3's in the same run.

    python benchmarks/deep.py [--seeds 20]

It needs `pip install stable-baselines3`, which nothing else here does. Both are warm and have one thread. Times are
processor time, with testing left out, and each figure is a median. Solved means a mean of 475 over 20 episodes of
Gymnasium's CartPole with the likeliest action, tested about every 1,024 steps.
"""

import argparse
import time
from math import inf
from statistics import median

import gymnasium
import numpy as np
import torch
from measure import report
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

from mazepup import Agent
from mazepup.learning.deep.inside import weights_of
from mazepup.training.trainer import Training
from mazepup.worlds import CartPole

GAP, MOST_STEPS, RANGES = 1024, 100_000, np.array([2.4, 2, 0.21, 2])
ZOO = {"hidden": 64, "layers": 2, "batch": 256, "passes": 20, "gamma": 0.98, "trace": 0.8, "learning_rate": 0.001}


def is_solved(choose) -> bool:
    carts = gymnasium.make_vec("CartPole-v1", 20, "vector_entry_point")
    (states, _), going, total = carts.reset(seed=0), np.ones(20, bool), 0
    while going.any():
        states, _, fell, cut_off, _ = carts.step(choose(states))
        total, going = total + going.sum(), going & ~(fell | cut_off)
    return total / 20 >= 475


def likeliest(agent: Agent):
    *hidden, last = map(np.array, weights_of(agent.learner)["actor"])

    def choose(states):
        signals = states / RANGES
        for layer in hidden:
            signals = np.tanh(signals @ layer[:-1] + layer[-1])
        return (signals @ last[:-1] + last[-1]).argmax(1)

    return choose


def ours(seed: int, episodes: int | None, **settings) -> tuple[float, int]:
    """Seconds and steps, from making the agent to the end of its training."""
    began = time.process_time()
    agent = Agent(settings.pop("world", None) or CartPole(), method="ppo", seed=seed, **settings)
    agent.train(episodes) if episodes else Training(agent).finish()  # The same as train(), but it prints nothing.
    return time.process_time() - began, agent.steps


def ours_to_solve(seed: int) -> tuple[float, int]:
    """Find how many episodes it needs, and then time just those."""
    agent = Agent(CartPole(), method="ppo", seed=seed)
    while agent.steps < MOST_STEPS:
        Training(agent, MOST_STEPS).advance(GAP)
        if is_solved(likeliest(agent)):
            return ours(seed, len(agent.history))
    return inf, agent.steps


def small_peer(seed: int) -> PPO:
    usual = Agent(CartPole(), method="ppo")
    sizes = {"n_steps": usual.rollout, "batch_size": usual.batch, "n_epochs": usual.passes}
    shape = {"net_arch": [usual.hidden] * usual.layers}
    return PPO("MlpPolicy", "CartPole-v1", usual.learning_rate, **sizes, policy_kwargs=shape, seed=seed, device="cpu")


def zoo_to_solve(seed: int) -> tuple[float, int]:
    """With RL Zoo's settings for CartPole. Two of them fall in a line, to 0 at 100,000 steps."""
    carts = make_vec_env("CartPole-v1", 8, seed=seed)
    sizes = {"n_steps": 32, "batch_size": 256, "n_epochs": 20, "gamma": 0.98, "gae_lambda": 0.8}
    rate, clip = (lambda left: 0.001 * left), (lambda left: 0.2 * left)
    peer, testing = PPO("MlpPolicy", carts, rate, clip_range=clip, **sizes, seed=seed, device="cpu"), [0.0]

    def goes_on(*_) -> bool:
        if peer.num_timesteps % GAP != 8 or peer.num_timesteps < GAP:  # The first step after it has learnt.
            return True
        began = time.process_time()
        solved = is_solved(lambda states: peer.predict(states, deterministic=True)[0])
        testing.append(time.process_time() - began)
        return not solved

    began = time.process_time()
    peer.learn(MOST_STEPS, goes_on)
    return time.process_time() - began - sum(testing), peer.num_timesteps


def small_speed(seed: int) -> tuple[float, int]:
    peer, began = small_peer(seed), time.process_time()
    peer.learn(4 * GAP)
    return time.process_time() - began, peer.num_timesteps


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--seeds", type=int, default=20)
    torch.set_num_threads(1)
    ours(0, None), ours(0, 20, **ZOO), small_speed(0)
    kinds = {
        "small": lambda seed: ours(seed, 100),
        "small peer": small_speed,
        "solving": ours_to_solve,
        "zoo peer": zoo_to_solve,
        "zoo": lambda seed: ours(seed, 40, **ZOO),
        "tested": lambda seed: ours(seed, None),
        "gymnasium": lambda seed: ours(seed, 30, world=gymnasium.make("CartPole-v1")),
    }
    rows = [[run(seed) for run in kinds.values()] for seed in range(2001, 2001 + parser.parse_args().seeds)]
    runs = dict(zip(kinds, zip(*rows, strict=True), strict=True))
    speed = {kind: median(steps / seconds for seconds, steps in each) for kind, each in runs.items()}
    seconds = {kind: median(seconds for seconds, _ in each) for kind, each in runs.items()}

    report("Small settings: ours", speed["small"], "steps a second")
    report("Small settings: Stable-Baselines3", speed["small peer"], "steps a second")
    report("  ours is", speed["small"] / speed["small peer"], "times as fast", at_least=50)
    report("  ours, stepping Gymnasium's own environment", speed["gymnasium"] / speed["small peer"], "times as fast")
    report("RL Zoo's sizes: ours", speed["zoo"], "steps a second")
    report("RL Zoo's sizes: Stable-Baselines3", speed["zoo peer"], "steps a second")
    report("  ours is", speed["zoo"] / speed["zoo peer"], "times as fast")
    for kind, name in (("solving", "ours, with no settings"), ("zoo peer", "Stable-Baselines3, as RL Zoo")):
        report(f"To solve: {name}", 1000 * seconds[kind], "ms")
        report("  in", median(steps for _, steps in runs[kind]), "steps")
    report("  ours is", seconds["zoo peer"] / seconds["solving"], "times sooner", at_least=300)
    report("train(), with its own stricter tests timed too", 1000 * seconds["tested"], "ms")


if __name__ == "__main__":
    main()
