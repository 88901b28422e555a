"""Whether there is any use in training on."""

from mazepup.training.diagnosis import of_learning, of_rewards, of_settings
from mazepup.training.diagnosis.case import Case
from mazepup.training.verdict import Verdict


def is_hopeless(verdict: Verdict, *, in_a_rut: bool) -> bool:
    """Whether an agent that has not learnt never will, as things stand. `in_a_rut`: its policy has long been still."""
    case = Case(verdict)
    (_, last_rate, *_), (_, last_explore, *_) = (
        case.settings.learning_rate,
        case.settings.explore,
    )  # Where schedules end.
    is_greedy = not case.agent.learner.choice  # UCB and softmax go on trying other actions.
    return bool(
        (not last_rate and of_settings.not_learning(case))
        or of_settings.steps_needed(case) > case.settings.step_limit
        or of_rewards.step_of_giving_up(case)
        or of_learning.changes_nothing(case)
        or (verdict.equals_the_best and case.has_had_time(1) and of_settings.is_short_sighted(case))
        or (in_a_rut and not last_explore and not case.explore and is_greedy and of_learning.too_little_exploring(case))
    )
