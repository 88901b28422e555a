"""For teachers: what to do right now, the pupils' links, the class's results, and every page of the pack."""

from typing import TYPE_CHECKING

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.markup import Child, Markup, marked_up, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.course.format.shapes import Lesson
from mazepup.course.teaching.loading import load_pack
from mazepup.course.teaching.paper import entries, in_the_lab, to_print
from mazepup.course.teaching.shapes import FIRST_PAGE, Page, group_of
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.course.results import ClassResults
from mazepup.lab.screens.course.work import the_course
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App


def reaches_pupils(app: "App") -> bool:
    """A lab that is only a file has no address that would work on a pupil's computer. Nor has one on loopback."""
    scheme, _, rest = app.address.partition("://")
    return scheme in ("http", "https") and not rest.startswith(("127.", "localhost:", "localhost/", "[::1]"))


def address_for_pupils(app: "App") -> str:
    return app.address if reaches_pupils(app) else "mazepup.html"


def address_advice(app: "App") -> str:
    return "" if reaches_pupils(app) else phrase("Put the address of the pupils' copy in place of mazepup.html.")


def page_for_it() -> Markup:
    return tag("a", phrase("the page for IT staff"), href="#teachers/it")


class TeachersScreen(Screen):
    """`#teachers`, and `#teachers/PAGE`."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.pack = load_pack()
        self.results = ClassResults(app, "results")
        self.page: Page | None = None

    def enter(self, argument: str) -> None:
        self.page = self.pack.pages.get(argument)
        self.title = f"{self.page.title} | {self.page.group}" if self.page else phrase("Teachers")
        if argument and not self.page:
            missing = phrase("The teacher's pack has no page called {name}.", name=quoted(argument))
            raise NotFoundError(sentences(missing, did_you_mean(argument, self.pack.pages)))

    def view(self) -> Markup:
        return self.page_view(self.page) if self.page else self.home()

    def page_view(self, page: Page) -> Markup:
        bar = tag(
            "p",
            tag("a", "\u2039 ", phrase("Teachers"), href="#teachers"),
            button(phrase("Print"), "print_it", class_="primary"),
            class_="teachers-bar",
        )
        return tag("div", bar, part("paper", in_the_lab(page)), id="teachers-page")

    def home(self) -> Markup:
        lessons = {group_of(lesson): lesson for lesson in the_course().lessons.values()}
        groups = self.pack.groups()
        cards = {
            group: tag(
                "section",
                tag("h3", group),
                entries(items),
                self.pupils_link(lessons[group]) if group in lessons else None,
                class_="card teachers-card",
            )
            for group, items in groups.items()
        }

        def shelf(title: str, wanted: bool, *more: Markup | None) -> Markup:
            chosen = [card for group, card in cards.items() if (group in lessons) == wanted]
            return tag("section", tag("h2", title), more, tag("div", chosen, class_="teachers-cards"))

        return tag(
            "div",
            tag("section", self.pack.pages[FIRST_PAGE].body, class_="teachers-now"),
            shelf(phrase("The lessons"), True, self.about_links()),
            tag("section", tag("h2", phrase("Who is stuck? The class view")), self.class_view()),
            tag("section", tag("h2", phrase("How did the class do?")), self.results.view()),
            shelf(phrase("The rest of the pack"), False),
            id="teachers-home",
        )

    def about_links(self) -> Markup | None:
        if self.app.class_line:
            words = phrase(
                "Have pupils join the class before they follow a link. Or send everyone there from your page."
            )
            return tag("p", words)
        advice = marked_up(
            "This copy of the lab has no web address that pupils can use. Give them the file mazepup.html, or ask IT "
            "to put it on a web page. Then these links will work for them. Give IT this: {page}.",
            page=page_for_it(),
        )
        return None if reaches_pupils(self.app) else tag("p", advice)

    def class_view(self) -> Markup:
        guide = tag("a", phrase("How to run it"), href="#teachers/class-view")
        if self.app.class_line:
            return tag("p", phrase("It is running. Your page is at the secret link in its terminal."), " ", guide)
        gives = phrase(
            "A live page for you: who is on which task, who is stuck and why. Pupils get nicknames, and their "
            "work follows them to any computer or iPad."
        )
        cards: dict[str, Child] = {
            phrase("What it gives"): (gives, " ", guide),
            phrase("What to ask IT"): marked_up(
                "Ask them to install mazepup on your computer, and to let pupils reach it on port 8650. "
                "Give them this: {page}. Then you type {command} to start it.",
                page=page_for_it(),
                command=tag("code", "mazepup class"),
            ),
            phrase("Without it"): phrase(
                "Every lesson still works. Each ends with a result code. Paste the class's codes below."
            ),
        }
        shown = [
            tag("div", tag("h3", title), tag("p", words), class_="card teachers-card") for title, words in cards.items()
        ]
        return tag("div", shown, class_="teachers-cards")

    def link_to(self, lesson: Lesson) -> str:
        return f"{address_for_pupils(self.app)}#course/{lesson.id}"

    def pupils_link(self, lesson: Lesson) -> Markup:
        named = phrase("Copy the link to {title}", title=lesson.title)
        return tag(
            "p",
            tag("b", phrase("Pupils' link")),
            tag("a", self.link_to(lesson), href=f"#course/{lesson.id}"),
            button(phrase("Copy"), "copy_link", data_value=lesson.id, aria_label=named),
            class_="teachers-link",
        )

    @handler
    def copy_link(self, event: Event) -> None:
        self.app.copy(self.link_to(the_course().lessons[event.value]))
        self.app.say(sentences(phrase("The link is copied."), address_advice(self.app)))

    @handler
    def print_it(self) -> None:
        if self.page:
            self.app.print_page(to_print(self.page, self.pack.fonts))
