"""The test loop: the likeliest action every time, and no learning. It runs as plain Python, and in the kernel."""

from random import Random

from mazepup.learning.approximation.approximator import Approximator
from mazepup.learning.approximation.moving_world import MovingWorld
from mazepup.learning.codes import GOING, STEP_LIMIT
from mazepup.learning.loop import Log


def run_tests(world: MovingWorld, method: Approximator, rng: Random, step_limit: int, log: Log) -> None:
    """Play an episode for each place in the log."""
    for episode in range(len(log.steps)):
        state, ending = world.begin(rng)
        steps, total = 0, 0.0
        while ending == GOING and steps < step_limit:
            outcome = world.roll(state, method.likeliest_in(state), rng)
            state, ending = world.next_states[outcome], world.endings[outcome]
            steps, total = steps + 1, total + world.rewards[outcome]
        log.steps[episode], log.rewards[episode], log.endings[episode] = steps, total, ending or STEP_LIMIT
