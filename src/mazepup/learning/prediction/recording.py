"""Following a policy in a known world, with the training loop, and writing down what happens."""

from collections.abc import Sequence
from random import Random

from mazepup.learning.flat_world import FlatWorld
from mazepup.learning.loop import Log, run_episodes
from mazepup.learning.method import Method, Sums
from mazepup.learning.prediction.trail import TrailWriter
from mazepup.learning.rules import roll
from mazepup.learning.run_settings import RunSettings

SEEDS = 2**32  # The kernel takes any seed below this.


class Recorder(Method):
    """For the loop: it draws each action by the behaviour's chances, and only writes down what follows."""

    marks: Sequence[Sequence[float]]  # For each state: those chances added up, as `roll` wants them.
    ratios: Sequence[Sequence[float]]
    writer: TrailWriter

    def __init__(self, marks: list[list[float]], ratios: list[list[float]]) -> None:
        super().__init__()
        self.marks, self.ratios = marks, ratios

    def choose(self, state: int, rng: Random) -> int:
        return roll(self.marks[state], 0, rng)

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        self.writer.add(state, action, reward, next_state, ending, self.ratios[state][action])
        return 0.0, 0.0, 0.0, 0.0


def record(world: FlatWorld, recorder: Recorder, settings: RunSettings, rng: Random, seed: int, log: Log) -> None:
    """Fill one trail. Each new run takes the next seed. The log has room for one episode."""
    writer = recorder.writer
    while writer.wants_more():
        run_episodes(world, recorder, settings, rng, 0, 1, log)
        writer.end_episode()
        if writer.count == 0 and writer.run:
            rng.seed((seed + writer.run) % SEEDS)
