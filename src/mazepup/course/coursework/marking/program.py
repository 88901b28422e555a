"""A student's program, running in another process. All that it says is checked, and every verdict is made out here."""

import json
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib.resources import files
from typing import Any, Protocol

from mazepup.basics.errors import MazepupError
from mazepup.basics.words import storable
from mazepup.course.coursework.kit.calling import MOST_SECONDS
from mazepup.course.coursework.kit.data import from_json, to_json
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Function
from mazepup.course.coursework.kit.world import Environment

MOST_OUTPUT, MOST_DISK = 64_000_000, 32_000_000  # Of one answer; and of one file.
PYTHON_OPTIONS = ("-S", "-B", "-P", "-X", "utf8", "-c")
ENVIRONMENT = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
NONSENSE = "The code's run gave a result that makes no sense."


class RunError(MazepupError):
    """A student's code that did not give a result."""


class Program:
    """The other end of `inside.py`."""

    def __init__(self, process: "subprocess.Popen[bytes]", seconds: float, megabytes: int) -> None:
        self._process, self._seconds, self._megabytes = process, seconds, megabytes
        self._is_late = False
        self.failures: list[str] = []  # The first thing that went wrong as its file was loaded.

    def stop(self) -> None:
        """End it, because its time is up."""
        self._is_late = True
        self._process.kill()

    def ask(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Send one line, and read the answer."""
        process = self._process
        assert process.stdin
        assert process.stdout
        with suppress(OSError):  # If it has ended, it may have said why.
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
        line = process.stdout.readline(MOST_OUTPUT)
        if self._is_late:
            raise RunError(f"The code was stopped after {self._seconds:g} seconds. It may loop for ever.")
        try:
            answer = dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            raise RunError(NONSENSE if line else "The code ended with no result.") from None
        if "error" in answer:
            over = f" The limit is {self._megabytes:,} MB." * ("MemoryError" in str(answer["error"]))
            raise RunError(storable(f"The code crashed. {answer['error']!s:.700}{over}"))
        return answer

    def function(self, name: str, *, is_training: bool = False) -> Function:
        """One of its functions. Its moves are made again out here, so it cannot invent what they earned."""

        def call(*given: Any, **settings: Any) -> Any:
            env = given[0] if given and isinstance(given[0], Environment) else None
            request = {"name": name, "given": to_json(list(given[bool(env) :])), "settings": to_json(settings)}
            request |= {
                "world": env and env.world,
                "seed": env and env.luck,
                "seconds": MOST_SECONDS * (not is_training),
            }
            answer = self.ask(request | {"keeps_notes": bool(env and env.keeps_notes and not is_training)})
            try:
                if "mistake" in answer:
                    kind, advice, weight = (storable(str(words)[:800]) for words in answer["mistake"])
                    # Only a bug comes from in there. Anything lighter would let it pass a question unasked.
                    raise KitError(kind[:40], advice, "basic" if weight == "basic" else "bug")
                result, moves, notes = from_json(answer["result"])
                if env:
                    env.replay(moves)
                    env.notes = {int(when): note for when, note in notes.items()}
            except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
                raise RunError(NONSENSE) from None
            return result

        return call


class Runner(Protocol):
    """Somewhere safe to run a student's code."""

    def start(self, texts: Mapping[str, str], main: str) -> AbstractContextManager[Program]: ...


def inside() -> str:
    """The text of the program for the other process."""
    return (files(__package__) / "inside.py").read_text(encoding="utf-8")


@contextmanager
def talking_to(
    process: "subprocess.Popen[bytes]", job: Mapping[str, Any], seconds: float, megabytes: int
) -> Iterator[Program]:
    """Give a process its job, and end it afterwards or when its time is up."""
    program = Program(process, seconds, megabytes)
    timer = threading.Timer(seconds, program.stop)
    timer.start()
    try:
        failures = program.ask({**job, "memory": megabytes * 1_000_000, "output": MOST_DISK}).get("failures")
        program.failures = [storable(str(told)[:500]) for told in failures[:1]] if isinstance(failures, list) else []
        yield program
    finally:
        timer.cancel()
        process.kill()
        with suppress(OSError), process:  # This closes its pipes, and waits for it.
            pass
