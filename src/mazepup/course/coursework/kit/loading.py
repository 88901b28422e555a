"""Getting the functions out of a script or a notebook, without checking, training or submitting."""

import ast
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .calling import crash_in_words
from .errors import KitError
from .task import Task

TOOLS = {"check", "train", "submit", "play"}


class Program(NamedTuple):
    """What a file defines."""

    functions: dict[str, Callable[..., Any]]
    settings: dict[str, Any]


def code_cells(notebook: str) -> list[str]:
    """The code in each cell of a notebook."""
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]


def source_of(path: Path) -> str:
    """A script's text, or a notebook without its outputs."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix != ".ipynb":
            return text
        notebook = json.loads(text)
        cells = [cell | {"outputs": []} if "outputs" in cell else cell for cell in notebook["cells"]]
        return json.dumps(notebook | {"cells": cells}, indent=1)
    except (OSError, ValueError, KeyError) as error:
        raise KitError("no-code", f"{path.name} cannot be read: {error}") from None


def load(path: Path, task: Task, failures: list[BaseException] | None = None) -> Program:
    """Run a file, leaving out whatever trains. Given a list of `failures`, it adds to that and carries on."""
    text, name = source_of(path), str(path.resolve())
    module = sys.modules["student"] = ModuleType("student")
    names = vars(module)
    names["__file__"] = name
    trained = {job.name for job in task.jobs.values() if job.world}

    def attempt(work: Callable[..., Any], *given: Any) -> Any:
        try:
            return work(*given)
        except (Exception, SystemExit) as error:
            if failures is None:
                raise
            failures.append(error)
            return None

    is_notebook = path.suffix == ".ipynb"
    for cell in code_cells(text) if is_notebook else [text]:
        tree = attempt(ast.parse, re.sub(r"(?m)^[%!].*", "", cell) if is_notebook else cell, name)
        for statement in tree.body if tree else ():
            if not _trains(statement, trained):
                attempt(lambda part: exec(compile(ast.Module([part], []), name, "exec"), names), statement)
    functions = {name: names[name] for name in task.jobs if callable(names.get(name))}
    if not functions:
        cause = f" Before that: {crash_in_words(failures[0])}" if failures else ""
        raise KitError("no-code", f"{path.name} has no function called {' or '.join(task.jobs)}.{cause}")
    return Program(functions, names["SETTINGS"] if isinstance(names.get("SETTINGS"), dict) else {})


def _trains(statement: ast.stmt, trained: set[str]) -> bool:
    parts = [] if isinstance(statement, ast.FunctionDef | ast.ClassDef) else list(ast.walk(statement))
    used = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)}
    called = {part.func.id for part in parts if isinstance(part, ast.Call) and isinstance(part.func, ast.Name)}
    return bool(used & trained or called & TOOLS)
