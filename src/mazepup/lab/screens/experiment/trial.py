"""A crowd on show, and the session that keeps it."""

from math import inf
from typing import TYPE_CHECKING, Any

from mazepup.basics.luck import seed_or_new
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_whole
from mazepup.lab.player import Job, Player
from mazepup.lab.session import Session
from mazepup.learning.approximation.features import Tiles
from mazepup.training.agent import Agent
from mazepup.training.compare.batches import Batch
from mazepup.training.compare.comparing import plan_comparison
from mazepup.training.compare.crowd import Crowd, Runner
from mazepup.worlds.built_in import options_as_python

if TYPE_CHECKING:
    from mazepup.lab.app import App

RUNS = 20
MOST_EPISODES = 20_000
TEST_PACE, LONGEST_TEST = 12, 4.5  # Steps a second, and seconds. A long test is shown faster.


class Trial:
    """A crowd, and how much of its test has been shown."""

    def __init__(self, crowd: Crowd) -> None:
        self.crowd = crowd
        self.kept = 0  # How far it had got before a reload.
        self.walked: float | None = None  # The steps of the test that have been shown.

    @property
    def testing(self) -> bool:
        return self.walked is not None and self.crowd.trained

    @property
    def tested(self) -> bool:
        return self.walked == inf and self.crowd.trained

    def training(self, player: Player, until: float = inf) -> Job:
        """Each episode counts as a step."""
        crowd = self.crowd
        while not crowd.trained and crowd.reached < until:
            before = crowd.reached
            crowd.train(min(until, max(self.kept, before + player.owed)), player.time_left)
            yield max(0, crowd.reached - max(before, self.kept))

    def walking(self, player: Player) -> Job:
        longest = max(runner.test.steps for runner in self.crowd.runners)
        player.set_pace(max(TEST_PACE, longest / LONGEST_TEST), for_show=True)
        for step in range(longest):
            self.walked = step
            yield 1
        self.walked = inf

    def steps_shown(self, runner: Runner) -> int:
        return int(min(self.walked or 0, runner.test.steps))

    def trail(self, runner: Runner) -> list[Cell]:
        """The squares of a runner's test so far."""
        return runner.test_cells[: self.steps_shown(runner) + 1]

    def keep(self) -> dict[str, Any]:
        return {"reached": max(self.kept, self.crowd.reached), "tested": self.walked is not None}

    def restore(self, data: Any) -> None:
        """Only the seed and the place are kept. The same training is done again, at full speed."""
        self.kept = check_whole("episodes", data["reached"], 0, self.crowd.episodes)
        self.walked = inf if data["tested"] else None


class TrialSession(Session):
    """`model` is an untrained agent with the pupil's settings, in a copy of their world."""

    def __init__(self, app: "App", place: str, model: Agent) -> None:
        self.model = model
        super().__init__(app, place)

    def clear(self) -> None:
        self.seed = 1
        self.episodes: int | None = None  # None leaves it to suit the world.
        self.trial: Trial | None = None

    def new_seed(self) -> None:
        self.seed = 1 + seed_or_new() % 9000  # Short enough to fit under a small board.

    def plan(self, runs: int, varied: dict[str, Any]) -> list[Batch]:
        self.model.seed = self.seed
        return [batch for _, batch in plan_comparison(self.model, runs, self.episodes, varied)]

    def keep(self) -> dict[str, Any]:
        return {"seed": self.seed, "episodes": self.episodes, "trial": self.trial and self.trial.keep()}

    def restore(self, data: Any) -> None:
        self.seed = check_whole("seed", data["seed"])
        self.episodes = data["episodes"] and check_whole("episodes", data["episodes"], 1, MOST_EPISODES)

    def python(self, imports: str, seed: object) -> tuple[list[str], str]:
        """The lines that make the world, and the expression that makes an agent in it."""
        options = ", ".join(["maze", *options_as_python(self.model.given()), f"seed={seed}"])
        features = f", {type(it).__name__}" if isinstance(it := self.model.given().get("features"), Tiles) else ""
        return [
            f"from mazepup import Agent, Maze{features}{imports}",  # verbatim
            "",
            *self.model.world.python("maze"),
        ], f"Agent({options})"
