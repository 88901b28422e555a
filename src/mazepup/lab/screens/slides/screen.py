"""Slides for a projector. The slide's number is in the address, so a reload keeps the place."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.course.teaching.loading import load_pack
from mazepup.course.teaching.shapes import Deck, Slide, notes_id
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

ONWARDS, BACKWARDS = (
    ("ArrowRight", "PageDown", "Space"),
    ("ArrowLeft", "PageUp"),
)  # Clickers send one pair or the other.


class SlidesScreen(Screen):
    """`#slides/DECK` and `#slides/DECK/NUMBER`."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.decks = load_pack().decks
        self.deck: Deck = next(iter(self.decks.values()))
        self.number, self.revealed, self.shows_notes = 1, False, False
        self.live: Any = (
            None  # A Component with view(), and cue(), which says whether a clicker's press was its to use.
        )

    @property
    def slide(self) -> Slide:
        return self.deck.slides[self.number - 1]

    def enter(self, argument: str) -> None:
        name, _, number = argument.partition("/")
        self.deck = self.decks.get(name) or next(iter(self.decks.values()))
        wanted = int(number) if number.isdecimal() and len(number) < 6 else 1
        self.number, self.revealed, self.live = min(max(wanted, 1), len(self.deck.slides)), False, None
        self.title = f"{self.number}. {self.slide.title}"
        if self.slide.live:
            kind, _, rest = self.slide.live.partition(" ")
            self.live = import_module(f"mazepup.lab.screens.slides.{kind}").make(self.app, "live", rest)
        if name and name not in self.decks:
            missing = phrase("There are no slides called {name}.", name=quoted(name))
            raise NotFoundError(sentences(missing + did_you_mean(name, self.decks), phrase("Here are the first ones.")))

    def view(self) -> Markup:
        slide, number = self.slide, self.number
        shown = self.live.view() if self.live else slide.figure
        # The hidden words take up their room from the start, so that nothing jumps when they appear.
        reveal = tag("div", slide.reveal, class_="slide-reveal" + " slide-waiting" * (not self.revealed))
        words = tag(
            "div", slide.text, tag("div", reveal, aria_live="polite") if slide.reveal else None, class_="slide-words"
        )
        letters = sum(len(piece.rpartition(">")[2]) for piece in (slide.text + slide.reveal).split("<"))
        body = tag(
            "div",
            words if slide.text or slide.reveal else None,
            tag("div", shown, class_="slide-figure") if shown else None,
            class_="slide-body" + " slide-wordy" * (letters > 200 and bool(shown)),
        )
        return tag(
            "div",
            tag("section", tag("h1", slide.title), body, id=f"slide-{self.deck.id}-{number}", class_="slide"),
            self.notes() if self.shows_notes else None,
            self.controls(),
            id="slides",
            data_page_key="press",
            data_keys=" ".join([*ONWARDS, *BACKWARDS, "Home", "End"]),
        )

    def notes(self) -> Markup:
        when = [tag("b", phrase("Minutes {span}.", span=self.slide.when)), " "] if self.slide.when else None
        printed = tag("a", phrase("All the notes, to print"), href=f"#teachers/{notes_id(self.deck)}")
        return tag(
            "section",
            tag("p", when, printed),
            self.slide.notes,
            id="slide-notes",
            aria_label=phrase("Notes"),
            tabindex=0,
        )

    def controls(self) -> Markup:
        """No button but Next keeps the focus, or Space would press it again in place of turning the page."""
        return tag(
            "nav",
            tag("a", phrase("Leave"), href="#teachers"),
            button(phrase("Notes"), "toggle_notes", pressed=self.shows_notes, data_focus="main"),
            tag("button", phrase("Full screen"), type="button", data_full_screen=True, data_focus="main"),
            tag(
                "span",
                phrase("{number} of {slides}", number=self.number, slides=len(self.deck.slides)),
                class_="slide-number",
            ),
            button(phrase("Back"), "back", data_focus="main"),
            button(phrase("Next"), "onward", class_="primary"),
            id="slide-controls",
            aria_label=phrase("Slides"),
        )

    def turn_to(self, number: int) -> None:
        if 1 <= number <= len(self.deck.slides):
            self.app.go(f"slides/{self.deck.id}/{number}", replace=True)

    @handler
    def onward(self) -> None:
        """Run the next bit of the demonstration, or else show what was held back, or else turn the page."""
        if self.live and self.live.cue():
            return
        if self.slide.reveal and not self.revealed:
            self.revealed = True
        else:
            self.turn_to(self.number + 1)

    @handler
    def back(self) -> None:
        self.turn_to(self.number - 1)

    @handler
    def press(self, event: Event) -> None:
        if event.value in ONWARDS:
            self.onward()
        else:
            self.turn_to({"Home": 1, "End": len(self.deck.slides)}.get(event.value, self.number - 1))

    @handler
    def toggle_notes(self) -> None:
        self.shows_notes = not self.shows_notes
