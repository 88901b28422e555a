"""`mazepup pack`: write the files that a school needs."""

from typing import Annotated

import typer

from mazepup import publishing
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.cli.proving import insist_on_proof
from mazepup.course.loading import own_entries

OwnLessons = Annotated[
    str | None, typer.Option(metavar="FOLDER", help=deferred("Check your own lesson files, and put them in too."))
]
USES = {
    "mazepup.html": deferred("Open it in a browser. It needs no network."),
    "mazepup.zip": deferred("Unzip it, then run start_here.py in IDLE."),
    "index.html": deferred("The teacher's pack: plans, slides, worksheets and answers."),
}
ABOUT = deferred("Write the lab as one file, the library as a zip that needs no installing, and the teacher's pack.")


def pack(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help=deferred("It is made if it is not there."))],
    lessons: OwnLessons = None,
) -> None:
    """Write the pack."""
    if lessons is not None:
        insist_on_proof(own_entries(lessons))
    for path in publishing.pack(folder, lessons):
        wrote = phrase("Wrote {path} ({megabytes:.1f} MB).", path=path, megabytes=max(0.1, path.stat().st_size / 1e6))
        print(sentences(wrote, phrase(USES.get(path.name, ""))))
