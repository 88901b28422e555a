"""Policy gradient (Sutton and Barto, chapter 13): softmax, returns, and REINFORCE with and without a baseline."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...errors import KitError
from ...exercise import Exercise, Function, Job, Question
from ...rules import World
from . import acting, first_step, parts, updates
from .result import Trained, files_of
from .world import SeenEnvironment, first_preferences


class Softmax(Exercise):
    """softmax(preferences) gives chances."""

    name, basics, questions = "softmax", (parts.chances,), (parts.any_length, parts.huge)


class DiscountedReturns(Exercise):
    """discounted_returns(rewards, gamma) gives each step's return."""

    name, basics = "discounted_returns", (parts.returns,)
    questions = (parts.any_rewards, parts.whole_numbers, parts.any_gamma)


class Reinforce(Exercise):
    """reinforce(env, preferences, episodes, learning_rate, gamma, seed) gives preferences."""

    name, files = "reinforce", files_of("reinforce")
    basics: Sequence[Question] = (first_step.one_step,)
    questions: Sequence[Question] = (
        first_step.start,
        updates.route,
        updates.second_episode,
        updates.revisits,
        updates.time_outs,
        acting.draws,
        acting.follows,
        acting.settings,
        acting.repeats,
    )
    shares = ("baseline_rate", "gamma")

    def environment(self, world: World, seed: int) -> SeenEnvironment:
        return SeenEnvironment(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Trained:
        env = self.environment(job.world, settings["seed"])
        return Trained(job, env, function(env, first_preferences(env, job.facts["head_start"]), **settings))

    def hint(self, error: Exception, said: str) -> KitError | None:
        if "list indices must be" in str(error) or "valid indices" in str(error):
            advice = "A state's preferences are a list, so an action's place in it is env.actions(state).index(action)."
            return KitError("action-as-slot", f"{said}. {advice}")
        return None


class ReinforceWithBaseline(Reinforce):
    """The same, with a baseline_rate. It gives (preferences, values)."""

    name, files = "reinforce_with_baseline", files_of("reinforce_with_baseline")
    basics = (first_step.one_step, first_step.first_value)
    questions = (first_step.error_first, *Reinforce.questions)


EXERCISES = [Softmax(), DiscountedReturns(), Reinforce(), ReinforceWithBaseline()]
