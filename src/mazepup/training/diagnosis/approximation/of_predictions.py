"""Why a prediction is not near the exact answer."""

from collections.abc import Callable
from math import fsum, sqrt
from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.basics.words import number, quoted, sentences
from mazepup.learning.prediction.studying import ERROR
from mazepup.training.diagnosis.approximation.evidence import Fault
from mazepup.training.diagnosis.approximation.measuring import alike, badly_scaled
from mazepup.training.prediction.showing import telling

if TYPE_CHECKING:
    from mazepup.training.prediction.run import Run

LEAST_EPISODES = 100


def fault_in(run: "Run") -> Fault:
    """The first finding."""
    if not run.walks.count:
        return Fault("too-little-training", phrase("It has not trained yet."), "", None)
    questions: tuple[Callable[[Run], Fault | None], ...] = (_diverged, _near, _unscaled, _states_alike, _levelled)
    if found := next(filter(None, (question(run) for question in questions)), None):
        return found
    if not run.task.model:
        headline = phrase("This world has no exact answer to compare with.")
        return Fault("no-exact-answer", headline, telling.trouble(run), None)
    return Fault("too-little-training", phrase("It needs more training."), telling.verdict(run), None)


def _diverged(run: "Run") -> Fault | None:
    if not run.has_diverged:
        return None
    advice = phrase('Take one of the three away: try features="table", or method="monte-carlo", or no behaviour.')
    return Fault("diverged", phrase("Its values have diverged."), sentences(telling.trouble(run), advice), None)


def _near(run: "Run") -> Fault | None:
    headline = phrase("Nothing is wrong: it is near the exact answer.")
    return Fault("none", headline, telling.verdict(run), None) if run.is_near else None


def _unscaled(run: "Run") -> Fault | None:
    rows = run.learner.reader.rows
    told = badly_scaled(zip(rows.sources, rows.signals, strict=True)) if not run.learner.predictor.batch else ""
    return Fault("unscaled-inputs", phrase("Its inputs are not scaled."), told, None) if told else None


def _states_alike(run: "Run") -> Fault | None:
    """One value must serve a whole group. The best is the group's mean, and the error that is left is a floor."""
    reader, exact = run.learner.reader, run.task.exact_values()
    groups = alike({state: reader.inputs_of(state) for state in exact})
    means = [fsum(exact[state] for state in group) / len(group) for group in groups]
    squares = ((exact[state] - mean) ** 2 for group, mean in zip(groups, means, strict=True) for state in group)
    floor = sqrt(fsum(squares) / max(1, len(exact)))
    if not exact or floor <= run.near_enough:
        return None
    ends = [(min(group, key=exact.__getitem__), max(group, key=exact.__getitem__)) for group in groups]
    low, high = max(ends, key=lambda pair: exact[pair[1]] - exact[pair[0]])
    told = phrase(
        "{here} and {there} have the same features, so they get the same value. But they are worth {low} and {high}. "
        "With these features, no weights give an error below {floor}. Its error is {error}.",
        here=quoted(low),
        there=quoted(high),
        low=number(exact[low], 4),
        high=number(exact[high], 4),
        floor=number(floor, 4),
        error=number(run.now[ERROR], 4),
    )
    return Fault("states-alike", phrase("Its features cannot tell some states apart."), told, None, [low, high])


def _levelled(run: "Run") -> Fault | None:
    """The error has stopped falling: it is about the same in the last third of its practice as in the third before."""
    if not run.task.model or run.walks.count < LEAST_EPISODES:
        return None
    counts, notes = run.history()
    errors = dict(zip(counts, notes[ERROR :: run.learner.width], strict=True))
    thirds = [[each for at, each in errors.items() if min(2, 3 * at // run.walks.count) == part] for part in (1, 2)]
    before, lately = (fsum(third) / max(1, len(third)) for third in thirds)
    has_moved = abs(lately - run.first[ERROR]) > run.first[ERROR] / 4
    if lately < 0.9 * before or not has_moved:
        return None
    told = phrase(
        "Its mean error was {before} in the middle third of its practice, and {lately} in the last third.",
        before=number(before, 4),
        lately=number(lately, 4),
    )
    if run.learner.settings["learning_rate"] is not None and run.learner.reader.is_table:
        advice = phrase("Try a lower learning_rate, or leave it out, so that it falls and luck averages out.")
        headline = phrase("The learning rate is too high for its values to settle.")
        return Fault("learning-rate-too-high", headline, sentences(told, advice), None)
    headline = phrase("Its error has stopped falling with these features.")
    return Fault("poor-features", headline, told, None) if run.has_levelled else None
