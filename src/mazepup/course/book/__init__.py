"""The figures and examples of Sutton and Barto's Reinforcement Learning: An Introduction, each made afresh by one call.

>>> from mazepup import book
>>> book.figure("4.1").title
'Figure 4.1: Evaluating a random policy'
"""

from typing import Any

from mazepup.course.book.finding import Contents, figure_called
from mazepup.course.book.result import Result
from mazepup.pictures.outputs.progress import progress

__all__ = ["contents", "figure", "program"]


def figure(name: str | float, /, **settings: Any) -> Result:
    """Make a figure, such as "6.5", "example 6.2" or "cliff". Settings that are left out are the book's."""
    chosen = figure_called(name)(**settings)
    with progress(chosen.label()) as report:
        for result in Result.stages_of(chosen):
            report(result.share or 0, "")
    return result


def program(name: str | float, /, **settings: Any) -> str:
    """The short program that makes a figure, without running it."""
    return figure_called(name)(**settings).source()


def contents() -> Contents:
    """List the figures, each with its title and settings."""
    return Contents()
