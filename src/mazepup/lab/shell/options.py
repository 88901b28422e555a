"""How the page looks for this pupil. Each option is an attribute of <html>, such as data-theme="dark"."""

from typing import TYPE_CHECKING, Any

from mazepup.lab.screen import Keeper

if TYPE_CHECKING:
    from mazepup.lab.app import App

CHOICES = {  # The first choice of each is the default.
    "theme": ("auto", "light", "dark"),
    "text": ("normal", "large"),
    "motion": ("auto", "reduced", "full"),
}


class Options(Keeper):
    """The chosen theme, text size and motion."""

    record_key = "Options"  # verbatim
    is_minor = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.chosen = {name: choices[0] for name, choices in CHOICES.items()}

    def choose(self, name: str, choice: str) -> None:
        if choice not in CHOICES[name]:
            raise ValueError(f"{choice!r} is not a choice for {name}.")  # verbatim
        self.chosen[name] = choice

    def keep(self) -> dict[str, str]:
        return self.chosen

    def restore(self, data: Any) -> None:
        for name, choice in data.items():
            self.choose(name, choice)

    def follow(self, data: Any) -> bool:
        self.restore(data)
        return True
