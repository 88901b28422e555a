"""The program that runs inside the sandbox. It loads a student's code, and calls it as often as it is asked to.

It judges nothing: it gives back only what a function returned and which actions it took. Only its text is used, so it
may import nothing but Python's own modules and the kit that comes with the job.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any


def limit(memory: int, output: int) -> None:
    """Set limits that cannot be raised again."""
    import resource

    limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: output, resource.RLIMIT_CORE: 0}
    for kind, most in (limits | {resource.RLIMIT_NOFILE: 128, resource.RLIMIT_NPROC: 64}).items():
        hard = resource.getrlimit(kind)[1]
        most = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (most, most))


def forbid(rules: bytes) -> None:
    """Put a seccomp filter on this process, for good. Under bubblewrap, that has been done already."""
    import ctypes

    class Filter(ctypes.Structure):
        _fields_ = (("steps", ctypes.c_ushort), ("rules", ctypes.c_char_p))

    control, zero = ctypes.CDLL(None, use_errno=True).prctl, ctypes.c_ulong(0)
    no_new_privileges, set_seccomp = (38, ctypes.c_ulong(1), zero), (22, ctypes.c_ulong(2))
    program = ctypes.byref(Filter(len(rules) // 8, rules))
    if control(*no_new_privileges, zero, zero) or control(*set_seccomp, program, zero, zero):
        raise OSError(ctypes.get_errno(), "The filter on system calls cannot be set.")


def answer(request: dict[str, Any], task: Any, functions: dict[str, Any]) -> dict[str, Any]:
    """Make one call."""
    calling, data = import_module("kit.calling"), import_module("kit.data")
    exercise = import_module("kit.task").exercise_for(task.jobs[request["name"]])
    given, settings = data.from_json(request["given"]), data.from_json(request["settings"])
    env = request["world"] and exercise.environment(request["world"], request["seed"])
    if env:
        env.keeps_notes = request["keeps_notes"]
    function = calling.for_checking(exercise, functions.get(exercise.name), request["seconds"])
    try:
        result = function(*[env] * bool(env), *given, **settings)
    except import_module("kit.errors").KitError as error:
        return {"mistake": [error.name, str(error), error.weight]}
    return {"result": data.to_json([result, *([env.moves, env.notes] if env else [[], {}])])}


def main() -> None:
    """Read a job, and then any number of calls. Each is a line of JSON, and so is each answer."""
    requests, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    job = json.loads(requests.readline())
    limit(job["memory"], job["output"])
    if "filter" in job:
        forbid(bytes.fromhex(job["filter"]))
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    for name, text in job["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    sys.path += [os.getcwd(), *job["packages"]]
    task, failures = import_module("kit.task").my_task(), list[BaseException]()
    functions: dict[str, Any] = {}
    in_words = import_module("kit.calling").crash_in_words
    try:
        functions = import_module("kit.loading").load(Path(job["main"]), task, failures).functions
        print(json.dumps({"failures": list(map(in_words, failures[:1]))}), file=answers, flush=True)
        for line in requests:
            print(json.dumps(answer(json.loads(line), task, functions)), file=answers, flush=True)
    except BaseException as error:
        earlier = "".join(f" Earlier: {in_words(failure)}" for failure in failures[:1] if functions)
        print(json.dumps({"error": in_words(error) + earlier}), file=answers, flush=True)
    os._exit(0)  # Without waiting for any thread that was left running.


if __name__ == "__main__":
    main()
