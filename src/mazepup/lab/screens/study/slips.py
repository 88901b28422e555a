"""Where a teacher with no class server draws each pupil's place in a study, as slips to print or links to send."""

from collections import Counter
from typing import TYPE_CHECKING

from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Markup, join, marked_up, table, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.basics.words import sentences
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
                tag("td", phrase("Whole class") if group is None else phrase(GROUPS[group])),
                tag("td", first),
                tag("td", dealt[word]),
            )
            for word, (group, first) in SLIPS.items()
            if dealt[word]
        ]
        change = f"{self.name}.change"
        return join(
            tag("h1", phrase("Slips for a study")),
            tag("p", phrase("Each pupil gets a word, drawn at random. Hand the slips out in order, from the top.")),
            tag(
                "div",
                number_control("pupils", self.pupils, change, phrase("Spare slips at the end do no harm."), None),
                number_control("seed", self.seed, change, phrase("The same seed gives the same draw."), None),
                class_="study-settings",
            ),
            tick_box(phrase("Two groups: with and without the robot and camera"), f"{self.name}.split", self.grouped),
            table((phrase("Word"), phrase("Group"), phrase("First form"), phrase("Slips")), rows),
            tag(
                "div",
                button(phrase("Print the slips"), f"{self.name}.print_them", class_="primary"),
                button(phrase("Copy as links"), f"{self.name}.copy_links"),
                class_="row",
            ),
        )

    def page(self) -> Page:
        slips = [
            tag(
                "div",
                tag(
                    "p",
                    marked_up(
                        "Press {course}, then {join} at the foot of the page. Type: {word}",
                        course=tag("b", phrase("Course")),
                        join=tag("b", phrase("Join a study")),
                        word=tag("strong", word, class_="slip-word"),
                    ),
                    tag("small", phrase("Slip {number}, seed {seed}", number=number, seed=self.seed)),
                ),
                code_boxes(phrase("After the first quiz:"), STUDY, STUDY_SIZES),
                code_boxes(phrase("After the last quiz:"), STUDY, STUDY_SIZES),
                class_="slip",
            )
            for number, word in enumerate(self.words(), 1)
        ]
        return Page("slips", phrase("Slips"), phrase("A study"), "", join(slips))

    @handler
    def change(self, event: Event) -> None:
        if event.name == "pupils":
            self.pupils = check_whole(phrase("The number of pupils"), typed_number(event.value), 1, MOST_PUPILS)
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
        copied = plural("Copied: {n} link, one for each pupil.", "Copied: {n} links, one for each pupil.", self.pupils)
        self.app.say(sentences(copied, address_advice(self.app)))
