"""The session of a hunt that a lesson file sets up: its pup, and the stage that it has got to."""

from random import randrange
from typing import TYPE_CHECKING, Any

from mazepup.basics.settings import check_whole, check_word
from mazepup.course.activities.hunt import HuntSetup, Stage
from mazepup.lab.coaching.session import COACHED, DRAFT
from mazepup.lab.screens.hunt.session import HuntSession
from mazepup.training.agent import Agent
from mazepup.worlds.treasure.hunt import Hunt

if TYPE_CHECKING:
    from mazepup.lab.app import App


class StagedSession(HuntSession):
    """It waits on a stage that is done, if the next one needs a new pup."""

    def __init__(self, app: "App", place: str, setup: HuntSetup) -> None:
        self.setup, self.name = setup, setup.map
        self.at = 0  # The stage on show.
        self.moves: list[int] = []  # All the pup's moves, when each stage was done.
        super().__init__(app, place, dict.fromkeys(setup.switches, False))
        self.new_pup(0)

    @property
    def stage(self) -> Stage:
        return self.setup.stage[self.at]

    @property
    def is_stage_done(self) -> bool:
        return len(self.moves) > self.at

    @property
    def has_next(self) -> bool:
        return self.is_stage_done and self.at + 1 < len(self.setup.stage)

    def new_world(self, name: str) -> Hunt:
        check_word("map", name, [self.setup.map])
        return self.setup.world(self.at)

    @property
    def agent(self) -> Agent:
        if self.name not in self.agents:
            self.agents[self.name] = self.setup.pup(self.at, self.setup.seed or next(self.seeds))
        return self.agents[self.name]

    def kept_agents(self) -> dict[str, Any]:
        self.agent  # noqa: B018 (what is kept must not depend on whether the pup has been looked at yet)
        return super().kept_agents()

    def go_to(self, at: int) -> None:
        self.at, self.modes = at, self.setup.stage[at].modes
        self.mode = self.mode if self.mode in self.modes else self.modes[0]

    def new_pup(self, at: int) -> None:
        """Begin a stage with a new pup. Whatever was done in it, or after it, no longer counts."""
        self.go_to(at)
        self.clear()
        self.moves, self.half_done, self.mode = self.moves[:at], None, self.modes[0]

    def forget(self) -> None:
        self.new_pup(self.setup.first_stage_of_pup(self.at))
        if self.setup.new_luck:
            self.agents[self.name] = self.setup.pup(self.at, next(self.seeds) or randrange(2, 10**6))

    def part(self, name: str) -> Any:
        """A move can finish a stage, so undoing it goes back to that stage."""
        return [self.at, self.moves, super().part(name)] if name in (COACHED, DRAFT) else super().part(name)

    def put_back(self, name: str, data: Any) -> None:
        if name in (COACHED, DRAFT):
            at, moves, data = data
            self.restore_stage(at, moves)
        super().put_back(name, data)

    def restore_stage(self, at: Any, moves: Any) -> None:
        self.go_to(check_whole("place", at, 0, len(self.setup.stage) - 1))
        self.moves = [check_whole("moves", count) for count in moves]
        check_whole("stages", len(self.moves), self.at, self.at + 1)

    def keep(self) -> dict[str, Any]:
        return {"place": self.at, "moves": list(self.moves), **super().keep()}

    def restore(self, data: Any) -> None:
        check_word("map", data["level"], [self.setup.map])
        self.restore_stage(data["place"], data["moves"])
        super().restore(data)
