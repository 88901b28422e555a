"""One run of prediction: how far it has got, how it goes on, and when it stops by itself."""

from collections.abc import Iterator
from copy import copy
from itertools import count

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.prediction.studying import ERROR, LARGEST
from mazepup.learning.prediction.trail import moments
from mazepup.pictures.charts.curve import Curve
from mazepup.training.defaults import USUAL
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.walks import Walks

NEAR_ENOUGH = 0.02  # As a share of the largest exact value.
BUDGET = 20_000_000  # Steps, when it is not told how long to go on.
LEVEL = 0.1  # The error has levelled off if five times the practice takes less than this share off it,
LEAST_FALL = 0.25  # so long as it has already fallen by this share, and so is not just slow to start.
LEAST_FOR_LEVEL = 1000
UNSETTLED = 1e7  # Times the largest reward. Equations that have no answer give values larger than this.
DIVERGED = 10  # Times the first error.


class Run:
    """A learner with its experience. `first` and `now` are notes, from before it began and from where it has got to."""

    def __init__(self, learner: Learner, walks: Walks) -> None:
        self.learner, self.walks, self.task = learner, walks, walks.task
        self.first = self.now = learner.look()

    def history(self) -> tuple[list[int], Decimals]:
        """The counts at which there are notes, and those notes. A live world's start is unknown before it is seen."""
        counts, notes = moments(0, self.walks.count), self.learner.notes[:]
        if self.walks.count not in (0, *counts[-1:]):
            counts, notes = [*counts, self.walks.count], notes + self.now
        return ([0, *counts], self.first + notes) if self.task.model else (counts, notes)

    def going_on(self, more: int | None) -> Iterator[tuple["Run", float]]:
        """The run after each stretch of some more learning, with the share done. This one is not changed."""
        run, began = self, self.walks.count
        if more is None and not self.task.model:
            more = self.task.info.suggests("episodes") or USUAL["episodes"]
        for wanted in _rounds() if more is None else [began + more]:
            walks = run.walks.copy()
            for leg in walks.legs(wanted):
                if run.learner.predictor.has_blown_up:
                    return
                run = copy(run)
                run.learner, run.walks = run.learner.copy(), walks.copy()
                run.learner.follow(leg, walks)
                if walks.count == wanted or self.task.model:
                    run.now = run.learner.look()
                run.check_weights(walks.count == wanted and more is not None)
                spent = (walks.steps - self.walks.steps) / BUDGET
                yield run, min(1.0, spent) if more is None else (walks.count - began) / more
                if more is None and spent >= 1:
                    return
            if more is None and wanted >= began and (run.is_near or run.has_levelled or run.has_diverged):
                return

    def check_weights(self, is_over: bool) -> None:
        """Refuse weights that have blown up, unless that is what the deadly triad is known to do."""
        learner, rate = self.learner, self.learner.settings["learning_rate"]
        if learner.predictor.batch and is_over and not self.now[LARGEST] < UNSETTLED * learner.scale:
            raise BadValueError(
                phrase(
                    "Replaying these episodes would never settle: some states in them never led to an ending. Try a "
                    "gamma below 1, or a higher step_limit."
                )
            )
        if learner.predictor.has_blown_up and not learner.is_deadly:
            advice = phrase("Try a lower learning_rate, or leave it out.") if rate is not None else ""
            if self.task.is_off_policy:
                advice = sentences(advice, phrase("A behaviour that is more like the policy gives smaller ratios."))
            problem = phrase("The values blew up: they grew far past anything that the rewards could add up to.")
            raise BadValueError(sentences(problem, advice or phrase("Try a small learning_rate, like 0.01.")))

    @property
    def near_enough(self) -> float:
        """The error at which it stops. If every exact value is 0, that is a share of the first error."""
        return NEAR_ENOUGH * (max(map(abs, self.task.exact), default=0.0) or self.first[ERROR])

    @property
    def is_near(self) -> bool:
        """Whether its error is as small as that."""
        return bool(self.task.model) and self.now[ERROR] <= self.near_enough

    @property
    def has_levelled(self) -> bool:
        """Whether its error has stopped falling, as it must with features that states share or a rate that stays."""
        learner, count = self.learner, self.walks.count
        has_floor = not learner.reader.is_table or learner.settings["learning_rate"] is not None
        if not has_floor or count < LEAST_FOR_LEVEL or not self.task.model:
            return False
        counts, notes = self.history()
        errors = Curve("", counts, notes[ERROR :: learner.width])
        earlier, later = errors.mean(count / 10, count / 5), errors.mean(count / 2)
        level = LEVEL / 10 if learner.predictor.sweeps else LEVEL  # With no luck in it, a small fall is a real one.
        return (1 - level) * earlier < later < (1 - LEAST_FALL) * self.first[ERROR]

    @property
    def has_diverged(self) -> bool:
        """Whether its weights have run away, as the deadly triad lets them."""
        if not self.learner.is_deadly or self.learner.predictor.batch:
            return False
        size = max(self.first[ERROR], *map(abs, self.task.exact)) if self.task.model else 0.0
        return self.learner.predictor.has_blown_up or self.now[ERROR] > DIVERGED * size > 0


def _rounds() -> Iterator[int]:
    """The counts at which it asks whether to stop: 10, 20, 50, 100 and so on."""
    return (figure * 10**power for power in count(1) for figure in (1, 2, 5))
