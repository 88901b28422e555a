"""The questions about whole episodes. Each plays one or two, and works the update out from the actions taken.

They allow for what rightly differs: the book's factor of gamma to the power t or none, and whether a state that comes
twice in an episode has its chances worked out again.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product, starmap
from math import exp
from statistics import fmean

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .parts import close, name_returns, rewards_for, some_returns
from .probes import ACTIONS, GAMMA, Probe, is_like, is_near, or_your_own, push, returns_of
from .skipping import until_a_bug


def _gamma(trial: Trial) -> float:
    """The gamma that the function will use."""
    return float(trial.job.settings["gamma"]) if "gamma" in trial.found else GAMMA


def _weights(probe: Probe, chances: Sequence[Sequence[float]]) -> list[float]:
    """What stood in place of each step's return, going by how far the action taken moved."""
    weights = []
    for place, row in enumerate(chances):
        slot, change = probe.slot(place), probe.change(place)
        unit = push(probe.rate(), slot, row)
        weights.append((change[slot] - fmean(change)) / ((unit[slot] - fmean(unit)) or 1))
    return weights


def _discounted(values: Sequence[float], gamma: float) -> list[float]:
    return [gamma**step * value for step, value in enumerate(values)]


def _is_right(probe: Probe, rewards: Sequence[float], returns: Sequence[float], gamma: float) -> bool:
    """Whether one episode through different places moved each by its return."""
    each = [probe.chances_at(place) for place in range(len(returns))]

    def has_moved(place: int, total: float) -> bool:
        changes = (push(probe.rate() * total, probe.slot(place), chances) for chances in each[place])
        return any(is_like(probe.change(place), change) for change in changes)

    def is_valued(place: int, total: float) -> bool:
        return not probe.has_baseline or is_near(probe.value(place), probe.used["baseline_rate"] * total)

    def fits(test: Callable[[int, float], bool], used: Sequence[float]) -> bool:
        return any(all(starmap(test, enumerate(way))) for way in (used, _discounted(used, gamma)))

    own = or_your_own(probe.trial, "discounted_returns", returns, list(rewards), gamma)
    return any(fits(has_moved, used) and fits(is_valued, used) for used in own)


def _played_out(probe: Probe, episodes: int) -> None:
    if len(probe.episodes) < episodes:
        advice = "Look at the loop over episodes, and whether `return` is inside it."
        raise KitError("stops-early", f"It played {len(probe.episodes)} of {episodes} episodes. {advice}", "basic")
    if not probe.is_whole:
        raise KitError("episode-unfinished", "It left an episode before its end. Step until done is True.", "basic")


@until_a_bug
def route(trial: Trial) -> None:
    """It moves each step's state by that step's return."""
    right = some_returns(trial)
    first, second, third = rewards = rewards_for(right, 0.5)
    probe = Probe(trial, rewards)
    _played_out(probe, 1)
    if _is_right(probe, rewards, right, 0.5):
        return
    usual = trial.job.settings["gamma"]
    if _is_right(probe, rewards, [first + usual * (second + usual * third), second + usual * third, third], usual):
        trial.found["gamma"] = True
        return
    chances, is_moved = probe.chances, [not is_like(probe.change(place), [0] * 3) for place in range(3)]
    found = _weights(probe, chances)
    saw = f"Steps from A, B and C pay {shown(rewards)}. At gamma 0.5 their returns are {shown(right)}."
    if is_moved == [True, False, False] and not close(found[:1], right[:1], 0.05):
        advice = "Only A's preferences moved. After each step, set state = next_state."
        raise KitError("state-not-updated", f"{saw} {advice}", "basic")
    if probe.has_baseline and any(close(found, way, 0.05) for way in (right, _discounted(right, 0.5))):
        rate, values = probe.used["baseline_rate"], [probe.value(place) for place in range(3)]
        should = f"At baseline_rate {rate:g} their values should become {shown(rate * total for total in right)}."
        raise KitError("wrong-baseline", f"{saw} {should} Yours are {shown(values)}. Move each towards its own return.")
    saw += f" Your preferences moved as if those were {shown(round(weight, 2) + 0.0 for weight in found)}."
    if not all(
        is_like(probe.change(at), push(probe.rate() * found[at], probe.slot(at), chances[at])) for at in range(3)
    ):
        advice = "The preferences did not move along their gradients. Use each step's own state, action and chances."
        raise KitError(
            "steps-mixed-up", f"In an episode of three steps, A's moved by {shown(probe.change(0))}. {advice}", "basic"
        )
    ways = found, _discounted(found, 2)  # With or without the book's factor.
    if any(close([3 * weight for weight in way], right, 0.05) for way in ways):
        raise KitError("steps-averaged", f"{saw} Add up the steps' changes. Do not divide by how many there are.")
    names = [name_returns(way, right, 0.5) for way in ways]
    name, advice = next((one for one in names if one[0] != "wrong-returns"), names[0])
    if name == "wrong-returns" and not all(is_moved):
        raise KitError("steps-left-out", f"{saw} Update for every step of the episode, inside the loop.", "basic")
    if close(_discounted(found, 4), right, 0.2):
        name, advice = "discounted-twice", "Multiply by gamma to the power t once at most."
    still_learns = name in ("whole-return", "gamma-ignored", "discounted-twice", "returns-normalised")
    raise KitError(name, f"{saw} {advice}", "bug" if still_learns else "basic")


def _two_episodes(probe: Probe, place: int, total: float, factor: float, second_error: float) -> Iterator[list[float]]:
    """How a place with two actions moves, given its first return and its second error."""
    first, size = probe.first[probe.states[place]], probe.rate() * factor
    for chances in probe.chances_at(place):
        once = push(size * total, probe.slot(place), chances)
        row = [before + change for before, change in zip(first, once, strict=True)]
        left = 1 / (1 + exp(max(-50, min(50, row[1] - row[0]))))
        for later in or_your_own(probe.trial, "softmax", [left, 1 - left], row):
            again = push(size * second_error, probe.slot(place, 1), later)
            yield [one + other for one, other in zip(once, again, strict=True)]


@until_a_bug
def second_episode(trial: Trial) -> None:
    """A second episode builds on the first."""
    gamma = _gamma(trial)
    right, left = some_returns(trial)[:2], trial.rng.choice([0.25, 0.4, 0.6, 0.75])
    right = [4 * total / abs(right[0]) for total in right]  # Small, so that no chance comes close to 0 or 1.
    probe = Probe(trial, rewards_for(right, gamma), [[left, 1 - left], [1 - left, left]], episodes=2)
    _played_out(probe, 2)
    rate = probe.used.get("baseline_rate", 0)

    def fits(place: int, total: float, factor: float, error: float) -> bool:
        within = 0.004 * probe.rate() * factor * abs(total) + 1e-6  # Two changes may all but cancel.
        gap = probe.change(place)[0] - probe.change(place)[1]
        return any(abs(gap - one + other) <= within for one, other in _two_episodes(probe, place, total, factor, error))

    for used, power, value_power in product(returns_of(trial, right, gamma), (1, gamma), (1, gamma)[: 1 + bool(rate)]):
        steps = [(at, total, power**at, rate * value_power**at) for at, total in enumerate(used)]
        if all(
            fits(at, total, factor, total - step * total)
            and (not rate or is_near(probe.value(at), step * total * (2 - step)))
            for at, total, factor, step in steps
        ):
            return

    total, found, slots = right[0], probe.change(0), [probe.slot(0, episode) for episode in (0, 1)]
    value, size = rate * total, probe.rate() * total
    should = next(_two_episodes(probe, 0, total, 1, total - value))
    saw = (
        f"In A, with chances {shown(probe.chances[0])} for left and right, it chose {ACTIONS[2][slots[0]]} and then, "
        f"in a second episode, {ACTIONS[2][slots[1]]}. Each return was {total:g}."
    )
    saw += f" The second error is {total:g} - {value:g} = {total - value:g}." * bool(rate)
    moved = f"{saw} The preferences should move by {shown(should)} in all. Yours moved by {shown(found)}."
    alone = [push(size, slot, probe.chances[0]) for slot in slots]
    if is_like(found, alone[1]):
        advice = "Only the last episode counted. Update after each one, and do not begin the preferences afresh."
        raise KitError("last-episode-only", f"{moved} {advice}", "basic")
    if rate:
        valued = f"{saw} The value should be {value:g} + {rate:g} * {total - value:g} = {value * (2 - rate):.3g}."
        valued += f" Yours is {probe.value(0):.3g}."
        if is_near(probe.value(0), value):
            raise KitError("baseline-wiped", f"{valued} Make the values once, before the first episode.", "basic")
        if is_near(probe.value(0), 2 * value):
            raise KitError("baseline-piles-up", f"{valued} Move it by the error, not by the return.", "basic")
        if fits(0, total, 1, total):
            advice = "Multiply the gradient by return - value, not by the return."
            raise KitError("baseline-not-used", f"{moved} {advice}", "basic")
        if fits(0, total, 1, total + value):
            raise KitError("baseline-added", f"{moved} Take the value away from the return.", "basic")
    if is_like(found, [one + other * (1 - rate) for one, other in zip(*alone, strict=True)]):
        raise KitError("stale-chances", f"{moved} Work the chances out again after the preferences change.", "basic")
    if fits(0, total, 1, total - value) and (not rate or is_near(probe.value(0), value * (2 - rate))):
        moved = f"In two episodes from A through B, A was right. B's preferences moved by {shown(probe.change(1))}."
        advice = "Its error is its own return - its own value. Any power of gamma multiplies all of that."
        raise KitError("wrong-error", f"{moved} {advice}")
    advice = "Begin each episode with empty lists of steps, and with any sum of gradients at 0."
    advice += " The error is the step's return - the value of the step's own state." * bool(rate)
    raise KitError("wrong-second-episode", f"{moved} {advice}")


@until_a_bug
def revisits(trial: Trial) -> None:
    """It learns from every visit to a state."""
    reward, left = trial.rng.choice([-1.0, 1.0]), trial.rng.choice([0.4, 0.6])
    rate = 0.001  # So small that the order of the updates hardly matters.
    gamma = _gamma(trial)
    right = [reward * (1 + gamma + gamma**2), reward * (1 + gamma), reward]
    for _ in range(4):  # With some actions, the later visits would cancel each other out.
        probe = Probe(
            trial, [reward] * 3, [[left, 1 - left]] * 3, look_alike=True, learning_rate=rate, baseline_rate=rate
        )
        _played_out(probe, 1)
        slots, found = [probe.slot(place) for place in range(3)], probe.change(0)
        drift = probe.used["learning_rate"] + probe.used.get("baseline_rate", 0)
        returns = or_your_own(trial, "discounted_returns", right, [reward] * 3, gamma)
        sums = []
        for used, power, chances in product(returns, (1, gamma), probe.chances_at(0)):
            steps = zip(_discounted(used, power), slots, strict=True)
            sums.append(
                list(map(sum, zip(*(push(probe.rate() * total, slot, chances) for total, slot in steps), strict=True)))
            )
        within = probe.rate() * (0.05 + 25 * drift)
        if not any(abs(found[0] - found[1] - one + other) <= within for one, other in sums):
            raise KitError(
                "visits-left-out",
                f"It met one state three times, with chances {shown(probe.chances[0])} for left and right. It chose "
                f"{', '.join(ACTIONS[2][slot] for slot in slots)}, with the returns {shown(right)}. At learning_rate "
                f"{probe.rate():g} the three changes add up to {shown(sums[0])}. Yours is {shown(found)}. "
                "Every visit counts, each with its own return.",
            )


@until_a_bug
def time_outs(trial: Trial) -> None:
    """It learns from an episode that is cut off."""
    reward, gamma = (
        float(trial.rng.choice([-8, -4, 4, 8])),
        _gamma(trial),
    )
    probe = Probe(trial, [reward], is_cut_off=True)
    _played_out(probe, 1)
    if not _is_right(probe, [reward], [reward], gamma):
        right = push(probe.rate() * reward, probe.slot(0), probe.chances[0])
        raise KitError(
            "time-out-skipped",
            f"A step paid {reward:g} and then the episode was cut off. The preferences should move by {shown(right)}. "
            f"Yours moved by {shown(probe.change(0))}. Learn from it as from any other, with the rewards that it had.",
        )
