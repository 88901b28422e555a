"""Many runs of prediction, for each of several settings: mean curves with their spread, and a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import fsum
from operator import mul
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.learning.kernel.arrays import Decimals
from mazepup.learning.prediction.studying import BLOWN_UP
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.showing.measures import check_measure, read, weight_columns
from mazepup.training.prediction.showing.telling import as_typed, counted
from mazepup.training.prediction.walks import Walks

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Picture


def label_for(settings: Mapping[str, Any]) -> str:
    """A line's name, from the settings that set it apart."""
    return ", ".join(
        as_typed(value) if isinstance(value, str) else f"{name} {as_typed(value)}" for name, value in settings.items()
    )


class PredictionGroup(Mapping[str, object]):
    """The runs that are over, for one setting. Each has a note at every one of `counts`."""

    def __init__(
        self, settings: dict[str, Any], learner: Learner, first: Decimals, counts: list[int], runs: int
    ) -> None:
        self.settings, self.runs, self._learner, self._first, self._counts = settings, runs, learner, first, counts

    def _each_run(self, column: Sequence[float]) -> list[Sequence[float]]:
        points = len(self._counts)
        return [column[run * points : (run + 1) * points] for run in range(self.runs)]

    def _measured(self, of: str | None) -> list[Sequence[float]]:
        return self._each_run(read(check_measure(of, self._learner.task), self._learner.notes, self._learner))

    def _curve(self, name: str, runs: list[Sequence[float]], first: Sequence[float]) -> Curve:
        if self._learner.task.model:
            return Curve.of_runs(name, [0, *self._counts], [[*first, *run] for run in runs])
        return Curve.of_runs(name, self._counts, runs)

    def curve(self, of: str | None = None) -> Curve:
        """The mean "error", "value", "squared-error" or "largest-weight". Its band is two standard errors each way."""
        of = check_measure(of, self._learner.task)
        return self._curve(label_for(self.settings) or of, self._measured(of), read(of, self._first, self._learner))

    def weight_curves(self) -> list[Curve]:
        """The same for each weight."""
        columns = weight_columns(self._learner.notes, self._learner)
        first = weight_columns(self._first, self._learner)
        return [self._curve(name, self._each_run(column), first[name]) for name, column in columns.items()]

    def mean_of_each_run(self, of: str | None = None) -> list[float]:
        """For each run: a measure's mean over all of its training."""
        gaps = [after - before for before, after in pairwise([0, *self._counts])]
        return [fsum(map(mul, run, gaps)) / self._counts[-1] for run in self._measured(of)]

    def _at_the_end(self, of: str) -> float:
        return fsum(run[-1] for run in self._measured(of)) / self.runs

    @property
    def value(self) -> float:
        """The start's learnt value at the end, on average."""
        return self._at_the_end("value")

    @property
    def error(self) -> float | None:
        """The error at the end, on average. A live world has none."""
        return self._at_the_end("error") if self._learner.task.model else None

    @property
    def exact_value(self) -> float | None:
        """What the start is really worth, in a known world."""
        return self._learner.task.exact_value

    @property
    def mean_error(self) -> float | None:
        """The same over all of training, which shows how quickly it learnt."""
        return fsum(self.mean_of_each_run("error")) / self.runs if self._learner.task.model else None

    @property
    def blown_up(self) -> int:
        """In how many runs the weights blew up. Those stopped learning there."""
        return sum(bool(run[-1]) for run in self._each_run(self._learner.notes[BLOWN_UP :: self._learner.width]))

    def record(self) -> dict[str, Any]:
        """Its line of the table."""
        figures = {"value": self.value, "error": self.error, "mean_error": self.mean_error, "blown_up": self.blown_up}
        settings = {
            name: value if isinstance(value, int | float) else as_typed(value) for name, value in self.settings.items()
        }
        return settings | {"runs": self.runs} | {name: each for name, each in figures.items() if each is not None}

    def __getitem__(self, name: str) -> object:
        return self.record()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.record())

    def __len__(self) -> int:
        return len(self.record())

    def __repr__(self) -> str:
        return repr(self.record())


class Predictions(Showable, Sequence[PredictionGroup]):
    """A group of runs for each setting. Every setting met the very same episodes, unless it changes them."""

    def __init__(self, groups: Sequence[PredictionGroup], walks: Walks, length: int, share: float) -> None:
        self.groups, self.share, self._walks, self._length = groups, share, walks, length

    def __getitem__(self, index: Any) -> Any:
        return self.groups[index]

    def __len__(self) -> int:
        return len(self.groups)

    def _only(self) -> PredictionGroup:
        if len(self.groups) > 1:
            raise BadValueError(phrase("There are several settings here. Pick one, like result[0], or use curves_of."))
        return self.groups[0]

    @property
    def value(self) -> float:
        """With just one setting: its group's `value`."""
        return self._only().value

    @property
    def error(self) -> float | None:
        """With just one setting: its group's `error`."""
        return self._only().error

    def curve(self, of: str | None = None) -> Curve:
        """With just one setting: its group's `curve`."""
        return self._only().curve(of)

    def curves_of(self, of: str | None = None) -> list[Curve]:
        """Each group's `curve`."""
        return [group.curve(of) for group in self.groups]

    def curves_against(self, setting: str, of: str | None = None) -> list[Curve]:
        """A measure's mean over all of training, against a setting. There is a line for each of the other settings."""
        numbers = {
            name: None for group in self.groups for name, it in group.settings.items() if type(it) in (int, float)
        }
        if setting not in numbers:
            problem = phrase(
                "{name} was not given a list of numbers, so nothing can be drawn against it.", name=setting
            )
            raise BadValueError(
                sentences(problem, phrase("Try {name!r}.", name=next(iter(numbers))) if numbers else "")
            )
        lines: dict[str, dict[float, list[float]]] = {}
        for group in self.groups:
            others = dict(group.settings)
            if (x := others.pop(setting, None)) is not None:
                lines.setdefault(label_for(others), {})[x] = group.mean_of_each_run(of)
        return [
            Curve.of_runs(name or setting, sorted(line), list(zip(*map(line.get, sorted(line)), strict=False)))
            for name, line in lines.items()
        ]

    def chart(self, of: str | None = None, *, against: str | None = None, **looks: Any) -> "Chart":
        """Draw `curves_of`, or `curves_against` a setting. Anything else is as for a `Chart`."""
        from mazepup.training.prediction.showing.pictures import chart_of

        runs, of = min(group.runs for group in self.groups), check_measure(of, self._walks.task)
        told = plural("Each line is the mean of {n} run.", "Each line is the mean of {n} runs.", runs)
        told = sentences(told, phrase("A band is two standard errors either way.") * (runs > 1))
        if against is None:
            return chart_of(self.curves_of(of), of, self._walks, {"caption": told} | looks)
        over = phrase(
            "Each point is the mean over the first {practice}.", practice=counted(self._walks.unit, self._length)
        )
        usual = {"x_label": against.replace("_", " "), "caption": sentences(over, told)}
        return chart_of(self.curves_against(against, of), of, self._walks, usual | looks)

    def sheet(self) -> "Picture":
        """The table."""
        from mazepup.pictures.page.sheet import Sheet

        rows, walks = list(self.records()), self._walks
        blown = any(row["blown_up"] for row in rows)
        names = [name for name in rows[0] if name != "blown_up" or blown]
        exact = {group.exact_value for group in self.groups}
        caption = sentences(
            phrase("The value and any error are means after {practice}.", practice=counted(walks.unit, self._length)),
            phrase("Mean error is over all of training.")
            if walks.task.model
            else phrase("A live world has no exact answer, so its error is not known."),
            phrase("The exact value is {exact}.", exact=number(walks.task.exact_value, 4))
            if walks.task.exact_value is not None and len(exact) == 1
            else "",
            phrase("A run whose weights blew up stopped learning there.") * blown,
            phrase("The first seed was {seed}.", seed=walks.seed),
        )
        return Sheet(
            [name.replace("_", " ") for name in names], [[row[name] for name in names] for row in rows], caption
        )

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page

        return Page(self.chart(), self.sheet())

    def records(self) -> Iterable[Record]:
        settings = {name: None for group in self.groups for name in group.settings}
        return (settings | group.record() for group in self.groups)
