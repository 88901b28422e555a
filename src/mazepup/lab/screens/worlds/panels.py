"""The other worlds' panels for progress, and for settings with schedules."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, number
from mazepup.basics.world_info import info_of
from mazepup.lab.agents.drawing import LiveCurve
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.settings import SettingsPanel
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.worlds.session import check_box_fits
from mazepup.lab.widgets.controls import (
    button,
    choices,
    fold,
    number_box,
    setting_control,
    tick_box,
    typed_number,
    typed_setting,
)
from mazepup.lab.widgets.names import setting_title, world_title
from mazepup.learning.choosing import CHOICE_SETTINGS
from mazepup.learning.codes import STOPPED_BY
from mazepup.learning.schedule import Schedule
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS

if TYPE_CHECKING:
    from mazepup.lab.agents.activity import AgentScreen

SCHEDULED = {
    "explore": (deferred("Change exploring as it goes"), Schedule(1, 0.05, 200)),
    "learning_rate": (deferred("Change the learning rate as it goes"), Schedule(0.5, 0.05, 200)),
}
# Settings that make it another world, where the old table is no use.
LAYOUTS = ("level", "lake", "arms", "machine", "offset", "length", "jump", "goal", "cars")
FIELDS = {
    "start": deferred("from"),
    "end": deferred("to"),
    "episodes": deferred("over episodes"),
    "decay": deferred("times"),
}


class ProgressPanel(Panel):
    """What shows when nothing else is open."""

    def __init__(self, screen: "AgentScreen") -> None:
        super().__init__(screen)
        self.of, self.chart = "reward", LiveCurve(self.run, as_means=True)

    @handler
    def plot(self, event: Event) -> None:
        self.of = "steps" if event.value == "steps" else "reward"

    def view(self) -> Markup:
        agent, run = self.agent, self.run
        if info_of(agent.world).bandit:
            return join(run.meter(), self.chart.view("reward", (380, 170)), run.player.speed_control())
        labels = {"reward": phrase("Reward"), "steps": phrase("Steps")}
        ways = [button(label, "curve.plot", pressed=of == self.of, data_value=of) for of, label in labels.items()]
        top = [tag("div", ways, class_="row"), run.button("test")] if agent.history else None
        has_endings = info_of(agent.world).box_pushing and agent.history and not run.mode
        return join(
            tag("div", top, class_="row spread"),
            self.chart.view(self.of, (380, 150)),
            tag("small", self.endings()) if has_endings else run.meter(),
            run.player.speed_control(),
        )

    def endings(self) -> str:
        codes = self.agent.history.endings
        goals, falls, late = (codes.count(STOPPED_BY.index(way)) for way in ("goal", "hazard", "step limit"))
        told = [
            plural("{n} delivery", "{n} deliveries", goals),
            plural("{n} fall", "{n} falls", falls),
            plural("{n} time-out", "{n} time-outs", late),
        ]
        return plural("{n} episode: {endings}.", "{n} episodes: {endings}.", len(codes), endings=listing(told))


class WorldSettingsPanel(SettingsPanel):
    """The method, its settings and their schedules, then the world's own."""

    @handler
    def of_world(self, event: Event) -> None:
        if event.name not in LAYOUTS:
            super().of_world(event)
            return
        value = typed_setting(self.agent.world, event.name, event.value)
        self.run.stop()
        with self.screen.change(deferred("Undo the change to the world"), AGENT):
            self.agent.world.change(**{event.name: value})
            self.agent.forget()

    @handler
    def own_map(self, event: Event) -> None:
        if not info_of(self.agent.world).box_pushing:
            return
        settings = {name: value for name, value in self.agent.world.given().items() if name != "level"}
        check_box_fits(world := BoxPushing(event.fields["map"].splitlines(), **settings))
        self.run.stop()
        with self.screen.change(deferred("Undo the map"), AGENT):
            self.session.start_again_in(world)

    @handler
    def schedule(self, event: Event) -> None:
        """Turn a schedule on or off, or change one of its numbers."""
        name, _, field = event.name.partition(" ")
        usual, now = SCHEDULED[name][1], getattr(self.agent, name)
        wanted = usual if event.checked else None
        if field:
            numbers = (now if isinstance(now, Schedule) else usual).to_data() | {field: typed_number(event.value)}
            wanted = Schedule(**numbers)  # type: ignore[arg-type]
        self.set_agents(name, wanted)

    def share_control(self, name: str) -> Markup:
        """A slider or, once the box is ticked, the numbers of a schedule."""
        value = getattr(self.agent, name)
        tick = tick_box(phrase(SCHEDULED[name][0]), "settings.schedule", isinstance(value, Schedule), name=name)
        control: Child = self.agents_control(name)
        if isinstance(value, Schedule):
            fields = [
                tag(
                    "label",
                    phrase(FIELDS[field]),
                    number_box(number(amount, 6), "settings.schedule", name=f"{name} {field}"),
                )
                for field, amount in value.to_data().items()
            ]
            legend = tag("legend", setting_title(name))
            control = tag("fieldset", legend, tag("div", fields, class_="row maze-form"), class_="choices")
        plot = self.plot(name, value) if isinstance(value, Schedule) else None
        return tag("div", tag("div", control), tick, plot, id=f"worlds-{name}", class_="worlds-share")

    def plot(self, name: str, plan: Schedule) -> Markup:
        done, last = len(self.agent.history), int(1.25 * plan.to_data().get("episodes", 400)) + 1
        episodes = sorted({last * place // 100 for place in range(101)})
        value = number(plan.at(done))
        if name == "explore":
            now = plural(
                "After {n} episode, exploring is {value}.",
                "After {n} episodes, exploring is {value}.",
                done,
                value=value,
            )
        else:
            now = plural(
                "After {n} episode, the learning rate is {value}.",
                "After {n} episodes, the learning rate is {value}.",
                done,
                value=value,
            )
        line = Curve(name, episodes, [plan.at(episode) for episode in episodes])
        return Chart([line], phrase("episode"), caption=now, size=(380, 120)).html()

    def world_controls(self) -> list[Markup]:
        world = self.agent.world
        names = [name for name in world.settings() if name not in ("level", "step_limit")]
        controls = [setting_control(world, name, "settings.of_world") for name in names]
        if info_of(world).box_pushing:
            level = world.level if world.text == LEVELS[world.level].draw() else ""
            levels = {name: world_title(name) for name in LEVELS}
            typing = tag("textarea", world.text, name="map", id="maze-text", rows=7, spellcheck="false")
            label = tag("label", phrase("Or type a map: A pup, B box, G goal, x danger, a dot for floor."), typing)
            form = tag(
                "form", label, tag("button", phrase("Use this map")), data_submit="settings.own_map", class_="stack"
            )
            controls = [
                choices(phrase("Level, from easy to hard"), "settings.of_world", levels, level, "level"),
                form,
                *controls,
            ]
        return controls

    def view(self) -> Markup:
        agent = self.agent

        def own(*names: str) -> list[Markup]:
            return [self.agents_control(name) for name in names]

        world = self.world_controls()
        return join(
            fold(phrase("This world"), world, id="worlds-own") if world else None,
            own("method", *agent.learner.SETTINGS),
            own("choice", *CHOICE_SETTINGS[agent.in_force.choice]) if agent.learner.has_choice() else None,
            [self.share_control(name) for name in SCHEDULED],
            own("start_value", "gamma", "step_limit"),
            self.seed_control(),
            button(phrase("Use the usual settings"), "settings.reset", off=not (agent.given() or agent.world.given())),
        )
