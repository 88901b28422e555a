"""The result of `compare`: a chart of every setting's curve with its spread, and a table."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import percent, quoted, sentences
from mazepup.basics.world import Action
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.compare.group import Group, as_share, named, shown
from mazepup.training.compare.measures import label_of, measure_of
from mazepup.training.compare.tally import mean

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Picture


class Comparison(Showable, Sequence[Group]):
    """A group of runs for each setting. `.save("x.csv")` writes the table; `.runs` and `.curves` hold the detail."""

    def __init__(self, groups: Sequence[Group], share: float = 1.0) -> None:
        self.groups, self.share = groups, share  # The share of its runs that are done.
        self.looks: dict[str, Any] = {}  # Options for `chart`, for when it shows or saves itself.

    def __getitem__(self, index: Any) -> Any:
        return self.groups[index]

    def __len__(self) -> int:
        return len(self.groups)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparison) and all(
            [getattr(group, part) for group in self] == [getattr(group, part) for group in other]
            for part in ("settings", "tallies" if self.groups[0].tallies else "runs")
        )

    @property
    def runs(self) -> "Rows":
        """A row for each run."""
        figures = ("seed", "learnt", "finished", "steps", "reward")
        return Rows(
            named(group.settings)
            | {name: getattr(run, name) for name in figures}
            | {"training_steps": run.history.total_steps}
            for group in self.groups
            for run in group.runs
        )

    @property
    def curves(self) -> "Rows":
        """A row for each setting and each point of its curves."""

        def rows(group: Group) -> Iterator[Record]:
            columns: dict[str, Sequence[float] | None] = {}
            for of in group.tallies or ("steps", "reward"):
                curve = group.curve(of) if group.tallies else group.series(str(of), None)
                columns |= {group.unit: curve.xs, str(of): curve.ys, f"{of}_low": curve.low, f"{of}_high": curve.high}
            for place in range(len(curve.xs)):
                yield named(group.settings) | {name: column[place] for name, column in columns.items() if column}

        return Rows(row for group in self.groups for row in rows(group))

    def curves_of(self, of: Action = None, *, middle: str = "mean", spread: str | None = None) -> list[Curve]:
        """Each group's `curve`."""
        return [group.curve(of, middle=middle, spread=spread) for group in self.groups]

    def against(self, setting: str, of: Action = None) -> list[Curve]:
        """A measure's mean over all of training, against a setting: a curve for each mix of the other settings."""
        if not all(isinstance(group.settings.get(setting), int | float) for group in self.groups):
            problem = deferred("{name} was not varied over some numbers. Give compare a list, like explore=[0.1, 0.2].")
            raise BadValueError(phrase(problem, name=quoted(setting)))
        lines: dict[str, list[tuple[float, float, float]]] = {}
        for group in self.groups:
            others = Group({name: value for name, value in group.settings.items() if name != setting})
            lines.setdefault(others.label, []).append((group.settings[setting], *group.tally(of).overall()))
        curves = []
        for name, points in lines.items():
            columns = ((x, y, y - reach, y + reach) for x, y, reach in sorted(points))
            xs, ys, low, high = zip(*columns, strict=True)
            curves.append(Curve(name, xs, ys, low, high, "dots"))
        return curves

    def chart(
        self,
        of: Action = None,
        size: tuple[int, int] = (520, 260),
        *,
        middle: str = "mean",
        spread: str | None = None,
        **looks: Any,
    ) -> "Chart":
        """The learning curves of one measure. Anything else, such as `y_limits=(-100, 0)`, is as for a `Chart`."""
        from mazepup.pictures.charts.lines import Chart

        first = self.groups[0]
        of = first.tally(of).of
        spread = spread or first.usual_spread(of, middle)
        across = phrase("step") if first.unit == "step" else phrase("episode")
        curves, caption = self.curves_of(of, middle=middle, spread=spread), self._caption(middle, spread)
        if (
            (stretch := int(curves[0].xs[0])) > 1
            and not measure_of(of).is_level
            and len({c.xs[0] for c in curves}) == 1
        ):
            covers = plural("A point covers {n} episode.", "A point covers {n} episodes.", stretch)
            if first.unit == "step":
                covers = plural("A point covers {n} step.", "A point covers {n} steps.", stretch)
            caption = sentences(caption, covers)
        if not (measure_of(of).is_level or looks.keys() & {"x_limits", "y_limits", "y_scale"}):
            looks["y_limits"] = limits_to_show_the_gap(curves)
            if looks["y_limits"]:
                caption = sentences(caption, phrase("Early values are off the chart, so that the later gap shows."))
        usual: dict[str, Any] = {"x_label": across, "y_label": label_of(of), "caption": caption, "size": size}
        return Chart(curves, **usual | looks)

    def _caption(self, middle: str, spread: str) -> str:
        runs = min(group.count for group in self.groups)
        if runs < max(group.count for group in self.groups):
            line = phrase("More runs are still to come.")
        elif middle == "median":
            line = plural("Each line is the median of {n} run.", "Each line is the median of {n} runs.", runs)
        else:
            line = plural("Each line is the mean of {n} run.", "Each line is the mean of {n} runs.", runs)
        if spread == "runs":
            return sentences(line, phrase("A band holds the middle 80% of them."))
        has_band = spread == "mean" and runs > 1
        return sentences(line, phrase("A band is two standard errors either way.") if has_band else "")

    def sheet(self) -> "Picture":
        """The table."""
        return self._measures_sheet() if self.groups[0].tallies else self._referees_sheet()

    def _measures_sheet(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        first = self.groups[0]
        header, has_late = [*(first.settings or [phrase("runs")])], False
        for of in first.tallies:
            header.append(str(of))
            if f"{of}_late" in first.summary():
                header, has_late = [*header, phrase("{measure}, late", measure=of)], True
        levels = [measure_of(of).is_level for of in first.tallies]
        rows = [
            [*(map(shown, group.settings.values()) if group.settings else [group.count]), *group.summary().values()]
            for group in self.groups
        ]
        told = [
            phrase("Means are over all of training, with exploring on.") * (not all(levels)),
            phrase("Late is its last tenth.") * has_late,
            phrase("Totals and errors are as they were at the end.") * any(levels),
            phrase("Seeds {first} to {last}.", first=first.seeds[0], last=first.seeds[-1]),
        ]
        return Sheet(header, rows, sentences(*told))

    def _referees_sheet(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        one = self.groups[0].runs[0]
        ends = phrase("arrives") if one.has_goal else phrase("finishes")
        figures = [phrase("learnt"), ends, phrase("steps"), phrase("reward"), phrase("training steps")]
        header = [*(self.groups[0].settings or [phrase("runs")]), *figures]
        rows = [
            [
                *(map(shown, group.settings.values()) if group.settings else [len(group.runs)]),
                as_share(group.learnt),
                percent(group.finished),
                group.steps and round(group.steps, 1),
                group.reward,
                round(group.training_steps),
            ]
            for group in self.groups
        ]
        mark = next(filter(None, (group.runs[0].solved_at for group in self.groups)), one.solved_at)
        caption = sentences(
            phrase("Tested with exploring off. Learnt means that the referee finds it near enough to the best.")
            if mark is None
            else phrase("Tested with exploring off. Learnt means a reward of at least {mark:g}.", mark=mark),
            phrase("Steps and reward are means of the runs that arrive.")
            if one.has_goal and one.learnt is not None
            else phrase("Steps and reward are means of all the runs."),
            phrase("Seeds {first} to {last}.", first=one.seed, last=self.groups[0].runs[-1].seed),
        )
        return Sheet(header, rows, caption)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page

        return Page(*(self.chart(of, **self.looks) for of in self.groups[0].tallies or ["reward"]), self.sheet())

    def records(self) -> Iterable[Record]:
        return (group.record() for group in self.groups)


def limits_to_show_the_gap(curves: Sequence[Curve]) -> tuple[float | None, float | None] | None:
    """Limits for the y axis, if lines settle at clearly different levels and their first values would flatten that.

    >>> limits_to_show_the_gap([Curve("", range(20), [-2000] + [level] * 19) for level in (-50, -25)])
    (-100.0, None)
    """
    lates = [curve.ys[len(curve.ys) // 2 :] for curve in curves]
    if len(curves) < 2 or min(map(len, lates)) < 10:
        return None
    levels = list(map(mean, lates))
    gap, every = max(levels) - min(levels), [y for curve in curves for y in curve.ys]
    doubt = max(
        sqrt(mean((y - level) ** 2 for y in late) / len(late)) for late, level in zip(lates, levels, strict=True)
    )
    if gap <= 4 * doubt or gap > (max(every) - min(every)) / 8:
        return None
    low, high = min(min(levels) - 2 * gap, *map(min, lates)), max(max(levels) + 2 * gap, *map(max, lates))
    limits = low if min(every) < low - 3 * gap else None, high if max(every) > high + 3 * gap else None
    return None if limits == (None, None) else limits


class Rows(Showable, list[Record]):
    """Rows of figures, which show as a table and save as CSV."""

    def picture(self) -> "Picture":
        from mazepup.pictures.page.sheet import Sheet

        return Sheet(list(self[0]) if self else [], [list(row.values()) for row in self])

    def records(self) -> Iterable[Record]:
        return self
