"""The questions about one step of REINFORCE. They also find the lesser faults that later questions allow for."""

from collections.abc import Iterator
from itertools import product

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .parts import Mistakes, close
from .probes import ACTIONS, Probe, is_like, is_near, push, returns_of

RULE = "The gradient is 1 - its chance for the action taken, and 0 - its own chance for each other."


def _one_episode(trial: Trial, reward: float) -> Probe:
    probe = Probe(trial, [reward])
    if not probe.episodes:
        trial.found["one-short"] = True
        probe = Probe(trial, [reward])
    if not probe.episodes:
        raise KitError("no-episodes", "It took no step. Begin each episode with env.reset(), and step until done.")
    trial.found["spare"] = probe.spare
    return probe


def _excuses(probe: Probe, reward: float) -> Iterator[tuple[set[str], list[float]]]:
    """Each way in which the core update can be right, with the lesser faults that it shows, and the change it gives."""
    usual, slot, first = probe.trial.job.settings, probe.slot(0), probe.first["A"]
    rates = [(set[str](), probe.used["learning_rate"]), ({"learning_rate"}, usual["learning_rate"])]
    lates = [(set[str](), 1.0)]
    if probe.has_baseline:
        lates += [({"error-late"}, 1 - probe.used["baseline_rate"])]
        lates += [({"error-late", "baseline_rate"}, 1 - usual["baseline_rate"])]
    returns, each = returns_of(probe.trial, [reward], probe.used["gamma"]), probe.chances_at(0)
    for (late, kept), (fixed, rate), (total,) in product(lates, rates, returns):
        yield from ((fixed | late, push(rate * kept * total, slot, chances)) for chances in each)
        from_zero = zip(push(rate * kept * total, slot, [1 / 3] * 3), first, strict=True)
        yield fixed | late | {"start-ignored"}, [change - before for change, before in from_zero]


def _faults(probe: Probe, reward: float) -> set[str] | None:
    """The lesser faults in a step's update, or None if it is wrong at its core."""
    for faults, change in _excuses(probe, reward) if probe.episodes else ():
        if is_like(probe.change(0), change, 0.0005 if "start-ignored" in faults else 0.004):
            return faults
    return None


def one_step(trial: Trial) -> None:
    """After one step, it moves the preferences along the gradient."""
    probe = _one_episode(trial, reward := float(trial.rng.choice([-8, -6, -4, 4, 6, 8])))
    found, trial.found["one step"] = probe.change(0), (probe, reward)
    faults = _faults(probe, reward)
    if faults and "learning_rate" in faults:  # A bug could look the same at one rate, but not at two.
        faults = faults if _faults(Probe(trial, [reward], learning_rate=0.37), reward) == faults else None
    if faults is not None:
        trial.found |= dict.fromkeys(faults, True)
        return
    rate, slot, chances = probe.used["learning_rate"], probe.slot(0), probe.chances[0]
    size, taken = rate * reward, push(1, slot, [0] * 3)
    right = push(size, slot, chances)
    saw = (
        f"With chances {shown(chances)} for {', '.join(ACTIONS[3])}, it chose {ACTIONS[3][slot]}. "
        f"It earned {reward:g}, so that preference should move by {rate:g} * {reward:g} * (1 - {chances[slot]:g}) "
        f"= {right[slot]:.3g}, and all three by {shown(right)}. Yours moved by {shown(found)}."
    )
    kept = [before + change for before, change in zip(probe.first["A"], found, strict=True)]
    others = [push(size, other, chances) for other in range(3) if other != slot]
    by_chance = [one * chances[slot] for one in right], [one / chances[slot] for one in right]
    mistakes: Mistakes = [
        ("nothing-learnt", [[0] * 3], "Learn from every step, the last too, and do not take the mean return away."),
        ("goes-downhill", [push(-size, slot, chances)], "Add the change: this is gradient ascent."),
        ("others-not-moved", [[one * right[slot] for one in taken]], f"Move every action's preference. {RULE}"),
        ("chances-left-out", [[one * size for one in taken]], RULE),
        ("wrong-action", others, "That is the change for another action. Keep each action with its own step."),
        ("no-learning-rate", [push(reward, slot, chances)], "Multiply the change by learning_rate."),
        ("return-left-out", [push(rate, slot, chances)], "Multiply the change by the step's return."),
        (
            "gamma-on-reward",
            [push(size * probe.used["gamma"], slot, chances)],
            "The first step's reward counts in full.",
        ),
        ("gradient-of-the-chance", by_chance, f"Use the gradient of the chance's logarithm, as it is. {RULE}"),
    ]
    if probe.has_baseline:
        swapped = push(probe.used["baseline_rate"] * reward, slot, chances)
        mistakes.insert(1, ("rates-swapped", [swapped], "Preferences move by learning_rate, not baseline_rate."))
    for name, changes, advice in mistakes:
        if any(is_like(found, change) for change in changes):
            raise KitError(name, f"{saw} {advice}")
    if close([sum(kept)], [1]) and min(kept) > 0:
        raise KitError("chances-given-back", f"{saw} Keep and give back the preferences, not their chances.")
    advice = "Work out all the chances before you change any preference, and do not let softmax change its list."
    raise KitError("wrong-gradient", f"{saw} {RULE} {advice}")


def first_value(trial: Trial) -> None:
    """It moves the baseline towards the return."""
    probe, reward = trial.found["one step"]
    found, rate = probe.value(0), probe.used["baseline_rate"]
    for (total,) in returns_of(trial, [reward], probe.used["gamma"]):
        if is_near(found, rate * total):
            return
        if is_near(found, trial.job.settings["baseline_rate"] * total):
            trial.found["baseline_rate"] = True
            return
    saw = f"After a return of {reward:g}, the value should be 0 + {rate:g} * ({reward:g} - 0) = {rate * reward:g}."
    mistakes = [
        ("baseline-not-learnt", 0, "Move the value of each step's state, and give the values back."),
        ("no-baseline-rate", 1, "Move it only part of the way, by baseline_rate."),
        ("baseline-goes-away", -rate, "The error is return - value, and it is added."),
        ("rates-swapped", probe.used["learning_rate"], "Values move by baseline_rate, not learning_rate."),
        ("wrong-baseline", found / reward, "Values start at 0, and move by baseline_rate * (return - value)."),
    ]
    name, advice = next((name, advice) for name, share, advice in mistakes if is_near(found, share * reward))
    raise KitError(name, f"{saw} Yours is {found:.3g}. {advice}")


def error_first(trial: Trial) -> None:
    """It works out the error before it changes the baseline."""
    if "error-late" in trial.found:
        probe, reward = trial.found["one step"]
        raise KitError(
            "baseline-updated-first",
            f"The first error should be {reward:g} - 0. Yours was {reward:g} - ({probe.value(0):.3g}), "
            "with the new value. Work out return - value once, and use it for both updates.",
        )


def start(trial: Trial) -> None:
    """It begins with the preferences that it is given."""
    if "start-ignored" in trial.found:
        probe, _ = trial.found["one step"]
        raise KitError(
            "start-ignored",
            f"It was given the preferences {shown(probe.first['A'])}, but it learnt as if they were all 0. "
            "Begin with those that are given.",
        )
