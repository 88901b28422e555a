"""Proving lesson files on every core. A task's claims are run on 100 seeds, which takes seconds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mazepup.basics.computer import cores
from mazepup.basics.messages import plural
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.workers import on_processes
from mazepup.course.format.source import LessonError
from mazepup.course.loading import Entry
from mazepup.course.verify_claims import Proof, prove
from mazepup.lab.screens.task.activities import play


def proofs_of(entries: Sequence[Entry], *, run_code: bool = False) -> Iterator[Proof]:
    """Give each file's proof, in order, as soon as it is ready."""
    with on_processes(min(cores(), len(entries))) as executor:
        each = executor.map if executor else map
        yield from each(partial(prove, play=play, run_code=run_code), entries)


def insist_on_proof(entries: Sequence[Entry], passed: Callable[[Entry], None] = lambda _: None) -> None:
    """Refuse a teacher's files if any is broken, so that no class meets a task that cannot be done."""
    if entries:
        Terminal().say(
            plural(
                "Checking {n} lesson file. A task can take a few seconds.",
                "Checking {n} lesson files. A task can take a few seconds.",
                len(entries),
            )
        )
    problems = []
    for proof, entry in zip(proofs_of(entries), entries, strict=True):
        problems += proof.problems
        if proof.ok:
            passed(entry)
    if problems:
        raise LessonError("\n".join(problems))
