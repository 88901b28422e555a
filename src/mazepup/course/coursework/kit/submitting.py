"""Checking that a submission is whole, and writing its zip."""

import inspect
import zipfile
from pathlib import Path

from .calling import Functions
from .checking import check_all
from .errors import KIT, KitError, plainly
from .loading import code_cells, source_of
from .training import Result

REPORT_ENDINGS = (".pdf", ".html", ".docx", ".odt", ".md", ".txt")
MOST_CODE_BYTES, MOST_REPORT_BYTES, MOST_ROWS = 2_000_000, 40_000_000, 1_000_000


@plainly()
def submit(result: Result, report: str | Path | None = None, code: str | Path | None = None) -> Path:
    """Write the zip to hand in: your report, your code, your results and what the self-check finds.

    The report is report.pdf (or .html, .docx, .odt, .md or .txt) beside your code, unless you name another.
    """
    if not isinstance(result, Result):
        raise KitError("no-result", "submit takes what train gave back: submit(train(...))")
    if result.task.is_stand_in:
        raise KitError(
            "not-your-kit", "You are marked in a world of your own. Copy your own kit's folder `kit` over this."
        )
    for run in result.runs.values():
        if run.refusal:
            raise run.refusal
    if any(text.count("\n") > MOST_ROWS + 1 for text in result.files().values()):
        raise KitError("too-big", f"A file of results has more than {MOST_ROWS:,} rows. Train for less long.")
    folder, task = KIT.parent, result.task
    report_file = _find_report(folder, report)
    main = Path(code).resolve() if code else _find_code(folder, result.functions)
    sources = {path.name: source_of(path) for path in [*sorted(main.parent.glob("*.py")), main]}
    if sum(map(len, sources.values())) > MOST_CODE_BYTES:
        raise KitError("too-big", f"The Python files beside {main.name} come to more than 2 MB. Move some away.")
    findings = check_all(result.functions, task)
    if sum(answer.name == "not-written" for answer in findings) == len(task.write):
        raise KitError("not-written", "Nothing has been written yet, so there is nothing to hand in.")
    texts = result.files(main.name, findings) | {f"code/{name}": text for name, text in sources.items()}

    path = folder / task.zip_name
    draft = path.with_suffix(".part")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
        archive.writestr(f"report{report_file.suffix.lower()}", report_file.read_bytes())
    draft.replace(path)

    for answer in findings:
        if answer.name:
            print(f"In {answer.function}(), the self-check still finds {answer.name}: {answer.advice}")
    for name, job in task.jobs.items():
        missing = [f"There are no results from {name}(), which costs marks."] * bool(job.world)
        for warning in result.runs[name].warnings if name in result.runs else missing:
            print(warning)
    print(f"Wrote {path.name}, with {report_file.name} and {main.name}. Hand that in. You can submit again.")
    return path


def _find_report(folder: Path, named: str | Path | None) -> Path:
    usual = [path for end in REPORT_ENDINGS for path in folder.iterdir() if path.name.lower() == f"report{end}"]
    found = [path for path in ([Path(named)] if named else usual) if path.is_file() and path.stat().st_size]
    if not found or found[0].suffix.lower() not in REPORT_ENDINGS:
        raise KitError(
            "no-report",
            f"There is no report{f' called {named}' if named else ' yet'}. "
            f"Save it as report.pdf (or {', '.join(REPORT_ENDINGS[1:])}) in {folder}, then submit again.",
        )
    if found[0].stat().st_size > MOST_REPORT_BYTES:
        raise KitError("too-big", f"{found[0].name} is more than 40 MB. Make its pictures smaller.")
    return found[0]


def _find_code(folder: Path, functions: Functions) -> Path:
    """The file that holds the functions that were run. A notebook counts only if it was saved with that very code."""
    if all(inspect.isfunction(function) and function.__name__ == name for name, function in functions.items()):
        scripts = {Path(function.__code__.co_filename).resolve() for function in functions.values()}
        if len(scripts) == 1 and (script := min(scripts)).parent == folder and script.is_file():
            return script
        wanted = ["".join(inspect.getsource(function).split()) for function in functions.values()]
        for path in sorted(folder.glob("*.ipynb"), key=lambda path: -path.stat().st_mtime):
            saved = "".join("".join(code_cells(source_of(path))).split())
            if all(source in saved for source in wanted):
                return path
    raise KitError(
        "no-code",
        f"No one file in {folder} holds this {' and '.join(functions)}. In a notebook, save it there first. "
        'Or name the file: submit(result, code="learner.ipynb")',
    )
