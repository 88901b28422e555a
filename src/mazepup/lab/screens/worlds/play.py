"""Playing a world by hand, with keys, buttons or a finger. The agent learns nothing from it."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Cell
from mazepup.basics.words import number, sentences
from mazepup.basics.world import Action
from mazepup.basics.world_info import info_of, scene_of
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import KEYS, button, move_towards
from mazepup.pictures.charts.arms import Arm
from mazepup.pictures.grid import GridPicture
from mazepup.training.endings import has_routes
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
        self.episode = Episode(self.agent.world, Random(seed_or_new()), self.agent.step_limit)
        self.route = Route(self.agent.world, self.episode.state)

    @handler
    def move(self, event: Event) -> None:
        if not self.is_open:
            return
        episode, info = self.episode, info_of(self.agent.world)
        action: Action = {str(each): each for each in episode.actions}.get(event.value, KEYS.get(event.value))
        if action in WAYS and len(episode.actions) == 1:  # On an exit, any arrow key takes the one action.
            action = episode.actions[0]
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

    def picture(self, live: GridPicture) -> GridPicture:
        return GridPicture(scene_of(self.agent.world, self.episode.state) or live.scene, route=self.route.cells())

    def arms(self, bandit: Bandit, means: Sequence[float | None]) -> list[Arm]:
        """The player's own averages."""
        paid = [self.paid.get(name, []) for name in bandit.actions(READY)]
        return [
            Arm(name, mean, sum(got) / len(got) if got else 0.0, len(got))
            for name, mean, got in zip(bandit.actions(READY), means, paid, strict=True)
        ]

    def status(self, live: Status) -> Status:
        world, route = self.agent.world, self.route
        if info_of(world).bandit:
            rewards = [reward for got in self.paid.values() for reward in got]
            total = number(sum(rewards), 2)
            score = plural(
                "{n} pull, total reward {total}.", "{n} pulls, total reward {total}.", len(rewards), total=total
            )
            return Status(score, self.said or phrase("Pull any arm."))
        total = number(route.reward)
        score = plural("{n} step, total reward {total}.", "{n} steps, total reward {total}.", route.steps, total=total)
        subject = phrase("Your route") if has_routes(world) else phrase("Your episode")
        score = route.sentence(subject) if self.episode.stopped_by else score
        if scene_of(world):
            return Status(score, self.said or phrase("Use the arrow keys, the buttons, or press the board."))
        return Status(score, sentences(self.said, phrase("The state is {state}.", state=self.episode.state)))

    def view(self) -> Markup:
        world, over = self.agent.world, bool(self.episode.stopped_by)
        if info_of(world).bandit:
            pad = [
                button(place, "play.move", data_value=name, aria_label=phrase("Pull arm {place}", place=place))
                for place, name in enumerate(world.actions(READY), 1)
            ]
            controls = tag("div", pad, class_="worlds-arms")
        elif scene_of(world) and (over or set(WAYS) & set(self.episode.actions)):
            pad = [button(phrase(label), "play.move", data_value=way, off=over) for way, label in WAYS.items()]
            controls = tag("div", pad, class_="worlds-pad", data_key="play.move", data_keys=" ".join(KEYS))
        else:
            pad = [
                button(action, "play.move", data_value=action, off=over) for action in map(str, self.episode.actions)
            ]
            controls = tag("div", pad, class_="row")
        again = button(phrase("Start again"), "play.again", class_="primary" if over else None)
        return join(controls, tag("div", again, class_="row"))
