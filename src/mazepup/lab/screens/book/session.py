"""The settings that a student has given to the book's figures."""

from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.course.book.finding import figure_called
from mazepup.course.book.frame import Figure
from mazepup.lab.session import Session


class BookSession(Session):
    """Each figure has its own settings and its own Undo. Its picture is not kept: the same settings make it again."""

    record_key, most_letters = "BookSession", 50_000
    fields: ClassVar = {"settings": dict}
    title, card = deferred("The book's figures"), "book"
    name = ""  # Of the figure on show.

    def clear(self) -> None:
        self.settings: dict[str, dict[str, Any]] = {}  # Only those that are not the book's, by the figure's name.

    def switch(self, name: str) -> None:
        """Turn to a figure."""
        self.name, self.place = name, f"{self.record_key}/{name}"

    @property
    def figure(self) -> Figure:
        """The figure on show, with the student's settings."""
        return figure_called(self.name)(**self.part(self.name))

    def set(self, setting: str, value: Any) -> None:
        """Change one setting. A drag of its slider is undone as one."""
        with self.change(deferred("Undo the setting"), self.name, run=setting):
            self.put_back(self.name, self.part(self.name) | {setting: value})

    def reset(self) -> None:
        """Go back to the book's settings."""
        with self.change(deferred("Undo Reset"), self.name):
            self.put_back(self.name, {})

    def part(self, name: str) -> Any:
        return self.settings.get(name, {}) if name else self.keep()

    def put_back(self, name: str, data: Any) -> None:
        if not name:
            super().put_back(name, data)
            return
        figure = figure_called(name)(**data)
        self.settings = {other: given for other, given in self.settings.items() if other != figure.name}
        if figure.differences():
            self.settings[figure.name] = figure.differences()

    def keep(self) -> dict[str, Any]:
        return {"settings": dict(sorted(self.settings.items()))}

    def share(self) -> dict[str, Any] | None:
        return {"settings": {self.name: self.settings[self.name]}} if self.name in self.settings else None

    def restore(self, data: Any) -> None:
        for name, given in data["settings"].items():
            self.put_back(figure_called(name).name, given)
