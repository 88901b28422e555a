"""Playing a world by hand, with keys, buttons or a finger. The agent learns nothing from it."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import count, number, sentences
from mazepup.basics.world import Action
from mazepup.basics.world_info import info_of, scene_of
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import KEYS, button, move_towards
from mazepup.pictures.charts.arms import Arm
from mazepup.pictures.grid import GridPicture
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route
from mazepup.worlds.textbook.bandit import READY, Bandit

if TYPE_CHECKING:
    from mazepup.lab.agents.activity import AgentScreen

WAYS = {"up": deferred("Up"), "down": deferred("Down"), "left": deferred("Left"), "right": deferred("Right")}


class PlayPanel(Panel):
    def __init__(self, screen: "AgentScreen") -> None:
        super().__init__(screen)
        self.paid: dict[str, list[float]] = {}
        self.said = self.last = ""

    def opened(self) -> None:
        self.run.leave()
        self.again()
        if scene_of(self.agent.world):
            self.app.focus("worlds-squares")

    @handler
    def again(self) -> None:
        self.paid, self.said, self.last = {}, "", ""
        self.begin()

    def begin(self) -> None:
        self.episode = Episode(self.agent.world, Random(), self.agent.step_limit)
        self.route = Route(self.agent.world, self.episode.state)

    @handler
    def move(self, event: Event) -> None:
        if not self.is_open:
            return
        episode, info = self.episode, info_of(self.agent.world)
        action: Action = {str(each): each for each in episode.actions}.get(event.value, KEYS.get(event.value))
        if event.value in ("r", "Enter"):
            self.again()
        elif action in episode.actions and not episode.stopped_by:
            state, reward = episode.state, episode.take(action)
            self.route.add(action, reward, episode)
            mishap = info.mishap(state, action, episode.state) if info.mishap else ""
            self.said = phrase("You chose {action}: reward {reward}.", action=action, reward=number(reward))
            if mishap:
                self.said = phrase(
                    "You chose {action}, and the pup {mishap}: reward {reward}.",
                    action=action,
                    mishap=mishap,
                    reward=number(reward),
                )
            if info.bandit:
                self.paid.setdefault(action, []).append(reward)
                self.last = action
                self.begin()

    def head_for(self, cell: Cell) -> None:
        """Take one step towards a square that was pressed."""
        scene = scene_of(self.agent.world, self.episode.state)
        if scene and scene.pup and scene.pup != cell:
            self.move(Event(move_towards(scene.pup, cell)))

    def status(self, live: Status) -> None:
        """The agent has no part in this."""

    def picture(self, live: GridPicture) -> GridPicture:
        return GridPicture(scene_of(self.agent.world, self.episode.state) or live.scene, route=self.route.cells())

    def arms(self, bandit: Bandit, means: Sequence[float | None]) -> list[Arm]:
        """The player's own averages."""
        paid = [self.paid.get(name, []) for name in bandit.actions(READY)]
        return [
            Arm(name, mean, sum(got) / len(got) if got else 0.0, len(got))
            for name, mean, got in zip(bandit.actions(READY), means, paid, strict=True)
        ]

    def view(self) -> Markup:
        world, route, over = self.agent.world, self.route, bool(self.episode.stopped_by)
        again = button(phrase("Start again"), "play.again", class_="primary" if over else None)
        if info_of(world).bandit:
            rewards = [reward for got in self.paid.values() for reward in got]
            score = f"{count(len(rewards), 'pull')}, total reward {number(sum(rewards), 2)}."
            arms = enumerate(world.actions(READY), 1)
            pad = [
                button(place, "play.move", data_value=name, aria_label=phrase("Pull arm {place}", place=place))
                for place, name in arms
            ]
            controls = tag("div", pad, class_="worlds-arms")
            hint = phrase("Pull any arm.")
        else:
            score = f"{count(route.steps, 'step')}, total reward {number(route.reward)}."
            score = route.sentence(phrase("Your route")) if over else score
            is_grid = scene_of(world) is not None
            ways = dict.fromkeys(KEYS.values()) if is_grid else map(str, self.episode.actions)
            pad = [button(phrase(WAYS[way]) if is_grid else way, "play.move", data_value=way, off=over) for way in ways]
            controls = tag("div", pad, class_="worlds-pad", data_key="play.move", data_keys=" ".join(KEYS))
            hint = phrase("Use the arrow keys, the buttons, or press the board.")
            if not is_grid:
                controls, hint = tag("div", pad, class_="row"), phrase("Pick an action.")
                score = sentences(score, phrase("The state is {state}.", state=self.episode.state))
        told = tag("p", tag("strong", score), " ", self.said or hint, role="status", class_="worlds-told")
        return join(told, controls, tag("div", again, class_="row"))
