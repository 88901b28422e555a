"""What running a student's code showed. It is kept, so that marking again need not run the code again."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import SaveFileError
from mazepup.basics.files import read_text, write_file
from mazepup.basics.words import storable
from mazepup.course.coursework.handing_out import tools_for
from mazepup.course.coursework.marking.sandbox import RunError, Sandbox
from mazepup.course.coursework.scoring import Score, route_by
from mazepup.course.coursework.work import Table, Work, read_work
from mazepup.worlds.box_pushing import BoxPushing

VERSION = 1


class Run(NamedTuple):
    """The scores for the code, or the problem that left them open; and any flag."""

    scores: list[Score]
    problems: list[str]
    flags: list[str]


def run_code(sandbox: Sandbox, task: Mapping[str, Any], work: Work, sources: dict[str, str], world: BoxPushing) -> Run:
    """Train the student's learner afresh, and put it through the self-check."""
    main = min(sources, key=lambda name: (name != work.about.main, "def learn" not in sources[name]))
    try:
        answer = sandbox.run(sources | tools_for(task), main, work.about.settings)
        table = read_work({"table.csv": answer["table"].encode()}).table
        findings = [
            (str(outcome), f"{name!s:.40}: {told!s:.400}") for _, outcome, name, told in answer["findings"][:20]
        ]
    except RunError as error:
        return Run([], [_printable(f"{error} The code mark is left open.")], [])
    except (KeyError, TypeError, ValueError, AttributeError):
        return Run([], ["The code's run gave a result that makes no sense. The code mark is left open."], [])
    outcomes = [outcome for outcome, _ in findings]
    told = _printable(" ".join(text for outcome, text in findings if outcome in ("bug", "advice")))
    ours, theirs, flags = _entries(table), _entries(work.table), []
    scores = [
        Score("runs", bool(ours), route_by(table, world).sentence("Run afresh, its route")),
        Score("self_check", 0 if "skipped" in outcomes else 1 - outcomes.count("bug") / 4, told or "No bug was found."),
    ]
    if theirs and any(abs(ours.get(key, 0) - theirs.get(key, 0)) > 1e-6 for key in ours.keys() | theirs.keys()):
        unseeded = " Its chance is not seeded, which would explain that." * ("not-repeatable" in told)
        flags.append(f"The code does not reproduce the table that was handed in.{unseeded}")
    return Run(scores, [], flags)


def _printable(text: str) -> str:
    return storable(text)


def _entries(table: Table) -> dict[tuple[Any, str], float]:
    return {(state, action): value for state, row in table.items() for action, value in row.items() if value}


def open_runs(path: Path) -> dict[str, Run]:
    """The earlier runs, by student and submission."""
    try:
        found: Any = json.loads(read_text(path)) if path.exists() else {"version": VERSION, "runs": {}}
        if found["version"] != VERSION:
            raise ValueError
        return {key: Run([Score(*score) for score in scores], *rest) for key, (scores, *rest) in found["runs"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        raise SaveFileError(f"{path} is damaged. Delete it, and mark with --run again.") from None


def save_runs(path: Path, runs: Mapping[str, Run]) -> None:
    """Keep the runs."""
    write_file(path, json.dumps({"version": VERSION, "runs": runs}))
