"""The network screen: Blocked or moving at #network, and a network beside a table at #network/rays."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_word
from mazepup.lab.screen import Screen
from mazepup.lab.screens.network.contest import Contest
from mazepup.lab.screens.network.robot import RobotDesk

if TYPE_CHECKING:
    from mazepup.lab.app import App

PAGES = {"": "Blocked or moving", "rays": "Table or network?"}
ABOUT = "This rover senses only whether it is blocked. Can it learn to keep moving? "
BEGIN = join("Turn on ", tag("b", "Self-drive"), ".")


class NetworkScreen(Screen):
    record_key = "NetworkScreen"
    title = PAGES[""]

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.page, self.desk, self.contest = "", RobotDesk(app, "desk"), Contest(app, "contest")

    @property
    def showing(self) -> RobotDesk | Contest:
        return self.contest if self.page else self.desk

    def enter(self, argument: str) -> None:
        self.desk.leave()
        self.page = argument and check_word("page", argument, ["rays"])
        self.title = PAGES[self.page]

    def busy(self) -> bool:
        return self.showing.busy()

    def tick(self, seconds: float) -> None:
        self.showing.tick(seconds)

    def keep(self) -> dict[str, Any]:
        return {"desk": self.desk.keep(), "contest": self.contest.keep()}

    def share(self) -> dict[str, Any]:
        return self.keep()

    def restore(self, data: Any) -> None:
        self.desk.restore(data["desk"])
        self.contest.restore(data["contest"])

    def view(self) -> Markup:
        other = "" if self.page else "rays"
        links = [
            tag("a", "The lesson", href="#course/network"),
            tag("a", PAGES[other], href=f"#network/{other}".rstrip("/")),
        ]
        opening = (
            None
            if self.page
            else tag("p", ABOUT, None if self.desk.pilot.drive.level.steps else BEGIN, class_="network-opening")
        )
        return join(tag("div", tag("h1", self.title), links, class_="network-top"), opening, self.showing.view())
