"""Why an agent falls short of the best: its world's rules, then its settings, then how its training went."""

from typing import TYPE_CHECKING

from mazepup.training.diagnosis import of_learning, of_live_worlds, of_rewards, of_settings, of_size
from mazepup.training.diagnosis.approximation import of_agents as of_weights
from mazepup.training.diagnosis.case import Case
from mazepup.training.diagnosis.finding import CAUSES, Diagnosis, Fix
from mazepup.training.verdict import Verdict

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

__all__ = ["CAUSES", "Diagnosis", "Fix", "diagnose"]

# The order matters: no amount of training mends a fault that comes earlier in the list.
QUESTIONS = (
    of_rewards.no_route,
    of_rewards.no_reward,
    of_rewards.reward_loop,
    of_rewards.quitting_pays,
    of_learning.all_is_well,
    of_rewards.giving_up,
    of_settings.not_learning,
    of_weights.asking(of_weights.any_divergence),
    of_settings.step_limit,
    of_settings.gamma_too_low,
    of_weights.asking(of_weights.states_alike),
    of_learning.bad_help,
    of_learning.world_changed,
    of_learning.rules_changed,
    of_learning.plays_safe,
    of_learning.own_rule,
    of_weights.asking(of_weights.other_faults),
    of_weights.asking(of_weights.poor_features),
    of_learning.goes_by_chance,
    of_settings.revisit_penalty,
    of_settings.learning_rate_too_high,
    of_size.outruns_the_budget,
    of_learning.too_little_exploring,
    of_settings.learning_rate_too_low,
    of_settings.gamma_too_faint,
    of_learning.method_stuck,
)


def diagnose(agent: "Agent") -> Diagnosis:
    """Ask each question in turn, and give the first finding."""
    agent.look_again()
    agent.prepare()  # That notes any edit to the world.
    if blown_up := of_weights.blown_up(agent):
        return blown_up
    if (model := agent.model) is None:
        return of_live_worlds.with_no_referee(agent)
    case = Case(Verdict(agent, model))
    findings = (question(case) for question in QUESTIONS)
    return next(filter(None, findings), None) or of_learning.too_little_training(case)
