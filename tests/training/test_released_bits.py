"""With the settings and the number of episodes given, a seed gives the table that it gave when released."""

import json

import pytest

from .released_runs import FILE, RUNS, digest


@pytest.mark.parametrize("fast", "01")
def test_every_method_gives_the_released_table(fast, monkeypatch):
    monkeypatch.setenv("MAZEPUP_FAST", fast)
    assert {run: digest(run) for run in RUNS} == json.loads(FILE.read_text())
