"""The questions for a gradient bandit. Its bandits pay 0 until the last pull or two, so little else has happened."""

from collections import Counter
from collections.abc import Sequence
from math import exp

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .probes import Probe, Settings, close, few_steps, in_effect, is_likely, paying, pulls_for, unusual

FIRST_REWARDS = (3.5, 7, -3.5, -7, -7, -7)  # After a gain, the same arm is likely to come next. After a loss, another.


def _level(values: Sequence[float]) -> list[float]:
    """Adding one number to every preference changes nothing, so they are compared with their mean taken off."""
    return [value - sum(values) / len(values) for value in values]


def _after_one(probe: Probe, arm: int, lead: float) -> list[float]:
    """The preferences after a first update, which puts one arm `lead` ahead of the rest."""
    return _level([lead * (each == arm) for each in range(probe.arms)])


def _chances(probe: Probe, arm: int, lead: float) -> list[float]:
    """The chances that go with those."""
    ahead = exp(min(lead, 50))
    return [(ahead if each == arm else 1) / (ahead + probe.arms - 1) for each in range(probe.arms)]


def _after_two(probe: Probe, lead: float, push: float) -> list[float]:
    """The preferences after the last two pulls, if learning_rate * (reward - baseline) was `lead` and then `push`."""
    first, second = probe.pulled[-2:]
    both = zip(_after_one(probe, first, lead), _chances(probe, first, lead), strict=True)
    return [old + push * ((arm == second) - chance) for arm, (old, chance) in enumerate(both)]


def _baselines(probe: Probe, settings: Settings) -> list[tuple[float, float]]:
    """What the last two pulls' baselines may be: each average may take in its own reward, or stop short of it."""
    (first, second), pulls = probe.paid[-2:], len(probe.paid)
    either = [(first / (pulls - 1), (first + second) / pulls), (0.0, first / (pulls - 1))]
    return either if settings["baseline"] else [(0.0, 0.0)]


def _ending_in(trial: Trial, first: float, second: float, **given: object) -> Probe:
    rate = unusual(trial, "learning_rate", 0.3, 0.6, 0.7)
    rounds = paying(trial, *[0] * (pulls_for(trial, few_steps(trial)) - 2), first, second)
    return Probe(trial, rounds, steps=few_steps(trial), learning_rate=rate, **given)


def first_update(trial: Trial) -> None:
    """A reward raises the pulled arm's preference, and lowers the others'."""
    probe = _ending_in(trial, 0, reward := trial.rng.choice([4, 8, 12]), baseline=False)
    found, arm, arms = probe.answer, probe.pulled[-1], probe.arms

    def test(settings: Settings) -> None:
        rate, baselines = settings["learning_rate"], [last for _, last in _baselines(probe, settings)]
        if any(close(_level(found), _after_one(probe, arm, rate * (reward - last))) for last in baselines):
            return
        right = _after_one(probe, arm, rate * reward)
        up, down = right[arm], right[arm - 1]
        saw = (
            f"With no baseline, every pull paid 0 until arm {arm} paid {reward}. Each chance was 1/{arms}. "
            f"That arm's preference should be {rate:g} * {reward} * (1 - 1/{arms}) = {up:.4g}, "
            f"and each other's -{rate:g} * {reward} * 1/{arms} = {down:.4g}. Yours are {shown(found)}."
        )
        if close(found, [found[0]] * arms) and not close([sum(found)], [1]):
            raise KitError("nothing-learnt", f"{saw} Store each new preference, and return the preferences.")
        if min(found) >= 0 and close([sum(found)], [1]):
            raise KitError("chances-returned", f"{saw} Return the preferences, not the chances.")
        mistakes = {
            "only-pulled-arm-moves": (up, 0, "Every other arm moves too."),
            "pulled-arm-moves-twice": (up + down, down, "Leave the pulled arm out of the loop over the others."),
            "others-move-up": (up, -down, "The other arms go the opposite way."),
            "wrong-sign": (-up, -down, "A reward above the baseline raises the pulled arm."),
            "chance-left-out": (rate * reward, down, "The pulled arm's factor is 1 - its chance."),
            "others-use-wrong-factor": (up, -up, "Each other arm's factor is its own chance."),
            "no-learning-rate": (up / (rate or 1), down / (rate or 1), "Multiply by learning_rate."),
        }
        for name, (pulled, other, advice) in mistakes.items():
            for share in (1, 1 - 1 / len(probe.paid)):
                if close(found, [share * (pulled if each == arm else other) for each in range(arms)]):
                    raise KitError(name, f"{saw} {advice}")
        raise KitError("wrong-preferences", f"{saw} Update every arm, by the chances from before the pull.")

    probe.must_pass(test, "learning_rate", "baseline")


def _two_updates(trial: Trial, first: float, baseline: bool) -> None:
    second = trial.rng.choice([-3, 5, 9])
    probe = _ending_in(trial, first, second, baseline=baseline)

    def test(settings: Settings) -> None:
        rate, baselines = settings["learning_rate"], _baselines(probe, settings)

        def by(before: float, after: float) -> list[float]:
            return _after_two(probe, rate * (first - before), rate * (second - after))

        found, (one, other), (before, after) = _level(probe.answer), probe.pulled[-2:], baselines[0]
        if any(close(found, by(*pair)) for pair in baselines):
            return
        saw = f"{len(probe.paid) - 2} pulls paid 0. Then arm {one} paid {first:g}, and arm {other} paid {second:g}."
        ends = f"At learning_rate {rate:g} the preferences should be {shown(by(before, after))}."
        ends += f" Yours are {shown(probe.answer)}."
        if baseline:
            saw += f" The last baseline is {first + second:g} / {len(probe.paid)} = {after:.4g}. {ends}"
            if close(found, by(0, 0)):
                raise KitError("no-baseline", f"{saw} Keep the baseline up to date, and take it from each reward.")
            raise KitError("wrong-baseline", f"{saw} The baseline is the plain average of all rewards, from all arms.")
        lead = rate * (first - before)
        saw += (
            f" There was no baseline. The chances for that last pull were {shown(_chances(probe, one, lead))}. {ends}"
        )
        # These two mistakes differ only by a number that is added to every preference, so nothing is levelled.
        push, shared = rate * (second - after), _chances(probe, one, lead)[other]
        by_one = [old + push * ((arm == other) - shared) for arm, old in enumerate(_after_one(probe, one, lead))]
        if close(probe.answer, by_one):
            raise KitError("pulled-chance-for-all", f"{saw} Each other arm moves by its own chance, not arm {other}'s.")
        unmoved = zip(_after_one(probe, one, lead), _after_one(probe, other, push), strict=True)
        if close(probe.answer, [old + change for old, change in unmoved]):
            raise KitError("chances-never-change", f"{saw} Work the chances out again at every step.", "basic")
        advice = "Each chance is exp(preference) over the sum of them all, and each arm moves by its own."
        raise KitError("wrong-chances", f"{saw} {advice}")

    probe.must_pass(test, *["baseline"] * (not baseline))


def second_update(trial: Trial) -> None:
    """The next update uses the softmax of the new preferences."""
    for first in FIRST_REWARDS:
        _two_updates(trial, first, baseline=False)


def draws_by_chance(trial: Trial) -> None:
    """It draws each arm with its own chance."""
    given = {"learning_rate": 0.5, "baseline": False}
    settings = in_effect(trial, **given)
    reward = trial.rng.choice([2.0, 2.5]) / (settings["learning_rate"] or 1)
    # After the second pull, each reward equals its baseline. So the chances stay as they are, and can be counted.
    probe = Probe(trial, paying(trial, 0, reward, reward / 2 * settings["baseline"]), steps=2000, **given)
    arm, later = probe.pulled[1], probe.pulled[2:]
    lead = probe.answer[arm] - probe.answer[arm - 1]
    counts, chances = Counter(later), _chances(probe, arm, lead)
    if not close(_level(probe.answer), _after_one(probe, arm, lead)):
        return  # They did not stay as they were. The next question says why.
    if all(is_likely(counts[each], len(later), chance, 2) for each, chance in enumerate(chances)):
        return
    saw = (
        f"The preferences stayed at {shown(probe.answer)}, so the chances were {shown(chances)}. "
        f"Its shares of {len(later):,} pulls were {shown(counts[each] / len(later) for each in range(probe.arms))}."
    )
    if len(counts) == 1:
        raise KitError("always-one-arm", f"{saw} Draw the arm at random, with a new number at each step.", "basic")
    if all(is_likely(counts[each], len(later), 1 / probe.arms) for each in range(probe.arms)):
        raise KitError("chances-unused", f"{saw} Give the chances to the draw, as its weights.", "basic")
    raise KitError("wrong-draw", f"{saw} Use random.choices with weights, or add the chances up as you go along.")


def average_baseline(trial: Trial) -> None:
    """The baseline is the average of all the rewards so far."""
    for first in FIRST_REWARDS:
        _two_updates(trial, first, baseline=True)
    reward = trial.rng.randint(2, 6)
    probe = Probe(trial, paying(trial, reward), steps=few_steps(trial), learning_rate=0.25, baseline=True)
    # A first baseline of 0 is allowed. It moves the preferences once.
    leads = 0, probe.given["learning_rate"] * reward
    is_right = any(close(_level(probe.answer), _after_one(probe, probe.pulled[0], lead)) for lead in leads)
    if probe.given["baseline"] and not is_right:
        raise KitError(
            "wrong-baseline",
            f"Every pull paid {reward}, so the baseline was {reward}, and each update {reward} - {reward} = 0. "
            f"Your preferences moved to {shown(probe.answer)}. Check the count that you divide by.",
        )
