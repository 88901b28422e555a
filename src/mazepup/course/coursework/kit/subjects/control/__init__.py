"""Control with a table: `learn` finds the best actions, by any method."""

from collections.abc import Mapping
from typing import Any

from ...errors import KitError
from ...exercise import Exercise, Function, Job
from ...rules import World
from .questions import BASICS, QUESTIONS
from .result import COLUMNS, Learnt
from .tables import read_table
from .world import TableEnvironment


class Learn(Exercise):
    """learn(env, episodes, learning_rate, gamma, explore, seed) gives a table."""

    name, basics, questions, files = "learn", BASICS, QUESTIONS, tuple(COLUMNS)

    def environment(self, world: World, seed: int) -> TableEnvironment:
        return TableEnvironment(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Learnt:
        env = self.environment(job.world, settings["seed"])
        return Learnt(job, settings, env, read_table(function(env, **settings)))

    def hint(self, error: Exception, said: str) -> KitError | None:
        if isinstance(error, IndexError):
            advice = "Action 4 goes in slot 3, and the map is env.world_height by env.world_width."
            return KitError("index-out-of-range", f"{said}. {advice}")
        return None


EXERCISES = [Learn()]
