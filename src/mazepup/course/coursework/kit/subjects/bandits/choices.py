"""The questions about which arm is pulled, by a method that keeps estimates."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import log, log2, log10, sqrt

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .estimates import estimate_after, varied
from .probes import Probe, Settings, arms_in, in_effect, is_likely, unusual

Bonus = Callable[[float, int, int], float]  # From the confidence, the step and the arm's pulls.


def _from_zero(trial: Trial) -> Settings:
    return {"initial": 0.0, "learning_rate": 0.25} if "initial" in trial.job.settings else {}


def explores(trial: Trial) -> None:
    """It pulls any arm at random with the chance `explore`, and the best one otherwise."""
    arms, initial = arms_in(trial), in_effect(trial, **_from_zero(trial)).get("initial", 0)
    best = trial.rng.randrange(1, max(2, arms - 1))
    # Once it has been pulled, the best arm has the highest estimate for good. So any other pull is an exploring one.
    pays = [initial + (5 if arm == best else -1 - arm) for arm in range(arms)]
    far_from_usual = 0.25 if abs(trial.job.settings["explore"] - 0.25) > 0.1 else 0.7
    probe = Probe(trial, [pays], steps=6000, explore=far_from_usual, **_from_zero(trial))
    counts, pulls = Counter(probe.pulled), len(probe.pulled)
    others = [counts[arm] for arm in range(arms) if arm != best]

    def fits(chance: float) -> bool:
        in_all = is_likely(sum(others), pulls, chance * len(others), arms)
        return in_all and all(is_likely(count, pulls, chance, 3) for count in others)

    def test(settings: Settings) -> None:
        explore = settings["explore"]
        if fits(explore / arms):
            return
        saw = (
            f"The arms always pay {shown(pays)}. At explore {explore:g}, each poor one should get about {pulls:,} * "
            f"{explore:g} / {arms} = {pulls * explore / arms:.0f} of {pulls:,} pulls. "
            f"Yours got {', '.join(f'{counts[arm]:,}' for arm in range(arms))}."
        )
        if max(others) > pulls / 2:
            raise KitError("not-greedy", f"{saw} When not exploring, pull the arm with the highest estimate.", "basic")
        if sum(others) <= 3 * arms:
            raise KitError("never-explores", f"{saw} At every step, draw a new random number.", "basic")
        if fits((1 - explore) / arms):
            raise KitError("explore-reversed", f"{saw} Explore when the random number is below explore, not above.")
        if min(others) <= 3:
            raise KitError("arm-never-explored", f"{saw} Exploring must reach every arm, from 0 to {arms - 1}.")
        if fits(explore / (arms - 1)):
            raise KitError("explores-without-best", f"{saw} Choose among all the arms, the best one too.", "slip")
        raise KitError("wrong-exploring", f"{saw} Compare explore with a uniform number from 0 to 1, at every step.")

    try:
        probe.must_pass(test, "explore")
    except KitError as error:
        trial.found["explores_unasked"] = error.name in ("explore-reversed", "wrong-exploring")
        raise


def greedy(trial: Trial) -> None:
    """When it does not explore, it pulls an arm with the highest estimate."""
    if trial.found.get("explores_unasked"):  # It may explore at explore 0, and one bug would be counted as two.
        return
    for low, high in ((-9, -1), (-6, 6), (-6, 6), (1, 9)):
        probe = Probe(trial, varied(trial, low, high, 30), steps=30, explore=0.0, **_from_zero(trial))
        missed = []
        for step, arm in enumerate(probe.pulled[:30]):
            estimates = [estimate_after(probe.paid_by(each, step), probe.given) for each in range(probe.arms)]
            if estimates[arm] < max(estimates) - 1e-3:
                missed.append(f"Before step {step + 1} the estimates were {shown(estimates)}. It pulled arm {arm}.")
        explore = probe.given["explore"]  # It is 0, unless the function goes by the skeleton's.
        if len(missed) > 30 * explore and not is_likely(len(missed), 30, explore, 3 if explore else 0):
            raise KitError(
                "not-greedy",
                f"{missed[0]} With explore {explore:g}, it should pull the highest. "
                "An arm that is untried has an estimate too, and the highest may be below 0.",
            )


def untried_first(trial: Trial) -> None:
    """It tries every arm before it pulls any arm twice."""
    arms = arms_in(trial)
    for pay in (8, 0, -8):
        probe = Probe(trial, [[pay * (trial.job.settings["confidence"] or 1)] * arms], steps=arms + 2)
        if len(set(first := probe.pulled[:arms])) < arms:
            raise KitError(
                "untried-arm",
                f"With {arms} arms that all pay {probe.paid[0]:g}, its first pulls were {shown(first)}. "
                "An arm that has never been pulled comes before all others, whatever they have paid.",
            )


WRONG_BONUSES: dict[str, tuple[Bonus, str]] = {
    "no-bonus": (lambda c, t, n: 0, "It goes by the estimates alone. Fewer pulls must give a larger bonus."),
    "bonus-subtracted": (lambda c, t, n: -c * sqrt(log(t) / n), "Add the bonus. Do not take it away."),
    "confidence-left-out": (lambda c, t, n: sqrt(log(t) / n), "Multiply the square root by confidence."),
    "confidence-under-root": (lambda c, t, n: sqrt(c * log(t) / n), "confidence goes outside the square root."),
    "no-square-root": (lambda c, t, n: c * log(t) / n, "Take the square root of ln(t) / count."),
    "count-outside-root": (lambda c, t, n: c * sqrt(log(t)) / n, "The count goes inside the square root."),
    "no-logarithm": (lambda c, t, n: c * sqrt(t / n), "Use ln(t), not t."),
    "count-inside-logarithm": (lambda c, t, n: c * sqrt(log(max(1, t / n))), "Use ln(t) / count, not ln(t / count)."),
    "logarithm-base-10": (lambda c, t, n: c * sqrt(log10(t) / n), "Use the natural logarithm, math.log."),
    "logarithm-base-2": (lambda c, t, n: c * sqrt(log2(t) / n), "Use the natural logarithm, math.log."),
    "extra-factor-of-2": (lambda c, t, n: c * sqrt(2 * log(t) / n), "There is no 2 under the root in this version."),
    "bonus-count-off-by-one": (lambda c, t, n: c * sqrt(log(t) / (n + 1)), "Divide by the count, with nothing added."),
}


def upper_bounds(trial: Trial) -> None:
    """Then it pulls an arm with the highest estimate plus bonus."""
    confidence = unusual(trial, "confidence", 3.0, 5.0)
    for top in (8, -24):  # The second time, every bound is below 0.
        pays = [top - 0.5 * gap for gap in (0, *trial.rng.sample(range(1, arms_in(trial) + 3), arms_in(trial) - 1))]
        trial.rng.shuffle(pays)
        probe = Probe(trial, [pays], steps=300, confidence=confidence)
        probe.must_pass(partial(_compare_bounds, probe, pays), "confidence")


def _compare_bounds(probe: Probe, pays: list[float], settings: Settings) -> None:
    confidence, counts, before = settings["confidence"], [0] * probe.arms, []
    for step, arm in enumerate(probe.pulled[:300], 1):
        before += [(step, arm, counts.copy())] * all(counts)
        counts[arm] += 1

    def first_miss(bonus: Bonus, shift: int) -> tuple[int, int, list[int]] | None:
        for step, arm, pulls in before:
            bounds = [pay + bonus(confidence, step + shift, count) for pay, count in zip(pays, pulls, strict=True)]
            if bounds[arm] < max(bounds) - 1e-3:
                return step, arm, pulls
        return None

    def fits(bonus: Bonus) -> bool:
        """Steps may be counted from 0, or from 1, or with 1 added to keep the logarithm safe."""
        return any(first_miss(bonus, shift) is None for shift in (0, -1, 1))

    def right(confidence: float, step: int, count: int) -> float:
        return confidence * sqrt(log(step) / count)

    if fits(right) or not (miss := first_miss(right, 0)):
        return
    step, arm, pulls = miss
    bounds = [pay + right(confidence, step, count) for pay, count in zip(pays, pulls, strict=True)]

    def working(arm: int) -> str:
        return f"arm {arm}: {pays[arm]:g} + {confidence:g} * sqrt(ln({step}) / {pulls[arm]}) = {bounds[arm]:.3f}"

    saw = (
        f"At step {step} the highest bound was that of {working(bounds.index(max(bounds)))}. It pulled {working(arm)}."
    )
    if max(pays) < 0:  # It was right when the same arms paid more.
        raise KitError("bounds-below-zero", f"{saw} Every bound may be below 0, so do not begin a search from 0.")
    for name, (bonus, advice) in WRONG_BONUSES.items():
        if fits(bonus):
            raise KitError(name, f"{saw} {advice}", "basic" if name in ("no-bonus", "bonus-subtracted") else "bug")
    if fits(lambda c, t, n: right(c, settings["steps"], n)):
        raise KitError("t-never-changes", f"{saw} t is the number of this step, not the number of steps in all.")
    raise KitError("wrong-bound", f"{saw} t counts all the steps, the first ones too.")
