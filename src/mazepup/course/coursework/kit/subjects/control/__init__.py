"""Control with a table: `learn` finds the best actions, by any method."""

from collections.abc import Mapping
from typing import Any

from ...errors import KitError
from ...exercise import Exercise, Function, Job
from ...rules import World
from . import choosing, updating
from .result import BOX_COLUMNS, BoxLearnt, Learnt
from .world import TableEnvironment, environment_for


class Learn(Exercise):
    """learn(env, episodes, learning_rate, gamma, explore, seed) gives a table."""

    name, files = "learn", tuple(BOX_COLUMNS)
    basics, questions = updating.BASICS, (choosing.choosing, *updating.TARGETS, *choosing.HABITS)

    def environment(self, world: World, seed: int) -> TableEnvironment:
        return environment_for(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Learnt:
        env = self.environment(job.world, settings["seed"])
        table = env.copy_of(function(env, **settings))
        return (BoxLearnt if "map" in job.world else Learnt)(job, settings, env, table)

    def hint(self, error: Exception, said: str) -> KitError | None:
        if isinstance(error, IndexError):
            advice = "The first action goes in slot 0, and the table needs room for every state and action."
            return KitError("index-out-of-range", f"{said}. {advice}")
        return None


EXERCISES = [Learn()]
