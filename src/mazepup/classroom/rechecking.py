"""Trying each entry for the board again, in a process of its own with limits on time and memory.

An entry is only settings, which the course's own checks vet. Nothing that a pupil wrote is run.
The task goes with it, as it was read at the start, so a teacher may edit its file during a lesson.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from mazepup.course.format.reading import read_any
from mazepup.course.format.shapes import Task
from mazepup.course.format.source import Fields
from mazepup.course.judging import Judging
from mazepup.course.loading import Entry

if TYPE_CHECKING:
    from mazepup.classroom.school import School

MOST_SECONDS, MOST_MEMORY = 60, 2**30  # The seconds are of processor time.
LONGEST_WAIT = 300  # Seconds on the clock. The check gives way to everything else, so a busy computer slows it.
# Whoever was served longest ago goes first, so that one pupil's many entries hold up nobody else's.
NEXT = """SELECT pupil, place, details FROM events INDEXED BY unchecked JOIN pupils ON pupil = pupils.id
WHERE kind = 'entry' AND level IS NULL AND place IN ({}) ORDER BY checked, events.id DESC LIMIT 1"""


async def recheck(task: Entry, answer: str, seconds: float = LONGEST_WAIT) -> tuple[int, int]:
    """Give an answer's level, and its pups' mean steps of training. One that is refused or too slow gets 0."""
    pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    command = sys.executable, "-P", "-m", __name__
    sent = json.dumps([task.fields.name, task.fields.data, task.maps, answer]).encode()
    plain = os.environ | {"MAZEPUP_FAST": "0"}  # Compiling would take longer than the check.
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=nowhere, env=plain, process_group=0
    )  # In a group of its own, Ctrl-C does not reach it, and so is never taken for a failure.
    try:
        printed, _ = await asyncio.wait_for(process.communicate(sent), seconds)
        level, steps = json.loads(printed)
    except (TimeoutError, ValueError):
        return 0, 0
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    return level, steps


async def check_next(school: "School") -> bool:
    """Check one entry, if any is waiting. The same answer always does the same, so it is tried only once."""
    store, tasks = school.store, school.challenges
    for pupil, task, answer in store.all(NEXT.format(", ".join("?" * len(tasks))), *tasks):
        same = "kind = 'entry' AND place = ? AND details = ?"
        known = store.all(f"SELECT level, steps FROM events WHERE {same} AND level IS NOT NULL LIMIT 1", task, answer)
        result = known[0] if known else await recheck(tasks[task], answer)
        with store.db:
            store.db.execute(
                f"UPDATE events SET level = ?, steps = ? WHERE {same} AND level IS NULL", [*result, task, answer]
            )
            store.db.execute("UPDATE pupils SET checked = (SELECT max(checked) + 1 FROM pupils) WHERE id = ?", [pupil])
        return True
    return False


def main() -> None:
    """The other process. It bounds itself too, in case the server is killed while it works."""
    if sys.platform != "win32":
        import resource

        os.nice(10)
        for limit, most in ((resource.RLIMIT_CPU, MOST_SECONDS), (resource.RLIMIT_DATA, MOST_MEMORY)):
            with suppress(ValueError, OSError):  # macOS refuses the second.
                resource.setrlimit(limit, (most, most))
    name, data, maps, answer = json.load(sys.stdin)
    task = read_any(Fields(name, data), maps)
    assert isinstance(task, Task)
    judging = Judging(task, json.loads(answer))
    print(json.dumps([judging.finish().level, judging.steps // max(1, len(judging.pups))]))


if __name__ == "__main__":
    main()
