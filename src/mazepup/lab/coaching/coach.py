"""The controls with which a person helps any agent. helping_view.py draws them."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.settings import check_whole, check_word
from mazepup.lab.coaching.counting import Counting
from mazepup.lab.coaching.steps import HelpedSteps, Moved
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import KEYS, typed_number
from mazepup.training.agent import Agent

if TYPE_CHECKING:
    from mazepup.lab.app import App

SPEEDS = {
    "1 move a second": 1,
    "4 moves a second": 4,
    "15 moves a second": 15,
    "60 moves a second": 60,
    "fastest": 3000,
}
AMOUNTS = (1, 5, 10)


class Helping(HelpedSteps):
    """Helps whichever agent `agent_now()` gives. Pass on `busy` and `tick`, and call `begin` after any other change."""

    runs_alone = 11

    def __init__(self, app: "App", name: str, agent_now: Callable[[], Agent]) -> None:
        self.speed, self.owed, self.shows_savings = 1, 0.0, False
        self.counting = Counting(self.runs_alone)
        super().__init__(app, name, agent_now)

    @handler
    def go(self) -> None:
        if self.running:
            self.halt()
            return
        self.stop_showing()
        self.running, self.owed = True, 1.0
        if not self.asking:
            self.news, self.detail = "It is learning.", "Each move changes one number in its table."

    def halt(self) -> None:
        """Pause."""
        if self.running:
            self.running, self.news, self.detail = False, "Paused.", "What it has learnt is kept."
            self.look_for_question()

    def leave(self) -> None:
        self.halt()

    def stop_showing(self) -> None:
        if self.mode == "show":
            self.mode = next(mode for mode in (*self.modes, "tries") if mode != "show")
            self.begin()

    @handler
    def step(self) -> None:
        self.stop_showing()
        self.running = False
        self.advance()

    @handler
    def press(self, event: Event) -> None:
        """An action's button, or an arrow key."""
        if self.can_steer:
            self.steer(KEYS.get(event.value, event.value))

    @handler
    def touch(self, event: Event) -> None:
        if event.cell and event.phase == "down" and self.can_steer:
            self.tap(event.cell)

    @handler
    def decline(self) -> None:
        if self.asking:
            self.agent.help.decline()
            self.advance()

    @handler
    def judge(self, event: Event) -> None:
        extra = {str(sign * amount): sign * amount for amount in AMOUNTS for sign in (1, -1)}[event.value]
        if self.moved and (step := self.moved.step):
            old = self.agent.table[step.state][step.action]
            self.agent.help.judge(extra)
            self.news = f"You {'praised' if extra > 0 else 'scolded'} it for choosing {step.action}."
            self.detail = self.change_in_words(step._replace(old=old))
            if self.ended:
                self.look_at_route()
            self.look_for_question()
            self.changed()

    @handler
    def set_mode(self, event: Event) -> None:
        self.mode = check_word("mode", event.value, self.modes)
        self.begin()
        self.look_for_question()

    @handler
    def finish_showing(self) -> None:
        if self.showing and self.showing.steps:
            self.walker.drop_step()
            self.finish_episode()
            self.changed()

    @handler
    def undo(self, event: Event) -> None:
        """Undo the latest help, or with "all" the lot."""
        if self.showing and self.showing.steps:
            self.begin("Those moves are dropped. Start again.")
        elif self.agent.help:
            self.agent.help.undo(None if event.value == "all" else 1)
            self.begin("It is back to how it was before that help.")
            self.changed()
        self.look_for_question()

    @handler
    def set_speed(self, event: Event) -> None:
        self.speed, self.owed = check_whole("speed", typed_number(event.value), 0, len(SPEEDS) - 1), 0.0

    @handler
    def show_unsure(self, event: Event) -> None:
        self.shows_unsure = event.checked

    @handler
    def show_savings(self, event: Event) -> None:
        self.shows_savings = event.checked

    # Keeping it. The agent is kept by whoever holds it.

    def keep(self) -> dict[str, Any]:
        return {
            "mode": self.mode,
            "speed": self.speed,
            "shown": list(self.showing.route.actions) if self.showing else [],
        }

    def restore(self, data: Any) -> None:
        self.set_speed(Event(str(data["speed"])))
        self.set_mode(Event(data["mode"]))
        for action in data["shown"]:
            assert self.showing is not None
            state, reward = self.showing.state, self.showing.take(action)
            self.moved = Moved(state, action, reward, self.showing, len(self.agent.history) + 1, None)

    # Running.

    @property
    def is_moving(self) -> bool:
        return self.running and not self.asking

    @property
    def needs_counting(self) -> bool:
        return self.shows_savings and not self.is_moving and not self.counting.is_done(self.moment)

    def busy(self) -> bool:
        return self.is_moving or self.needs_counting

    def tick(self, seconds: float) -> None:
        end, pace = time.perf_counter() + SLICE, list(SPEEDS.values())[self.speed]
        if self.needs_counting:
            self.counting.work(self.agent, self.moment)
            return
        self.owed = min(self.owed + seconds * pace, max(1, pace / 10))
        while self.owed >= 1 and self.is_moving and self.walker.free and time.perf_counter() < end:
            self.owed -= 1
            self.advance()
