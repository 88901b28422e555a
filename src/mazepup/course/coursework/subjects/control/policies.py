"""The marks that follow from a student's results, in a world that lists its outcomes."""

from collections.abc import Iterator
from math import isfinite

from mazepup.basics.words import listing
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.subjects.control.routes import ITEMS, score_records
from mazepup.course.coursework.subjects.control.shaping import SHAPED, is_shaped
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.control.worth import Standard, Worth, has_goal, policy_by
from mazepup.course.coursework.subjects.marker import Item, Passes, Score, share_of

MOST_VISITS = 0.8  # With chance, rare states are tried too seldom for their values to settle.
ABOUT = {
    "improves": "It learns to do better than choosing at random",
    "delivers": "The final policy reaches the goal",
    "best_route": "Its policy is worth nearly as much as the best",
    "values": "The values of the states that it visits are close to the exact ones",
}


def items_for(world: World) -> dict[str, Item]:
    """What is marked. With no goal, the policy's value takes the marks for reaching one."""
    items = {name: item._replace(about=ABOUT.get(name, item.about)) for name, item in ITEMS.items()}
    if not has_goal(world):
        items["best_route"] = items["best_route"]._replace(
            marks=items["best_route"].marks + items.pop("delivers").marks
        )
    return items


def score_policy(work: Work, standard: Standard, passes: Passes) -> list[Score]:
    """Judge the progress, the table and the policy, at the brief's gamma."""
    if not work.table:
        missed = [item for item in ABOUT if item != "delivers" or standard.has_goal]
        return [*score_records(work), *(Score(item, 0, "There is no table.") for item in missed)]
    theirs = Worth(standard.world, policy_by(work.table, standard.world), standard.gamma)
    policy = list(_policy(work, theirs, standard, passes))
    return [*score_records(work), *policy, _values(work, theirs, standard, passes, is_good=policy[-1].share > 0)]


def _policy(work: Work, theirs: Worth, standard: Standard, passes: Passes) -> Iterator[Score]:
    best, at_random = standard.best, standard.at_random
    size = min(standard.size, best.value - at_random)
    gap = (best.value - theirs.value) / size if size > 1e-9 else float(best.value - theirs.value > 1e-9)
    past = gap - passes["value_error"]
    share = 1.0 if past <= 1e-9 else 1 - share_of(past, passes["route_shortfall"])
    arrives = 1.0 if share == 1 else share_of(theirs.arrives, (1 - passes["value_error"]) * best.arrives)

    closed = 1 - (best.value - theirs.value) / (best.value - at_random) if best.value > at_random else share
    improves = share_of(closed, passes["improvement"]) if isfinite(theirs.value) else 0.0
    told = f"Choosing at random is worth {at_random:.3g}, the final policy {theirs.value:.3g}"
    told += f" and the best {best.value:.3g}."
    if len(work.history) < 2:
        yield Score("improves", 0, "There is no record of its learning.")
    elif improves and standard.has_goal and arrives < 0.5:
        yield Score("improves", 0, f"{told} But it seldom reaches the goal.")
    else:
        yield Score("improves", improves, told)

    if standard.has_goal:
        told = f"With exploring off, it reaches the goal in {theirs.arrives:.0%} of episodes."
        yield Score("delivers", arrives, f"{told} The best policy does in {best.arrives:.0%}.")
    told = (
        f"At gamma {standard.gamma:g}, its policy is worth exactly {theirs.value:.4g}, and the best {best.value:.4g}."
    )
    yield Score("best_route", share, told + _why_short(work, theirs, standard) * (share < 1))


def _why_short(work: Work, theirs: Worth, standard: Standard) -> str:
    """Name the choice that costs the most."""
    world, values, gamma = standard.world, standard.values, standard.gamma

    def loss(state: object) -> float:
        after = sum(p * (paid + (0 if done else gamma * values[to])) for p, to, paid, done in theirs.outcomes(state))
        return float(theirs.visits[state] * (values[state] - after))

    number = theirs.model.numbers[state := max(theirs.visits, key=loss)]
    took, best = (world.actions(state)[worth.policy(number)] for worth in (theirs, standard.best))
    told = f" It loses most in state {state!r}, where it takes {took!r} and {best!r} is best." * (took != best)
    if work.gamma != gamma:
        return f"{told} It learnt at gamma {work.gamma:g}, where another policy can be best."
    if not work.table.get(state, {}).get(best):
        return f"{told} That action has no value yet. Unless a bug is the cause, explore more or train for longer."
    told += f" The table has {work.table[state][best]:.3g} for {best!r}, and the exact value is {values[state]:.3g}."
    causes = ["a bug", "too few episodes", *["a learning rate too high for the world's chance"] * theirs.model.chancy]
    causes.append("a method that counts its own exploring, such as SARSA")
    return told if work.planned else f"{told} The cause can be {listing(causes, 'or')}."


def _values(work: Work, theirs: Worth, standard: Standard, passes: Passes, *, is_good: bool) -> Score:
    allowed, visits = passes["value_error"] * standard.size + 1e-9, theirs.visits
    found = {state: max(work.table[state].values()) for state in visits if state in work.table}
    close = sum(visits[state] for state, value in found.items() if abs(value - standard.values[state]) <= allowed)
    share = share_of(close + 1e-9, MOST_VISITS if theirs.model.chancy else 1)
    if share < 1 and is_good and is_shaped(work.table, standard.world, standard.gamma, visits, passes["value_error"]):
        return Score("values", 1, SHAPED)
    told = f"At gamma {standard.gamma:g}, it takes {close:.0%} of its steps in states whose values are within"
    return Score("values", share, f"{told} {allowed:.2g} of exact.")
