"""A report on an agent: one page that needs nothing else, and prints on at most six sheets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.files import FileName, as_path, save_files
from mazepup.basics.messages import phrase
from mazepup.basics.say import say
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_whole
from mazepup.basics.words import quoted
from mazepup.basics.world import State, as_state
from mazepup.pictures.page.picture import Words
from mazepup.pictures.page.showable import Showable, csv_text
from mazepup.training.report.figures import has_box
from mazepup.training.report.paper import Heading, Paper, prose_pictures
from mazepup.training.report.sections import Recorded, Sections, name_of

MOST_SHEETS, MOST_STATES, MOST_BOXES, MOST_PROSE = 6, 6, 4, 200_000

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


class Report(Showable):
    """The page. `pages` is about how many it prints on. `save_figures` writes its pictures and numbers."""

    def __init__(self, paper: Paper, sections: Sections) -> None:
        self._paper, self.pages, self.figures = paper, paper.sheets(), sections.figures
        self._files = {f"{name}.csv": csv_text(records) for name, records in sections.data.items()}
        self._files |= {"program.py": sections.program} if sections.program else {}

    def picture(self) -> Paper:
        return self._paper

    def save_figures(self, folder: FileName) -> None:
        """Write each figure as SVG, and the numbers behind them as CSV. Any files that were there are kept."""
        save_files(folder, self._files | {f"{name}.svg": one.svg() for name, one in self.figures.items()})


def check_wording(name: FileName | None, title: str, author: str, prose: str) -> None:
    """Make sure that a report's name and a user's own words will do."""
    if name is not None and as_path(name).suffix.lower() != ".html":
        raise BadValueError(
            phrase(
                "A report's name ends in .html, not {name}. Print it from a browser for a PDF.", name=quoted(str(name))
            )
        )
    for option, text in {"title": title, "author": author, "prose": prose}.items():
        if not isinstance(text, str):
            raise BadTypeError(
                phrase("{option} is text, in quotes. You gave {text}.", option=option, text=quoted(text))
            )
        if len(text) > MOST_PROSE:
            raise BadValueError(
                phrase(
                    "{option} is too long. The limit is {most_prose:,} letters.", option=option, most_prose=MOST_PROSE
                )
            )


def make_report(
    agent: "Agent",
    name: FileName | None = None,
    *,
    title: str = "",
    author: str = "",
    prose: str = "",
    runs: int | None = None,
    states: Sequence[State] = (),
    boxes: Sequence[Cell] = (),
    figures: FileName | None = None,
    recorded: Recorded | None = None,
) -> Report:
    """Report on an agent, which is not changed.

    `runs` is how many seeds the curve shows (5). `states` are those to follow over time, and `boxes` the box's squares
    to draw the policy for. `figures` is a folder for SVG and CSV files. `recorded` is from a starter kit.
    """
    check_wording(name, title, author, prose)
    if len(states) > MOST_STATES or len(boxes) > MOST_BOXES:
        raise BadValueError(
            phrase(
                "A report has room for {most_states} states and {most_boxes} squares for the box.",
                most_states=MOST_STATES,
                most_boxes=MOST_BOXES,
            )
        )
    if boxes and not has_box(agent.world):
        raise BadValueError(phrase("This world has no box to place."))
    for state in states:
        agent.table[state]  # A state that does not exist is refused here.
    runs = None if runs is None else check_whole("runs", runs, 1, 1000)

    sections, own = Sections(agent, recorded or Recorded()), prose_pictures(prose)
    pictures = [
        *[Words(author)] * bool(author),
        *sections.method(),
        *sections.rewards(runs),
        *sections.values(list(map(as_state, states))),
        *sections.policy(list(map(as_state, boxes))),
        *sections.distance(),
        *[Heading(phrase("Discussion"))] * (bool(own) and not isinstance(own[0], Heading)),
        *own,
        *sections.reproducing(),
    ]
    report = Report(Paper(title or phrase("Learning in {world}", world=name_of(agent.world)), pictures), sections)
    if report.pages > MOST_SHEETS:
        say(
            phrase(
                "This report may print on {pages} pages, not {most_sheets}. Nothing was cut: shorten your prose.",
                pages=report.pages,
                most_sheets=MOST_SHEETS,
            )
        )
    if name is not None:
        report.save(name)
    if figures is not None:
        report.save_figures(figures)
    return report
