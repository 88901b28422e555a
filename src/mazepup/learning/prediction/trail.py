"""Episodes written down, step after step, with the places at which to stop and measure a predictor."""

from array import array
from typing import NamedTuple

from mazepup.learning.codes import GOING, STEP_LIMIT
from mazepup.learning.kernel.arrays import Decimals, Fixed, Flags, Wholes, filled

MOST_STOPS = 600  # In one episode, which has at most a million steps.


class Trail(NamedTuple):
    """Whole episodes, end to end. States are the numbers of their rows, and actions are places."""

    states: Fixed[Wholes]
    actions: Fixed[Wholes]
    rewards: Fixed[Decimals]
    next_states: Fixed[Wholes]  # NOTHING at a true ending.
    endings: Fixed[Flags]  # GOING, but for each episode's last step.
    ratios: Fixed[Decimals]  # The action's chance under the policy, divided by its chance under the behaviour.
    returns: Fixed[Decimals]  # The rewards from here to the episode's end, with later ones counting for less.
    stops: Fixed[Wholes]  # Measure once this many steps have been learnt from.
    restarts: Fixed[Flags]  # For each stop: whether a new run begins there.


def only_stops(stops: list[int]) -> Trail:
    """A trail with no steps on it, for looking at a predictor, or for one that needs no episodes."""
    return Trail._make([*(array(kind) for kind in "iidibdd"), array("i", stops), filled("b", 0, len(stops))])


def next_moment(count: int) -> int:
    """The next count at which a curve has a point. Those are the numbers with two figures and then only zeros.

    >>> [next_moment(count) for count in (0, 99, 100, 125, 9_950, 500_000)]
    [1, 100, 110, 130, 10000, 510000]
    """
    gap = 1
    while count >= 100 * gap:
        gap *= 10
    return count - count % gap + gap


def moments(after: int, until: int) -> list[int]:
    """The counts that have a point, after one and up to another."""
    found = []
    while (after := next_moment(after)) <= until:
        found.append(after)
    return found


class TrailWriter:
    """Writes `runs` runs, each `wanted` episodes long, or that many steps. A long job takes several trails."""

    states: Wholes
    actions: Wholes
    rewards: Decimals
    next_states: Wholes
    endings: Flags
    ratios: Decimals
    returns: Decimals
    stops: Wholes
    restarts: Flags
    length: int  # How many steps have been written in this trail,
    began: int  # how many of them came before this episode,
    stopped: int  # and how many stops.
    enough: int  # Once it has this many steps, it begins no more episodes.

    visits: Decimals  # How many steps have been taken from each state. Empty if they are not counted.
    gamma: float
    by_steps: bool
    wanted: int
    runs: int
    run: int  # How many runs are over.
    count: int  # The episodes or steps in this run so far.

    def __init__(self, gamma: float, by_steps: bool, count: int, wanted: int, runs: int) -> None:
        self.gamma, self.by_steps, self.count, self.wanted, self.runs, self.run = (
            gamma,
            by_steps,
            count,
            wanted,
            runs,
            0,
        )
        self.length = self.began = self.stopped = self.enough = 0
        self.visits = array("d")

    def make_room(self, enough: int, step_limit: int) -> None:
        """Get ready for trails of about this many steps. Compiled code cannot make a list longer."""
        room, self.enough = enough + step_limit, enough
        self.states, self.actions, self.next_states = (filled("i", 0, room) for _ in range(3))
        self.rewards, self.ratios, self.returns = (filled("d", 0, room) for _ in range(3))
        self.endings = filled("b", GOING, room)
        self.stops, self.restarts = filled("i", 0, enough + MOST_STOPS), filled("b", 0, enough + MOST_STOPS)

    def wants_more(self) -> bool:
        """Whether another episode should go in this trail."""
        return self.run < self.runs and self.length < self.enough and self.stopped < self.enough

    def is_spent(self) -> bool:
        """Whether a run that counts steps has had them all."""
        return self.by_steps and self.count + self.length - self.began == self.wanted

    def add(self, state: int, action: int, reward: float, next_state: int, ending: int, ratio: float) -> None:
        """Write one step."""
        if self.is_spent():
            return
        step = self.length
        self.states[step], self.actions[step], self.rewards[step] = state, action, reward
        self.next_states[step], self.endings[step], self.ratios[step] = next_state, ending, ratio
        self.length += 1
        if ending == GOING and self.is_spent():
            self.endings[step] = STEP_LIMIT

    def end_episode(self) -> None:
        """Add up the episode's rewards, and mark any stops that it has passed."""
        total = 0.0
        for step in range(self.length - 1, self.began - 1, -1):
            total = self.rewards[step] + self.gamma * total
            self.returns[step] = total
            if len(self.visits):
                self.visits[self.states[step]] += 1

        moment = next_moment(self.count)
        self.count += self.length - self.began if self.by_steps else 1
        self.began, restarts = self.length, self.runs > 1 and self.count == self.wanted
        while moment < self.count or (moment == self.count and not restarts):
            self.stop(self.length - (self.count - moment), False)
            moment = next_moment(moment)
        if self.count == self.wanted:
            self.run += 1
        if restarts:
            self.stop(self.length, True)
            self.count = 0

    def stop(self, steps: int, restarts: bool) -> None:
        """Mark one stop."""
        self.stops[self.stopped], self.restarts[self.stopped] = steps, int(restarts)
        self.stopped += 1

    def tear_off(self) -> Trail:
        """Give what has been written, and begin another trail."""
        steps = [getattr(self, name)[: self.length] for name in Trail._fields[:-2]]
        trail = Trail._make([*steps, self.stops[: self.stopped], self.restarts[: self.stopped]])
        self.length = self.began = self.stopped = 0
        return trail
