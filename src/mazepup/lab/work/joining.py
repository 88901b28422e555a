"""Getting into a class with its code, or back to one's work with a pass."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import phrase
from mazepup.course.progress.codes import LOOK_ALIKES
from mazepup.lab.work.class_line import seat_in
from mazepup.lab.work.class_post import Answer
from mazepup.lab.work.owners import new_folder
from mazepup.lab.work.roster import IN_CLASS, Owner, enrol, everyone

if TYPE_CHECKING:
    from mazepup.lab.app import App


def as_meant(typed: str) -> str:
    """Read a code, however it was typed.

    >>> as_meant(" k7o - lqx ")
    'K701QX'
    """
    return re.sub("[^0-9A-Z]", "", typed.upper()).translate(LOOK_ALIKES)


class Joining:
    """One screen's asking. `then` is called once the pupil's work is open."""

    def __init__(self, app: "App", then: Callable[[], None]) -> None:
        self.app, self.then = app, then
        self.is_waiting, self.problem = False, ""

    @property
    def news(self) -> str:
        return phrase("Asking\u2026") if self.is_waiting else self.problem

    def join(self, code: str, *, with_work: bool) -> None:
        """Work goes into a class only with the pupil of this computer's who made it."""
        self._ask("join", code, with_work)

    def resume(self, code: str) -> None:
        """A pass that has been used on this computer opens its work here, even while the class cannot be reached."""
        for owner in everyone(self.app.owners.shelf):
            if owner.seat and as_meant(owner.seat.pass_code) == as_meant(code) != "":
                self.app.owners.switch_to(owner, self.then)
                return
        self._ask("resume", code, False)

    def _ask(self, path: str, code: str, with_work: bool) -> None:
        app, work = self.app, self.app.work
        if app.class_post is None:
            self.problem = phrase("That pass has not been used on this computer.")
            return

        def answered(answer: Answer) -> None:
            self.is_waiting = False
            if app.work is not work:  # Somebody else has sat down since.
                return
            if answer.data:
                self._enter(answer.data, with_work)
            elif 400 <= answer.status < 500 and len(answer.text) < 200:
                self.problem = answer.text
            else:
                self.problem = phrase(
                    "The class did not answer. Check that you are on the school's network, then try again."
                )

        if not self.is_waiting:
            self.is_waiting = True
            app.class_post.send(path, {"code": code[:40]}, answered)

    def _enter(self, answer: dict[str, Any], with_work: bool) -> None:
        owners, seat = self.app.owners, seat_in(answer)
        known = next((one for one in everyone(owners.shelf) if one.seat and one.seat.mark in answer["marks"]), None)
        brings = with_work and not (owners.present and owners.present.seat)
        owner = known or Owner(owners.work.owner if brings else new_folder(), seat.nickname, 0, IN_CLASS, seat)
        if brings and owners.present and not known:
            enrol(owners.shelf, owner)

        def entered() -> None:
            if line := self.app.class_line:
                line.take_seat(answer)
            self.app.catch_up()
            self.then()

        owners.switch_to(owner, entered)
