"""The program that runs inside the sandbox. It reads a job, runs a student's learner, and writes what came of it.

Only its text is used, so it may import nothing but Python's own modules and the kit that comes with the job.
"""

import ast
import json
import os
import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any


def limit(memory: int, output: int) -> None:
    """Set limits that cannot be raised again."""
    import resource

    limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: output, resource.RLIMIT_CORE: 0}
    for kind, most in (limits | {resource.RLIMIT_NOFILE: 128, resource.RLIMIT_NPROC: 64}).items():
        hard = resource.getrlimit(kind)[1]
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (most, most))


def load(main: str) -> Any:
    """Run a script or notebook for its `learn`, leaving out whatever trains, and stepping over whatever then fails."""
    text = Path(main).read_text(encoding="utf-8")
    cells = import_module("kit.submitting").code_cells(text) if main.endswith(".ipynb") else [text]
    module = sys.modules["student"] = ModuleType("student")
    vars(module)["__file__"], errors = str(Path(main).resolve()), []
    for cell in cells:
        try:
            statements = ast.parse(re.sub(r"(?m)^[%!].*", "", cell), main).body
        except SyntaxError as error:
            errors.append(error)
            continue
        for statement in statements:
            used = {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
            if "learn" not in used or isinstance(statement, ast.FunctionDef | ast.ClassDef):
                try:
                    exec(compile(ast.Module([statement], []), main, "exec"), vars(module))
                except (Exception, SystemExit) as error:
                    FAILED.append(f"{type(error).__name__}: {error}")
    if "learn" not in vars(module):
        raise errors[0] if errors else NameError(f"{main} has no function called learn")
    return vars(module)["learn"]


FAILED: list[str] = []


def main() -> None:
    """Do the job on standard input."""
    job = json.load(sys.stdin)
    limit(job["memory"], job["output"])
    answers = os.fdopen(os.dup(1), "w")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    for name, text in job["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    sys.path += [os.getcwd(), *job["packages"]]
    kit, answer = import_module("kit"), {}
    kit.Environment.note = lambda env, table: None  # Only the last table is wanted, and copies take half the time.
    try:
        learn = load(job["main"])
        answer["table"] = kit.train(learn, **job["settings"]).files()["table.csv"]
        answer["findings"] = kit.check(learn)
    except BaseException as error:
        earlier = f" Earlier: {FAILED[0]}" if FAILED else ""
        answer = {"error": f"{type(error).__name__}: {error!s:.300}{earlier:.300}"}
    json.dump(answer, answers)
    answers.flush()
    os._exit(0)  # Without waiting for any thread that was left running.


if __name__ == "__main__":
    main()
