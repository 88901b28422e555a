"""The marks that follow from a student's results. They are judged at the brief's gamma."""

from collections.abc import Mapping
from math import floor, isfinite, sqrt
from statistics import fmean
from typing import Any

from mazepup.course.coursework.english import count
from mazepup.course.coursework.kit.subjects.policy_gradient.result import STUCK, last_tenth
from mazepup.course.coursework.subjects.marker import Passes, Score, share_of
from mazepup.course.coursework.subjects.policy_gradient.exact import Referee, Worth
from mazepup.course.coursework.subjects.policy_gradient.work import Work

Facts = Mapping[str, Any]
FEWEST_LATE = 20  # Fewer episodes than this say too little about their own spread.


def recorded(item: str, work: Work) -> Score:
    """Half is for the episodes, and half for the preferences over time."""
    notes = f"Preferences were recorded {count(len(work.start), 'time')}."
    notes += " Call env.note(preferences) after each episode." * (len(work.start) < 2)
    share = ((len(work.rewards) > 1) + (len(work.start) > 1)) / 2
    return Score(item, share, f"The record has {count(len(work.rewards), 'episode')}. {notes}")


def _doubt(rewards: list[float]) -> float:
    """The standard error of the mean of the last tenth."""
    late = last_tenth(rewards)
    mean = fmean(late)
    return sqrt(fmean([(reward - mean) ** 2 for reward in late]) / len(late))


def misfit(work: Work, referee: Referee, facts: Facts) -> str:
    """Say so, if the last episodes are far from what the final policy earns."""
    if not work.preferences or len(late := last_tenth(work.rewards)) < FEWEST_LATE:
        return ""
    earns, gap = (
        referee.prospects(referee.policy(work.preferences)).reward,
        facts["best_reward"] - facts["first_reward"],
    )
    if gap <= 0 or abs(fmean(late) - earns) <= 5 * _doubt(work.rewards) + gap / 2:
        return ""
    return f"The last episodes earn {fmean(late):.3g} on average, but the final policy earns {earns:.3g}."


def improves(item: str, work: Work, facts: Facts, passes: Passes, does_not_fit: str) -> Score:
    """The first episodes are too few to say where it began, so the first policy's exact mean stands for them."""
    if len(work.rewards) < 2:
        return Score(item, 0, "There is no curve to judge.")
    if does_not_fit:
        return Score(item, 0, f"{does_not_fit} The curve does not lead to that policy.")
    late, first, best = last_tenth(work.rewards), facts["first_reward"], facts["best_reward"]
    told = f"The first policy earns {first:.3g} in an episode, and the best {best:.3g}. "
    told += f"The mean of the last {count(len(late), 'episode')} is {fmean(late):.3g}."
    if best <= first:
        return Score(item, 1, f"{told} At this gamma, a better policy need not earn more in all.")
    luck = min(2 * _doubt(work.rewards), (best - first) / 4)
    gain = fmean(late) - first
    return Score(item, share_of((gain + min(luck, gain)) / (best - first), passes["reward_gain"]), told)


def near_best(item: str, work: Work, worth: Worth, referee: Referee, facts: Facts, passes: Passes) -> Score:
    """The final policy's exact value, on the way from the first policy's to the best."""
    if not work.preferences:
        return Score(item, 0, "There are no preferences.")
    if not isfinite(worth.value):
        return Score(item, 0, f"With the final policy, an episode may never end. {STUCK}")
    first, best = facts["first_value"], facts["best_value"]
    closed = (worth.value - first) / (best - first)
    told = f"At gamma {referee.gamma:g} the final policy is worth exactly {worth.value:.4g}. "
    told += f"The first is worth {first:.4g} and the best {best:.4g}, so it "
    told += f"went {floor(100 * min(closed, 1))}% of the way." if closed > 0 else "did not improve."
    if closed < passes["policy_gain"]:
        policy = referee.policy(work.preferences).values()
        is_set = all(max(chances.values()) > 0.99 for chances in policy)
        told += f" Full marks take {passes['policy_gain']:.0%}. "
        told += STUCK if is_set else "More episodes, or another learning_rate, may take it further."
    return Score(item, share_of(closed, passes["policy_gain"]), told)


def baseline(item: str, work: Work, worth: Worth, referee: Referee, passes: Passes) -> Score:
    """Only the start is sure to be met often. Where other states look like it, its value is a mean of theirs."""
    if not work.values or not worth.values:
        return Score(item, 0, "There are no values, or there is no final policy with a value to compare them with.")
    env = referee.env
    found = sum(chance * work.values[env.seen(state)] for state, chance in env.rules.starts)
    looks = {env.seen(state) for state, _ in env.rules.starts}
    alike = [value for state, value in worth.values.items() if env.seen(state) in looks and env.seen(state) != state]
    low, high = min([worth.value, *alike]), max([worth.value, *alike])
    allowed = passes["baseline_error"] * max(map(abs, worth.values.values()))
    error = max(low - found, found - high, 0)
    told = f"The start's baseline is {found:.3g}. With the final policy, the start is worth {worth.value:.3g}"
    told += f", and the states that look like it {low:.3g} to {high:.3g}." if low < high else "."
    share = 1.0 if error <= allowed else max(0.0, 2 - error / allowed) if allowed else 0.0
    return Score(item, share, told + f" Full marks take an error of at most {allowed:.2g}." * (share < 1))
