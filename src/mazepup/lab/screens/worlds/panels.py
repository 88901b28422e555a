"""The maze's panels, fitted to the other worlds: progress, one step, and settings with schedules."""

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.words import count, listing, number
from mazepup.basics.world_info import info_of, scene_of
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.step import StepPanel
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.maze.settings import SettingsPanel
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
from mazepup.learning.codes import STOPPED_BY
from mazepup.learning.schedule import Schedule
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.route import cells_of
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS

SCHEDULED = {
    "explore": ("exploring", Schedule(1, 0.05, 200)),
    "learning_rate": ("the learning rate", Schedule(0.5, 0.05, 200)),
}
LAYOUTS = ("level", "lake", "arms", "machine")  # Settings that make it another world, where the old table is no use.
BOX_ENDINGS = {"goal": ("delivery", "deliveries"), "hazard": ("fall", ""), "step limit": ("time-out", "")}


class ProgressPanel(Panel):
    """What shows when nothing else is open."""

    title = "Progress"
    of = "reward"

    @handler
    def plot(self, event: Event) -> None:
        self.of = "steps" if event.value == "steps" else "reward"

    def view(self) -> Markup:
        agent, run = self.agent, self.run
        if info_of(agent.world).bandit:
            return join(run.meter(), run.curve("reward", (380, 170)), run.speed_slider())
        ways = [
            button(of.capitalize(), "curve.plot", pressed=of == self.of, data_value=of) for of in ("reward", "steps")
        ]
        top = [tag("div", ways, class_="row"), run.run_button("test")] if agent.history else None
        has_endings = info_of(agent.world).box_pushing and agent.history and not run.mode
        return join(
            tag("div", top, class_="row spread"),
            run.curve(self.of, (380, 150)),
            tag("small", self.endings()) if has_endings else run.meter(),
            run.speed_slider(),
        )

    def endings(self) -> str:
        codes = self.agent.history.endings
        told = [count(codes.count(STOPPED_BY.index(way)), *words) for way, words in BOX_ENDINGS.items()]
        return f"{count(len(codes), 'episode')}: {listing(told)}."


class AnyStepPanel(StepPanel):
    """One step, in a world whose states need not be squares."""

    def picture(self, live: GridPicture) -> GridPicture:
        step, world = self.latest(), self.agent.world
        before = step and scene_of(world, step.state)
        if not step or not before:
            return live
        values = dict(live.values or {})
        if self.hidden and live.scene.states == before.states:
            values[cells_of(world, [step.state])[0]] = dict(step.options)
        return GridPicture(live.scene, values, marks=self.agent.explain().marks())


class WorldSettingsPanel(SettingsPanel):
    """The method, its settings and their schedules, then the world's own."""

    @handler
    def of_world(self, event: Event) -> None:
        if event.name not in LAYOUTS:
            self.of_maze(event)
            return
        value = typed_setting(self.agent.world, event.name, event.value)
        self.bench.before_anything(f"the {event.name}")
        self.agent.world.change(**{event.name: value})
        self.run.stop()
        self.agent.forget()
        self.screen.changed()

    @handler
    def own_map(self, event: Event) -> None:
        settings = {name: value for name, value in self.agent.world.given().items() if name != "level"}
        check_box_fits(world := BoxPushing(event.fields["map"].splitlines(), **settings))
        self.bench.before_anything("the map")
        self.run.stop()
        self.agent.world = world
        self.agent.forget()
        self.screen.changed()

    @handler
    def schedule(self, event: Event) -> None:
        """Turn a schedule on or off, or change one of its numbers."""
        name, _, field = event.name.partition(" ")
        usual, now = SCHEDULED[name][1], getattr(self.agent, name)
        wanted = usual if event.checked else None
        if field:
            numbers = (now if isinstance(now, Schedule) else usual).to_data() | {field: typed_number(event.value)}
            wanted = Schedule(**numbers)  # type: ignore[arg-type]
        self.bench.before_setting(name)
        self.agent.change(**{name: wanted})
        self.screen.changed()

    def share_control(self, name: str) -> Markup:
        """A slider or, once the box is ticked, the numbers of a schedule."""
        value = getattr(self.agent, name)
        tick = tick_box(
            f"Change {SCHEDULED[name][0]} as it goes", "settings.schedule", isinstance(value, Schedule), name=name
        )
        control: Child = setting_control(self.agent, name, "settings.of_agent")
        if isinstance(value, Schedule):
            words = {"start": "from", "end": "to", "episodes": "over episodes", "decay": "times"}
            fields = [
                tag("label", words[field], number_box(number(amount, 6), "settings.schedule", name=f"{name} {field}"))
                for field, amount in value.to_data().items()
            ]
            legend = tag("legend", name.replace("_", " ").capitalize())
            control = tag("fieldset", legend, tag("div", fields, class_="row maze-form"), class_="choices")
        plot = self.plot(name, value) if isinstance(value, Schedule) else None
        return tag("div", tag("div", control), tick, plot, id=f"worlds-{name}", class_="worlds-share")

    def plot(self, name: str, plan: Schedule) -> Markup:
        done, last = len(self.agent.history), int(1.25 * plan.to_data().get("episodes", 400)) + 1
        episodes = sorted({last * place // 100 for place in range(101)})
        now = f"After {count(done, 'episode')}, {SCHEDULED[name][0]} is {number(plan.at(done))}."
        line = Series(name, episodes, [plan.at(episode) for episode in episodes])
        return Chart([line], "episode", caption=now, size=(380, 120)).html()

    def world_controls(self) -> list[Markup]:
        world = self.agent.world
        names = [name for name in world.settings() if name not in ("level", "step_limit")]
        controls = [setting_control(world, name, "settings.of_world") for name in names]
        if info_of(world).box_pushing:
            level = world.level if world.text == LEVELS[world.level].draw() else ""
            levels = {name: name.replace("-", " ").capitalize() for name in LEVELS}
            typing = tag("textarea", world.text, name="map", id="maze-text", rows=7, spellcheck="false")
            label = tag("label", "Or type a map: A pup, B box, G goal, x danger, a dot for floor.", typing)
            form = tag("form", label, tag("button", "Use this map"), data_submit="settings.own_map", class_="stack")
            controls = [
                choices("Level, from easy to hard", "settings.of_world", levels, level, "level"),
                form,
                *controls,
            ]
        return controls

    def view(self) -> Markup:
        agent = self.agent

        def own(*names: str) -> list[Markup]:
            return [setting_control(agent, name, "settings.of_agent") for name in names]

        world = self.world_controls()
        return join(
            fold("This world", world, id="worlds-own") if world else None,
            own("method", *agent.learner.SETTINGS),
            [self.share_control(name) for name in SCHEDULED],
            own("start_value", "gamma", "step_limit"),
            self.seed_control(),
            button("Use the usual settings", "settings.reset", off=not (agent.given() or agent.world.given())),
        )
