"""Leaving a question out, so that one bug is not charged twice."""

from functools import wraps

from ...errors import KitError
from ...exercise import Question, Trial


def skip() -> KitError:
    """For a question that would only find the same bug again."""
    return KitError("", "", "skipped")


def until_a_bug(question: Question) -> Question:
    """Such a question counts on those before it, so it is skipped once one of them has found a bug."""

    @wraps(question)
    def ask(trial: Trial) -> None:
        if "has-a-bug" in trial.found:
            raise skip()
        try:
            question(trial)
        except KitError:
            trial.found["has-a-bug"] = True
            raise

    return ask
