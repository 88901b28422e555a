"""The controls with which a person coaches any agent. view.py draws them."""

from collections.abc import Generator

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.lab.activity import Status
from mazepup.lab.agents.statuses import after_episode
from mazepup.lab.coaching.session import DRAFT, CoachedSession
from mazepup.lab.coaching.steps import CoachedSteps
from mazepup.lab.player import Job, Player, Working
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import KEYS
from mazepup.training.coaching.results import Savings

AMOUNTS = (1, 5, 10)
EXTRAS = {str(sign * amount): float(sign * amount) for amount in AMOUNTS for sign in (1, -1)}
MOST_EPISODES, MOST_MOVES = 300, 100_000  # For one press of Train, if it does not come to know the way.
MORE_EPISODES = 20  # For an agent that knows the way already.


def watching_pace(seconds: float) -> float:
    """Slow enough to praise a move, unless the episode goes on and on."""
    return float(3 * 2 ** min(20, max(0, seconds - 8) / 2))


def training_pace(seconds: float) -> float:
    """Each move can be seen at first. It then speeds up, so as to end soon."""
    return float(8 * 2 ** min(20, seconds / 1.5))


class Coach(CoachedSteps):
    """Coaches a session's agent. Call `catch_up` before drawing it, and `undone` after Undo."""

    runs_alone = 11  # How many agents with no help it is compared with.

    def __init__(self, name: str, session: CoachedSession, player: Player) -> None:
        self.counting: Working[Savings] = Working(session.app)
        self.share_counted = 0.0
        self._alone: tuple[object, list[int]] = None, []
        super().__init__(name, session, player)

    def undone(self) -> bool:
        """Start from what Undo has put back. If that is a demonstration, show it, and say so."""
        has_draft = self.session.half_done not in (None, self.half_done) and "show" in self.modes
        if has_draft:
            self.session.mode = "show"
        self.begin()
        return has_draft

    # Running.

    @handler
    def watch(self) -> None:
        if self.get_ready("watch"):
            episode = len(self.agent.history) + 1
            self.told = Status(phrase("Watching episode {episode:,}. It learns from every step.", episode=episode))
            self.player.start("watch", self.learning(1), watching_pace)

    @handler
    def train(self) -> None:
        if self.get_ready("train"):
            self.told = Status(phrase("Training. It learns from every step."))
            episodes = MORE_EPISODES if self.knows else MOST_EPISODES
            self.player.start("train", self.learning(episodes), training_pace, for_show=True)

    @handler
    def step(self) -> None:
        if self.get_ready("step"):
            self.advance()

    def get_ready(self, run: str) -> bool:
        """Get ready for a run or, if that one is already going, pause it. A half-done demonstration is put by."""
        was_running = self.player.mode == run
        self.halt()
        if self.mode == "show" and self.can_run:
            self.session.mode = next(mode for mode in self.modes if mode != "show")
            self.begin()
        return self.can_run and not was_running

    def learning(self, episodes: int) -> Job:
        agent, first = self.agent, len(self.agent.history)
        most = agent.steps + MOST_MOVES
        while len(agent.history) < first + episodes and agent.steps < most:
            self.advance()
            yield 1
        if episodes == 1 and len(agent.history) > first:
            self.told = after_episode(agent)
        else:
            done = len(agent.history) - first
            news = plural("It trained for {n} episode.", "It trained for {n} episodes.", done)
            self.told = Status(news, self.learnt_in_words())

    def halt(self) -> None:
        """Pause."""
        if self.is_running:
            self.player.stop()
            self.told = Status(phrase("Paused. What it has learnt is kept."))

    def leave(self) -> None:
        self.halt()

    @handler
    def forget(self) -> None:
        is_new = not (self.agent.steps or self.session.half_done)  # Presses in a row on a new pup are undone as one.
        with self.change(deferred("Undo Forget"), run="new" if is_new else None):
            self.session.forget()
        self.begin(phrase("It has forgotten what it learnt here."))
        self.when_changed()

    # Coaching it.

    @handler
    def set_mode(self, event: Event) -> None:
        self.session.mode = check_word("mode", event.value, self.modes)
        self.begin()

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
        if self.asking and self.walker.free:
            with self.change(deferred("Undo No advice")):
                self.agent.help.decline()
            self.look_for_question()
            if not self.is_running:
                self.advance()

    @handler
    def judge(self, event: Event) -> None:
        extra = EXTRAS[check_word("amount", event.value, list(EXTRAS))]
        if self.can_judge and self.moved and (step := self.moved.step):
            old = self.agent.table[step.state][step.action]
            with self.change(deferred("Undo your praise") if extra > 0 else deferred("Undo your scolding")):
                self.agent.help.judge(extra)
            praised = phrase("You praised it for choosing {action}.", action=step.action)
            scolded = phrase("You scolded it for choosing {action}.", action=step.action)
            if not self.is_running:
                self.told = Status(praised if extra > 0 else scolded, self.change_in_words(step._replace(old=old)))
            self.changed()

    @handler
    def finish_showing(self) -> None:
        if self.showing and self.showing.steps:
            self.walker.drop_step()
            self.learn_from(self.showing)
            self.changed()

    @handler
    def start_again(self) -> None:
        """Drop the half-done demonstration."""
        if self.session.half_done:
            with self.change(deferred("Undo Start again"), DRAFT):
                self.session.half_done = None
            self.begin(phrase("Your moves are dropped."))

    @handler
    def remove_help(self) -> None:
        if self.agent.help and "judging" in self.tools:
            with self.change(deferred("Undo Remove all help")):
                self.agent.help.undo(None)
            self.begin(phrase("It is back to how it was before any help."))
            self.when_changed()

    # Counting the moves that the help has saved.

    def savings(self) -> Savings | None:
        """The count for the agent as it is now, or None until that is done. Ask from a view."""
        return self.counting.result(self.session.moment, self._count)

    def _count(self) -> Generator[float, None, Savings]:
        """The agents with no help are trained only once for each world and its settings."""
        setup = self.agent.model, self.agent.given()
        savings = Savings(self.agent, self.runs_alone, self._alone[1] if self._alone[0] == setup else ())
        self._alone, self.share_counted = (setup, savings.each_alone), 0.0
        for self.share_counted in savings.work():
            yield 0
        return savings
