"""A live slide: the table of the jumping game fills in. "jump now" counts only rewards that come at once."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import number, sentences
from mazepup.course.activities import jump_game
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import button, row

if TYPE_CHECKING:
    from mazepup.lab.app import App

PACE = 0.9  # Seconds a step.


class Jumping(Component):
    def __init__(self, app: "App", name: str, future: bool) -> None:
        self.name, self.future, self.player = name, future, Player(app)
        self.forget()

    @handler
    def forget(self) -> None:
        self.player.stop()
        self.agent, self.filled = jump_game.new_agent(self.future), False

    @handler
    def act(self, event: Event) -> None:
        self.filled &= not self.player.mode
        self.player.stop()
        self.agent.step(event.value)

    @handler
    def try_everything(self) -> None:
        self.forget()
        self.filled = True
        self.player.start("fill", self.filling(), 1 / PACE)

    def filling(self) -> Job:
        for action in jump_game.script(self.future):
            self.agent.step(action)
            yield 1

    def cue(self) -> bool:
        """The first press fills the table in, and a second one hurries it."""
        if not self.filled:
            self.try_everything()
        else:
            self.player.hurry()
        return bool(self.player.mode)

    def told(self) -> str:
        step = self.agent.last_step
        if step is None:
            return phrase("Every value starts at 0. Walk or jump?")
        reward, future, new = (number(each).replace("-", "\u2212") for each in (step.reward, step.future, step.new))
        went = phrase("From {state}, {action}.", state=step.state, action=step.action)
        if self.future:
            return sentences(
                went, phrase("Reward {reward} + half of {future}: write {new}.", reward=reward, future=future, new=new)
            )
        return sentences(went, phrase("Reward {reward}: write {new}.", reward=reward, new=new))

    def view(self) -> Markup:
        step = self.agent.last_step
        buttons = [
            button(phrase("Walk"), f"{self.name}.act", data_value="walk", data_focus="main"),
            button(phrase("Jump"), f"{self.name}.act", data_value="jump", data_focus="main"),
            button(phrase("Try everything"), f"{self.name}.try_everything", data_focus="main"),
            button(phrase("Forget"), f"{self.name}.forget", data_focus="main"),
        ]
        side = tag("div", tag("p", self.told(), role="status"), row(buttons))
        table = jump_game.table(self.agent, step and (step.state, step.action))
        return tag("div", jump_game.track(step.next_state if step else 1), table, side, class_="jump-game")


def make(app: "App", name: str, rest: str) -> Jumping:
    return Jumping(app, name, future=rest == "future")
