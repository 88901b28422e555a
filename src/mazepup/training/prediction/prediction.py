"""The result of `predict`: learnt values, which can be looked at, saved, and made better with more episodes."""

import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

from mazepup.basics.files import FileName, as_path
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import phrase
from mazepup.basics.say import say
from mazepup.basics.world import State
from mazepup.learning.prediction.studying import ERROR, VALUE
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.outputs.progress import progress
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.many import Predictions
from mazepup.training.prediction.reading import Reader
from mazepup.training.prediction.repeating import at_the_end, like
from mazepup.training.prediction.run import Run
from mazepup.training.prediction.settings import PredictionSettings
from mazepup.training.prediction.showing import telling
from mazepup.training.prediction.showing.measures import check_measure, read, weight_columns
from mazepup.training.prediction.task import Task, in_order
from mazepup.training.prediction.values import Guesses
from mazepup.training.prediction.walks import Walks, check_length

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.diagnosis import Diagnosis

MOST_KEPT = 1000  # Weights, in its history.
LONG, BETWEEN_LOOKS = 0.25, 0.06  # Seconds.


class Prediction(PredictionSettings, Showable):
    """The learnt `value` of the start, the `values` of the states, and their `error`. `train` makes it go on.

    Its settings can be read by name. Of those, only `learning_rate` can be changed.
    """

    def __init__(self, task: Task, settings: PredictionSettings, seed: int | None, unit: str) -> None:
        self._given, self._share = settings.given(), 1.0
        learner = Learner(Reader(task, self.features), settings.in_full(), MOST_KEPT)
        self._run = Run(learner, Walks(task, seed_or_new(seed), unit))

    def train(self, episodes: int | None = None, *, steps: int | None = None, sweeps: int | None = None) -> Self:
        """Learn for longer. With no number, it stops when its error is small. If that fails, nothing is changed."""
        began = time.monotonic()
        try:
            with progress(phrase("Predicting")) as report:
                for _ in self.training(episodes, steps=steps, sweeps=sweeps):
                    report(self._share, telling.practice(self._run))
        except KeyboardInterrupt:
            if time.monotonic() - began < LONG:
                raise  # This is probably one turn of the user's own loop.
            say(phrase("It was stopped after {practice}.", practice=telling.practice(self._run)))
        return self

    def training(self, episodes: Any = None, *, steps: Any = None, sweeps: Any = None) -> Iterator[Self]:
        """Like `train`, but it gives itself back several times a second."""
        before, due = self._run, 0.0
        _, more = check_length(before.task, self.method, episodes, steps, sweeps, before.walks.unit)
        try:
            for self._run, share in before.going_on(more):
                if time.monotonic() >= due and share < 1:
                    self._share = share
                    yield self
                    due = time.monotonic() + BETWEEN_LOOKS
        except Exception:
            self._run = before
            raise
        finally:
            self._share = 1.0
            self._run.now = self._run.learner.look()
        if more is None and (short := telling.falling_short(self._run)):
            say(short)
        yield self

    @property
    def share(self) -> float:
        """How much of its training is done, from 0 to 1."""
        return self._share

    @property
    def value(self) -> float:
        """What it has learnt that the start is worth."""
        return self._run.now[VALUE]

    @property
    def values(self) -> Guesses:
        """What it has learnt that each state is worth, as things stand now."""
        return Guesses(self._run.learner, self._run.walks.starts)

    @property
    def error(self) -> float | None:
        """How far those are from the exact values: the root mean square. A live world has none."""
        return self._run.now[ERROR] if self._run.task.model else None

    @property
    def exact_value(self) -> float | None:
        """What the start is really worth, in a known world."""
        return self._run.task.exact_value

    @property
    def exact_values(self) -> dict[State, float] | None:
        """The same for each state that the policy reaches."""
        return self._run.task.exact_values() if self._run.task.model else None

    @property
    def visits(self) -> dict[State, int] | None:
        """How many steps it has taken from each state, in a known world."""
        model, visits = self._run.task.model, self._run.walks.visits
        if model is None:
            return None
        return in_order({state: int(count) for state, count in zip(model.states, visits, strict=True) if count})

    @property
    def weights(self) -> list[float]:
        """One for each feature."""
        return self._run.learner.predictor.weights.tolist()

    @property
    def weight_history(self) -> dict[int, list[float]]:
        """The weights as they were at each point of its curve."""
        counts, notes = self._run.history()
        columns = weight_columns(notes, self._run.learner).values()
        return {count: [column[place] for column in columns] for place, count in enumerate(counts)}

    @property
    def diverged(self) -> bool:
        """Whether its weights have run away, as they can with features, bootstrapping and another behaviour."""
        return self._run.has_diverged

    @property
    def episodes(self) -> int:
        """How many it has had."""
        return self._run.walks.episodes

    @property
    def steps(self) -> int:
        """How many it has had. A sweep counts one for each state."""
        return self._run.walks.steps

    @property
    def seed(self) -> int:
        """Where its luck started."""
        return self._run.walks.seed

    @property
    def world(self) -> Any:
        """The world, as it was when it began."""
        return self._run.task.world

    @property
    def run(self) -> Run:
        """Its insides, for the rest of the package."""
        return self._run

    def curve(self, of: str | None = None) -> Curve:
        """How its "error", "value", "squared-error" or "largest-weight" went as it learnt."""
        of, (counts, notes) = check_measure(of, self._run.task), self._run.history()
        return Curve(of, counts, list(read(of, notes, self._run.learner)))

    def weight_curves(self) -> list[Curve]:
        """The same for each weight."""
        counts, notes = self._run.history()
        return [Curve(name, counts, list(each)) for name, each in weight_columns(notes, self._run.learner).items()]

    def chart(self, of: str | None = None, **looks: Any) -> "Chart":
        """Draw one curve. Anything else, such as `y_scale="log"`, is as for a `Chart`."""
        from mazepup.training.prediction.showing.pictures import chart_of

        return chart_of([self.curve(of)], check_measure(of, self._run.task), self._run.walks, looks)

    def sentence(self) -> str:
        """Say what it has learnt, and how near that is."""
        return telling.verdict(self._run)

    def explain(self) -> "Picture":
        """Its latest update: in words, as a formula with its numbers, and as Python."""
        from mazepup.training.prediction.showing.explaining import explained

        return explained(self._run.learner)

    def diagnose(self) -> "Diagnosis":
        """Why it is not near the exact answer, if it is not."""
        from mazepup.training.diagnosis import Diagnosis
        from mazepup.training.diagnosis.approximation.of_predictions import fault_in

        fault = fault_in(self._run)
        return Diagnosis(self, *fault[:4], states=fault.states)

    def picture(self) -> "Picture":
        from mazepup.training.prediction.showing.pictures import portrait

        return portrait(self._run, self.chart())

    def report(
        self, name: FileName | None = None, *, title: str = "", author: str = "", prose: str = "", runs: int = 20
    ) -> "Picture":
        """A page that is ready to print. With a name that ends in .html, it is also written there."""
        from mazepup.training.prediction.showing.pictures import why_not_near
        from mazepup.training.prediction.showing.reporting import report_on
        from mazepup.training.report import check_wording

        check_wording(name, title, author, prose)
        paper = report_on(
            self._run, self.compare(runs=runs), why_not_near(self._run, self.diagnose()), title, author, prose
        )
        if name is not None:
            paper.save(name)
        return paper

    def compare(self, *, runs: int = 20, episodes: int | None = None, **settings: Any) -> "Predictions":
        """Predict the same again from the beginning, many times, with a list of values for any setting."""
        return at_the_end(like(self._run, self.given(), runs, episodes, settings))

    def records(self) -> Iterable[Record]:
        exact = self.exact_values or {}
        for state, value in self.values.items():
            yield {"state": str(state), "value": value} | ({"exact": exact[state]} if exact else {})

    def save(self, name: FileName) -> None:
        """Write a picture (.svg, .html or .txt), the values (.csv), or else all of it, for `Prediction.open`."""
        from mazepup.training.prediction.saving import save_run

        if as_path(name).suffix.lower() in (".svg", ".html", ".txt", ".csv"):
            super().save(name)
        else:
            save_run(self._run, self.given(), name, self)

    @classmethod
    def open(
        cls, name: FileName, world: Any = None, *, policy: Any = None, behaviour: Any = None, features: Any = None
    ) -> Self:
        """Bring back a saved prediction. Anything that was code of your own must be given again."""
        from mazepup.training.prediction.saving import open_run

        own = {"world": world, "policy": policy, "behaviour": behaviour, "features": features}
        self = cls.__new__(cls)
        settings, self._run = open_run(name, own, MOST_KEPT)
        self._given, self._share = settings.given(), 1.0
        return self

    def _choose(self, name: str) -> Any:
        return None if name == "learning_rate" else getattr(self._run.task, name)

    def _refusal(self, name: str) -> str:
        if name == "learning_rate" and not self.batch:
            self._run.learner.settings[name] = self.learning_rate
            return ""
        return phrase("A prediction's {name} cannot be changed. Make another, with predict.", name=name)
