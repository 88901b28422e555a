"""One measure of learning, such as reward or regret, added up over run after run."""

from collections.abc import Sequence
from math import sqrt

from mazepup.learning.kernel.arrays import Decimals, Wholes, filled
from mazepup.learning.loop import Log

# What a gauge reads. The first four are known once an episode is over, and the rest need each of its steps.
STEPS, EPISODE_REWARD, EPISODES, ERROR, STEP_REWARD, OPTIMAL, REGRET, ACTION = range(8)


class Gauge:
    """A run is `length` episodes long, or steps if `by_step`. Each `stretch` of those makes one point of a curve.

    A point is the stretch's mean reading or, for a gauge that `adds_up`, the total so far.

    >>> gauge = Gauge(STEPS, length=4, stretch=2, runs_kept=1)
    >>> take_history(gauge, [9, 5, 4, 2], [0, 0, 0, 0], Log(1, 1))
    >>> gauge.cells.tolist()
    [7.0, 3.0]
    """

    reads: int
    adds_up: bool
    by_step: bool
    length: int
    stretch: int

    first_choice: Wholes  # For each state, the place of its first action in the next two.
    scores: Decimals  # What taking an action counts for. For ERROR, its exact value.
    weights: Decimals  # 0 if the step is left out of the mean.

    passed: int  # The episodes or steps of this run so far.
    point: int  # The one being measured,
    point_ends: int  # and where it is complete.
    amount: float
    weight: float

    sums: Decimals  # For each point, over the runs so far.
    squares: Decimals
    cells: Decimals  # Each point of each run, for as many as there is room for.
    cells_filled: int

    def __init__(
        self, reads: int, length: int, stretch: int, runs_kept: int, *, adds_up: bool = False, by_step: bool = False
    ) -> None:
        self.reads, self.length, self.stretch, self.adds_up, self.by_step = reads, length, stretch, adds_up, by_step
        self.first_choice, self.scores, self.weights = filled("i", 0, 0), filled("d", 0, 0), filled("d", 0, 0)
        self.empty(runs_kept)
        self.begin_run()

    def empty(self, runs_kept: int) -> None:
        """Start on a new lot of runs."""
        points = len(range(0, self.length, self.stretch))
        self.sums, self.squares = filled("d", 0, points), filled("d", 0, points)
        self.cells, self.cells_filled = filled("d", 0, runs_kept * points), 0

    def know(self, exact: Decimals, gaps: Decimals) -> None:
        """Take the exact value of each action, and how far that is below the best in its state."""
        if self.reads == ERROR or self.reads == OPTIMAL or self.reads == REGRET:
            for choice in range(len(exact)):
                if self.reads == OPTIMAL:
                    self.scores[choice] = 0.0 if gaps[choice] else 1.0
                else:
                    self.scores[choice] = exact[choice] if self.reads == ERROR else gaps[choice]

    def begin_run(self) -> None:
        self.passed, self.point, self.point_ends = 0, 0, self.stretch
        self.amount = self.weight = 0.0

    def is_full(self) -> bool:
        """Whether the run has gone on for long enough."""
        return self.passed >= self.length

    def needs_error(self, steps: int) -> bool:
        """Whether it measures the error, and an episode of so many steps would complete a point."""
        return self.reads == ERROR and self.passed + (max(1, steps) if self.by_step else 1) >= self.point_ends

    def error_of(self, values: list[list[float]]) -> float:
        """How far a table is from the exact one: the root of the mean square."""
        total, choice = 0.0, 0
        for state in range(len(values)):
            for value in values[state]:
                miss = value - self.scores[choice]
                total += miss * miss
                choice += 1
        return sqrt(total / max(1, choice))

    def take(self, steps: int, reward: float, error: float, log: Log) -> None:
        """Measure one episode, whose steps are in the log's trail if they are needed."""
        if self.reads >= STEP_REWARD:
            for step in range(steps):
                if self.reads == STEP_REWARD:
                    self.add(log.trail_rewards[step], 1.0)
                else:
                    choice = self.first_choice[log.trail_states[step]] + log.trail_actions[step]
                    self.add(self.scores[choice], self.weights[choice])
                if step + 1 < steps and self.by_step:
                    self.move_on()
        else:
            if self.reads == ERROR:
                self.amount = self.weight = 0.0  # Only the latest counts.
            reading = float(steps) if self.reads == STEPS else reward if self.reads == EPISODE_REWARD else error
            for _ in range(steps - 1 if self.by_step else 0):  # Each step is given its episode's reading.
                self.add(0.0 if self.adds_up else reading, 1.0)
                self.move_on()
            self.add(1.0 if self.reads == EPISODES else reading, 1.0)
        self.move_on()

    def add(self, amount: float, weight: float) -> None:
        self.amount += amount
        self.weight += weight

    def move_on(self) -> None:
        """Count one more episode or step, which may complete a point."""
        self.passed += 1
        if self.passed == self.point_ends:
            value = self.amount if self.adds_up or self.weight <= 1 else self.amount / self.weight
            self.sums[self.point] += value
            self.squares[self.point] += value * value
            if self.cells_filled < len(self.cells):
                self.cells[self.cells_filled] = value
                self.cells_filled += 1
            self.point += 1
            self.point_ends = min(self.passed + self.stretch, self.length)
            self.amount, self.weight = self.amount if self.adds_up else 0.0, 0.0


def take_history(gauge: Gauge, steps: Wholes, rewards: Decimals, log: Log) -> None:
    """Measure a whole run, with a gauge that needs only each episode's steps and reward."""
    gauge.begin_run()
    for episode in range(len(steps)):
        gauge.take(steps[episode], rewards[episode], 0.0, log)


def needs_trail(gauges: Sequence[Gauge]) -> bool:
    """Whether any needs each step of an episode."""
    return any(gauge.reads >= STEP_REWARD for gauge in gauges)


def needs_only_history(gauges: Sequence[Gauge]) -> bool:
    """Whether each episode's steps and reward are enough for them all."""
    return all(gauge.reads < ERROR for gauge in gauges)
