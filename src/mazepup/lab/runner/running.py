"""Runs a pupil's program. This is the main module of a worker that runs just one, and has no network or storage."""

import ast
import importlib
import json
import linecache
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from types import CodeType
from typing import Any, NoReturn

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing
from mazepup.lab.runner.files import gather, put_back, written
from mazepup.lab.runner.mistakes import FILE_NAME, OUT_OF_MEMORY, Mistake, explain, pupil_line
from mazepup.lab.runner.output import Output, Send, html_of

SPARE_MEMORY = 4_000_000  # Let go of when memory runs out, so that there is room to say so.


def no_input(prompt: object = "") -> NoReturn:
    raise MazepupError(
        phrase('input() does not work in the lab. Put the answer in your program instead, like name = "Pup".')
    )


def compiled(code: str) -> tuple[CodeType, CodeType]:
    """The program, and then its last line if that has a value to show, as in a notebook."""
    linecache.cache[FILE_NAME] = (len(code), None, code.splitlines(keepends=True), FILE_NAME)
    tree = ast.parse(code, FILE_NAME)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return compile(tree, FILE_NAME, "exec"), compile("None", FILE_NAME, "eval")  # verbatim
    body = compile(ast.Module(tree.body[:-1], []), FILE_NAME, "exec")
    return body, compile(ast.Expression(last.value), FILE_NAME, "eval")


def execute(body: CodeType, last: CodeType, names: dict[str, Any], output: Output) -> None:
    try:
        exec(body, names)
        if (value := eval(last, names)) is not None:
            html = html_of(value)
            output.write(f"{value!r}\n") if html is None else output.show(html)
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)


def run(job: dict[str, Any], send: Send) -> dict[str, Any]:
    """Run a job from a CodeBox, and give what its `ended` handler reads."""
    try:
        program = compiled(job["code"])
    except Exception as error:
        return {"mistake": explain(error), "unused": True}
    send({"started": True})  # So the worker for the next run can start.
    output, folder, depth = Output(send), Path.cwd(), sys.getrecursionlimit()
    put_back(job.get("files", {}), folder)
    names: dict[str, Any] = {"__name__": "__main__", "__file__": FILE_NAME, "print": output.print, "input": no_input}
    file = job.get("file", FILE_NAME)  # The one whose lines are in the editor.
    result: dict[str, Any] = {}
    spare = bytearray(SPARE_MEMORY)
    with output.in_charge():
        try:
            execute(*program, names, output)
            if job.get("check"):
                module, _, function = job["check"].partition(":")
                result["verdict"] = getattr(importlib.import_module(module), function)(names, job["data"])
        except MemoryError as error:
            del spare
            names.clear()
            result = {"mistake": Mistake(pupil_line(error, file), phrase(OUT_OF_MEMORY))}
        except BaseException as error:
            result["mistake"] = explain(error, file)
        finally:
            sys.setrecursionlimit(depth)
    files, left_out = gather(folder, job.get("room"))
    if left_out:
        note = phrase("The lab has no room to keep these files: {names}.", names=listing(left_out[:10]))
        send({"note": note, "replace": False})
    return result | {"files": files, "written": written(files, folder)}


def warm_up() -> None:
    """Load what most programs use, while the pupil is still typing."""
    from mazepup import Agent, Maze

    agent = Agent(Maze("X1Y"), seed=1)
    agent.train(1)
    agent.route().picture().html()
    importlib.import_module("mazepup.course.in_python")


def connect(post: Callable[[str], None]) -> Callable[[str], None]:
    """Called once by the worker. The message that follows is a job."""

    def send(message: dict[str, Any]) -> None:
        post(json.dumps(message))

    with redirect_stdout(StringIO()):
        warm_up()
    return lambda text: send({"ended": run(json.loads(text), send)})
