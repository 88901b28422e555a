"""Value iteration and policy iteration, watched a sweep at a time."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_word
from mazepup.basics.words import number, sentences
from mazepup.basics.world import starts_of
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, choices, icon, setting_control
from mazepup.learning.model import model_of
from mazepup.pictures.grid import GridPicture
from mazepup.training.results.exact.sweeps import Sweep, sweeps_of
from mazepup.training.results.solution import WAYS

if TYPE_CHECKING:
    from mazepup.lab.agents.activity import AgentScreen

MOST_SWEEPS = 5000  # At gamma 1, values in a world that never ends would grow for ever.
METHODS = {
    "value-iteration": (
        deferred("Value iteration"),
        deferred("Every value starts at 0. A sweep gives each state the value of its best action."),
    ),
    "policy-iteration": (
        deferred("Policy iteration"),
        deferred("It starts by acting at random. It works out that policy's values, then improves the policy."),
    ),
}


class SolvePanel(Panel):
    def __init__(self, screen: "AgentScreen") -> None:
        super().__init__(screen)
        self.method, self.player = WAYS[0], Player(self.app, "solve.player")
        self.again()

    def opened(self) -> None:
        self.run.leave()
        self.again()

    def leave(self) -> None:
        self.again()

    @handler
    def again(self) -> None:
        self.player.stop()
        self.sweep: Sweep | None = None
        self.settled = False

    @handler
    def choose(self, event: Event) -> None:
        self.method = check_word("method", event.value, WAYS)
        self.again()

    @property
    def over(self) -> bool:
        return self.settled or (self.sweep is not None and self.sweep.number >= MOST_SWEEPS)

    @handler
    def next(self) -> None:
        self.begin()
        self.player.step()

    @handler
    def play(self) -> None:
        self.player.pause() if self.player.mode else self.begin()

    def begin(self) -> None:
        """The first sweeps show the most, so they go slowly. The pace then doubles every two seconds."""
        if self.is_open and not self.player.mode and not self.over:
            self.player.start("solve", self.sweeping(), lambda seconds: 2 * 2 ** min(12, seconds / 2))

    def sweeping(self) -> Job:
        world = self.agent.world
        for sweep in sweeps_of(world, model_of(world), self.agent.gamma, self.method):
            self.sweep = sweep
            if self.over:
                return
            yield 1
        self.settled = True

    def status(self, live: Status) -> Status:
        return Status(phrase("Solving. The agent has no part in this."), "" if self.player.is_running else self.told())

    def picture(self, live: GridPicture) -> GridPicture:
        scene = live.scene._replace(pup=None)
        return GridPicture(scene, self.sweep.table.on(scene) if self.sweep else None)

    def told(self) -> str:
        sweep, gamma = self.sweep, number(self.agent.gamma, 6)
        if sweep is None:
            return sentences(phrase(METHODS[self.method][1]), phrase("Gamma is {gamma}.", gamma=gamma))
        if not self.settled:
            return sentences(sweep.sentence(), phrase("It has not settled. Try a lower gamma.") if self.over else "")
        start = sum(chance * sweep.values[state] for state, chance in starts_of(self.agent.world).items())
        return plural(
            "Settled after {n} sweep. At gamma {gamma}, the start's value is {value}.",
            "Settled after {n} sweeps. At gamma {gamma}, the start's value is {value}.",
            sweep.number,
            gamma=gamma,
            value=number(start),
        )

    def view(self) -> Markup:
        ways = {way: phrase(METHODS[way][0]) for way in WAYS}
        run = join(icon("pause"), phrase("Pause")) if self.player.is_running else join(icon("watch"), phrase("Run"))
        return join(
            choices(phrase("Work it out from the rules"), "solve.choose", ways, self.method),
            tag(
                "div",
                button(join(icon("step"), phrase("Next sweep")), "solve.next", off=self.over, class_="primary"),
                button(run, "solve.play", off=self.over),
                button(phrase("Reset"), "solve.again", off=self.sweep is None),
                class_="row",
            ),
            tag("p", self.told()) if self.player.is_running else None,
            setting_control(self.agent, "gamma", "settings.of_agent"),
        )
