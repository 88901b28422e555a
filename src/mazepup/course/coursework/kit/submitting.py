"""Checking that a submission is whole, and writing its zip."""

import inspect
import json
import zipfile
from pathlib import Path

from .checking import check
from .errors import KIT, KitError, plainly
from .training import Learn, Result
from .world import my_task

REPORT_ENDINGS = (".pdf", ".html", ".docx", ".odt", ".md", ".txt")
MOST_CODE_BYTES, MOST_REPORT_BYTES, MOST_EPISODES = 2_000_000, 40_000_000, 1_000_000


@plainly()
def submit(result: Result, report: str | Path | None = None, code: str | Path | None = None) -> Path:
    """Write the zip to hand in: your report, code, table and history.

    The report is report.pdf (or .html, .docx, .odt, .md or .txt) beside your code, unless you name another.
    """
    if not isinstance(result, Result):
        raise KitError("no-result", "submit takes what train gave back: submit(train(learn, **SETTINGS))")
    if not any(value for row in result.table.values() for value in row):
        raise KitError("nothing-learnt", "The table is empty, or all zeros. Run check(learn) to see why.")
    if not 0 < len(result.history) <= MOST_EPISODES:
        raise KitError("no-history", f"Play 1 to {MOST_EPISODES:,} episodes, or call env.note(table) after each sweep.")
    folder, task = KIT.parent, my_task()
    report_file = _find_report(folder, report)
    main = Path(code).resolve() if code else _find_code(folder, result.learn)
    sources = {path.name: source_of(path) for path in [*sorted(main.parent.glob("*.py")), main]}
    if sum(map(len, sources.values())) > MOST_CODE_BYTES:
        raise KitError("too-big", f"The Python files beside {main.name} come to more than 2 MB. Move some away.")
    texts = result.files(main.name) | {f"code/{name}": text for name, text in sources.items()}

    path = folder / f"submission{'-' * bool(task['student'])}{task['student']}.zip"
    draft = path.with_suffix(".part")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
        archive.writestr(f"report{report_file.suffix.lower()}", report_file.read_bytes())
    draft.replace(path)

    for answer in check(result.learn):
        if answer.name:
            print(f"The self-check still finds {answer.name}: {answer.advice}")
    if not result.env.notes:
        print("No values over time were recorded, which costs marks. Call env.note(table) after each episode.")
    print(f"Wrote {path.name}, with {report_file.name} and {main.name}. Hand that in. You can submit again.")
    return path


def source_of(path: Path) -> str:
    """A script's text, or a notebook without its outputs."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix != ".ipynb":
            return text
        notebook = json.loads(text)
        cells = [cell | {"outputs": []} if "outputs" in cell else cell for cell in notebook["cells"]]
        return json.dumps(notebook | {"cells": cells}, indent=1)
    except (OSError, ValueError, KeyError) as error:
        raise KitError("no-code", f"{path.name} cannot be read: {error}") from None


def code_cells(notebook: str) -> list[str]:
    """The code in each cell of a notebook."""
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]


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


def _find_code(folder: Path, learn: Learn) -> Path:
    """The file that holds the learner that was run. A notebook counts only if it was saved with that very code."""
    if inspect.isfunction(learn) and learn.__name__ == "learn":
        script = Path(learn.__code__.co_filename).resolve()
        if script.parent == folder and script.is_file():
            return script
        wanted = "".join(inspect.getsource(learn).split())
        for path in sorted(folder.glob("*.ipynb"), key=lambda path: -path.stat().st_mtime):
            if wanted in "".join("".join(code_cells(source_of(path))).split()):
                return path
    raise KitError(
        "no-code",
        f"No file in {folder} holds this function called learn. In a notebook, save it there first. "
        'Or name the file: submit(result, code="learner.ipynb")',
    )
