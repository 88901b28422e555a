"""Where a teacher with no class server draws each pupil's place in a study, as slips to print or links to send."""

from collections import Counter
from typing import TYPE_CHECKING

from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Markup, join, table, tag
from mazepup.basics.settings import check_whole
from mazepup.basics.words import count
from mazepup.course.progress.results import STUDY, STUDY_SIZES
from mazepup.course.study.part import GROUPS, SLIPS, deal
from mazepup.course.teaching.loading import load_pack
from mazepup.course.teaching.paper import code_boxes, to_print
from mazepup.course.teaching.shapes import Page
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.teachers.screen import address_advice, address_for_pupils
from mazepup.lab.widgets.controls import button, number_control, tick_box, typed_number

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_PUPILS = 500
WORDS = {place: word for word, place in SLIPS.items()}


class Slips(Component):
    """The same seed always deals the same slips, so nothing needs to be kept."""

    def __init__(self, app: "App", name: str) -> None:
        self.app, self.name = app, name
        self.pupils, self.seed, self.grouped = 30, seed_or_new(), False

    def words(self) -> list[str]:
        return [WORDS[place] for place in deal(self.seed, self.pupils, self.grouped)]

    def view(self) -> Markup:
        dealt = Counter(self.words())
        rows = [
            tag(
                "tr",
                tag("th", word, scope="row"),
                tag("td", "Whole class" if group is None else GROUPS[group]),
                tag("td", first),
                tag("td", dealt[word]),
            )
            for word, (group, first) in SLIPS.items()
            if dealt[word]
        ]
        change = f"{self.name}.change"
        return join(
            tag("h1", "Slips for a study"),
            tag("p", "Each pupil gets a word, drawn at random. Hand the slips out in order, from the top."),
            tag(
                "div",
                number_control("pupils", self.pupils, change, "Spare slips at the end do no harm.", None),
                number_control("seed", self.seed, change, "The same seed gives the same draw.", None),
                class_="study-settings",
            ),
            tick_box("Two groups: with and without the robot and camera", f"{self.name}.split", self.grouped),
            table(("Word", "Group", "First form", "Slips"), rows),
            tag(
                "div",
                button("Print the slips", f"{self.name}.print_them", class_="primary"),
                button("Copy as links", f"{self.name}.copy_links"),
                class_="row",
            ),
        )

    def page(self) -> Page:
        slips = [
            tag(
                "div",
                tag(
                    "p",
                    "Press ",
                    tag("b", "Course"),
                    ", then ",
                    tag("b", "Join a study"),
                    " at the foot of the page. Type: ",
                    tag("strong", word, class_="slip-word"),
                    tag("small", f"Slip {number}, seed {self.seed}"),
                ),
                code_boxes("After the first quiz:", STUDY, STUDY_SIZES),
                code_boxes("After the last quiz:", STUDY, STUDY_SIZES),
                class_="slip",
            )
            for number, word in enumerate(self.words(), 1)
        ]
        return Page("slips", "Slips", "A study", "", join(slips))

    @handler
    def change(self, event: Event) -> None:
        if event.name == "pupils":
            self.pupils = check_whole("The number of pupils", typed_number(event.value), 1, MOST_PUPILS)
        else:
            self.seed = seed_or_new(check_whole("seed", typed_number(event.value)) if event.value.strip() else None)

    @handler
    def split(self, event: Event) -> None:
        self.grouped = event.checked

    @handler
    def print_them(self) -> None:
        self.app.print_page(to_print(self.page(), load_pack().fonts))

    @handler
    def copy_links(self) -> None:
        self.app.copy("\n".join(f"{address_for_pupils(self.app)}#study/{word}" for word in self.words()))
        self.app.say(f"Copied: {count(self.pupils, 'link')}, one for each pupil.{address_advice(self.app)}")
