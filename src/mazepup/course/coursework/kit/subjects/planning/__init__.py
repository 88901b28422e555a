"""Dynamic programming: working out values and policies from a world's rules (Sutton and Barto, chapter 4)."""

from collections.abc import Mapping
from typing import Any

from ...errors import KitError
from ...exercise import Exercise, Function, Job
from ...rules import World
from . import choice_questions as choices
from . import value_questions as values
from .answers import Plan, read_plan, read_values
from .probes import equal_chances
from .result import Planned, file_name
from .world import PlanningEnvironment

SPARE_LOOKS = 10_000_000  # An endless loop is stopped after some seconds.
OWN_SETTINGS = ("gamma", "tolerance", "seed")  # Any other is the student's, and is passed on by name.


class Planner(Exercise):
    """What the four functions share."""

    def environment(self, world: World, seed: int) -> PlanningEnvironment:
        return PlanningEnvironment(world, seed)

    def run(self, function: Function, job: Job, settings: Mapping[str, Any]) -> Planned:
        env = self.environment({**job.world, "spare_looks": SPARE_LOOKS}, 0)
        extras = {name: value for name, value in settings.items() if name not in OWN_SETTINGS}
        return Planned(job, settings, env, self.call(function, env, settings["gamma"], settings["tolerance"], **extras))

    def call(self, function: Function, env: PlanningEnvironment, /, *settings: float, **extras: Any) -> Plan:
        """Call the function, and read what it gives."""
        return read_plan(function(env, *settings, **extras), env)

    def check_settings(self, settings: Mapping[str, Any], usual: Mapping[str, Any]) -> None:
        super().check_settings(settings, usual)
        if "tolerance" in usual and not (isinstance(least := settings["tolerance"], int | float) and least > 0):
            raise KitError("settings", f"tolerance must be above 0, like 1e-6, not {least!r:.40}.")

    def hint(self, error: Exception, said: str) -> KitError | None:
        if isinstance(error, KeyError | ValueError) and "'End'" in str(error):
            advice = "Where an episode ends is not one of env.states(). When done is True, the future is 0."
            return KitError("looks-past-the-end", f"{said}. {advice}")
        if isinstance(error, IndexError | TypeError) and "indices" in str(error):
            advice = "A state or an action may be a word or a tuple. Use a dictionary, or number them yourself."
            return KitError("states-as-places", f"{said}. {advice}")
        return None


class EvaluatePolicy(Planner):
    """evaluate_policy(env, policy, gamma, tolerance) gives values. It is run on the policy that chooses at random."""

    name = "evaluate_policy"
    files = (file_name(name, "values"), file_name(name, "sweeps"))
    basics, questions = (*values.BASICS, values.policy_chances), values.QUESTIONS

    def call(self, function: Function, env: PlanningEnvironment, /, *settings: float, **extras: Any) -> Plan:
        return Plan(read_values(function(env, equal_chances(env), *settings, **extras), env), {})


class GreedyPolicy(Planner):
    """greedy_policy(env, values, gamma) gives a policy. Only the self-check calls it."""

    name = "greedy_policy"
    basics, questions = choices.BASICS, (*choices.QUESTIONS, choices.given_values)


class Iteration(Planner):
    """policy_iteration and value_iteration each take (env, gamma, tolerance), and give values and a policy."""

    basics = (*values.BASICS, *choices.BASICS)
    questions = (*values.QUESTIONS, choices.far_prize, *choices.QUESTIONS)

    def __init__(self, name: str, *builds_on: str) -> None:
        self.builds_on = builds_on
        self.name, self.files = name, tuple(file_name(name, part) for part in ("values", "policy", "sweeps"))


EXERCISES = [
    EvaluatePolicy(),
    GreedyPolicy(),
    Iteration("policy_iteration", EvaluatePolicy.name, GreedyPolicy.name),
    Iteration("value_iteration", GreedyPolicy.name),
]
