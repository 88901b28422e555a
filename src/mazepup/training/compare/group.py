"""The runs for one lot of settings, in a comparison."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import as_word, check_word
from mazepup.basics.words import listing, number, percent, quoted, sentences
from mazepup.basics.world import Action
from mazepup.pictures.charts.curve import Curve
from mazepup.training.compare.batches import Batch, Run, run_batch
from mazepup.training.compare.measures import measure_of
from mazepup.training.compare.tally import Tally, mean

MOST_POINTS = 200  # On a curve that is made from histories.
FEW_RUNS = 100  # With more, a band shows how sure the mean is.
IN_A_HISTORY = ("reward", "steps", "episode-reward", "total-reward")
NAME = "agent"  # Among a group's settings, the name that it was given.


class Group(Mapping[str, object]):
    """The `runs` for one lot of `settings`: the shares `learnt` and `finished`, the means of the rest, and `curve`s.

    If measures were asked for, only their `tallies` are kept. The same seeds are trained again if the rest is wanted.
    """

    def __init__(
        self,
        settings: dict[str, Any],
        runs: Sequence[Run] = (),
        *,
        tallies: Sequence[Tally] = (),
        batch: Batch | None = None,
    ) -> None:
        self.settings, self.tallies, self._batch = settings, {tally.of: tally for tally in tallies}, batch
        self._runs, self.count = runs, tallies[0].runs if tallies else len(runs)
        self.seeds = batch.seeds[: self.count] if batch else [run.seed for run in runs]
        self.unit = "step" if batch and batch.steps else "episode"

    def plus(self, more: "Group") -> "Group":
        """These runs and the next few."""
        tallies = [tally.plus(more.tallies[of]) for of, tally in self.tallies.items()]
        return Group(self.settings, [] if tallies else [*self._runs, *more._runs], tallies=tallies, batch=self._batch)

    # What the referee says.

    @property
    def runs(self) -> Sequence[Run]:
        """Each one's history, and how it did afterwards."""
        if self._batch and not self._runs:
            self._runs = run_batch(self._batch._replace(seeds=self.seeds))
        return self._runs

    @property
    def learnt(self) -> float | None:
        """The share of runs that the referee passes. None in a live world."""
        return None if self.runs[0].learnt is None else mean(bool(run.learnt) for run in self.runs)

    @property
    def finished(self) -> float:
        """The chance of reaching a goal, with exploring off."""
        return mean(run.finished for run in self.runs)

    @property
    def steps(self) -> float | None:
        """The mean length of an episode with exploring off."""
        return mean(run.steps for run in self._arriving) if self._arriving else None

    @property
    def reward(self) -> float | None:
        """Its mean total."""
        return mean(run.reward for run in self._arriving) if self._arriving else None

    @property
    def _arriving(self) -> list[Run]:
        """A route that never arrives has no true length or total. With no goal, or no exact answer, they all count."""
        return [run for run in self.runs if run.arrives or run.learnt is None or not run.has_goal]

    @property
    def training_steps(self) -> float:
        """How many steps a run took, on average."""
        return mean(run.history.total_steps for run in self.runs)

    @property
    def training_reward(self) -> float:
        """The mean reward of an episode in training."""
        return mean(mean(run.history.rewards) for run in self.runs)

    # Curves.

    def tally(self, of: Action = None) -> Tally:
        """What has been added up for one measure: the first, unless another is named."""
        of = next(iter(self.tallies), "reward") if of is None else of
        if of not in (self.tallies or IN_A_HISTORY):
            problem = phrase("{name} was not measured.", name=quoted(of))
            advice = phrase(
                "Type {names}, or give compare measure={name}.",
                names=listing(map(repr, self.tallies or IN_A_HISTORY), "or"),
                name=quoted(of),
            )
            raise BadValueError(sentences(problem, advice))
        return self.tallies.get(of) or Tally.of_histories(of, [run.history for run in self.runs], MOST_POINTS)

    def curve(self, of: Action = None, *, middle: str = "mean", spread: str | None = None) -> Curve:
        """One measure, by episode or by step. Its line is the runs' "mean" or "median".

        Its band holds the middle 80% of the "runs", or two standard errors either side of the "mean", or is "none".
        """
        tally, middle = self.tally(of), check_word("middle", middle, ("mean", "median"))
        spread = check_word("spread", spread or self.usual_spread(tally.of, middle), ("runs", "mean", "none"))
        if (middle, spread) == ("median", "mean"):
            raise BadValueError(phrase("A median has no standard error here. Type spread='runs' or spread='none'."))
        return tally.curve(self.label, middle, spread)

    def usual_spread(self, of: Action, middle: str) -> str:
        """A band round a share would always run from 0 to 100, and one round thousands of runs would hide the lines."""
        if not self._batch or middle == "median":
            return "runs"
        is_few = len(self._batch.seeds) <= FEW_RUNS and self._batch.keeps_each_run
        return "runs" if is_few and not measure_of(of).is_share else "mean"

    def each_run(self, of: Action = None) -> list[list[float]]:
        """The points of each run's own curve."""
        return self.tally(of).each_run()

    def series(self, of: str, most_points: int | None = MOST_POINTS) -> Curve:
        """The mean curve of its histories' "steps" or "reward". Its band holds the middle 80% of the runs."""
        histories = [run.history for run in self.runs]
        return Tally.of_histories(of, histories, most_points or len(histories[0])).curve(self.label, "mean", "runs")

    def summary(self) -> dict[str, float]:
        """For each measure, its mean over all of training and over the last tenth. Totals and errors are the last."""
        figures = {}
        for of, tally in self.tallies.items():
            if measure_of(of).is_level:
                figures[str(of)] = tally.average(tally.xs[-1] - 1)
            else:
                figures[str(of)] = tally.average()
                if len(tally.xs) >= 10:
                    figures[f"{of}_late"] = tally.average(tally.xs[-1] * 9 // 10)
        return figures

    @property
    def label(self) -> str:
        """Its settings, in words. A name or a method speaks for itself."""
        words = (shown(it) if name in (NAME, "method") else f"{name} {shown(it)}" for name, it in self.settings.items())
        return ", ".join(words) or phrase("all runs")

    def record(self) -> dict[str, object]:
        """One row of the table."""
        figures = ("learnt", "finished", "steps", "reward", "training_steps", "training_reward")
        found = self.summary() or {name: getattr(self, name) for name in figures}
        return named(self.settings) | {"runs": self.count} | found

    # It reads as its row of the table, which is how pandas takes a comparison. It is still equal only to itself.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, name: str) -> object:
        return self.record()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.record())

    def __len__(self) -> int:
        return len(self.record())

    def __repr__(self) -> str:
        if self.tallies:
            return plural("<{label}: {n} run>", "<{label}: {n} runs>", self.count, label=self.label)
        return plural(
            "<{label}: {n} run, learnt {share}>",
            "<{label}: {n} runs, learnt {share}>",
            self.count,
            label=self.label,
            share=as_share(self.learnt),
        )


def as_share(share: float | None) -> str:
    """A percentage, if it is known."""
    return phrase("not known") if share is None else percent(share)


def shown(value: Any) -> str:
    """A setting's value, in words. A user's own method goes by its `name`, or else that of its function or class."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if isinstance(value, bool):
        return str(as_word(value))
    if isinstance(value, float):
        return number(value, 6)
    if hasattr(value, "learn"):
        name = getattr(value, "name", None)
        return name if isinstance(name, str) else getattr(value, "__name__", type(value).__name__)
    return phrase("default") if value is None else getattr(value, "__name__", None) or str(value)


def named(settings: dict[str, Any]) -> dict[str, object]:
    """Settings as a spreadsheet takes them."""
    return {name: value if isinstance(value, int | float) else shown(value) for name, value in settings.items()}
