"""The questions that every bandit function is asked, whatever its method."""

from ...errors import KitError
from ...exercise import Trial
from .machine import Bandit
from .probes import Probe, arms_in, exploring, few_steps, ignored_in, in_effect, paying, pulls_for


def one_pull_a_step(trial: Trial) -> None:
    """It pulls one arm at each step, and gives a number for each arm."""

    def pulls_made(steps: int) -> int:
        return len(Probe(trial, paying(trial, 0), steps=steps, **exploring(trial)).pulled)

    try:
        pulls, again = pulls_made(40), pulls_made(70)
    except KitError as error:
        if error.weight == "basic":
            raise
        trial.found["arms"] = Bandit(trial.job.world).arms  # It may be tied to that number.
        try:
            pulls_made(700)  # Enough for a rare wrong arm to turn up.
            pulls, again = pulls_made(40), pulls_made(70)
        except KitError:
            raise error from None
    if pulls == again and pulls - trial.job.settings["steps"] in (-1, 0, 1, arms_in(trial)):
        ignored_in(trial).add("steps")
    extra = trial.found["extra"] = pulls - pulls_for(trial, 40)
    saw = f"It was asked for 40 steps, and made {pulls:,} pull{'s' * (pulls > 1)}."
    if extra not in (-1, 0, 1, arms_in(trial)) or again != pulls_for(trial, 70):
        advice = "Pull once at each step, and keep the reward" if pulls > 40 else "Look at what ends the loop"
        raise KitError("wrong-number-of-pulls", f"{saw} {advice}. A call is one run, which returns after its loop.")
    if extra:
        advice = "An arm's first pull is a step too." if extra > 1 else "Look at the two ends of your range."
        raise KitError("steps-miscounted", f"{saw} {advice}", "slip")


def starts_afresh(trial: Trial) -> None:
    """Each call begins with nothing learnt."""
    usual = in_effect(trial)
    if "baseline" in usual:
        windfall, trace = 100 / (usual["learning_rate"] or 1), 10
    else:
        windfall, trace = (size * (1 + abs(usual.get("initial", 0))) for size in (1e7, 100))
    steps = few_steps(trial)
    before = Probe(trial, paying(trial, 0), steps=steps).answer
    Probe(trial, paying(trial, *[0] * (pulls_for(trial, steps) - 1), windfall), steps=steps)
    after = Probe(trial, paying(trial, 0), steps=steps).answer
    if max(map(abs, after)) > 2 * max(map(abs, before)) + trace:
        raise KitError(
            "runs-share-values",
            f"One call was paid {windfall:,g}. The next was paid only 0, but gave back {max(after, key=abs):,.4g}. "
            "Make your lists inside the function.",
        )


def uses_its_settings(trial: Trial) -> None:
    """It uses the settings that it is given."""
    fixed = [f"{name} = {trial.job.settings[name]}" for name in sorted(ignored_in(trial))]
    fixed += [f"bandit.arms = {arms_in(trial)}"] * ("arms" in trial.found)
    if fixed:
        told = f"Whatever it is given, it acts as if {' and '.join(fixed)}."
        raise KitError("settings-ignored", f"{told} Use the function's own arguments.", "slip")


def repeats(trial: Trial) -> None:
    """The same seed gives the same run."""
    first, second, other = (Probe(trial, paying(trial, 0), steps=200, seed=seed) for seed in (1, 1, 2))
    if first.pulled != second.pulled:
        told = "One seed gave two different runs, so the marker cannot repeat yours."
        raise KitError("not-repeatable", f"{told} Give seed to any generator that you make.", "advice")
    if first.pulled == other.pulled and ("baseline" in first.given or first.given.get("explore", 0) >= 0.1):
        told = "Two seeds gave the very same pulls, so your runs share their chance."
        raise KitError("seed-ignored", f"{told} Make your generator from the seed that you are given.", "advice")


FIRST, LAST = (one_pull_a_step, starts_afresh), (uses_its_settings, repeats)
