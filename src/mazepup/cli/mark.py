"""`mazepup mark`: mark the submissions for an assignment."""

from pathlib import Path
from typing import Annotated

import typer

from mazepup.basics.computer import cores
from mazepup.basics.errors import BadValueError
from mazepup.basics.files import as_path
from mazepup.basics.words import listing
from mazepup.cli.settings import read_pairs, read_whole
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.workers import on_processes, tidying_seldom
from mazepup.course.coursework.marking import mark_all
from mazepup.course.coursework.marking.sandbox import Sandbox
from mazepup.course.coursework.record import RECORD


def mark(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="The submitted zips, or one zip of them all.")],
    assignment: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="What `mazepup assignment` wrote. Default: the one here.")
    ] = None,
    whose: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=ID", help="If asked: who sent a submission. The ID may be nobody. Repeat it."),
    ] = None,
    column: Annotated[
        str,
        typer.Option(
            metavar="TITLE",
            help="The gradebook's column for the marks. Default: the assignment's title.",
            show_default=False,
        ),
    ] = "",
    run: Annotated[bool, typer.Option("--run", help="Run and mark the code too, inside bubblewrap.")] = False,
    seconds: Annotated[str, typer.Option(metavar="NUMBER", help="With --run: the time for each student.")] = "120",
    memory: Annotated[str, typer.Option(metavar="MB", help="With --run: the memory for each student.")] = "1000",
    processes: Annotated[str | None, typer.Option(metavar="NUMBER", help="Default: one for each core.")] = None,
) -> None:
    """Write marks, a page for each student, and files for your gradebook. Marks that you have typed in are kept."""
    sandbox = Sandbox(read_whole("seconds", seconds, 1, 86_400), read_whole("memory", memory, 200, 10**6))
    where = as_path(assignment) if assignment else find_assignment()
    if not (where / RECORD).is_file():
        raise BadValueError(f"{where} has no {RECORD}. Give --assignment the folder that `mazepup assignment` wrote.")
    owners = read_pairs("whose", whose, "work.zip=u123")
    with tidying_seldom(), on_processes(read_whole("processes", processes, 1, 1024) if processes else cores()) as pool:
        told = mark_all(as_path(folder), where, sandbox if run else None, pool.map if pool else map, owners, column)
    for words in told:
        Terminal().say(words)


def find_assignment() -> Path:
    """The assignment in this folder or just below it."""
    found = (
        [Path()] if RECORD.is_file() else [path.parent.parent for path in sorted(Path().glob(f"*/{RECORD.as_posix()}"))]
    )
    if len(found) != 1:
        seen = f"There are several here: {listing(found)}." if found else "There is none here."
        raise BadValueError(
            f"Marking needs the folder that `mazepup assignment` wrote. {seen} Give --assignment FOLDER."
        )
    return found[0]
