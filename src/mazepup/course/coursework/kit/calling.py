"""Calling one of your functions, and putting into words whatever goes wrong in it."""

import _thread
import io
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from .data import plain
from .errors import KIT, KitError, never_stops
from .exercise import Exercise, Function, Job
from .task import Task, exercise_for
from .world import Environment

MOST_SECONDS = 30  # For one call in the self-check.
Functions = Mapping[str, Callable[..., Any]]


def by_name(functions: Sequence[Any], task: Task) -> dict[str, Callable[..., Any]]:
    """Which of the assignment's functions each of these is. Where there is only one, it may have any name."""
    if len(functions) == 1 and isinstance(functions[0], Mapping):
        named = dict(functions[0])
    elif len(functions) == len(task.write) == 1:
        named = {next(iter(task.write)): functions[0]}
    else:
        named = {getattr(function, "__name__", repr(function)[:40]): function for function in functions}
    for name, function in named.items():
        if name not in task.write or not callable(function):
            told = ", ".join(task.write)
            raise KitError("no-code", f"Give the functions themselves, with no brackets after them: {told}")
    return named


def for_training(name: str, function: Callable[..., Any] | None) -> Function:
    """A function that seeds Python's and NumPy's own chance first, and gives plain data."""

    def call(*given: Any, **settings: Any) -> Any:
        if function is None:
            raise KitError("not-written", f"There is no function called {name}.", "basic")
        random.seed(seed := settings.get("seed", 0))
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)
        copies = [item if isinstance(item, Environment) else plain(item) for item in given]
        try:
            return plain(function(*copies, **plain(settings)))
        except NotImplementedError:
            raise KitError("not-written", f"{name}() is still the skeleton. Write it there.", "basic") from None

    return call


def for_checking(exercise: Exercise, function: Callable[..., Any] | None, seconds: float | None = None) -> Function:
    """The same, but with a time limit (unless it is 0), nothing printed, and every crash as a KitError."""
    plainer = for_training(exercise.name, function)

    def call(*given: Any, **settings: Any) -> Any:
        try:
            with _time_limit(MOST_SECONDS if seconds is None else seconds), redirect_stdout(_Nowhere()):
                return plainer(*given, **settings)
        except (KitError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise _explain(error, exercise) from None

    return call


def checker(functions: Functions) -> Callable[[Job], Function]:
    """Gives each job's function, made ready for checking."""
    return lambda job: for_checking(exercise_for(job), functions.get(job.name))


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    if not seconds or sys.platform == "emscripten":  # A browser has no threads. There, the lab has a Stop button.
        yield
        return
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    except KeyboardInterrupt:
        timer.join(0.1)
        if timer.is_alive():  # A person pressed Ctrl-C.
            raise
        raise never_stops() from None
    finally:
        timer.cancel()


def crash_in_words(error: BaseException) -> str:
    """An error, with the last of your own lines that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    python = Path(random.__file__).parent
    own = [
        frame
        for frame in frames
        if not {KIT, python} & set(Path(frame.filename).parents)
        and "site-packages" not in frame.filename
        and frame.line
    ]
    where = f" in {Path(own[-1].filename).name}, line {own[-1].lineno}: {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {error!s:.300}{where}"


def _explain(error: BaseException, exercise: Exercise) -> KitError:
    said = crash_in_words(error)
    if isinstance(error, Exception) and (hint := exercise.hint(error, said)):
        return hint
    if "unpack" in str(error) and ("step(" in said or "reset(" in said):
        return KitError("unpacking", f"{said}. reset() gives a state; step() gives next_state, reward, done, info.")
    return KitError("crashes", said)
