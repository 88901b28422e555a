"""Every setting of the agent and its maze. They can be changed while it runs."""

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.settings import check_whole
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.session import check_limit
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, fold, setting_control, typed_number, typed_setting

FIRST = ("learning_rate", "gamma", "explore")


class SettingsPanel(Panel):
    title = "Settings"

    @handler
    def of_agent(self, event: Event) -> None:
        value = typed_setting(self.agent, event.name, event.value)
        check_limit(event.name, value)
        self.bench.before_setting(event.name)
        self.agent.change(**{event.name: value})
        self.screen.changed()

    @handler
    def of_maze(self, event: Event) -> None:
        value = typed_setting(self.maze, event.name, event.value, event.checked)
        self.bench.before_editing(event.name.replace("_", " "), merge=True)
        self.maze.change(**{event.name: value})
        self.screen.changed()

    @handler
    def seed(self, event: Event) -> None:
        seed = check_whole("seed", typed_number(event.value), 0, 2**63) if event.value.strip() else None
        self.bench.before_anything("the seed")
        self.agent.seed = seed
        self.screen.changed()

    @handler
    def reset(self) -> None:
        self.bench.before_anything("the usual settings")
        for owner in (self.agent, self.maze):
            owner.change(**dict.fromkeys(owner.given()))
        self.screen.changed()

    def seed_control(self) -> Markup:
        return tag(
            "div",
            tag("label", "Seed", **{"for": "maze-seed"}),
            tag(
                "input", id="maze-seed", value=self.agent.seed, size=8, inputmode="numeric", data_change="settings.seed"
            ),
            tag("small", "Type a seed, then press Forget and Train: you get the same run every time."),
            class_="setting",
        )

    def view(self) -> Markup:
        agent, maze = self.agent, self.maze
        own = {name: setting_control(agent, name, "settings.of_agent") for name in agent.settings()}
        world = {name: setting_control(maze, name, "settings.of_maze") for name in maze.settings()}
        rewards = [world.pop(name) for name in list(world) if name.endswith("reward")]
        return join(
            [own.pop(name) for name in FIRST],
            fold("Rewards", rewards, id="maze-rewards"),
            fold("Moves, slipping and giving up", reversed(world.values()), id="maze-moves"),
            fold("Seed, method and more", self.seed_control(), own.values(), id="maze-more"),
            tag(
                "div",
                button("Use the usual settings", "settings.reset", off=not (agent.given() or maze.given())),
                tag("small", "Or empty a box to put just that one back."),
                class_="row",
            ),
        )
