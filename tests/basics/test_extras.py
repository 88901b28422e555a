"""What a user is told to type when an extra is missing."""

import shlex
import tomllib
from pathlib import Path

import pytest

from mazepup.basics.computer import EXTRAS, missing_extra

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize("extra", EXTRAS)
def test_the_command_installs_the_extras_own_packages_into_this_python(extra, monkeypatch):
    monkeypatch.setattr("sys.executable", "/my things/python")
    command = str(missing_extra("This", extra)).partition("terminal: ")[2]
    words = list(shlex.shlex(command, posix=True, punctuation_chars=True))  # A bare > would come out by itself.
    assert words == ["/my things/python", "-m", "pip", "install", *PROJECT["optional-dependencies"][extra]]
