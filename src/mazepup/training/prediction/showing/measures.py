"""What a prediction's curves can show."""

from collections.abc import Sequence
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.learning.prediction.studying import ERROR, LARGEST, VALUE, WEIGHTS
from mazepup.training.prediction.learner import Learner
from mazepup.training.prediction.task import Task
from mazepup.training.prediction.walks import EPISODES, STEPS, SWEEPS

MEASURES = {
    "error": (ERROR, deferred("error over the states")),
    "value": (VALUE, deferred("value of the start")),
    "squared-error": (VALUE, deferred("squared error at the start")),
    "largest-weight": (LARGEST, deferred("largest weight")),
}
ACROSS = {EPISODES: deferred("episodes"), STEPS: deferred("steps"), SWEEPS: deferred("sweeps")}


def check_measure(of: Any, task: Task) -> str:
    """The measure that was asked for, or else the usual one."""
    if of is None:
        return "error" if task.model else "value"
    if check_word("measure", of, list(MEASURES)).endswith("error") and not task.model:
        raise BadValueError(phrase('A live world has no exact answer, so there is no error to show. Try "value".'))
    return str(of)


def read(of: str, notes: Sequence[float], learner: Learner) -> Sequence[float]:
    """One measure, from each of some notes."""
    column, exact = notes[MEASURES[of][0] :: learner.width], learner.task.exact_value or 0.0
    return [(value - exact) * (value - exact) for value in column] if of == "squared-error" else column


def weight_columns(notes: Sequence[float], learner: Learner) -> dict[str, Sequence[float]]:
    """Each weight by its name, from each of some notes."""
    count = learner.width - WEIGHTS
    if not count and learner.predictor.weights:
        raise BadValueError(
            phrase(
                "The weights were not kept as it learnt, since there would have been too many numbers. Try "
                'curve("largest-weight"), or one run with fewer features.'
            )
        )
    names = learner.task.info.input_names if learner.settings["features"] == "inputs" else ()
    return {
        names[place] if len(names) == count else f"w{place + 1}": notes[WEIGHTS + place :: learner.width]
        for place in range(count)
    }
