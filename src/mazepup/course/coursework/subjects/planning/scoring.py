"""The marks that follow from a planner's results, and the bugs that they prove."""

from collections.abc import Iterator
from statistics import fmean

from mazepup.course.coursework.english import count
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.subjects.planning.work import Work

ROUNDING, PLAINLY_WRONG = 1e-9, 0.01  # As shares of the largest value.


def judge_values(work: Work, error: float) -> tuple[float, str]:
    """The share of the states whose values are close to the exact ones, and why."""
    if not work.values:
        return 0, "There are no values."
    allowed = max(error, ROUNDING) * work.scale
    gaps = {state: abs(value - work.exact[state]) for state, value in work.values.items()}
    close, worst = sum(gap <= allowed for gap in gaps.values()), max(gaps, key=gaps.__getitem__)
    told = f"At gamma {work.gamma:g}, {close:,} of {count(len(gaps), 'value')} are within {allowed:.2g} of exact."
    example = f" The furthest is {worst!r}: it should be {work.exact[worst]:.5g}, not {work.values[worst]:.5g}."
    return close / len(gaps), told + example * (close < len(gaps))


def judge_policy(work: Work, error: float) -> tuple[float, str]:
    """The share of the states from which it earns the best value, of those where the choice matters, and why."""
    if not work.policy:
        return 0, "There is no policy."
    rows = {state: work.row(state, work.exact) for state in work.policy}
    gaps = {state: max(row.values()) - row[work.policy[state]] for state, row in rows.items()}
    worst = max(gaps, key=gaps.__getitem__)
    if gaps[worst] <= ROUNDING * work.scale:
        return 1, "It takes a best action in every state."
    # Actions that each lose only a little can lose a lot together, so the policy is followed to the end.
    earned, allowed = work.earned(), error * work.scale
    states = [state for state, row in rows.items() if max(row.values()) - min(row.values()) > ROUNDING * work.scale]
    right = sum(work.exact[state] - earned[state] <= allowed for state in states)
    told = f"It earns within {allowed:.2g} of the best from {right:,} of {count(len(states), 'state')} with a choice."
    row, taken = rows[worst], work.policy[worst]
    best = max(row, key=row.__getitem__)
    example = f" In {worst!r}, {best!r} is worth {row[best]:.5g}, but it takes {taken!r}, worth {row[taken]:.5g}."
    return right / len(states), told + example * (right < len(states))


def judge_sweeps(work: Work, error: float) -> tuple[float, str]:
    """Whether there is a record that leads to the values, and why."""
    if not work.sweeps:
        return 0, "None. Call env.note(values) after each sweep."
    told, last = f"The record has {count(len(work.sweeps), 'sweep')}.", work.sweeps[-1].mean_value
    mean = fmean((work.values or work.exact).values())
    if abs(last - mean) > max(error, PLAINLY_WRONG) * work.scale + abs(work.sweeps[-1].largest_change):
        return 0, f"{told} But it ends with a mean value of {last:.4g}, and the final values have a mean of {mean:.4g}."
    return 1, told


def signs_in(work: Work, tolerance: float, is_best: bool) -> Iterator[KitError]:
    """Any correct method leaves values that one more sweep moves by about `tolerance` at most, and a greedy policy."""
    if not work.values:
        return
    allowed = max(10 * tolerance, PLAINLY_WRONG * work.scale)
    rows = {state: work.row(state, work.values) for state in work.values}
    swept = {state: max(row.values()) if is_best else fmean(row.values()) for state, row in rows.items()}
    state = max(swept, key=lambda state: abs(swept[state] - work.values[state]))
    if abs(swept[state] - work.values[state]) > allowed:
        yield KitError(
            "values-not-settled",
            f"One more correct sweep would move {state!r} from {work.values[state]:.4g} to {swept[state]:.4g}. "
            "So the update is wrong, or the sweeps stopped too soon.",
        )
        return
    for state, taken in work.policy.items():
        best = max(row := rows[state], key=row.__getitem__)
        if row[best] - row[taken] > allowed:
            yield KitError(
                "policy-not-greedy",
                f"By your own values, {best!r} is worth {row[best]:.4g} in {state!r}. "
                f"Your policy takes {taken!r}, which is worth {row[taken]:.4g}.",
            )
            return
