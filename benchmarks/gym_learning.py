"""Whether CartPole and MountainCar are learnt with no settings, over several seeds."""

from statistics import median

import gymnasium
from measure import report

from mazepup import Agent, worlds
from mazepup.training.trainer import Training

SEEDS = 5


def tests_of(name: str) -> list:
    return [Training(Agent(gymnasium.make(name), seed=seed)).finish().agent.test(30) for seed in range(SEEDS)]


def car_tested_there(seed: int) -> float:
    """SARSA(lambda) trains in our MountainCar, and then plays 100 episodes of Gymnasium's."""
    agent = Training(Agent(worlds.MountainCar(), method="sarsa-lambda", seed=seed)).finish().agent
    agent.world = gymnasium.make("MountainCar-v0")
    return agent.test(100).reward


if __name__ == "__main__":
    rewards = [test.reward for test in tests_of("CartPole-v1")]
    report("CartPole, median seed (Gymnasium's mark is 475)", median(rewards), "steps", at_least=475)
    report("CartPole, worst seed (random play lasts 22)", min(rewards), "steps", at_least=195)
    cars = tests_of("MountainCar-v0")
    report("MountainCar, worst seed's arrivals", 100 * min(test.finished for test in cars), "%", at_least=80)
    report("MountainCar, median seed", median(test.steps for test in cars), "steps", at_most=170)
    solved = sum(car_tested_there(seed) >= -110 for seed in range(70_000, 70_100))
    report("MountainCar with tiles: seeds of 100 solved in Gymnasium's own", solved, "seeds", at_least=95)
