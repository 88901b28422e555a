"""A live slide: the table of the jumping game fills in. "jump now" counts only rewards that come at once."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, tag
from mazepup.basics.words import number
from mazepup.course.activities import jump_game
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.screens.games.pieces import row
from mazepup.lab.widgets.controls import button

if TYPE_CHECKING:
    from mazepup.lab.app import App

PACE = 0.9  # Seconds a step.


class Jumping(Component):
    def __init__(self, name: str, future: bool) -> None:
        self.name, self.future = name, future
        self.forget()

    @handler
    def forget(self) -> None:
        self.agent = jump_game.new_agent(self.future)
        self.queue: list[str] = []
        self.wait, self.filled = 0.0, False

    @handler
    def act(self, event: Event) -> None:
        self.filled, self.queue = self.filled and not self.queue, []
        self.agent.step(event.value)

    @handler
    def try_everything(self) -> None:
        self.forget()
        self.queue, self.filled = jump_game.script(self.future), True

    def cue(self) -> bool:
        """The first press fills the table in, and a second one hurries it."""
        if not self.filled:
            self.try_everything()
            return True
        hurried = bool(self.queue)
        while self.queue:
            self.agent.step(self.queue.pop(0))
        return hurried

    def busy(self) -> bool:
        return bool(self.queue)

    def tick(self, seconds: float) -> None:
        self.wait -= seconds
        if self.wait <= 0:
            self.wait = PACE
            self.agent.step(self.queue.pop(0))

    def view(self) -> Markup:
        step, told = self.agent.last_step, "Every value starts at 0. Walk or jump?"
        if step:
            future = f" + half of {number(step.future)}" * self.future
            told = f"From {step.state}, {step.action}. Reward {number(step.reward)}{future}: write {number(step.new)}."
        buttons = [button(action.capitalize(), f"{self.name}.act", data_value=action) for action in jump_game.LENGTHS]
        buttons += [button("Try everything", f"{self.name}.try_everything"), button("Forget", f"{self.name}.forget")]
        side = tag("div", tag("p", told.replace("-", "\u2212"), role="status"), row(buttons))
        table = jump_game.table(self.agent, step and (step.state, step.action))
        return tag("div", jump_game.track(step.next_state if step else 1), table, side, class_="games-jump")


def make(app: "App", name: str, rest: str) -> Jumping:
    return Jumping(name, future=rest == "future")
