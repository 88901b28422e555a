"""`mazepup evidence`: report what a class gained, from pupils' result codes."""

import json
import os
import re
import sys
from collections.abc import Container
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from mazepup.basics.errors import BadValueError, SaveFileError
from mazepup.basics.files import as_path, read_file, save_files
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.classroom.evidence import pupils_csv, pupils_in, report_page, tasks_csv
from mazepup.classroom.evidence.gains import groups_of
from mazepup.classroom.evidence.page import findings
from mazepup.classroom.evidence.ranking import rank
from mazepup.cli.outputs import check_page_name
from mazepup.cli.terminal.output import Terminal
from mazepup.course.format.shapes import Course
from mazepup.course.loading import load_course
from mazepup.course.progress.collecting import LONGEST_PASTE, Collection, collect, tallies
from mazepup.course.progress.records import Progress
from mazepup.course.progress.results import write_code, write_study_code
from mazepup.lab.screens.course.work import CourseWork
from mazepup.lab.work.records import key_of
from mazepup.lab.work.share_links import from_file

PASTED, MOST_LISTED, MOST_IN_SAVED_WORK = "-", 30, 100_000_000
PAGE, MOST_FILES = "evidence.html", 20_000
CLUTTER = re.compile(r"[.~]|(desktop\.ini|thumbs\.db|__macosx|earlier)$", re.IGNORECASE)
HOW_TO_SAVE = deferred('Codes start with MP1 or MS1. Save them as UTF-8 text, or from a spreadsheet as "CSV UTF-8".')


def evidence(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE", help=deferred("Text or CSV with codes in it, saved work, or a folder. Use - to paste.")
        ),
    ],
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help=deferred("The page, instead of evidence.html. CSV files go beside it.")),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help=deferred("A line for the top."), show_default=False)] = "",
    lessons: Annotated[
        str | None, typer.Option(metavar="FOLDER", help=deferred("Your own lessons, if they were used."))
    ] = None,
    count_all: Annotated[
        bool,
        typer.Option(
            "--count-all", help=deferred("Count matching codes too, as when each of a pair sends the same one.")
        ),
    ] = False,
) -> None:
    """Report the gain for each concept and group, and the tasks that most need rewriting. Names are ignored."""
    terminal, course, page = Terminal(), load_course(lessons), as_path(save or PAGE)
    check_page_name(str(page))
    sheets = [page.with_name(f"{page.stem}-{name}.csv") for name in ("pupils", "tasks")]
    outputs = {path.resolve(): path for path in (page, *sheets)}
    # A file that is named twice is read once.
    names = {as_path(inner).resolve(): inner for name in files for inner in files_in(name, outputs)}
    if clash := [path for whole, path in outputs.items() if whole in names]:
        raise BadValueError(
            phrase("{file} is where the report goes. Leave it out, or give --save another name.", file=clash[0])
        )
    found = collect({name: text_of(name, course) for name in names.values()}, course, count_all=count_all)
    for one in found.refused[:MOST_LISTED]:
        print(phrase("{where}: {code} is not counted.", where=one.where, code=one.typed), one.why, file=sys.stderr)
    if lessons is None and any(refusal.is_other_lesson for refusal in found.refused):
        print(phrase("If the class used lessons of your own, add --lessons FOLDER."), file=sys.stderr)
    if unread := [name for name in found.without_codes if not is_saved_work(name)]:
        raise BadValueError(
            sentences(phrase("No result codes were found in {file}.", file=unread[0]), phrase(HOW_TO_SAVE))
        )
    if not (found.results or found.studies):
        if found.refused:
            raise BadValueError(phrase("None of the codes could be read, so there is no report."))
        raise BadValueError(phrase("That saved work has no lesson or study in it, so there is no report."))
    pupils, notes = pupils_in(found), notes_on(found)
    texts = report_page(pupils, course, title, notes), pupils_csv(pupils), tasks_csv(pupils, course)
    save_files(page.parent, {path.name: text for path, text in zip((page, *sheets), texts, strict=True)})
    for words in (*notes, *findings(groups_of(pupils), rank(pupils, course))):
        terminal.say(words)
    terminal.say(phrase("Wrote {files}.", files=listing([page, *(sheet.name for sheet in sheets)])))


def files_in(name: str, outputs: Container[Path]) -> list[str]:
    """A folder stands for every file under it, so that no pupil's is passed over. Our own reports are left out."""
    folder = as_path(name)
    if name == PASTED or not os.path.isdir(folder):
        return [name]
    found = sorted(islice(folder.rglob("*"), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise BadValueError(
            phrase(
                "{name!r} holds over {most_files:,} files. Name a folder with just the pupils' files.",
                name=name,
                most_files=MOST_FILES,
            )
        )
    paths = [
        str(path)
        for path in found
        if path.is_file()
        and not any(CLUTTER.match(part) for part in path.relative_to(folder).parts)
        and path.resolve() not in outputs
    ]
    if not paths:
        raise BadValueError(
            phrase("{name!r} has no files in it. Name the folder that holds the pupils' files.", name=name)
        )
    return paths


def is_saved_work(name: str) -> bool:
    return Path(name).suffix.lower() == ".json"


def text_of(name: str, course: Course) -> str:
    """Codes are plain letters, so it does not matter if a name beside one cannot be read."""
    if name == PASTED:
        if sys.stdin.isatty():
            print(
                phrase("Paste the codes. Then press Enter and Ctrl+D (on Windows: Ctrl+Z, then Enter)."),
                file=sys.stderr,
            )
        data = sys.stdin.buffer.read(LONGEST_PASTE + 1)
    elif is_saved_work(name):
        return codes_of_saved_work(name, course)
    else:
        data = read_file(name, LONGEST_PASTE)
    return data.decode("utf-8-sig", errors="replace")


def codes_of_saved_work(name: str, course: Course) -> str:
    """The codes that a pupil's lab would show. As codes, they can be matched with any that were sent as well."""
    progress, records = Progress(course), from_file(name, read_file(name, MOST_IN_SAVED_WORK))
    try:
        news = progress.restore(json.loads(records.get(key_of(CourseWork), '{"records": {}, "elsewhere": {}}')))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise SaveFileError(phrase("{name} is damaged. Ask for it again, or leave it out.", name=name)) from None
    if news:
        raise SaveFileError(
            phrase("{name} does not fit these lessons. Give --lessons the class's own, or leave it out.", name=name)
        )
    results = [progress.result(lesson) for lesson in course.lessons.values()]
    codes = [write_code(result) for result in results if any(result.levels) or any(map(any, result.efforts))]
    if progress.study.first:
        codes.append(write_study_code(progress.study))
    return "\n".join(codes)


def notes_on(found: Collection) -> list[str]:
    """Say what was counted, and what was not."""
    studies, empty, notes = len(found.studies), len(found.without_codes), []
    if studies:
        notes.append(plural("{n} code for the study's tests.", "{n} codes for the study's tests.", studies))
    notes += [
        plural(
            "{n} code for the lesson \u201c{title}\u201d.",
            "{n} codes for the lesson \u201c{title}\u201d.",
            tally.pupils,
            title=tally.lesson.title,
        )
        for tally in tallies(found.results)
    ]
    if found.results:
        notes.append(phrase("A lesson's code holds times only roughly, and cannot be tied to its pupil's tests."))
    notes += found.notes()
    if found.repeats or found.earlier:
        notes.append(phrase("If those came from different pupils, add --count-all."))
    notes += found.left_out()
    if empty:
        notes.append(plural("{n} saved file had no lesson or study.", "{n} saved files had no lesson or study.", empty))
    return notes
