"""`mazepup assignment`: write the starter kits for coursework."""

from typing import Annotated

import typer

from mazepup.basics.computer import cores
from mazepup.basics.errors import BadValueError
from mazepup.basics.files import as_path
from mazepup.basics.words import listing
from mazepup.cli.settings import read_pairs
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.workers import on_processes, tidying_seldom
from mazepup.course.coursework.hosted.writing import AUTOGRADER, REPOSITORY, write_autograder, write_repository
from mazepup.course.coursework.outline import USUAL, find_outline, shipped
from mazepup.course.coursework.setting import set_assignment
from mazepup.course.coursework.students.roster import read_roster
from mazepup.publishing.sources import NEEDS_EXTRAS, package_files
from mazepup.worlds.box_pushing import BoxPushing
from mazepup.worlds.box_pushing.box_rules import LEVELS, USUAL_LEVEL

NOT_FOR_MARKING = (*NEEDS_EXTRAS, "lab/", "learning/kernel/compiled/", "course/lessons/", "course/teaching/")


def assignment(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Where to write it.")] = "assignment",
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="NAME", help=f"One of {listing(shipped(), 'or')}, or a file. Default: {USUAL}."),
    ] = None,
    roster: Annotated[
        str | None, typer.Option(metavar="FILE", help="A CSV file or list of students. Each gets a world of their own.")
    ] = None,
    id_column: Annotated[
        str | None, typer.Option("--id", metavar="COLUMN", help="The roster's column of IDs: a heading or a number.")
    ] = None,
    name_columns: Annotated[
        list[str] | None, typer.Option("--name", metavar="COLUMN", help="Its column of names. Repeat it for each part.")
    ] = None,
    same_map: Annotated[bool, typer.Option("--same-map", help="Give everyone on the roster the same world.")] = False,
    level: Annotated[
        str | None,
        typer.Option(metavar="WORD", help=f"For BoxPushing: one of {listing(LEVELS, 'or')}. Default: {USUAL_LEVEL}."),
    ] = None,
    map_file: Annotated[
        str | None, typer.Option("--map", metavar="FILE", help="For BoxPushing: a map of your own.")
    ] = None,
    was: Annotated[
        list[str] | None,
        typer.Option(metavar="ID=ID", help="If asked: a student's ID now, and their earlier ID or new. Repeat it."),
    ] = None,
    gradescope: Annotated[bool, typer.Option("--gradescope", help="Write an autograder for Gradescope too.")] = False,
    repository: Annotated[
        bool, typer.Option("--repository", help="Write a starter repository too. Its workflow runs the self-check.")
    ] = False,
) -> None:
    """Write starter kits to hand out, and a private record to mark them by. Run it again to add students."""
    if level and map_file:
        raise BadValueError("Give --level or --map, not both.")
    board = BoxPushing.open(map_file).board if map_file else BoxPushing(level=level).board if level else None
    if (id_column or name_columns) and not roster:
        raise BadValueError("--id and --name choose the columns of a roster, so give --roster FILE too.")
    students = read_roster(roster, id_column or "", name_columns or (), Terminal().say) if roster else []
    earlier_ids = read_pairs("was", was, "u123=new")
    with tidying_seldom(), on_processes(1 if same_map else min(cores(), 1 + len(students) // 4)) as pool:
        told = set_assignment(
            as_path(folder),
            board,
            students,
            source=find_outline(source) if source else None,
            same_map=same_map,
            mapper=pool.map if pool else map,
            was=earlier_ids,
        )
    # Once written, each is kept in step with the roster and the rubric.
    if gradescope or (as_path(folder) / AUTOGRADER).exists():
        told.append(write_autograder(as_path(folder), package_files(NOT_FOR_MARKING, for_markers=True)))
    if repository or (as_path(folder) / REPOSITORY / "kit").exists():
        told.append(write_repository(as_path(folder)))
    for words in told:
        Terminal().say(words)
