"""CartPole and MountainCar: the world, and under it what is inside the agent."""

from collections.abc import Mapping
from math import floor
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Tab, heading_of
from mazepup.lab.agents.activity import WHY, AgentScreen
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.control import network
from mazepup.lab.screens.control.memory import memory_view
from mazepup.lab.screens.control.panels import METHODS, ControlSettingsPanel, CurvesPanel, SwitchesPanel
from mazepup.lab.screens.control.running import ControlTrainer
from mazepup.lab.screens.control.session import FIRST_METHODS, ControlSession
from mazepup.lab.screens.control.value_map import WHOLE_HEIGHT, ValueMap
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import button, icon, options
from mazepup.lab.widgets.names import world_title
from mazepup.learning.deep.learner import DeepLearner
from mazepup.worlds.control.physics import TRACK_END

if TYPE_CHECKING:
    from mazepup.lab.app import App

MAP_SHARE = 0.1  # Of a map, worked out again for each picture during a run.


class ControlScreen(AgentScreen):
    record_key = "ControlScreen"
    tabs: Mapping[str, Tab] = {
        "curve": Tab(deferred("Curves"), "curve"),
        "switches": Tab(deferred("Switches"), "switch"),
        "step": Tab(deferred("Step"), "step"),
        "settings": Tab(deferred("Settings"), "settings"),
        "why": WHY,
    }
    stay_open = ("settings",)
    look = "control"
    trainer = ControlTrainer
    session: ControlSession
    run: ControlTrainer

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.shared(ControlSession))
        self.curve, self.switches, self.settings = CurvesPanel(self), SwitchesPanel(self), ControlSettingsPanel(self)

    def enter(self, argument: str) -> None:
        self.tab = "curve"
        try:
            self.session.switch(check_word("world", argument.lower() or self.session.name, list(FIRST_METHODS)))
        finally:
            self.title = world_title(self.session.name)
            super().enter(argument)

    def link_argument(self) -> str:
        return self.session.name

    @handler
    def use(self, event: Event) -> None:
        if event.value != self.session.agent.method:
            method = check_word("method", event.value, list(METHODS))
            news = phrase("A new method starts from nothing.") * bool(self.session.agent.steps)
            self.run.stop()
            with self.change(deferred("Undo the method"), AGENT, news=news):
                self.session.use(method)
            self.switches.opened()

    @property
    def calm_moment(self) -> object:
        """Like the session's `moment`, but during a run it changes only at the CALM pace."""
        run = self.run
        return (
            (run.training, run.player.beat, self.session.edits)
            if run.mode in ("watch", "train")
            else self.session.moment
        )

    # Drawing.

    def stage(self) -> Markup:
        run, steps = self.run, self.run.steps_shown
        picture = run.trip.picture(steps)
        width, height = picture.size
        ground, mover = picture.layers()
        shapes = part("control-ground", ground, element="g"), part("control-mover", mover, element="g")
        words = world_title(self.session.name) if run.mode else picture.scenery()  # It would never be read to the end.
        pan = f"--along:{max(0, min(1, 0.5 + picture.state[0] / (2 * TRACK_END))):.3f}" if run.is_cart else None
        named = {"role": "img", "aria_label": words, "class_": "mp-picture"}
        svg = part("control-view", tag("svg", shapes, viewBox=f"0 0 {width} {height}", style=pan, **named))
        count = plural("{n} step", "{n} steps", round(steps)) if steps else ""
        nudges = [
            button(join(icon(sign), phrase("Nudge")), "run.nudge", data_value=way, aria_label=label)
            for way, sign, label in [("left", "back", phrase("Nudge left")), ("right", "arrow", phrase("Nudge right"))]
            if run.can_nudge
        ]
        over = part("control-count", count, class_="control-count")
        return tag("div", svg, over, nudges, class_="control-stage", style=f"--shape:{width / height:.3f}")

    def inside(self) -> Markup:
        agent, trip = self.session.agent, self.run.trip
        learner, state = agent.learner, trip.states[floor(self.run.steps_shown)]
        if isinstance(learner, DeepLearner) and network.can_be_drawn(learner):
            still = self.remembered("wires", self.calm_moment, lambda: network.wires(learner))
            live, height = network.neurons(learner, state, trip.moves), network.HEIGHT
            caption = network.network_caption(learner, state)
        else:
            values = self.remembered("map", agent, lambda: ValueMap(agent))
            if self.run.mode in ("watch", "train") and self.run.player.rate > 5:
                values.look(MAP_SHARE)
            else:
                self.remembered("looked", self.session.moment, lambda: values.look(1))
            still = self.remembered("heat", self.calm_moment, values.ground)
            live, height, caption = values.here(state), WHOLE_HEIGHT, values.caption()
        layers = part("control-still", still, element="g"), part("control-live", live, element="g")
        words = phrase("What is inside the agent, for the state on show.")
        svg = tag(
            "svg", layers, viewBox=f"0 0 {network.WIDTH} {height}", role="img", aria_label=words, class_="mp-picture"
        )
        held = memory_view(agent, learner) if isinstance(learner, DeepLearner) else None
        return join(part("control-caption", caption, element="p"), svg, part("control-held", held))

    def world(self) -> Child:
        is_held = self.run.racing and self.app.reduced_motion
        inside = self.remembered("inside", self.calm_moment, self.inside) if is_held else self.inside()
        return self.stage(), tag("div", inside, class_="card control-inside")

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        method = str(self.session.agent.method)
        labels = {name: phrase(label) for name, label in METHODS.items()}
        listed = options(labels | {method: labels.get(method, method)}, method)  # Why? may have picked another.
        methods = tag("select", listed, data_change="use", aria_label=phrase("Method"))
        keys = {"data_page_key": "run.nudge", "data_keys": "ArrowLeft ArrowRight"} if self.run.can_nudge else {}
        return super().view(heading_of(self.title, methods), **keys)
