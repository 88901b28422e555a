"""A new method and a new world are one file each. Nothing else in the package is touched."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import mazepup

HERE = Path(__file__).parent


def test_they_appear_in_the_library_the_command_line_and_the_lab(tmp_path):
    package = tmp_path / "mazepup"
    shutil.copytree(Path(mazepup.__file__).parent, package, ignore=shutil.ignore_patterns("built"))
    shutil.copy(HERE / "actor_critic.py", package / "learning" / "methods")
    shutil.copy(HERE / "ladder.py", package / "worlds" / "textbook")
    apart = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, HERE / "uses.py"], cwd=tmp_path, env=apart, capture_output=True, text=True)
    assert (run.stderr, run.stdout.splitlines()[-1:]) == ("", ["All there."])
