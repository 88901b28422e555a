"""The result of `compare`: a chart of every setting's curve with its spread, and a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, fsum
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, percent, sentences
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.results.history import History

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart, Series
    from mazepup.pictures.page.picture import Picture

MOST_POINTS = 200


class Run(NamedTuple):
    """One agent's training, and how it did afterwards with exploring off."""

    seed: int
    learnt: bool | None  # The referee passes it. None in a live world, where the best is not known.
    finished: float  # The chance that it reaches a goal.
    steps: float
    reward: float
    history: History
    has_goal: bool = True

    @property
    def arrives(self) -> bool:
        """Whether it mostly reaches a goal or, where luck is against it, about as often as the best does."""
        return self.finished >= 0.5 or bool(self.learnt and self.finished)


def mean(values: Iterable[float]) -> float:
    """The mean, added up exactly so that the order does not matter."""
    values = list(values)
    return fsum(values) / len(values)


def percentile(values: Iterable[float], share: float) -> float:
    """The value that this share of the others are no higher than.

    >>> percentile(range(1, 21), 0.1), percentile(range(1, 21), 0.9)
    (2, 18)
    """
    ordered = sorted(values)
    return ordered[max(0, ceil(share * len(ordered)) - 1)]


class Group(Mapping[str, object]):
    """The `runs` for one lot of `settings`: the shares `learnt` and `finished`, and the means of the rest."""

    def __init__(self, settings: dict[str, Any], runs: Sequence[Run]) -> None:
        self.settings, self.runs = settings, runs
        self.learnt = None if runs[0].learnt is None else mean(bool(run.learnt) for run in runs)
        self.finished = mean(run.finished for run in runs)
        self.training_steps = mean(run.history.total_steps for run in runs)
        self.training_reward = mean(mean(run.history.rewards) for run in runs)
        # A route that never arrives has no true length or total, so only those that mostly arrive are counted.
        # With no goal, or no exact answer, they all are.
        arriving = [run for run in runs if run.arrives or run.learnt is None or not run.has_goal]
        self.steps = mean(run.steps for run in arriving) if arriving else None
        self.reward = mean(run.reward for run in arriving) if arriving else None

    @property
    def label(self) -> str:
        """Its settings, in words."""
        return ", ".join(f"{name} {_shown(value)}" for name, value in self.settings.items()) or phrase("all runs")

    def series(self, of: str, most_points: int | None = MOST_POINTS) -> "Series":
        """The mean curve of "steps" or "reward". Its band holds the middle 80% of the runs."""
        from mazepup.pictures.charts.lines import Series

        columns = [run.history.steps if of == "steps" else run.history.rewards for run in self.runs]
        length = len(columns[0])
        stretch = ceil(length / most_points) if most_points else 1
        xs = [min(length, first + stretch) for first in range(0, length, stretch)]
        points = [[mean(column[first : first + stretch]) for column in columns] for first in range(0, length, stretch)]
        low, high = ([percentile(values, share) for values in points] for share in (0.1, 0.9))
        return Series(self.label, xs, list(map(mean, points)), low, high)

    def record(self) -> dict[str, object]:
        """One row of the table."""
        figures = ("learnt", "finished", "steps", "reward", "training_steps", "training_reward")
        return _named(self.settings) | {"runs": len(self.runs)} | {name: getattr(self, name) for name in figures}

    # It reads as its row of the table, which is how pandas takes a comparison. It is still equal only to itself.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __getitem__(self, name: str) -> object:
        return self.record()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.record())

    def __len__(self) -> int:
        return len(self.record())

    def __repr__(self) -> str:
        return plural(
            "<{label}: {n} run, learnt {share}>",
            "<{label}: {n} runs, learnt {share}>",
            len(self.runs),
            label=self.label,
            share=_share(self.learnt),
        )


class Comparison(Showable, Sequence[Group]):
    """A group of runs for each setting. `.save("x.csv")` writes the table; `.runs` and `.curves` hold the detail."""

    def __init__(self, groups: Sequence[Group]) -> None:
        self.groups = groups

    def __getitem__(self, index: Any) -> Any:
        return self.groups[index]

    def __len__(self) -> int:
        return len(self.groups)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparison) and all(
            [getattr(group, part) for group in self] == [getattr(group, part) for group in other]
            for part in ("settings", "runs")
        )

    @property
    def runs(self) -> "Rows":
        """A row for each run."""
        figures = ("seed", "learnt", "finished", "steps", "reward")
        return Rows(
            _named(group.settings)
            | {name: getattr(run, name) for name in figures}
            | {"training_steps": run.history.total_steps}
            for group in self.groups
            for run in group.runs
        )

    @property
    def curves(self) -> "Rows":
        """A row for each setting and episode."""

        def rows(group: Group) -> Iterator[Record]:
            steps, reward = group.series("steps", None), group.series("reward", None)
            columns = {"episode": steps.xs, "steps": steps.ys, "steps_low": steps.low, "steps_high": steps.high}
            columns |= {"reward": reward.ys, "reward_low": reward.low, "reward_high": reward.high}
            for place in range(len(steps.xs)):
                yield _named(group.settings) | {name: column[place] for name, column in columns.items() if column}

        return Rows(row for group in self.groups for row in rows(group))

    def chart(self, of: str = "reward", size: tuple[int, int] = (520, 260)) -> "Chart":
        """The learning curves, of "reward" or "steps"."""
        from mazepup.pictures.charts.lines import Chart

        caption = plural(
            "Each line is the mean of {n} run. A band holds the middle 80% of them.",
            "Each line is the mean of {n} runs. A band holds the middle 80% of them.",
            len(self.groups[0].runs),
        )
        axis = phrase("steps in training") if of == "steps" else phrase("reward in training")
        return Chart([group.series(of) for group in self.groups], phrase("episode"), axis, caption=caption, size=size)

    def sheet(self) -> "Picture":
        """The table."""
        from mazepup.pictures.page.sheet import Sheet

        one = self.groups[0].runs[0]
        ends = phrase("arrives") if one.has_goal else phrase("finishes")
        figures = [phrase("learnt"), ends, phrase("steps"), phrase("reward"), phrase("training steps")]
        header = [*(self.groups[0].settings or [phrase("runs")]), *figures]
        rows = [
            [
                *(map(_shown, group.settings.values()) if group.settings else [len(group.runs)]),
                _share(group.learnt),
                percent(group.finished),
                group.steps and round(group.steps, 1),
                group.reward,
                round(group.training_steps),
            ]
            for group in self.groups
        ]
        caption = sentences(
            phrase("Tested with exploring off. Learnt means that the referee finds it near enough to the best."),
            phrase("Steps and reward are means of the runs that arrive.")
            if one.has_goal and one.learnt is not None
            else phrase("Steps and reward are means of all the runs."),
            phrase("Seeds {first} to {last}.", first=one.seed, last=self.groups[0].runs[-1].seed),
        )
        return Sheet(header, rows, caption)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page

        return Page(self.chart(), self.sheet())

    def records(self) -> Iterable[Record]:
        return (group.record() for group in self.groups)


class Rows(Showable, list[Record]):
    """Rows of figures, which show as a table and save as CSV."""

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        return Sheet(list(self[0]) if self else [], [list(row.values()) for row in self])

    def records(self) -> Iterable[Record]:
        return self


def _share(share: float | None) -> str:
    return phrase("not known") if share is None else percent(share)


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if isinstance(value, float):
        return number(value, 6)
    return phrase("default") if value is None else getattr(value, "__name__", None) or str(value)


def _named(settings: dict[str, Any]) -> dict[str, object]:
    return {name: value if isinstance(value, int | float) else _shown(value) for name, value in settings.items()}
