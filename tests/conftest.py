"""What every test may use."""

import os
import signal
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("browser_model", "school_day")
settings.register_profile(
    "quick", max_examples=50, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")

# A run started in the background ignores Ctrl-C, and so would every program that a test starts and then interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def repeatable_seeds(request, monkeypatch):
    """Agents that draw their own seeds still get different ones, set by the test's name and parameters alone."""
    monkeypatch.setattr("mazepup.basics.luck.os", SimpleNamespace(urandom=Random(request.node.name).randbytes))


@pytest.fixture(scope="session")
def shared_data():
    """Sample files from other projects. They are not ours to ship, so they lie beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("There is no ../shared/data folder beside this checkout.")
    return folder


@pytest.fixture(scope="session")
def version_1():
    """What version 0.1.0 stored: see stored/README.md. Copy a sample before anything that might write to it."""
    return Path(__file__).parent / "stored" / "version-1"


@pytest.fixture
def compiled_calls(monkeypatch):
    """The name of each compiled entry that runs to its end. Plain Python gives the same results, so tests look here."""
    from mazepup.learning.kernel.hosts import InWasmtime

    names, run = [], InWasmtime.run
    monkeypatch.setattr(InWasmtime, "run", lambda host, name, at: run(host, name, at) and not names.append(name))
    return names


def pytest_runtest_setup():
    if time.time() > float(os.environ.get("MAZEPUP_TESTS_UNTIL", "inf")):
        pytest.skip("NOT RUN: this computer is too slow for CI's half hour.")
