"""What is said about a run of prediction. Each sentence comes from that run's own numbers."""

from math import fsum

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.learning.prediction.studying import ERROR, LARGEST, VALUE
from mazepup.training.messages import TRIAD
from mazepup.training.prediction.run import DIVERGED, Run
from mazepup.training.prediction.walks import EPISODES, STEPS

RARE = 1000  # Visits.


def counted(unit: str, count: int) -> str:
    """So many episodes, steps or sweeps."""
    if unit == EPISODES:
        return plural("{n} episode", "{n} episodes", count)
    return plural("{n} step", "{n} steps", count) if unit == STEPS else plural("{n} sweep", "{n} sweeps", count)


def practice(run: Run) -> str:
    """How long it has learnt for."""
    return counted(run.walks.unit, run.walks.count)


def verdict(run: Run) -> str:
    """What it has learnt, how near that is, and anything that has gone wrong."""
    task, so_far = run.task, practice(run)
    if not task.model and not run.walks.count:
        return phrase("It has had no episodes yet.")
    told = phrase(
        "After {practice}, it puts the start's value at {value}, with gamma {gamma}.",
        practice=so_far,
        value=number(run.now[VALUE], 4),
        gamma=number(task.gamma, 6),
    )
    if task.exact_value is None:
        nearness = phrase("A live world has no exact answer, so its error is not known.")
    else:
        nearness = plural(
            "The exact value is {exact}. Over the {n} state, its error is {error}; it began at {first}.",
            "The exact value is {exact}. Over the {n} states, its error is {error}; it began at {first}.",
            len(task.states),
            exact=number(task.exact_value, 4),
            error=number(run.now[ERROR], 4),
            first=number(run.first[ERROR], 4),
        )
    return sentences(told, nearness, trouble(run))


def trouble(run: Run) -> str:
    """What has gone wrong, if anything plainly has."""
    task, walks = run.task, run.walks
    if run.has_diverged:
        return sentences(
            phrase("Its weights have diverged: the largest is now {size}.", size=number(run.now[LARGEST], 1)),
            phrase("It has stopped learning.") * run.learner.predictor.has_blown_up,
            phrase(TRIAD),
        )
    if task.model and run.now[ERROR] > DIVERGED * max(run.first[ERROR], task.survey.scale, *map(abs, task.exact)):
        advice = phrase("Try a lower learning_rate.") * (run.learner.settings["learning_rate"] is not None)
        return sentences(phrase("The values have grown far too large."), advice)
    if task.gamma == 1 and walks.episodes and not walks.endings and walks.unit == EPISODES:
        return phrase(
            "No episode has come to an ending: every one was cut off. At gamma 1 the values may then have no limit. "
            "Try a gamma below 1, or a higher step_limit."
        )
    return ""


def falling_short(run: Run) -> str:
    """Why a run that was left to stop by itself is not near the exact answer, if it is not."""
    if run.is_near or run.has_diverged or not run.task.model:
        return ""
    numbers = {"practice": practice(run), "error": number(run.now[ERROR], 4), "wanted": number(run.near_enough, 4)}
    advice = phrase("Try leaving learning_rate out, so that it falls and luck averages out.")
    advice *= run.learner.settings["learning_rate"] is not None and not run.learner.predictor.sweeps
    if run.has_levelled:
        return sentences(
            phrase("It stopped after {practice}, since its error has levelled off at about {error}.", **numbers),
            phrase("Its features may not be able to show the exact values.") * (not run.learner.reader.is_table),
            advice,
        )
    if run.task.is_off_policy and not run.learner.predictor.bootstraps:
        advice = phrase('Monte Carlo needs the behaviour to match the policy to the very end. Try method="td".')
    stopped = phrase("It stopped after {practice}, with an error of {error}. It was aiming for {wanted}.", **numbers)
    return sentences(stopped, rarely_visited(run), advice)


def rarely_visited(run: Run) -> str:
    """Say so, if most of the error is in states that it has hardly seen."""
    task, visits, value = run.task, run.walks.visits, run.learner.predictor.value
    rare = [value(state) - exact for state, exact in zip(task.states, task.exact, strict=True) if visits[state] < RARE]
    if run.learner.predictor.sweeps or 2 * fsum(gap * gap for gap in rare) <= len(task.states) * run.now[ERROR] ** 2:
        return ""
    return plural(
        "Most of that is in the {n} state that it has visited fewer than {times} times.",
        "Most of that is in the {n} states that it has visited fewer than {times} times.",
        len(rare),
        times=RARE,
    )


def settings_in_words(run: Run) -> str:
    """Every setting that made a difference to it."""
    settings, predictor = run.learner.settings, run.learner.predictor
    own = [name for name in predictor.SETTINGS if name != "sampling" or run.task.is_off_policy]
    shown = {name: settings[name] for name in own}
    if not predictor.batch and (rate := settings["learning_rate"]) is not None:
        shown["learning_rate"] = rate
    elif not predictor.batch and not predictor.sweeps:
        shown["learning_rate"] = phrase("falling with each visit")
    shown |= {"start_value": settings["start_value"]} if settings["start_value"] else {}
    shown |= {} if run.learner.reader.is_table and run.task.model else {"features": settings["features"]}
    shown |= {} if predictor.sweeps else {"seed": run.walks.seed}
    words = [f"{name} {as_typed(value)}" for name, value in shown.items()]
    return ", ".join(
        [predictor.name, *["batch"] * predictor.batch, *[phrase("off-policy")] * run.task.is_off_policy, *words]
    )


def as_typed(value: object) -> str:
    """A setting's value, in short."""
    return number(value, 8) if isinstance(value, float) else str(getattr(value, "__name__", value))
