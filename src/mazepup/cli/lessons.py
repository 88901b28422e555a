"""`mazepup lessons`: run every task's checks."""

import json
from typing import Annotated

import typer

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.cli.proving import proofs_of
from mazepup.course.loading import built_in_entries, own_entries

FAILED, BAD_INPUT = 1, 2
ABOUT = deferred(
    "Check that each starter fails, each right answer passes, each wrong one gets its reply, and each claim holds."
)


def lessons(
    folder: Annotated[
        str | None,
        typer.Argument(metavar="[FOLDER]", help=deferred("Your own lesson files. Leave it out for the built-in ones.")),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help=deferred("Print a list, with id, title and ok for each file."))
    ] = False,
    run_code: Annotated[
        bool,
        typer.Option(
            "--run-code", help=deferred("Also run the Python answers in FOLDER. Only for files that you trust.")
        ),
    ] = False,
) -> int:
    """Check lesson files, and give the exit code."""
    entries = built_in_entries() if folder is None else own_entries(folder)
    proofs = []
    for proof in proofs_of(entries, run_code=run_code or folder is None):
        proofs.append(proof)
        if not as_json:
            title = "".join(letter for letter in proof.title if letter.isprintable())
            result = phrase("FAIL") if not proof.ok else phrase("read") if proof.note else phrase("ok")
            typer.echo(f"{result:<4} {proof.id:<24}{title}".rstrip())
            if proof.note:
                typer.echo(f"     {proof.note}")
        for problem in proof.problems:
            typer.echo(problem, err=True)
    failed = sum(not proof.ok for proof in proofs)
    if as_json:
        typer.echo(
            json.dumps([{"id": proof.id, "title": proof.title, "ok": proof.ok} | proof._asdict() for proof in proofs])
        )
    else:
        typer.echo(summary(len(proofs), failed))
    return BAD_INPUT if any(entry.problem for entry in entries) else FAILED if failed else 0


def summary(files: int, failed: int) -> str:
    """Say how many files were checked, and how many of them failed."""
    if failed:
        return plural(
            "{n} file checked: {failed} to mend.", "{n} files checked: {failed} to mend.", files, failed=failed
        )
    return plural("{n} file checked: nothing to mend.", "{n} files checked: nothing to mend.", files)
