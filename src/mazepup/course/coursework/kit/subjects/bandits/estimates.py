"""The questions about estimates. Each is compared with what its arm paid, by a formula that has no loop of updates."""

from collections.abc import Sequence
from functools import partial
from math import prod

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .probes import Probe, Rounds, Settings, arms_in, close, exploring, few_steps, unusual

TRIES = 3


def estimate_after(paid: Sequence[float], settings: Settings) -> float:
    """The plain average of some rewards. With a learning rate, it is the weighted one: equation 2.6 of the book."""
    if "learning_rate" not in settings:
        return sum(paid) / len(paid) if paid else 0.0
    rate, kept = settings["learning_rate"], 1 - settings["learning_rate"]
    recent = sum(rate * kept**age * reward for age, reward in enumerate(reversed(paid)))
    return float(kept ** len(paid) * settings["initial"] + recent)


def varied(trial: Trial, low: int, high: int, rounds: int = 24) -> Rounds:
    """Small whole rewards that change from pull to pull."""
    return [[trial.rng.randint(low, high) for _ in range(arms_in(trial))] for _ in range(rounds)]


def averages(trial: Trial) -> None:
    """Each estimate is the average of what its arm paid."""
    for low, high in [(1, 9)] * TRIES + [(-9, -1)]:
        probe = Probe(trial, varied(trial, low, high), steps=arms_in(trial) + 4, **exploring(trial))
        _compare(probe, probe.given)


def constant_rate(trial: Trial) -> None:
    """Each estimate moves a constant share of the way to each reward."""
    rate, steps = unusual(trial, "learning_rate", 0.2, 0.25, 0.4), few_steps(trial)
    for low, high in [(1, 9)] * TRIES + [(-9, -1)]:
        probe = Probe(trial, varied(trial, low, high), steps=steps, explore=0.5, learning_rate=rate, initial=0.0)
        probe.must_pass(partial(_compare, probe), "learning_rate", "initial")


def starting_value(trial: Trial) -> None:
    """Every estimate begins at `initial`, which may be a whole number."""
    initial = unusual(trial, "initial", 12, 16, 20)
    odd = [[reward + 1 - reward % 2 for reward in rewards] for rewards in varied(trial, 1, 9)]  # So no update is whole.
    probe = Probe(trial, odd, steps=arms_in(trial), learning_rate=0.25, initial=initial)
    probe.must_pass(partial(_compare, probe), "initial")


def _compare(probe: Probe, settings: Settings) -> None:
    paid = [probe.paid_by(arm) for arm in range(probe.arms)]
    right, found = [estimate_after(rewards, settings) for rewards in paid], probe.answer
    if close(found, right):
        return
    wrong = [arm for arm in range(probe.arms) if not close([found[arm], *right], [right[arm], *right])]
    arm = min(wrong or range(probe.arms), key=lambda arm: (not paid[arm], len(paid[arm])))
    saw = f"{_working(arm, paid[arm], settings)} Yours is {found[arm]:.4g}."
    if not any(found) and not settings.get("initial"):
        raise KitError("nothing-learnt", f"{saw} Store each new estimate, and return the estimates.")
    mistakes = _rate_mistakes(paid, settings) if "learning_rate" in settings else _average_mistakes(probe, paid)
    start = settings.get("initial", 0.0)
    mistakes |= {
        "estimate-is-last-reward": ([(start, *rewards)[-1] for rewards in paid], "Earlier rewards count too."),
        "counts-returned": ([len(rewards) for rewards in paid], "Return the estimates, not the counts."),
    }
    for name, (values, advice) in mistakes.items():
        if close(found, values):
            raise KitError(name, f"{saw} {advice}")
    if all(value == round(value) and abs(value - true) < 4 for value, true in zip(found, right, strict=True)):
        advice = "Decimals are lost. Look for //, or for an array of whole numbers: give it dtype=float."
        raise KitError("whole-numbers", f"{saw} {advice}")
    raise KitError("wrong-estimates", f"{saw} After every pull, move that arm's estimate, and only that one.")


def _working(arm: int, paid: Sequence[float], settings: Settings) -> str:
    """What an estimate should be, and why."""
    right = f"{estimate_after(paid, settings):.4g}"
    if not paid:
        return f"Arm {arm} was never pulled, so its estimate should still be {right}."
    saw = f"Arm {arm} paid {shown(paid[:8])}{' and so on' * (len(paid) > 8)}."
    if "learning_rate" not in settings:
        return f"{saw} Its estimate should be {sum(paid):g} / {len(paid)} = {right}."
    old, rate = f"{estimate_after(paid[:-1], settings):.4g}", settings["learning_rate"]
    last = f"{old} + {rate:g} * ({paid[-1]:g} - {old}) = {right}"
    return f"{saw} From a start of {settings['initial']:g}, its last update should be {last}."


Mistakes = dict[str, tuple[Sequence[float], str]]  # By name: the estimates that it gives, and what to do about it.


def _average_mistakes(probe: Probe, paid: Sequence[Sequence[float]]) -> Mistakes:
    def by_step(arm: int) -> float:
        steps = [step for step, pulled in enumerate(probe.pulled, 1) if pulled == arm]
        later = [prod(1 - 1 / step for step in steps[place + 1 :]) for place in range(len(steps))]
        return sum(reward / step * kept for reward, step, kept in zip(paid[arm], steps, later, strict=True))

    own_count = "Divide by the number of times that this arm has been pulled, not by the number of steps."
    return {
        "estimate-is-total": ([sum(rewards) for rewards in paid], "That is the total. Divide by the arm's count."),
        "count-off-by-one": (
            [sum(rewards) / (len(rewards) + 1) for rewards in paid],
            "Each count begins at 0, and is 1 for an arm's first reward.",
        ),
        "divides-by-steps": ([by_step(arm) for arm in range(probe.arms)], own_count),
        "total-over-steps": ([sum(rewards) / len(probe.paid) for rewards in paid], own_count),
        "old-estimate-not-subtracted": (
            [sum(reward / count for count, reward in enumerate(rewards, 1)) for rewards in paid],
            "Add (reward - estimate) / count, not reward / count.",
        ),
    }


def _rate_mistakes(paid: Sequence[Sequence[float]], settings: Settings) -> Mistakes:
    rate, initial = settings["learning_rate"], settings["initial"]

    def with_(**changes: float) -> list[float]:
        return [estimate_after(rewards, {**settings, **changes}) for rewards in paid]

    return {
        "initial-ignored": (with_(initial=0.0), "Begin every estimate at initial, not at 0."),
        "rate-swapped": (with_(learning_rate=1 - rate), "learning_rate is the reward's share, not the old estimate's."),
        "wrong-sign": (with_(learning_rate=-rate), "The error is reward - estimate, and it is added."),
        "rate-not-constant": (
            [estimate_after(rewards, {}) if rewards else initial for rewards in paid],
            "That is the plain average, which forgets initial at once. Use learning_rate, not 1 / count.",
        ),
        "old-estimate-not-subtracted": (
            [initial + rate * sum(rewards) for rewards in paid],
            "Add learning_rate * (reward - estimate), not learning_rate * reward.",
        ),
    }
