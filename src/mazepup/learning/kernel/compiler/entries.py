"""The functions that Python calls through `kernel.run`. Whatever they call is compiled with them."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from mazepup.learning.approximation.approximator import Approximator
from mazepup.learning.approximation.linear import Linear
from mazepup.learning.approximation.moving_world import MovingWorld
from mazepup.learning.approximation.testing import run_tests
from mazepup.learning.driven_world import DrivenWorld, Follower
from mazepup.learning.flat_world import FlatWorld
from mazepup.learning.loop import run_episodes
from mazepup.learning.method import Method
from mazepup.learning.methods import METHODS
from mazepup.learning.prediction.methods import PREDICTORS
from mazepup.learning.prediction.recording import record
from mazepup.learning.prediction.studying import study
from mazepup.learning.rounds import run_rounds
from mazepup.learning.runs.gauge import take_history
from mazepup.learning.runs.seeds import run_seeds
from mazepup.learning.solver import loops

Entry = tuple[Callable[..., Any], list[Any]]


def _entry(function: Any, **kinds: type) -> Entry:
    """A function with the type of each argument. `kinds` names the very class, where it takes several."""
    hints = inspect.get_annotations(function) | kinds
    return function, [hint for name, hint in hints.items() if name != "return"]


def entries() -> Iterator[Entry]:
    """Every one."""
    yield from map(_entry, loops.ENTRIES)
    yield _entry(record)
    yield from (_entry(study, predictor=predictor) for predictor in PREDICTORS.values())
    yield _entry(take_history)
    yield from (_entry(run_episodes, world=world, method=Follower) for world in (DrivenWorld, MovingWorld))
    methods: list[type[Method]] = [*METHODS.values(), Linear]
    for method in methods:
        if method.can_compile and not method.needs_stepper:
            yield from (
                _entry(run_episodes, world=world, method=method) for world in (FlatWorld, DrivenWorld, MovingWorld)
            )
            if issubclass(method, Approximator):
                yield _entry(run_tests, method=method)
            if method.numbered is Method.numbered and not method.gives_chances:  # Its policy is the highest value.
                yield _entry(run_rounds, method=method)
            if not method.takes_decimals:
                yield _entry(run_seeds, method=method, blank=method)
