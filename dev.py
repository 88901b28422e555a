"""Sets up everything that a fresh clone needs, then runs the lab or the checks.

python3 dev.py lab     open the lab (further options go to `mazepup`)
python3 dev.py quick   run the linters and the quickest tests, in under a minute
python3 dev.py test    run every check and test

python3 dev.py messages [FILE]   write every message for translators to mazepup.pot, or to FILE
"""

import ast
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

ROOT = Path(__file__).resolve().parent
CACHE = ROOT / ".cache"
NEWEST_PYTHON = "3.14"
# What could differ from one Python to another. The lab runs the newest too, so the browser's tests add to these.
NEWEST_TESTS = ["tests/basics", "tests/worlds/test_maze.py", "tests/learning/test_solver_bits.py"]
NEWEST_TESTS += [f"tests/training/test_{name}.py" for name in ("learning", "own_code", "released_bits", "saving")]
NEWEST_TESTS += ["tests/training/test_showing.py", "tests/training/test_arrays.py"]
# These count successes over many seeds or many learners. They come last, so a slow CI leaves them out first.
LONG_TESTS = [f"tests/training/test_{name}.py" for name in ("against_an_oracle", "deep", "defaults", "linear")]
LONG_TESTS += ["tests/training/test_verdicts.py", "tests/training/prediction/test_figures_of_prediction.py"]
LONG_TESTS += ["tests/worlds/test_treasure_hunt.py", "tests/worlds/maps/test_pictures.py"]
LONG_TESTS += ["tests/lab/test_table_or_network.py", "tests/course/test_book.py", "tests/course/test_book_planning.py"]
LONG_TESTS += [f"tests/course/coursework/test_{name}.py" for name in ("bandits", "planning", "policy_gradient")]
LONG_TESTS += [f"tests/course/coursework/test_{name}.py" for name in ("control", "prediction", "self_check")]
QUICK_TESTS = ["src", "tests/test_shape.py", "tests/basics", "tests/learning", "tests/pictures", "tests/stored"]
QUICK_TESTS += [f"tests/training/test_{name}.py" for name in ("learning", "own_code", "released_bits", "showing")]
QUICK_TESTS += ["tests/worlds/test_maze.py", "tests/lab/test_maze_screen.py", "tests/cli/test_train_and_solve.py"]
CATALOGUE = ["phrase", "plural:1,2", "deferred", "marked_up"]
TEST_TOOLS = ["hypothesis", "pytest", "pytest-xdist"]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
DEBIAN_PACKAGES = {  # The programs that tests use, and the package that has each.
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "xauth": "xauth",
    "xdotool": "xdotool",
    "bwrap": "bubblewrap",
    "pdftoppm": "poppler-utils",
    "git": "git",
}


def run(*command: object, folder: Path = ROOT) -> bool:
    words = [str(word) for word in command]
    print("$", *words, flush=True)
    return subprocess.run([shutil.which(words[0]) or words[0], *words[1:]], cwd=folder, check=False).returncode == 0


def must(*command: object) -> None:
    if not run(*command):
        sys.exit("Setting up stopped, because the command above failed.")


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def install(environment: Path, python: object, *wanted: str) -> Path:
    """Make a virtual environment with mazepup in it, unless that has been done since the dependencies last changed."""
    inside = program(environment, "python")
    if not program(environment, "pip").exists():
        must(python, "-m", "venv", environment)
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes() + repr(wanted).encode()
    stamp = environment / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if not stamp.exists():
        must(inside, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-c", "constraints.txt", *wanted)
        stamp.touch()
    return inside


def from_conda_forge(name: str, *packages: str) -> Path:
    folder = CACHE / name
    if not (folder / "conda-meta").exists():
        must("micromamba", "create", "-qy", "-r", CACHE / "conda", "-p", folder, "-c", "conda-forge", *packages)
    return folder if os.name == "nt" else folder / "bin"


def find_node() -> None:
    if shutil.which("node") and shutil.which("npm"):
        return
    if not shutil.which("micromamba"):
        sys.exit("Building the lab needs Node.js 20.19 or newer. Install it from nodejs.org, then run this again.")
    os.environ["PATH"] = f"{from_conda_forge('node', 'nodejs>=22')}{os.pathsep}{os.environ['PATH']}"


def works(command: str) -> bool:
    found = shutil.which(command)  # A version manager may leave a stand-in on PATH that does not run.
    return found is not None and subprocess.run([found, "--version"], capture_output=True, check=False).returncode == 0


def find_newest_python(python: Path) -> object:
    if works(f"python{NEWEST_PYTHON}"):
        return f"python{NEWEST_PYTHON}"
    if works("micromamba"):
        return from_conda_forge("python", f"python={NEWEST_PYTHON}") / "python"
    uv: list[object] = ["uv"]
    if not works("uv"):
        must(python, "-m", "pip", "install", "-q", "uv")
        uv = [python, "-m", "uv"]
    if not (CACHE / "uv-python").exists():
        must(*uv, "venv", "--python", NEWEST_PYTHON, CACHE / "uv-python")
    return program(CACHE / "uv-python", "python")


def find_micropython() -> None:
    """The robot's programs are tested under MicroPython. Where it cannot be had, those tests skip."""
    folder = CACHE / "micropython"
    if not (folder / "conda-meta").exists() and works("micromamba"):
        run("micromamba", "create", "-qy", "-r", CACHE / "conda", "-p", folder, "-c", "conda-forge", "micropython")


def install_programs() -> None:
    """Tests skip, with a reason, if a program other than Chromium cannot be had."""
    missing = [package for name, package in DEBIAN_PACKAGES.items() if not shutil.which(name)]
    if missing and Path("/etc/debian_version").exists() and (os.geteuid() == 0 or shutil.which("sudo")):
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", "fonts-dejavu-core", *missing)
    missing = [name for name in DEBIAN_PACKAGES if not shutil.which(name)]
    if missing and os.environ.get("CI"):
        sys.exit(f"CI must not skip tests, but these could not be installed: {', '.join(missing)}.")
    find_micropython()


def install_newest(python: Path) -> Path:
    return install(CACHE / "newest", find_newest_python(python), "-e", ".[gym]", *TEST_TOOLS)


def set_up(*wanted: str) -> Path:
    find_node()
    python = install(ROOT / ".venv", sys.executable, *wanted)
    must(python, "hatch_build.py")
    return python


def lab(options: list[str]) -> int:
    set_up("-e", ".[compiler]", "hatchling")
    return subprocess.run([str(program(ROOT / ".venv", "mazepup")), *options], check=False).returncode


def find_messages(file: BinaryIO, keywords: Collection[str], *_: object, **__: object) -> Iterator[tuple[object, ...]]:
    """Read a source file for Babel. Its own reader misses some calls that are inside other calls, or in f-strings."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in keywords:
            texts = (each.value if isinstance(each, ast.Constant) else None for each in node.args)
            yield node.lineno, name, tuple(text if isinstance(text, str) else None for text in texts), []


def extract_messages(python: object, template: Path) -> bool:
    keywords = ["--no-default-keywords", *(f"--keyword={keyword}" for keyword in CATALOGUE)]
    options = ["--mapping-file=pyproject.toml", "--project=mazepup", "--sort-by-file", f"--output-file={template}"]
    return run(python, "-m", "babel.messages.frontend", "--quiet", "extract", *keywords, *options, "src")


def messages(name: str = "mazepup.pot") -> int:
    python = install(ROOT / ".venv", sys.executable, "-e", ".[dev]")
    return 0 if extract_messages(python, Path(name).resolve()) else 1


def check_source(python: Path) -> dict[str, bool]:
    return {
        "ruff": run(python, "-m", "ruff", "check"),
        "ruff format": run(python, "-m", "ruff", "format", "--check"),
        "mypy": run(python, "-m", "mypy"),
        "layers": run(program(ROOT / ".venv", "lint-imports")),
        "tsc and Biome": run("npm", "run", "--silent", "check", folder=ROOT / "web"),
    }


def count_failures(passed: dict[str, bool]) -> int:
    failed = [name for name, ok in passed.items() if not ok]
    if failed:
        print(f"Failed: {', '.join(failed)}.")
    return len(failed)


def quick() -> int:
    python = set_up("-e", ".[dev]")
    with ThreadPoolExecutor(1) as meanwhile:
        checks = meanwhile.submit(check_source, python)
        tests = run(python, "-m", "pytest", "-q", "-n", "2", *QUICK_TESTS)
    return count_failures(checks.result() | {"tests": tests})


def test() -> int:
    find_node()
    with ThreadPoolExecutor(1) as meanwhile:  # Fetching is mostly waiting, so it goes on beside the other work.
        programs = meanwhile.submit(install_programs)
        python = set_up("-e", ".[dev]")
        installing = meanwhile.submit(install_newest, python)
        passed = check_source(python)
    programs.result()
    newest = installing.result()
    if not any(map(shutil.which, BROWSERS)):
        must(python, "-m", "playwright", "install", "chromium")
    # A browser test often waits, so three workers keep two cores busy.
    pytest = [python, "-m", "pytest", "-q", "-rsfE", "-n", "3", "--dist", "loadfile"]
    passed |= {
        f"the library on Python {NEWEST_PYTHON}": run(newest, "-m", "pytest", "-q", "-n", "2", *NEWEST_TESTS),
        "tests": run(*pytest, *(f"--ignore={path}" for path in LONG_TESTS)),
        "the long tests": run(*pytest, *LONG_TESTS),
    }
    return count_failures(passed)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("mazepup needs Python 3.11 or newer.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every command that a test starts would compile the package.
    checks = {"quick": quick, "test": test}.get(" ".join(sys.argv[1:]))
    try:
        if sys.argv[1:2] == ["messages"] and len(sys.argv) <= 3:
            sys.exit(messages(*sys.argv[2:]))
        sys.exit(lab(sys.argv[2:]) if sys.argv[1:2] == ["lab"] else checks() if checks else __doc__)
    except KeyboardInterrupt:
        sys.exit(130)
