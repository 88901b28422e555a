"""Blocked or moving: a rover in a box, beside the network that drives it."""

from collections.abc import Callable
from itertools import repeat
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.course.activities.network.driven import Driven
from mazepup.course.activities.network.rover import SWITCHES
from mazepup.course.activities.network.starter import DrivingSetup
from mazepup.course.checks import Played
from mazepup.course.format.shapes import Setup
from mazepup.lab.activity import Activity, Status, Tab, forget_button, main_button, run_button
from mazepup.lab.player import CALM, WAIT, Job, Player
from mazepup.lab.robots.panel import RobotPanel
from mazepup.lab.screen import Event, call_handler, handler
from mazepup.lab.screens.network import views
from mazepup.lab.screens.network.hardware import robot_panel, send_step
from mazepup.lab.screens.network.replaying import presses
from mazepup.lab.screens.network.session import SPEED_KEYS, DrivingSession
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.arena import arena_board
from mazepup.lab.widgets.controls import typed_number

if TYPE_CHECKING:
    from mazepup.lab.app import App

TABS = {  # One for each tool.
    "level": Tab(deferred("Level"), "curve"),
    "drive": Tab(deferred("Drive"), "play"),
    "wire": Tab(deferred("Wire"), "settings"),
    "weights": Tab(deferred("Weights"), "table"),
    "sums": Tab(deferred("Sums"), "draw"),
    "robot": Tab(deferred("Robot"), "robot"),
}
PACE, SINGLE_PACE = 6, 3  # Steps a second.


class Driving(Activity):
    session: DrivingSession
    look = "network-driving"

    def __init__(self, app: "App", name: str, place: str, setup: DrivingSetup) -> None:
        self.tabs = {tool: TABS[tool] for tool in setup.tools}
        self.player = Player(app, f"{name}.player")
        if setup.fast:
            self.player.choose_speed(SPEED_KEYS.index("Fast"))  # verbatim
        super().__init__(app, DrivingSession(app, place, setup, self.player), name)
        self.setup = setup
        self.robot = RobotPanel(app, f"{name}.robot", self.player.stop) if "robot" in setup.tools else None
        self.presses = 0

    @property
    def is_driving(self) -> bool:
        return self.player.mode == "drive"

    @property
    def is_fast(self) -> bool:
        return self.is_driving and self.player.rate > 1 / CALM

    @property
    def is_frozen(self) -> bool:
        return not (self.session.rover.learning or self.is_driving)

    @property
    def has_robot(self) -> bool:
        return self.robot is not None and self.robot.connected

    @property
    def is_pad_only(self) -> bool:
        """If driving by hand is all that there is to do, the pad takes the place of the main buttons."""
        return list(self.tabs) == ["drive"] and not self.setup.switches

    def find_handler(self, name: str) -> Callable[..., None]:
        """What a press does is shown at once."""
        self.presses += 1
        return super().find_handler(name)

    def need(self, control: str) -> None:
        if control not in (*self.setup.tools, *self.setup.switches):
            raise BadValueError(phrase("This task does not let you change that."))

    # Running.

    def step(self, action: str | None = None) -> float:
        """Take a step or, with a robot, start one. Gives what a job yields."""
        if self.robot is None or not self.robot.connected:
            self.session.step(action)
        elif self.robot.free:
            send_step(self.robot, self.session, action)
        else:
            return WAIT
        return 1

    def driving(self) -> Job:
        while True:
            yield self.step()

    def take_one(self, action: str | None = None) -> None:
        """The step is taken at once. The player then lets the rover glide to where it ended."""
        self.player.start("step", map(self.step, [action]), SINGLE_PACE, for_show=True, steady=True)
        self.player.advance()

    def halt(self) -> None:
        """Drop whatever step is under way, before the rover is changed."""
        self.player.stop()
        if self.robot:
            self.robot.drop_step()

    def undone(self) -> None:
        self.halt()

    # What the pupil presses.

    @handler
    def self_drive(self) -> None:
        self.need("driving")
        if self.is_driving:
            self.player.stop()
        else:
            self.session.end_run()
            self.player.start("drive", self.driving(), PACE)

    @handler
    def single(self) -> None:
        self.take_one()

    @handler
    def steer(self, event: Event) -> None:
        self.need("drive")
        self.take_one(views.KEYS.get(event.value, event.value))

    @handler
    def forget(self) -> None:
        self.halt()
        self.session.forget()

    @handler
    def flip(self, event: Event) -> None:
        name = check_word(phrase("switch"), event.name, SWITCHES)
        self.need(name)
        self.session.rover.switch(name, event.checked)
        self.session.end_run()

    @handler
    def freeze(self) -> None:
        self.player.stop()
        if self.session.rover.learning:
            self.flip(Event(name="learning"))

    @handler
    def wire(self, event: Event) -> None:
        self.need("wire")
        self.session.wire(event.name, event.value)

    @handler
    def set_weight(self, event: Event) -> None:
        self.need("weights")
        state, _, action = event.name.partition("/")
        self.session.set_weight(state, action, typed_number(event.value))

    @handler
    def write(self, event: Event) -> None:
        self.need("sums")
        self.session.write(event.name, event.value)

    @handler
    def check(self) -> None:
        self.need("sums")
        self.session.check_sums()

    def tab_changed(self, before: str) -> None:
        self.session.tool = self.tab

    # In a task.

    def answer(self) -> Played:
        return Played(Driven(self.session.rover, self.session.sums, self.is_driving))

    def replay(self, answer: Setup, seed: int) -> None:
        self.session.seeds = repeat(seed)
        self.forget()
        for name, event in presses(self.session, answer):
            call_handler(self.find_handler(name), event)

    # Drawing.

    def calmly(self, name: str, draw: Callable[[], Markup]) -> Markup:
        """What `draw` gives or, while the rover drives fast, what it gave a moment ago."""
        is_held = self.is_fast and not self.has_robot
        return self.remembered(
            name, (self.player.beat, self.presses, self.session.rover) if is_held else object(), draw
        )

    def world(self) -> Child:
        rover = self.session.rover
        arena = rover.drive.picture(rover.drive.level.steps - (0 if self.has_robot else self.player.behind))
        if arena.rover and self.is_fast:
            arena.rover = arena.rover._replace(crashed=False)
        is_secret = self.tab == "sums" and self.is_frozen and not self.session.sums.is_right
        live = "off" if self.is_driving else "polite"
        return tag(
            "div",
            arena_board("network-arena", arena),
            part("network-score", views.score(rover), aria_live=live, aria_atomic="true", class_="network-score"),
            part(
                "network-picture",
                self.calmly("network", lambda: views.network(rover, hide_outputs=is_secret)),
                class_="network-picture",
            ),
            class_="network-stage",
        )

    def buttons(self) -> Child:
        pad = views.pad(self.at("steer")) if self.tab == "drive" else None
        if self.is_pad_only:
            return pad
        drive = run_button(phrase("Self-drive"), "train", self.at("self_drive"), self.is_driving, class_="primary")
        return join(
            pad,
            main_button(phrase("Single step"), "step", self.at("single"), class_="sunny"),
            drive if "driving" in self.setup.switches else None,
            forget_button(self.at("forget")),
            self.robot.bar() if self.robot else None,
            views.switches(self.session.rover, self.setup.switches, self.at("flip")) if self.setup.switches else None,
        )

    def status(self) -> Status | None:
        """A task says how things stand in its own words."""
        return views.status(self.session.rover, self.is_driving) if self.setup == DrivingSetup() else None

    def panel(self) -> Child:
        speed = self.player.speed_control() if "driving" in self.setup.switches else None
        return join(self.calmly("panel", self.tool), speed)

    def tool(self) -> Markup:
        rover = self.session.rover
        if self.tab == "sums":
            return views.sums_form(self.session, self.at) if self.is_frozen else views.freeze_first(self.at("freeze"))
        if self.tab == "drive":
            return views.pad_help()
        if self.tab == "wire":
            return views.wiring(rover, self.at("wire"))
        if self.tab == "weights":
            return views.weights(rover, self.at("set_weight"))
        return robot_panel(self.robot) if self.tab == "robot" and self.robot else views.level(rover)

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        self.tab = self.session.tool
        return super().view(heading, **attributes)
