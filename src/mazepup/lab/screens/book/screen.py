"""The book: a gallery, and then one figure, which is drawn as it runs."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.course.book.finding import figure_called, figures
from mazepup.course.book.frame import Figure
from mazepup.course.book.result import Result
from mazepup.lab.activity import Activity, Status, Tab, heading_of, main_button, run_button
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.book.gallery import gallery, route_of
from mazepup.lab.screens.book.session import BookSession
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import (
    button,
    icon,
    ladder_control,
    row,
    rungs_of,
    setting_control,
    typed_number,
    typed_setting,
)
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.panels import Panels
from mazepup.pictures.page.picture import Picture
from mazepup.pictures.page.showable import Showable

if TYPE_CHECKING:
    from mazepup.lab.app import App

ALONE, IN_COMPANY = (440, 290), (440, 215)  # A chart's size. A phone shrinks it, and its letters can still be read.
BEFORE, AFTER = deferred("Before this: {figure}"), deferred("After this: {figure}")
FILES = {
    ".svg": deferred("Picture (SVG)"),
    ".csv": deferred("Numbers (CSV)"),
    ".html": deferred("Web page"),
    ".py": deferred("Program (Python)"),
}


class BookScreen(Activity, Screen):
    """The gallery, or one figure. `result` is always of the settings that are on show."""

    tabs: Mapping[str, Tab] = {
        "figure": Tab(deferred("Figure"), "settings"),
        "program": Tab(deferred("Program"), "python"),
        "save": Tab(deferred("Save"), "save"),
    }
    look = "book"
    session: BookSession

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.shared(BookSession))
        self.player = Player(app)
        self.running: Figure | None = None  # What `result` and `trouble` belong to.
        self.result: Result | None = None
        self.trouble = ""
        self.run_number = 0

    def enter(self, argument: str) -> None:
        self.title, self.tab, self.running = deferred("The book"), "figure", None
        self.session.switch("")
        if argument:
            kind = figure_called(argument.replace("%20", " "))
            self.session.switch(kind.name)
            self.title = kind.full_title()
            self.start()

    # Running.

    def start(self) -> None:
        self.running, self.result, self.trouble = self.session.figure, None, ""
        self.run_number += 1
        self.player.start("figure", self.making(self.running))

    def making(self, figure: Figure) -> Job:
        try:
            for self.result in Result.stages_of(figure):
                yield 0
        except MazepupError as error:
            self.result, self.trouble = None, str(error)
        except Exception:
            self.result, self.trouble = None, phrase("Something went wrong in mazepup itself.")
            raise

    def keep_up(self) -> None:
        """Start again if the settings have changed, here or in another tab. Its first stage is drawn at once."""
        if self.running and self.running.values() != self.session.figure.values():
            self.start()
            self.player.advance()

    @property
    def is_made(self) -> bool:
        return self.result is not None and not self.player.mode

    @handler
    def run(self) -> None:
        if self.player.mode:
            self.player.pause()
        elif self.running:
            self.start()

    # Settings.

    def setting_in(self, event: Event) -> str:
        return check_word("setting", event.name, list(self.session.figure.settings()))

    @handler
    def set(self, event: Event) -> None:
        name = self.setting_in(event)
        self.session.end_run()
        self.session.set(name, typed_setting(self.session.figure, name, event.value, event.checked))

    @handler
    def slide(self, event: Event) -> None:
        name = self.setting_in(event)
        rungs = rungs_of(self.session.figure.settings()[name])
        self.session.set(name, rungs[check_whole(name, typed_number(event.value), 0, len(rungs) - 1)])

    @handler
    def reset(self) -> None:
        self.session.reset()

    # Taking it away.

    @handler
    def open_python(self) -> None:
        from mazepup.lab.screens.python.screen import open_program

        open_program(self.app, self.session.figure.source(), self.session.figure.label())

    @handler
    def copy(self) -> None:
        self.app.copy(self.session.figure.source())

    @handler
    def download(self, event: Event) -> None:
        ending, figure = check_word("file", event.value, list(FILES)), self.session.figure
        name = "figure " * figure.name[0].isdigit() + figure.name
        name = name.replace(" ", "_").replace(".", "_") + ending
        if ending == ".py":
            self.app.download(name, figure.source())
        elif self.result and self.is_made:
            self.app.download(name, self.result.file_text(name))

    # Drawing.

    def world(self) -> Child:
        if self.result is None:
            words = phrase("There is no figure to show.") if self.trouble else phrase("Working it out\u2026")
            return part("figure", tag("p", words, class_="book-waiting"), class_="card book-figure")
        # Drawing takes time from the run, so a running figure is drawn only a few times a second.
        shown, moment = self.result.shown, self.player.beat if self.player.is_running else self.result
        drawn = self.remembered("figure", (self.run_number, moment), lambda: fitted(shown).html())
        return part("figure", drawn, class_="card book-figure")

    def buttons(self) -> Child:
        player, is_usual = self.player, not self.session.figure.differences()
        return (
            run_button(phrase("Run again"), "train", "run", player.is_running, player.paused, class_="primary"),
            main_button(phrase("Reset"), "forget", "reset", off=is_usual, title=phrase("Use the book's settings")),
        )

    def status(self) -> Status:
        if self.trouble:
            return Status(phrase("These settings do not make a figure."), self.trouble, trouble=True)
        if self.player.mode:
            share = self.result.share if self.result else 0
            bar = tag("progress", value=None if share is None else f"{share:.2f}", aria_label=phrase("Work done"))
            news = phrase("It is paused.") if self.player.paused else phrase("It is running.")
            return Status(news, phrase("The figure is not finished yet."), offer=bar)
        if self.session.figure.differences():
            return Status(phrase("This figure has your settings."), phrase("What to notice may not hold now."))
        detail = phrase("Change a setting, and it runs again.") if self.session.figure.settings() else ""
        return Status(phrase("This figure has the book's settings."), detail)

    def panel(self) -> Child:
        figure = self.session.figure
        if self.tab == "program":
            source = self.remembered("program", (figure.name, figure.values()), figure.source)
            return (
                row(button(phrase("Open in Python"), "open_python", class_="primary"), button(phrase("Copy"), "copy")),
                tag("pre", source, class_="book-program", tabindex=0, role="group", aria_label=phrase("The program")),
            )
        if self.tab == "save":
            files = [
                button(phrase(label), "download", data_value=ending, off=ending != ".py" and not self.is_made)
                for ending, label in FILES.items()
            ]
            later = tag("p", phrase("You can save the figure when it is finished."))
            return tag("h2", phrase("Download")), row(files), None if self.is_made else later
        notice = tag(
            "div",
            tag("h2", phrase("What to notice"), " ", tag("small", phrase("(with the book's settings)"))),
            tag("p", phrase(figure.notice)),
            class_="book-notice",
        )
        controls = [
            setting_control(figure, name, "set")
            if setting.kind in ("word", "words")
            else ladder_control(figure, name, "set", "slide")
            for name, setting in figure.settings().items()
        ]
        return tag("div", controls, class_="book-controls"), notice

    def neighbours(self) -> Markup:
        """Links to the figures before and after this one."""
        every, links = figures(), []
        here = every.index(type(self.session.figure))
        for place, sign, message in ((here - 1, "previous", BEFORE), (here + 1, "next", AFTER)):
            if 0 <= place < len(every):
                words = phrase(message, figure=every[place].label())
                links.append(tag("a", icon(sign), href=f"#{route_of(every[place])}", aria_label=words, title=words))
        return tag("nav", links, aria_label=phrase("Other figures"))

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        if not self.running:
            return gallery()
        self.keep_up()
        return super().view(heading_of(self.title, self.neighbours(), back=("book", phrase("All figures"))))


def fitted(shown: Showable, size: tuple[int, int] = ALONE) -> Picture:
    """A picture whose charts are of a size that suits the screen."""
    if isinstance(shown, Panels):
        size = IN_COMPANY if len(shown.panels) > 1 else size
        return Panels(*({title: fitted(panel, size)} for title, panel in shown.panels), caption=shown.caption)
    picture = shown.picture()
    return picture.resized(size) if isinstance(picture, Chart) else picture
