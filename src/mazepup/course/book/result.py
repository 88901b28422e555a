"""A figure that has been made: its picture, what to notice, its numbers and its program."""

from collections.abc import Iterable, Iterator
from typing import Any

from mazepup.basics.errors import BadValueError, NotFoundError, did_you_mean
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, quoted, sentences
from mazepup.course.book.frame import Figure
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.panels import Panels
from mazepup.pictures.page.picture import Heading, Page, Picture, Words
from mazepup.pictures.page.showable import Record, Showable


class Result(Showable):
    """A figure. It shows itself and saves. `.line(name)` gives one curve, and `.panels` has its charts or results."""

    def __init__(self, figure: Figure, shown: Showable, share: float | None) -> None:
        self._figure, self.shown, self.share = figure, shown, share

    @classmethod
    def stages_of(cls, figure: Figure) -> Iterator["Result"]:
        """Make a figure, giving it as it stands again and again."""
        for stage in type(figure).program(**figure.values()):
            yield cls(figure, stage, None) if isinstance(stage, Showable) else cls(figure, *stage)

    @property
    def title(self) -> str:
        """Its number in the book, and its title."""
        return self._figure.full_title()

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that made it."""
        return self._figure.values()

    @property
    def notice(self) -> str:
        """What to notice."""
        return sentences(self._figure.caveat(), phrase(self._figure.notice))

    @property
    def program(self) -> str:
        """A short program that makes it."""
        return self._figure.source()

    def _titled(self) -> list[tuple[str, Any]]:
        panels = self.shown.panels if isinstance(self.shown, Panels) else [("", self.shown)]
        return [(title or getattr(panel, "title", ""), panel) for title, panel in panels]

    @property
    def panels(self) -> list[Any]:
        """Each chart or result in it."""
        return [panel for _, panel in self._titled()]

    def panel(self, which: int | str) -> Any:
        """One panel, by its title or by its place, counting from 0."""
        for place, (title, panel) in enumerate(self._titled()):
            if which in (place, title):
                return panel
        names = listing((repr(title) if title else at for at, (title, _) in enumerate(self._titled())), "or")
        raise NotFoundError(phrase("There is no panel {name}. Type {names}.", name=quoted(which), names=names))

    def line(self, name: str, panel: int | str | None = None) -> Curve:
        """One curve, by its name. Say which `panel` if several have a line of that name."""
        panels = self.panels if panel is None else [self.panel(panel)]
        curves = [curve for each in panels if isinstance(each, Chart) for curve in each.series]
        found = [curve for curve in curves if curve.name == name]
        if len(found) > 1:
            raise BadValueError(
                phrase("Several panels have a line called {name}. Say which, like panel=0.", name=quoted(name))
            )
        if not found:
            names = list(dict.fromkeys(curve.name for curve in curves))
            problem = phrase("There is no line called {name}.", name=quoted(name))
            advice = phrase("Type {choices}.", choices=listing(map(repr, names), "or"))
            no_chart = phrase("This figure has no chart. Its results are in .panels.")
            raise NotFoundError(sentences(problem, did_you_mean(name, names), advice if names else no_chart))
        return found[0]

    def records(self) -> Iterable[Record]:
        return (self.shown if isinstance(self.shown, Panels) else Panels(self.shown)).records()

    def picture(self) -> Picture:
        return Page(Heading(self.title), self.shown.picture(), Words(self.notice))
