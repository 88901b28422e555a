"""What the pupil can do on every screen. In markup these handlers begin "app.", as in data-click="app.save"."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.shell.options import Options
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App


class Menu(Component):
    """Saving, opening, sharing and starting afresh, with the messages and questions that go with them."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.question: Markup | None = None
        self.ask_again: Callable[[], None] | None = None  # For a question whose words must stay true while it is up.

    def view(self) -> Markup:
        if self.ask_again:
            self.ask_again()
        notices = [
            tag(
                "div",
                tag("p", notice.text),
                button(phrase("Bring back my work"), "app.bring_back", data_value=notice.undo) if notice.undo else None,
                button(phrase("OK"), "app.dismiss", data_value=notice.text),
                class_="notice",
            )
            for notice in self.app.notices
        ]
        messages = tag("section", notices, id="notices", aria_label=phrase("Messages"), aria_live="polite")
        return join(messages, self.question)

    def warning(self) -> Markup | None:
        """It cannot be dismissed. It stays for as long as anything is not stored."""
        shelf = self.app.owners.shelf
        if shelf.trouble == "blocked":
            words = phrase("This browser will not let the lab keep your work. Save it to a file before you leave.")
        elif shelf.held:
            words = phrase(
                "There is no room to keep all your work in this browser. Save it to a file before you leave."
            )
        elif self.app.work.shortened:
            words = phrase(
                "This browser is short of room, so it keeps only the latest episodes. A file keeps them all."
            )
        else:
            return None
        save = button(phrase("Save to a file"), "app.save")
        return tag(
            "div", tag("p", words, role="alert"), save, id="not-stored", role="region", aria_label=phrase("Warning")
        )

    def ask(
        self, title: str, *contents: Child, buttons: Child = None, close: str = "", then: str = "app.close"
    ) -> None:
        """Put a box over the page until it is answered. The button that says `close` calls the handler `then`."""
        self.ask_again = None
        self.question = tag(
            "dialog",
            tag("h2", title, id="question-title"),
            *contents,
            tag("div", button(close or phrase("Close"), then), buttons, class_="question-buttons"),
            id="question",
            aria_labelledby="question-title",
            data_cancel="app.close",
        )

    @handler
    def close(self) -> None:
        self.question = self.ask_again = None

    @handler
    def dismiss(self, event: Event) -> None:
        self.app.notices = [notice for notice in self.app.notices if notice.text != event.value]

    @handler
    def option(self, event: Event) -> None:
        """For a control whose `name` is theme, text or motion."""
        self.app.shared(Options).choose(event.name, event.value)

    @handler
    def save(self) -> None:
        from mazepup.lab.work.share_links import to_file

        self.app.download("mazepup-work.json", to_file(self.app.work.everything()))

    @handler
    def open(self, event: Event) -> None:
        from mazepup.lab.work.share_links import from_file

        if event.file:
            self.app.take_in(from_file(event.file.name, event.file.data), "file")

    @handler
    def share(self) -> None:
        link = self.app.link_or_code(self.app.link().partition("#")[2])
        self.app.copy(link)
        if self.app.is_served:
            how, copy = phrase("Send this link to a friend."), phrase("Copy my link")
        else:
            how = phrase("Send this code to a friend. They press Share a link in their own lab, and paste it.")
            copy = phrase("Copy my code")
        self.ask(
            phrase("Share a link"),
            tag("label", how, tag("input", id="link-out", readonly=True, value=link)),
            tag(
                "form",
                tag(
                    "label",
                    phrase("Got a link or a code? Paste it here."),
                    tag("input", name="link", autocomplete="off"),
                ),
                tag("button", phrase("Open the link")),
                data_submit="app.open_link",
            ),
            buttons=button(copy, "app.share"),
        )

    @handler
    def open_link(self, event: Event) -> None:
        from mazepup.lab.work.share_links import route_in

        self.close()
        self.app.go(route_in(event.fields.get("link", "")))

    @handler
    def earlier(self) -> None:
        from mazepup.lab.shell.earlier_box import earlier_list

        self.ask(phrase("Earlier work"), earlier_list(self.app.work.earlier()))

    @handler
    def delete_earlier(self, event: Event) -> None:
        from mazepup.lab.shell.earlier_box import card

        for earlier in self.app.work.earlier():
            if earlier.key == event.value:
                self.ask(
                    phrase("Delete this work?"),
                    card(earlier, with_buttons=False),
                    tag("p", phrase("You cannot undo this.")),
                    buttons=button(phrase("Delete it"), "app.really_delete", data_value=earlier.key),
                    close=phrase("Keep it"),
                    then="app.earlier",
                )

    @handler
    def really_delete(self, event: Event) -> None:
        if any(earlier.key == event.value for earlier in self.app.work.earlier()):
            self.app.work.write(event.value, None)
        self.earlier()

    @handler
    def bring_back(self, event: Event) -> None:
        self.close()
        for earlier in self.app.work.earlier():
            if earlier.key == event.value:
                self.app.work.bring_back(earlier)
                self.app.notices.clear()
                self.app.say(phrase("Your work is back."))
                self.app.restart()
                self.app.focus("main")

    @handler
    def licences(self) -> None:
        text = tag(
            "pre", id="licence-text", data_island=True, tabindex=0, role="region", aria_label=phrase("Licence notices")
        )
        self.ask(phrase("Licences"), text)
        self.app.ask_shell("licences")

    def class_lacks_work(self) -> bool:
        line = self.app.class_line
        if owner := self.app.owners.present:
            self.app.work.keep()
        return bool(owner and owner.seat) and (line is None or line.is_behind)

    @handler
    def afresh(self) -> None:
        owner, lacks = self.app.owners.present, self.class_lacks_work()
        rest = None
        if lacks:
            rest = tag(
                "p",
                tag(
                    "b",
                    phrase("The class has not said that it has all your work. If you rub it out now, you may lose it."),
                ),
            )
        elif owner and owner.seat:
            words = phrase("The class has your work, and your pass brings it back.")
            if (line := self.app.class_line) and line.copy.shortened():
                words = sentences(words, phrase("Of a very long run, it has only the latest episodes."))
            rest = tag("p", words)
        self.ask(
            phrase("Start afresh?"),
            tag("p", phrase("This rubs out all your work on this computer. You cannot undo it.")),
            rest,
            tag("p", phrase("To give somebody else a turn, use Change pupil in the Menu instead.")),
            buttons=[
                button(phrase("Save to a file first"), "app.save"),
                button(phrase("Rub it all out"), "app.erase", data_value="warned" if lacks else ""),
            ],
            close=phrase("Keep my work"),
        )
        self.ask_again = self.afresh if owner and owner.seat else None

    @handler
    def erase(self, event: Event) -> None:
        if self.app.owners.is_asking:
            self.close()
        elif self.class_lacks_work() and event.value != "warned":
            self.afresh()
        else:
            self.app.owners.erase()
            self.app.say(phrase("Your work has been rubbed out."))
