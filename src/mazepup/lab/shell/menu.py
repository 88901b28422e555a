"""What the pupil can do on every screen. In markup these handlers begin "app.", as in data-click="app.save"."""

import time
from typing import TYPE_CHECKING

from mazepup.basics.errors import SaveFileError
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.shell.options import Options

if TYPE_CHECKING:
    from mazepup.lab.app import App


def button(label: str, click: str, **attributes: str | bool) -> Markup:
    return tag("button", label, type="button", data_click=click, **attributes)


class Menu(Component):
    """Saving, opening, sharing and starting afresh, with the messages and questions that go with them."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.question: Markup | None = None

    def view(self) -> Markup:
        notices = [
            tag(
                "div",
                tag("p", notice.text),
                button("Bring back my work", "app.bring_back", data_value=notice.undo) if notice.undo else None,
                button("OK", "app.dismiss", data_value=notice.text),
                class_="notice",
            )
            for notice in self.app.notices
        ]
        return join(tag("section", notices, id="notices", aria_label="Messages", aria_live="polite"), self.question)

    def ask(self, title: str, *contents: Child, buttons: Child = None, close: str = "Close") -> None:
        """Put a box over the page until it is answered or closed."""
        self.question = tag(
            "dialog",
            tag("h2", title, id="question-title"),
            *contents,
            tag("div", button(close, "app.close"), buttons, class_="question-buttons"),
            id="question",
            aria_labelledby="question-title",
            data_cancel="app.close",
        )

    @handler
    def close(self) -> None:
        self.question = None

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
        link = self.app.link()
        self.app.copy(link)
        how = "Send this link to a friend." if link.startswith("http") else "A friend can paste this in their own lab."
        self.ask(
            "Share a link",
            tag("label", how, tag("input", id="link-out", readonly=True, value=link)),
            tag(
                "form",
                tag("label", "Got a link? Paste it here.", tag("input", name="link", autocomplete="off")),
                tag("button", "Open the link"),
                data_submit="app.open_link",
            ),
            buttons=button("Copy my link", "app.share"),
        )

    @handler
    def open_link(self, event: Event) -> None:
        self.close()
        _, found, route = "".join(event.fields.get("link", "").split()).partition("#")
        if not found:
            raise SaveFileError("That is not a mazepup link. Copy all of it, then try again.")
        self.app.go(route)

    @handler
    def earlier(self) -> None:
        rows = [
            tag(
                "li",
                f"{earlier.why}, {time.strftime('%d %b at %H:%M', time.localtime(earlier.when))} ",
                button("Bring back", "app.bring_back", data_value=earlier.key),
                " ",
                button("Delete", "app.delete_earlier", data_value=earlier.key),
            )
            for earlier in self.app.work.earlier()
        ]
        nothing = "Nothing yet. When a link or a file takes the place of your work, your work is kept here."
        self.ask("Earlier work", tag("ul", rows) if rows else tag("p", nothing))

    @handler
    def delete_earlier(self, event: Event) -> None:
        self.app.work.write(event.value, None)
        self.earlier()

    @handler
    def bring_back(self, event: Event) -> None:
        self.close()
        for earlier in self.app.work.earlier():
            if earlier.key == event.value:
                self.app.work.replace(earlier.records, "Before you brought back other work")
                self.app.notices.clear()
                self.app.say("Your work is back.")
                self.app.restart()

    @handler
    def licences(self) -> None:
        text = tag("pre", id="licence-text", data_island=True, tabindex=0, role="region", aria_label="Licence notices")
        self.ask("Licences", text)
        self.app.ask_shell("licences")

    @handler
    def afresh(self) -> None:
        self.ask(
            "Start afresh?",
            tag("p", "This rubs out all the work that mazepup has kept on this computer. You cannot undo it."),
            self.app.class_line.parting_words() if self.app.class_line else None,
            buttons=[button("Save to a file first", "app.save"), button("Rub it all out", "app.erase")],
            close="Keep my work",
        )

    @handler
    def erase(self) -> None:
        self.close()
        if self.app.class_line:
            self.app.class_line.before_erasing()
        self.app.work.erase()
        self.app.ask_shell("end-runner")  # It holds any files that the last pupil's programs saved.
        self.app.notices.clear()
        self.app.say("All clear. The lab is as good as new.")
        self.app.restart()
