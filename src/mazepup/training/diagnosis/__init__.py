"""Why an agent falls short of the best: its world's rules, then its settings, then how its training went."""

from typing import TYPE_CHECKING

from mazepup.training.diagnosis import of_learning, of_live_worlds, of_rewards, of_settings
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import CAUSES, Diagnosis, Fix
from mazepup.training.verdict import Verdict

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

__all__ = ["CAUSES", "Diagnosis", "Fix", "diagnose", "is_hopeless"]

# The order matters: no amount of training mends a fault that comes earlier in the list.
QUESTIONS = (
    of_rewards.no_route,
    of_rewards.no_reward,
    of_rewards.reward_loop,
    of_rewards.quitting_pays,
    of_learning.all_is_well,
    of_rewards.giving_up,
    of_settings.not_learning,
    of_settings.step_limit,
    of_settings.gamma_too_low,
    of_learning.bad_help,
    of_learning.world_changed,
    of_learning.plays_safe,
    of_learning.own_rule,
    of_settings.revisit_penalty,
    of_settings.learning_rate_too_high,
    of_learning.too_little_exploring,
    of_settings.learning_rate_too_low,
    of_settings.gamma_too_faint,
    of_learning.method_stuck,
)


def diagnose(agent: "Agent") -> Diagnosis:
    """Ask each question in turn, and give the first finding."""
    model = agent._model(fresh=True)
    if model is None:
        return of_live_worlds.with_no_referee(agent)
    case = Case(Verdict(agent, model))
    findings = (question(case) for question in QUESTIONS)
    return next(filter(None, findings), None) or of_learning.too_little_training(case)


def is_hopeless(verdict: Verdict, *, in_a_rut: bool) -> bool:
    """Whether an agent that has not learnt never will, as things stand. `in_a_rut`: its policy has long been still."""
    case = Case(verdict)
    (_, last_rate, *_), (_, last_explore, *_) = case.plan.learning_rate, case.plan.explore  # Where schedules end.
    return bool(
        (not last_rate and of_settings.not_learning(case))
        or of_settings.steps_needed(case) > case.plan.step_limit
        or of_rewards.step_of_giving_up(case)
        or of_learning.changes_nothing(case)
        or (verdict.equals_the_best and case.has_had_time(1) and of_settings.is_short_sighted(case))
        or (in_a_rut and not last_explore and not case.manner.explore and of_learning.too_little_exploring(case))
    )
