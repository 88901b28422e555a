"""Runs a kit's own commands. This is in the student's worker, whose folder holds the kit for this one run."""

import builtins
import importlib
import io
import re
import runpy
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import phrase

LEARNER = "learner.py"
OWN_LINE = re.compile(r'\blearner\.py"?, line (\d{1,9})')


class Listener(io.TextIOBase):
    """Passes on what the kit prints, and notes the last line of the student's that it names."""

    def __init__(self, output: TextIO) -> None:
        self.output, self.line = output, 0

    def write(self, text: str) -> int:
        written = self.output.write(text)
        self.line = int([self.line, *OWN_LINE.findall(text)][-1])
        return written


class NoTimer:
    """A kit from mazepup 0.1.0 times its self-check with a thread. The lab has no threads, but it has Stop."""

    def __init__(self, *given: object) -> None:
        self.start = self.cancel = lambda: None


def carry_out(names: dict[str, Any], command: str) -> dict[str, Any]:
    """Do "check", "train" or "submit", or "script" for the whole of learner.py. Leave only the files that it wrote."""
    folder, listener = Path.cwd(), Listener(sys.stdout)
    given = [path for path in folder.rglob("*") if path.is_file()]
    sys.path.insert(0, str(folder))
    sys.argv, builtins.input = [str(folder / LEARNER)], names["input"]
    try:
        compile(Path(LEARNER).read_bytes(), LEARNER, "exec")
        with redirect_stdout(listener), redirect_stderr(listener):
            passed = has_passed(command)
    except ModuleNotFoundError as error:
        words = phrase(
            "The lab has no module called {name}. It has most of Python's own modules, such as math and random, "
            "but not NumPy or Matplotlib. Use lists and dictionaries.",
            name=error.name,
        )
        raise MazepupError(words) from error
    finally:
        for path in given:
            if path.is_file() and not path.stat().st_mtime:  # `put_back` gave it that time.
                path.unlink()
    return {"passed": passed, "line": listener.line}


def has_passed(command: str) -> bool:
    """Run a command, and say whether it would have ended with a status of 0."""
    is_released = not Path("kit/commands.py").exists()
    if is_released:
        vars(threading).update(Timer=NoTimer)
    kit = importlib.import_module("kit")
    try:
        if command == "script":
            runpy.run_path(sys.argv[0], run_name="__main__")
            return True
        if is_released:
            return as_released(kit, command)
        return not importlib.import_module("kit.commands").main([command])
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
        return not leaving.code
    except getattr(kit, "KitError", ()) as error:
        raise MazepupError(str(error)) from error


def as_released(kit: Any, command: str) -> bool:
    """Do what the last cells of a 0.1.0 skeleton do. Such a kit has no commands."""
    learner = importlib.import_module("learner")
    if command == "check":
        print(findings := kit.check(learner.learn))
        return bool(findings.passed)
    result = kit.train(learner.learn, **learner.SETTINGS)
    result.save()
    print(result)
    if command == "submit":
        kit.submit(result)
    return True
