"""Whether CartPole and MountainCar are learnt with no settings, over several seeds."""

from statistics import median

import gymnasium
from measure import report

from mazepup import Agent
from mazepup.training.trainer import Training

SEEDS = 5


def tests_of(name: str) -> list:
    return [Training(Agent(gymnasium.make(name), seed=seed)).finish().agent.test(30) for seed in range(SEEDS)]


if __name__ == "__main__":
    rewards = [test.reward for test in tests_of("CartPole-v1")]
    report("CartPole, median seed (Gymnasium's mark is 475)", median(rewards), "steps", at_least=475)
    report("CartPole, worst seed (random play lasts 22)", min(rewards), "steps", at_least=195)
    cars = tests_of("MountainCar-v0")
    report("MountainCar, worst seed's arrivals", 100 * min(test.finished for test in cars), "%", at_least=80)
    report("MountainCar, median seed", median(test.steps for test in cars), "steps", at_most=170)
