"""The picture of a world that is not a grid: how things stand, or what has been found out about each state."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Markup
from mazepup.basics.scene import Findings
from mazepup.basics.world_info import ANYWHERE
from mazepup.lab.shell.parts import part
from mazepup.pictures.values.diagram import Diagram
from mazepup.training.results.findings import picture_of
from mazepup.training.values import AgentValues

if TYPE_CHECKING:
    from mazepup.lab.screens.worlds.screen import WorldsScreen


class LiveFindings:
    """While training races or sweeps run, it is drawn again only at a calm pace."""

    def __init__(self, screen: "WorldsScreen") -> None:
        self.screen = screen
        self._drawn_for: object = None
        self._drawn = Markup()

    def view(self) -> Markup:
        screen, run = self.screen, self.screen.run
        now: object = screen.session.moment, run.mode, run.state
        if screen.play.is_open:
            now = screen.play.episode.state
        elif screen.solve.is_open:
            now = screen.solve.player.beat if screen.solve.player.is_running else screen.solve.sweep
        elif screen.coach.is_open:
            now = screen.session.moment, screen.coach.coach.state
        elif run.racing:
            now = run.training, run.player.beat
        if (key := (run.agent, screen.session.edits, screen.tab, now)) != self._drawn_for:
            self._drawn_for, self._drawn = key, picture_of(run.agent.world, self._findings()).html()
        return part("findings", self._drawn, class_="card worlds-findings")

    def _findings(self) -> Findings:
        screen, run, agent = self.screen, self.screen.run, self.screen.run.agent
        if screen.play.is_open:
            return Findings(here=screen.play.episode.state)
        if screen.solve.is_open:
            return screen.solve.sweep.findings() if screen.solve.sweep else Findings()
        here = run.state if run.mode == "test" else agent.episode.state if run.mode and agent.episode else None
        if screen.coach.is_open:
            here = screen.coach.coach.state
        elif screen.step.is_open and (step := screen.step.latest()):
            here = step.update.state
        here = None if run.racing or here is ANYWHERE else here
        # A diagram has room for the state and the values at once. Other worlds show one or the other.
        is_followed = (run.mode and not run.racing) or screen.coach.is_open
        is_secret = screen.step.is_open and screen.step.hidden
        if not agent.steps or is_secret or (is_followed and not isinstance(agent.world.picture(), Diagram)):
            return Findings(here=here)
        return AgentValues(agent).findings()._replace(here=here)
