"""mazepup installed away from the checkout, with Node.js and without it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NEEDED = ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore", "src", "web")

LONG_RUN = """
from mazepup import Agent, Maze
agent = Agent(Maze(), seed=1)
agent.train(500), agent.train(500)
print(agent.route().steps, bool(agent.learner.packed_names))  # Only the kernel packs a table.
"""


def call(folder, *command, **environment):
    return subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True, check=False
    )


def succeed(folder, *command, **environment):
    done = call(folder, *command, **environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, what, path, *, has_kernel=True, **building):
    """Install into a folder of its own, and give a way to run its `mazepup` command with no Node.js on PATH."""
    site = folder / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--no-compile"]
    succeed(folder, *pip, "--target", site, what, PATH=path, **building)
    apart = {"PATH": "", "PYTHONPATH": str(site)}
    assert succeed(folder, sys.executable, "-c", "import mazepup; print(mazepup.__file__)", **apart).startswith(
        str(site)
    )

    def mazepup(*arguments):
        return call(folder, site / "bin" / "mazepup", *arguments, **apart)

    assert json.loads(mazepup("train", "--json").stdout)["steps"] == 40
    long_run = call(folder, sys.executable, "-c", LONG_RUN, **apart)
    assert long_run.stdout.split() == ["40", str(has_kernel)]
    assert long_run.stderr.count("runs as plain Python") == (not has_kernel)
    return mazepup


def check_packs(mazepup, folder):
    assert mazepup("pack", "out").returncode == 0
    assert (folder / "out" / "mazepup.html").stat().st_size > 5_000_000


@pytest.fixture
def clone(tmp_path):
    """The working tree, without anything that has been built."""
    folder = tmp_path / "clone"
    for name in succeed(ROOT, "git", "ls-files", "-co", "--exclude-standard", "--", *NEEDED).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def test_a_wheel_made_from_the_sdist_needs_no_node_and_no_compiler(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    succeed(ROOT, *build, "--sdist")
    shutil.unpack_archive(next(tmp_path.glob("*.tar.gz")), tmp_path / "sdist")
    assert "Compiling" not in succeed(next((tmp_path / "sdist").iterdir()), *build, "--wheel", PATH="")
    check_packs(install(tmp_path, next(tmp_path.glob("*.whl")), path=""), tmp_path)


def test_a_git_address_builds_the_lab_and_the_kernel(tmp_path, clone):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "Test"]):
        succeed(clone, "git", *command)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("npm_config_offline", "true")  # Setting up has filled npm's cache.
        check_packs(install(tmp_path, f"git+{clone.as_uri()}", path=os.environ["PATH"]), tmp_path)


def test_a_clone_that_can_build_nothing_still_trains_and_says_what_it_lacks(tmp_path, clone):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "numba.py").write_text("raise ImportError")
    refused = install(tmp_path, clone, path="", has_kernel=False, PYTHONPATH=str(tmp_path / "broken"))("pack", "out")
    assert refused.returncode == 2
    assert "Node.js" in refused.stderr
    assert not (tmp_path / "out").exists()
