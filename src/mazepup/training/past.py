"""All that has happened to an agent. It is what `forget` wipes, `copy` copies, `undo` puts back and `save` writes."""

from collections.abc import Callable
from copy import copy
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.world import Trip
from mazepup.learning.method import EDITION, Method
from mazepup.learning.methods.q_learning import QLearning
from mazepup.training.coaching.record import Coaching
from mazepup.training.replay.diary import Diary
from mazepup.training.results.history import History
from mazepup.training.results.step import Notes, Step, written_up

if TYPE_CHECKING:
    from mazepup.training.replay.timeline import Timeline
    from mazepup.training.results.tested import Score
    from mazepup.training.stepper import Stepper


class Past:
    """Its `learner` is as it was when it last learnt. Settings may have changed since: see `agent.learner`."""

    def __init__(self, rng: Random, edition: int = EDITION) -> None:
        self.rng, self.edition = rng, edition
        self.learner: Method = QLearning()
        self.history, self.diary, self.coaching = History(), Diary(), Coaching()
        self.episode: Stepper | None = None  # The latest that was taken a step at a time. It may be over.
        self.own_episode: Stepper | None = None  # The same, in a user's own loop.
        self.latest: Step | Notes | None = None
        self.driven: Callable[[], Trip] | None = None  # Makes the loop's latest episode again, if it was a rover's.
        self.scores: tuple[Score, ...] = ()  # Of the tests that were made during training.
        self.timeline: Timeline | None = None
        self.blow_up = ""  # What was said, if the latest training was stopped by weights that blew up.

    @property
    def open_episode(self) -> "Stepper | None":
        """The episode that is part way through, if any."""
        return self.episode if self.episode and not self.episode.stopped_by else None

    @property
    def moment(self) -> tuple[int, int]:
        """How many episodes are over, and how many steps of the next."""
        return len(self.history), episode.steps if (episode := self.open_episode) else 0

    def last_step(self) -> Step | None:
        """The latest step and its update."""
        if self.latest is not None and not isinstance(self.latest, Step):
            self.latest = written_up(self.latest)
        return self.latest

    def latest_trip(self) -> Trip | None:
        """In a world with trips, that of the latest episode, for drawing."""
        return self.episode.trip if self.episode else self.driven() if self.driven else None

    def lose_track(self, because: str) -> None:
        """Note that what happens from now on cannot be run again."""
        self.diary.lose_track(len(self.history), because)

    def copy(self) -> "Past":
        """The same past, which can go on without touching this one."""
        self.last_step()
        twin = copy(self)
        twin.rng, twin.learner, twin.timeline = Random(0), self.learner.copy(), None
        twin.rng.setstate(self.rng.getstate())
        twin.history, twin.diary, twin.coaching = self.history.copy(), self.diary.copy(), self.coaching.copy()
        twin.episode, twin.own_episode = (each and each.copy() for each in (self.episode, self.own_episode))
        return twin
