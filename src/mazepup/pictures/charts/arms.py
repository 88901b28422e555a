"""A bandit's arms side by side: what each is thought to pay, against what it really pays."""

from collections.abc import Sequence
from typing import NamedTuple

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number
from mazepup.pictures.charts.axes import axis_for, tick_label
from mazepup.pictures.page.picture import Drawing, Line, Picture, figure
from mazepup.pictures.page.sheet import Sheet


class Arm(NamedTuple):
    """One arm. Whatever is None is left out of the picture."""

    name: str
    mean: float | None
    estimate: float | None = None
    pulls: int | None = None
    bonus: float | None = None  # What UCB adds to the estimate.
    chance: float | None = None  # Of being pulled next, unless it explores.


class Arms(Picture):
    """A bar for each estimate, and a line across it at the true mean. `chosen` names the arm just pulled.

    With `prefers`, the bars are a gradient bandit's preferences.
    """

    def __init__(
        self, arms: Sequence[Arm], chosen: str = "", size: tuple[int, int] = (560, 300), *, prefers: bool = False
    ) -> None:
        self.arms, self.chosen, self.size, self.prefers = arms, chosen, size, prefers
        self.bars = phrase("preference") if prefers else phrase("estimate")

    def sentence(self) -> str:
        said = [plural("A bandit with {n} arm.", "A bandit with {n} arms.", len(self.arms))]
        estimate = deferred("The highest estimate is {value}, for {arm}.")
        for field, message in (
            ("estimate", deferred("The highest preference is {value}, for {arm}.") if self.prefers else estimate),
            ("mean", deferred("The highest true mean is {value}, for {arm}.")),
        ):
            known = [(value, arm.name) for arm in self.arms if (value := getattr(arm, field)) is not None]
            if known:
                value, name = max(known)
                said.append(phrase(message, value=number(value, 2), arm=name))
        return " ".join(said)

    def parts(self) -> list[Line]:
        headings = [phrase("arm"), phrase("true mean"), self.bars, phrase("pulls"), phrase("bonus"), phrase("chance")]
        shown = [place for place in range(6) if any(arm[place] is not None for arm in self.arms)]
        return Sheet([headings[place] for place in shown], [[arm[p] for p in shown] for arm in self.arms]).parts()

    def drawing(self) -> Drawing:
        width, height = self.size
        values = [value for arm in self.arms for value in (arm.mean, arm.estimate) if value is not None]
        values += [(arm.estimate or 0) + arm.bonus for arm in self.arms if arm.bonus is not None]
        by_chance = any(arm.chance is not None for arm in self.arms)
        up, pulled = axis_for([-1, 1, *values], 5, widen=True), any(arm.pulls is not None for arm in self.arms)
        left, top, bottom = 56 if by_chance else 44, 34, height - 28 - 18 * (pulled + by_chance)
        each = (width - left) / len(self.arms)

        def y_at(value: float) -> float:
            return round(bottom - up.share(value) * (bottom - top), 1)

        shapes = [
            tag("path", d="".join(f"M{left} {y_at(tick)}H{width}" for tick in up.ticks), class_="mp-rule"),
            *[tag("text", tick_label(y), x=left - 6, y=y_at(y) + 4, class_="mp-tick mp-end") for y in up.ticks],
            tag("text", phrase("arm"), x=left - 6, y=bottom + 22, class_="mp-tick mp-end"),
            tag("text", phrase("pulls") if pulled else "", x=left - 6, y=bottom + 40, class_="mp-tick mp-end"),
            tag("text", phrase("% next") * by_chance, x=left - 6, y=height - 6, class_="mp-tick mp-end"),
            self._key(left),
        ]
        for place, (name, mean, estimate, pulls, bonus, chance) in enumerate(self.arms):
            x, middle = round(left + each * place, 1), round(left + each * (place + 0.5), 1)
            if name == self.chosen:
                shapes.append(tag("path", d=f"M{x} {top}h{each:.1f}V{height}H{x}z", class_="mp-shaded"))
            if estimate is not None:
                bar = f"M{x + each * 0.22:.1f} {y_at(0)}V{y_at(estimate)}h{each * 0.56:.1f}V{y_at(0)}z"
                shapes.append(tag("path", d=bar, class_="mp-band-0"))
            if estimate is not None and bonus is not None:
                shapes.append(_whisker(middle, y_at(estimate), y_at(estimate + bonus)))
            if chance is not None and (each > 28 or chance >= 0.2):
                shapes.append(tag("text", round(100 * chance), x=middle, y=height - 6, class_="mp-tick mp-middle"))
            if mean is not None:
                shapes.append(_level(x + each * 0.1, y_at(mean), each * 0.8))
            shapes.append(tag("text", place + 1, x=middle, y=bottom + 22, class_="mp-label mp-middle mp-bold"))
            if pulls is not None and (each > 28 or pulls == max(arm.pulls or 0 for arm in self.arms)):
                shapes.append(tag("text", tick_label(pulls), x=middle, y=bottom + 40, class_="mp-tick mp-middle"))
        shapes.append(tag("path", d=f"M{left} {y_at(0)}H{width}", class_="mp-axis"))
        return Drawing(width, height, join(shapes))

    def _key(self, x: float) -> Markup:
        shapes = []
        if any(arm.estimate is not None for arm in self.arms):
            shapes += [tag("path", d=f"M{x} 4h16v16h-16z", class_="mp-band-0"), _label(self.bars, x + 22)]
            x += 120 if self.prefers else 104
        if any(arm.bonus is not None for arm in self.arms):
            shapes += [_whisker(x + 6, 20, 4), _label(phrase("bonus"), x + 18)]
            x += 80
        if any(arm.mean is not None for arm in self.arms):
            shapes += [_level(x, 12, 24), _label(phrase("true mean"), x + 32)]
        return join(shapes)

    def html(self) -> Markup:
        width, height, shapes = self.drawing()
        box = f"0 0 {width} {height}"
        named = {"role": "img", "aria_label": self.sentence(), "class_": "mp-picture mp-arms"}
        return figure(tag("svg", shapes, viewBox=box, width=width, height=height, **named), "")


def _level(x: float, y: float, length: float) -> Markup:
    return tag("path", d=f"M{x:.1f} {y - 2:.1f}h{length:.1f}v4h{-length:.1f}z", class_="mp-band-1")


def _whisker(x: float, foot: float, top: float) -> Markup:
    return tag("path", d=f"M{x} {foot}V{top}m-6 0h12", class_="mp-axis")


def _label(words: str, x: float) -> Markup:
    return tag("text", words, x=x, y=17, class_="mp-label")
