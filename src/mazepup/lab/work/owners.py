"""The one owner: whose work this tab shows, and how that changes."""

import os
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.lab.work.nicknames import new_nickname
from mazepup.lab.work.roster import OWING, OWNER, Owner, enrol, everyone, owner_of
from mazepup.lab.work.shelf import COMPUTER, Shelf
from mazepup.lab.work.work import Work

if TYPE_CHECKING:
    from mazepup.lab.app import App


class Owners:
    """Held as `app.owners`. A newcomer has a folder at once, but no nickname until there is something to keep."""

    def __init__(self, app: "App", shelf: Shelf, folder: str) -> None:
        """`folder` is that of the owner who had this tab before a reload."""
        self.app, self.shelf = app, shelf
        is_known = folder in shelf.folders and owner_of(shelf, folder) is not None
        self.work = Work(app, shelf, folder if is_known else new_folder())
        self.is_asking = not is_known and bool(everyone(shelf))  # Until it is answered, the lab shows nothing else.
        self.was_asked = is_known or self.is_asking
        self._reading: dict[str, list[Callable[[], None]]] = {}

    @property
    def present(self) -> Owner | None:
        return owner_of(self.shelf, self.work.owner)

    def free_nickname(self) -> str:
        return new_nickname({owner.nickname for owner in everyone(self.shelf)})

    def tend(self) -> None:
        """Called before anything is stored."""
        if self.work.records and OWNER + self.work.owner not in self.shelf.folders[COMPUTER]:
            enrol(self.shelf, Owner(self.work.owner, self.free_nickname(), self._now()))
            self.was_asked = True

    def _now(self) -> float:
        return max([time.time(), *(owner.used + 0.001 for owner in everyone(self.shelf)[:1])])

    # Changing owner.

    def read(self, folder: str, then: Callable[[], None]) -> None:
        """Have the shell read an owner's records."""
        self._reading.setdefault(folder, []).append(then)
        self.app.ask_shell("read", folder=folder)

    def switch_to(self, owner: Owner, then: Callable[[], None]) -> None:
        """Show this owner's work. Whoever calls this has made sure that they may see it."""

        def enter() -> None:
            if owner.folder != self.work.owner:
                self._turn_to(owner.folder)
            enrol(self.shelf, (self.present or owner)._replace(used=self._now()))
            self.is_asking, self.was_asked = False, True
            self.work.settle_clashes()
            then()

        self.read(owner.folder, enter) if owner_of(self.shelf, owner.folder) else enter()

    def add(self, then: Callable[[], None]) -> None:
        """Begin as a new pupil of this computer's."""
        self.switch_to(Owner(new_folder(), self.free_nickname()), then)

    def add_unnamed(self) -> None:
        """Begin as a newcomer who is about to get a nickname from a class."""
        self._turn_to(new_folder())
        self.is_asking, self.was_asked = False, True

    def leave(self) -> None:
        """Show nobody's work, and ask who is here if anybody has any."""
        self._turn_to(new_folder())
        self.is_asking = self.was_asked = bool(everyone(self.shelf))
        self.app.show(self.app.wanted)

    def erase(self) -> None:
        """Rub out all that the present owner has on this computer."""
        self.app.stop_everything()
        self.work.go_back_to({})
        for start in (OWNER, OWING):
            self.shelf.write(COMPUTER, start + self.work.owner, None)
        self.leave()

    def _turn_to(self, folder: str) -> None:
        app = self.app
        app.stop_everything()
        self.work.keep()
        self.tend()
        self.work.forget_keepers()
        self.work = Work(app, self.shelf, folder)
        app.forget_pupil()

    # What the shell has read.

    def hear(self, stored: Mapping[str, str | None], whole: str | None) -> None:
        """Take the `whole` of a folder that was asked for, or records that another tab has changed."""
        was_enrolled = self.present is not None
        if whole is not None:
            known = self.shelf.folders.setdefault(whole, {})
            stored = {**dict.fromkeys(f"{whole}/{key}" for key in known), **stored}
        for folder, key in self.shelf.hear(stored):
            if folder == self.work.owner:
                self.work.outdate(key, "tab")
        if was_enrolled and self.present is None:
            self.erase()
            self.app.say(phrase("This work was rubbed out in another tab."))
        elif not self.was_asked and not self.work.records and not self.app.is_running and everyone(self.shelf):
            self.leave()  # This tab opened on an empty computer, and somebody has since begun in another.
        self.work.settle_clashes(self.shelf.tab)
        if whole is not None:
            for then in self._reading.pop(whole, []):
                then()


def new_folder() -> str:
    return os.urandom(6).hex()
