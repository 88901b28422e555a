"""Training seed after seed, from the same blank table. Each run is just the one that an agent with that seed has."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from random import Random

from mazepup.basics.luck import hidden_mean, machine_for
from mazepup.learning.flat_world import FlatWorld
from mazepup.learning.kernel.arrays import Decimals, Wholes, filled
from mazepup.learning.kernel.restoring import put_back
from mazepup.learning.loop import Log, run_episodes
from mazepup.learning.method import Method
from mazepup.learning.run_settings import RunSettings
from mazepup.learning.runs.gauge import Gauge

MOST_SEED = 2**32 - 1  # That compiled code can start from.
NO_LIMIT = 2**62
SLICES = 1024


class SeededWorld(FlatWorld):
    """A known world for many runs. Given the `strays` of a bandit's pay-outs, each run meets a machine of its own."""

    rewards: Decimals
    strays: Decimals  # How far each of an arm's outcomes is from its mean.
    offset: float
    means: Decimals
    gaps: Decimals
    shortcuts: Wholes  # For each slice of luck, the first of an arm's outcomes that it can give.

    def __init__(self, world: FlatWorld, strays: Sequence[float] = (), offset: float = 0.0) -> None:
        vars(self).update(vars(world))
        self.rewards, self.strays, self.offset = array("d", world.rewards), array("d", strays), offset
        self.means, self.gaps = filled("d", 0, self.most_actions), filled("d", 0, self.most_actions)
        marks = world.marks[: len(strays)]
        self.shortcuts = array("i", [bisect_right(marks, each / SLICES) for each in range(SLICES * bool(marks))])

    usual_roll = FlatWorld.roll

    def roll(self, state: int, action: int, rng: Random) -> int:
        """The same outcome as ever. A bandit's is found by a shortcut, since the search is much of a pull's time."""
        if not len(self.shortcuts):
            return self.usual_roll(state, action, rng)
        luck = rng.random()
        outcome = self.shortcuts[int(luck * SLICES)]
        while luck >= self.marks[outcome]:
            outcome += 1
        return action * len(self.strays) + outcome

    def draw_machine(self, machine: int, rng: Random) -> None:
        """Become `Bandit(machine=machine)`."""
        rng.seed(machine)
        for arm in range(len(self.means)):
            self.means[arm] = hidden_mean(rng) + self.offset
            for outcome in range(len(self.strays)):
                self.rewards[arm * len(self.strays) + outcome] = self.means[arm] + self.strays[outcome]
        for arm in range(len(self.means)):
            self.gaps[arm] = max(self.means) - self.means[arm]


def run_seeds(
    world: SeededWorld,
    method: Method,
    blank: Method,
    settings: RunSettings,
    rng: Random,
    first_seed: int,
    runs: int,
    log: Log,
    gauges: Sequence[Gauge],
) -> None:
    """Train until the gauges are full, for each seed in turn.

    `log` has room for a whole run or, if the gauges need each step or the table, for one episode.
    """
    for seed in range(first_seed, first_seed + runs):
        if len(world.strays):
            world.draw_machine(machine_for(seed), rng)
            for gauge in gauges:
                gauge.know(world.means, world.gaps)
        put_back(method, blank)
        world.clock = 0
        rng.seed(seed)
        for gauge in gauges:
            gauge.begin_run()

        episodes = 0
        while not gauges[0].is_full():
            run_episodes(world, method, settings, rng, episodes, NO_LIMIT, log)
            episodes += len(log.steps)
            for gauge in gauges:
                error = gauge.error_of(method.values) if gauge.needs_error(log.steps[0]) else 0.0
                for episode in range(len(log.steps)):
                    gauge.take(log.steps[episode], log.rewards[episode], error, log)
