"""The training loop, with a note of the policy after each round of episodes. One compiled call can do many rounds."""

from array import array
from random import Random

from mazepup.learning.flat_world import FlatWorld
from mazepup.learning.kernel.arrays import Wholes, filled
from mazepup.learning.loop import Log, run_episodes
from mazepup.learning.method import Method
from mazepup.learning.policy import first_highest
from mazepup.learning.run_settings import RunSettings


class PolicyNotes:
    """Room for a table's policy at each count of episodes in `moments`, which goes up in equal steps."""

    first: int
    every: int
    rows: Wholes  # The table's row for each of the model's states.
    places: Wholes  # One policy after another, each with a place for every state.

    def __init__(self, moments: range, rows: list[int]) -> None:
        self.moments, self.first, self.every = moments, moments.start, moments.step
        self.rows, self.places = array("i", rows), filled("i", 0, len(moments) * len(rows))

    def note(self, method: Method, episodes: int) -> None:
        """Keep the policy, if it is wanted after this many episodes."""
        if episodes >= self.first and (episodes - self.first) % self.every == 0:
            start = (episodes - self.first) // self.every * len(self.rows)
            for state in range(len(self.rows)):
                self.places[start + state] = first_highest(method, self.rows[state])

    def after(self, episodes: int) -> "array[int]":
        """The place of each state's action, as it was after this many episodes."""
        start = self.moments.index(episodes) * len(self.rows)
        return self.places[start : start + len(self.rows)]


def run_rounds(
    world: FlatWorld,
    method: Method,
    settings: RunSettings,
    rng: Random,
    first: int,
    steps_wanted: int,
    log: Log,
    latest: Log,
    notes: PolicyNotes,
) -> None:
    """Do just what `run_episodes` does, and take notes. `latest` has room for one episode."""
    for episode in range(len(log.steps)):
        run_episodes(world, method, settings, rng, first + episode, steps_wanted, latest)
        log.steps[episode], log.rewards[episode] = latest.steps[0], latest.rewards[0]
        log.endings[episode] = latest.endings[0]
        notes.note(method, first + episode + 1)
        steps_wanted -= latest.steps[0] or 1
        if steps_wanted <= 0:
            break
    log.last_step, log.last_sums = latest.last_step, latest.last_sums
    for action in range(len(log.last_row)):
        log.last_row[action] = latest.last_row[action]
