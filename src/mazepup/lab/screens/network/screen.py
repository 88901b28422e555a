"""The network screen: Blocked or moving at #network, and Table or network at #network/rays."""

from typing import TYPE_CHECKING, Any, ClassVar

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.course.activities.network.starter import DrivingSetup
from mazepup.lab.activity import heading_of
from mazepup.lab.screen import Screen
from mazepup.lab.screens.network.contest import Contest
from mazepup.lab.screens.network.driving import Driving

if TYPE_CHECKING:
    from mazepup.lab.app import App

PAGES = {"": deferred("Blocked or moving"), "rays": deferred("Table or network?")}


class NetworkScreen(Screen):
    record_key = "NetworkScreen"
    card = "network"
    fields: ClassVar = {"desk": dict, "contest": dict}  # "desk" is the record's name for `driving`.
    most_letters = 50_000
    title = PAGES[""]

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.page = ""
        self.driving = Driving(app, "driving", "network", DrivingSetup())
        self.contest = Contest(app, "contest", "network/rays")

    def enter(self, argument: str) -> None:
        self.page = argument and check_word(phrase("page"), argument, ["rays"])
        self.title = PAGES[self.page]

    def keep(self) -> dict[str, Any]:
        return {"desk": self.driving.session.keep(), "contest": self.contest.session.keep()}

    def share(self) -> dict[str, Any]:
        return self.keep()

    def restore(self, data: Any) -> None:
        self.driving.session.restore(data["desk"])
        self.contest.session.restore(data["contest"])

    def view(self) -> Markup:
        lesson = tag("nav", tag("a", phrase("The lesson"), href="#course/network"), aria_label=phrase("Lesson"))
        return (self.contest if self.page else self.driving).view(heading_of(phrase(self.title), lesson))
