"""The treasure hunt: three maps, and a pup that a pupil may coach."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, marked_up, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Status, Tab, heading_of, page_links
from mazepup.lab.coaching import view as coaching
from mazepup.lab.robots.camera import camera_board
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screen import Screen
from mazepup.lab.screens.hunt import view as pieces
from mazepup.lab.screens.hunt.hunting import TABS, Hunting
from mazepup.lab.screens.hunt.session import OwnHuntSession
from mazepup.lab.widgets.controls import drawn, row
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.worlds.treasure.hunt import MAPS

if TYPE_CHECKING:
    from mazepup.lab.app import App

TITLES = {"hunt/beach": deferred("Beach"), "hunt/island": deferred("Island"), "hunt/cave": deferred("Cave")}
ONWARD = {"beach": ("island", deferred("To the island")), "island": ("cave", deferred("To the cave"))}


class HuntScreen(Hunting, Screen):
    """`#hunt`, or `#hunt/cave` for one map."""

    title = deferred("Treasure hunt")
    tabs: Mapping[str, Tab] = {
        "story": Tab(deferred("Story"), "mazes"),
        **TABS,
        "robot": Tab(deferred("Robot"), "robot"),
    }
    session: OwnHuntSession

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.shared(OwnHuntSession))
        self.robot = self.coach.walker = RobotPanel(app, "robot", when_stopped=self.coach.halt)

    def enter(self, argument: str) -> None:
        if argument:
            self.session.switch(check_word("map", argument.lower(), list(MAPS)))
            self.app.go("hunt", replace=True)  # Or a reload, or another tab, would leave a map that was chosen since.
            return
        if self.tab != "robot":  # A robot is too slow to learn with no help.
            self.tab = "coach" if self.session.is_coaching or self.robot.connected else "story"
        self.catch_up()
        self.coach.begin()

    def link_argument(self) -> str:
        return self.session.name

    def agent_on_show(self) -> Agent:
        return self.session.agent

    def tab_changed(self, before: str) -> None:
        self.session.is_coaching = self.tab != "story"
        super().tab_changed(before)

    # Drawing.

    @property
    def is_steering(self) -> bool:
        return self.tab != "story" or self.coach.mode != "tries"

    def board(self, picture: GridPicture, beside: Child, **details: Any) -> Child:
        return camera_board("hunt-board", picture, real_robot=self.robot.is_real, beside=beside, **details)

    def buttons(self) -> Child:
        return join(coaching.main_buttons(self.coach, steers=self.is_steering), self.robot.bar())

    def status(self) -> Status:
        coach = self.coach
        if not (self.is_steering or coach.agent.steps or coach.is_running or self.session.undo_label):
            return Status(
                phrase("Can the pup find the treasure?"), phrase("Press Watch to see one try, or Train for many.")
            )
        if coach.knows and not coach.is_running and not coach.showing and self.session.name in ONWARD:
            level, words = ONWARD[self.session.name]
            return coach.status._replace(offer=tag("a", phrase(words), href=f"#hunt/{level}", class_="button"))
        return coach.status

    def panel(self) -> Child:
        if self.tab == "story":
            return self.story()
        if self.tab != "robot":
            return super().panel()
        mat = tag("a", phrase("print the mat"), href=f"#teachers/mat-{self.session.name}")
        set_up = tag("a", phrase("set the robot up"), href="#robot")
        about = marked_up("A robot can walk this map on the floor. First {mat}, and {set_up}.", mat=mat, set_up=set_up)
        return join(None if self.robot.connected else tag("p", about), self.robot.view())

    def story(self) -> Markup:
        coach, story = self.coach, self.session.agent.world.story
        if coach.knows and self.session.name not in ONWARD:
            story = phrase("The pup knows the way home, with the gold. Press Forget, and coach it to learn sooner.")
        if coach.agent.steps or coach.moved:
            speed = coach.player.speed_control()
            return join(pieces.loop(coach), tag("p", story), coaching.draft_note(coach), speed)
        rules = phrase("The treasure and the exit earn rewards. Traps and walls take some away.")
        pictures = row(drawn("pup"), drawn("treasure"))
        return tag("div", pictures, tag("p", story), tag("p", rules, class_="quiet"), class_="maze-hello")

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        maps = page_links(phrase("Map"), TITLES, f"hunt/{self.session.name}")
        return super().view(heading_of(phrase(self.title), maps))
