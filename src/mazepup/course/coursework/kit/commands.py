"""Doing one step of the assignment with the functions in a script or a notebook."""

from collections.abc import Sequence
from pathlib import Path

from .checking import check
from .errors import KIT, KitError
from .loading import load
from .submitting import submit
from .task import my_task
from .training import train

STEPS = ("check", "train", "submit")


def _most_written() -> Path:
    """The script, unless more has been written in the notebook."""
    found = [path for name in ("learner.py", "learner.ipynb") if (path := KIT.parent / name).is_file()]
    return min(found, key=lambda path: path.read_bytes().count(b"NotImplemented"), default=KIT.parent / "learner.py")


def main(words: Sequence[str]) -> int:
    """Take a step's name, and then perhaps a file's. Gives 0 if all went well, and 1 if not."""
    if len(words) not in (1, 2) or words[0] not in STEPS:
        print("Type python -m kit check, or train, or submit. To choose the file, add its name: check learner.ipynb")
        return 1
    path = Path(words[1]) if len(words) > 1 else _most_written()
    try:
        # A notebook has cells that plot, and they fail when nothing has been trained.
        program = load(path, my_task(), [] if path.suffix == ".ipynb" else None)
        if words[0] == "check":
            print(findings := check(**program.functions))
            return int(not findings.passed)
        result = train(program.functions, **program.settings)
        result.save()
        print(result)
        if words[0] == "submit":
            submit(result, code=path)
        elif not result.runs:
            return 1
    except KitError as error:
        print(error)
        return 1
    return 0
