"""The questions about how REINFORCE chooses its actions, and how it uses its settings."""

from collections import Counter
from math import log, sqrt

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .parts import some_chances
from .probes import Probe, or_your_own
from .skipping import skip

DRAW = "Draw each action at random, with the chances that softmax gives."
EPISODES, CERTAIN = 1000, [1e-12, 1.0]
UNEVEN = [0.25, 0.75], [0.0, log(3)]  # Chances, and preferences that give them.


def _is_likely(count: int, tries: int, chance: float) -> bool:
    """Whether a fair draw could give this count. It fails one less than once in ten million times."""
    return abs(count - tries * chance) <= 6 * sqrt(tries * abs(chance * (1 - chance))) + 3


def _whole(probe: Probe) -> int:
    """How many episodes there are to count."""
    if len(probe.episodes) < 2 or not probe.is_whole:
        raise skip()
    return len(probe.episodes)


def draws(trial: Trial) -> None:
    """It draws each action with its chance."""
    probe = Probe(trial, [0.0, 0.0], [some_chances(trial), CERTAIN], episodes=EPISODES)
    tries = _whole(probe)
    for place in (0, 1):
        counts = Counter(probe.slot(place, episode) for episode in range(tries))
        each = [[chance / (sum(row) or 1) for chance in row] for row in probe.chances_at(place)]
        if any(all(_is_likely(counts[slot], tries, chance) for slot, chance in enumerate(row)) for row in each):
            continue
        if len(each) > 1 and max(abs(one - other) for one, other in zip(*probe.chances_at(place), strict=True)) > 0.01:
            raise skip()  # There is no telling what a draw does with the chances of a softmax that is wrong.
        trial.found["wrong-draws"], chances = True, probe.chances[place]
        saw = f"With chances {shown(round(chance, 3) for chance in chances)}, the actions were taken "
        saw += f"{', '.join(str(counts[slot]) for slot in range(len(chances)))} times in {tries:,}."
        if place and _is_likely(counts[0], tries, 0.5):
            raise KitError("state-not-updated", f"{saw} Use the preferences of the state that it is in now.", "basic")
        if place and counts[0] < tries / 4:
            raise KitError("explores-as-well", f"{saw} The chances do all the exploring. Add none of your own.")
        if len(counts) == 1 and not place:
            advice = "Do not take the likeliest, and seed the generator only once, before the first episode."
            raise KitError("always-the-same-action", f"{saw} {DRAW} {advice}", "basic")
        if all(_is_likely(counts[slot], tries, 1 / len(chances)) for slot in range(len(chances))):
            raise KitError("chances-not-used", f"{saw} {DRAW}", "basic")
        raise KitError("wrong-draws", f"{saw} {DRAW}")


def follows(trial: Trial) -> None:
    """It acts on what it has learnt so far."""
    if {"has-a-bug", "wrong-draws"} & trial.found.keys() or len(or_your_own(trial, "softmax", *UNEVEN)) > 1:
        raise skip()
    rate = trial.job.settings["learning_rate"] if "learning_rate" in trial.found else 0.1
    good, prize = trial.rng.randrange(2), 0.4 / rate
    paid = [prize * (slot == good) for slot in (0, 1)]
    probe = Probe(trial, [paid], [[0.5, 0.5]], episodes=400, learning_rate=rate, baseline_rate=0.05)
    tries, change = _whole(probe), probe.change(0)
    late = [probe.slot(0, episode) for episode in range(tries // 2, tries)]
    if tries > 300 and change[good] - change[1 - good] > 3 and late.count(good) < 0.7 * len(late):
        raise KitError(
            "acts-on-old-preferences",
            f"Its preferences moved by {shown(change)}, yet it took the better action only {late.count(good)} times in "
            f"the last {len(late)}. Choose each action by the preferences as they are now.",
            "basic",
        )


def settings(trial: Trial) -> None:
    """It uses the settings that it is given."""
    usual, found = trial.job.settings, trial.found
    told = [f"It uses {name} {usual[name]:g}, whatever it is given." for name in usual if name in found]
    if "one-short" in found or found["spare"]:
        told.append(f"Asked for 1 episode, it played {0 if 'one-short' in found else 1 + found['spare']:,}.")
    if told:
        raise KitError("settings-ignored", f"{' '.join(told)} Use the function's own arguments.", "slip")


def repeats(trial: Trial) -> None:
    """The same seed gives the same run."""
    seed = trial.rng.randrange(1, 10**6)
    first, second = (Probe(trial, [0.0], [[0.5, 0.5]], episodes=40, seed=seed) for _ in range(2))
    if first.episodes != second.episodes:
        raise KitError(
            "not-repeatable",
            "One seed gave two different runs, so the marker cannot repeat yours. Give seed to any generator you make.",
            "advice",
        )
