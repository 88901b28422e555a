"""Every setting of the agent and its world. They can be changed while it runs."""

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.basics.words import number
from mazepup.lab.agents.panel import Panel
from mazepup.lab.agents.session import SETTINGS, WORLD
from mazepup.lab.coaching.session import AGENT
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, fold, number_control, setting_control, typed_number, typed_setting

FIRST = ("learning_rate", "gamma", "explore")


class SettingsPanel(Panel):
    @handler
    def of_agent(self, event: Event) -> None:
        self.set_agents(event.name, typed_setting(self.agent, event.name, event.value))

    def set_agents(self, name: str, value: object) -> None:
        with self.screen.change(deferred("Undo the setting"), SETTINGS, run=name):
            self.agent.change(**{name: value})

    @handler
    def of_world(self, event: Event) -> None:
        value = typed_setting(self.agent.world, event.name, event.value, event.checked)
        with self.screen.change(deferred("Undo the change to the world"), WORLD, run=event.name):
            self.agent.world.change(**{event.name: value})

    @handler
    def seed(self, event: Event) -> None:
        seed = check_whole(phrase("Seed"), typed_number(event.value), 0, 2**63) if event.value.strip() else None
        with self.screen.change(deferred("Undo the seed"), AGENT):
            self.agent.seed = seed

    @handler
    def reset(self) -> None:
        with self.screen.change(deferred("Undo the usual settings"), AGENT):
            for owner in (self.agent, self.agent.world):
                owner.change(**dict.fromkeys(owner.given()))

    def agents_control(self, name: str) -> Markup:
        """A learning rate that is left out may fall as it goes, so then no one number is shown for it."""
        agent, handler = self.agent, "settings.of_agent"
        if name != "learning_rate" or not (patience := agent.in_force.settings.patience):
            return setting_control(agent, name, handler)
        rate = agent.in_force.settings.learning_rate[0]
        about = phrase(
            "Left empty, it starts at {rate}, {falling}.", rate=number(rate), falling=agent.learner.rate_falls
        )
        if rate == patience == 1:
            about = phrase("Left empty, it falls as 1, 1/2, 1/3 and so on. That makes each value an average.")
        return number_control(name, rate, handler, about, (0, 1, 0.01), empty=phrase("falls"))

    def seed_control(self) -> Markup:
        return tag(
            "div",
            tag("label", phrase("Seed"), **{"for": "maze-seed"}),
            tag(
                "input", id="maze-seed", value=self.agent.seed, size=8, inputmode="numeric", data_change="settings.seed"
            ),
            tag("small", phrase("Type a seed, then press Forget and Train: you get the same run every time.")),
            class_="setting",
        )

    def view(self) -> Markup:
        agent, maze = self.agent, self.agent.world
        idle = agent.in_force.idle_settings() - agent.given().keys()
        own = {name: self.agents_control(name) for name in agent.settings() if name not in idle}
        world = {name: setting_control(maze, name, "settings.of_world") for name in maze.settings()}
        rewards = [world.pop(name) for name in list(world) if name.endswith("reward")]
        return join(
            [own.pop(name) for name in FIRST],
            fold(phrase("Rewards"), rewards, id="maze-rewards"),
            fold(phrase("Moves, slipping and giving up"), reversed(world.values()), id="maze-moves"),
            fold(phrase("Seed, method and more"), self.seed_control(), own.values(), id="maze-more"),
            tag(
                "div",
                button(phrase("Use the usual settings"), "settings.reset", off=not (agent.given() or maze.given())),
                tag("small", phrase("Or empty a box to put just that one back.")),
                class_="row",
            ),
        )
