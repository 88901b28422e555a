"""The marks that follow from a student's estimates, and the pictures of them."""

from collections.abc import Iterator, Mapping

from mazepup.basics.errors import BadValueError
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import listing
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.rules import Rules
from mazepup.course.coursework.kit.subjects.prediction.estimates import (
    ERROR_COLUMNS,
    VALUE_COLUMNS,
    Exact,
    Values,
    file_names,
    label,
)
from mazepup.course.coursework.subjects.marker import Handed, Judgement, Score, number_in, share_of
from mazepup.course.coursework.subjects.prediction.facts import is_a_number
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.picture import Picture, Words
from mazepup.training.report.paper import Heading, in_pairs

# As shares of the first error. Where at least this many states have targets that vary, samples never land so close.
COPIED, SUSPECT, NOISY_STATES = 1e-5, 0.005, 3
CHART = (340, 220)


def judge_estimates(handed: Handed, title: str, error_left: float) -> Judgement:
    """Score the final estimates and the curve. `error_left` is the share of the first error that may remain."""
    job, exact = handed.job, Exact(handed.job)
    values_file, errors_file = file_names(job.name)
    values = handed.read(values_file, VALUE_COLUMNS, lambda rows: _values(rows, exact), Values())
    errors = handed.read(errors_file, ERROR_COLUMNS, _errors, dict[int, float]())
    first, flags = exact.first_error(job.settings), []
    share, told = 0.0, "There are no estimates."
    if values:
        error, allowed = exact.error_of(values), error_left * first
        share = 1.0 if error <= allowed else 1 - share_of(error - allowed, allowed)
        told = f"The error is {error:.3g}. It was {first:.3g} at first, and full marks take {allowed:.3g} or less."
        told += _why(handed) * (share < 1)
        if job.facts["noisy_states"] >= NOISY_STATES and error < SUSPECT * first:
            flags.append(f"The estimates from {job.name} are very close to the exact values, which are in the kit.")
            if error < COPIED * first:
                share, told = 0.0, "These are the exact values. Learning from episodes does not give them here."
    scores = [Score(f"{job.name}_values", share, told), Score(f"{job.name}_curve", *_curve(errors, values, exact))]
    pictures = _pictures(title, handed, values, exact, errors, error_left * first)
    return Judgement(scores, pictures, _signs(handed, values), flags, job.facts["noisy_states"] > 0)


def _values(rows: Iterator[list[str]], exact: Exact) -> Values:
    found = {state: number_in(estimate) for state, estimate, _ in rows}
    if found.keys() != set(map(label, exact.values)):
        raise BadValueError("its states are not those of your world")
    return {state: found[label(state)] for state in exact.values}


def _errors(rows: Iterator[list[str]]) -> dict[int, float]:
    pairs = (
        (check_whole("episode", int(at), 0, 10**9), check_number("error", number_in(error), 0)) for at, error in rows
    )
    return dict(sorted(pairs))


def _curve(errors: Mapping[int, float], values: Values, exact: Exact) -> tuple[float, str]:
    if len(errors) < 3:
        return 0, "No error was recorded as it learnt. Call env.note() after each episode."
    first, *_, last = errors.values()
    told = f"In {max(errors):,} episodes, the error goes from {first:.3g} to {last:.3g}."
    if values and abs((final := exact.error_of(values)) - last) > 0.01 * max(final, last) + 1e-6:
        return (
            0,
            f"{told} But the estimates that were handed in have an error of {final:.3g}, so it is not their curve.",
        )
    return (1, told) if last < first else (0, f"{told} It does not fall.")


def _changed(handed: Handed) -> list[str]:
    return [name for name, usual in handed.job.settings.items() if name != "seed" and handed.settings[name] != usual]


def _why(handed: Handed) -> str:
    if changed := _changed(handed):
        return f" The skeleton's settings are enough, and you changed {listing(changed)}."
    return " The model solution reached that in your world, with these settings. See what the self-check says."


def _signs(handed: Handed, values: Values) -> list[KitError]:
    """What no correct function gives with the skeleton's settings."""
    usual = handed.job.settings
    if not values or _changed(handed):
        return []
    if set(values.values()) == {usual.get("start_value", 0)}:
        return [KitError("nothing-learnt", "Every estimate is still its first guess.", "basic")]
    if "start_value" not in usual:  # Weights can overshoot, but a table only blends its first guess with returns.
        return []
    horizon, outcomes = 1 / max(1e-12, 1 - usual["gamma"]), Rules(handed.job.world).known.values()
    ends = [0, usual["start_value"], *(paid * (1 if end else horizon) for some in outcomes for *_, paid, end in some)]
    low, high = min(ends), max(ends)
    spare = (high - low) / 4  # Updates that are saved up for the end of an episode can overshoot a little.
    if outside := [value for value in values.values() if not low - spare <= value <= high + spare]:
        told = f"No return or first guess can lead to an estimate of {outside[0]:.3g}."
        return [KitError("values-out-of-range", f"{told} An update moves only part of the way to its target.")]
    return []


def _pictures(
    title: str, handed: Handed, values: Values, exact: Exact, errors: Mapping[int, float], allowed: float
) -> Iterator[Picture]:
    charts = []
    if len(errors) > 1:
        curve = Curve("error", list(errors), list(errors.values()))
        charts.append(Chart([curve], "episode", "error", {"full marks": allowed}, size=CHART, y_limits=(0, None)))
    if values:
        is_a_line = all(map(is_a_number, values))
        states = list(values) if is_a_line else sorted(values, key=exact.values.__getitem__)
        xs, look = states if is_a_line else range(1, len(states) + 1), "dots" if len(states) < 30 else "line"
        lines = [
            Curve(name, xs, [found[state] for state in states], look=look)
            for name, found in (("estimate", values), ("exact", exact.values))
        ]
        charts.append(Chart(lines, "state" if is_a_line else "states, in order of exact value", "value", size=CHART))
    if charts:
        settings = [f"{name} {handed.settings[name]!s:.30}" for name in handed.job.settings]
        yield from (Heading(title), Words(f"Settings: {listing(settings)}."), *in_pairs(charts))
