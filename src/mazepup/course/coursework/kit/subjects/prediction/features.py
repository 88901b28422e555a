"""The tiles of each state. They come from your own `tiles`, once its self-check finds no bug."""

from collections.abc import Mapping
from random import Random
from typing import Any

from ...data import as_state
from ...errors import KitError
from ...exercise import Job, Trial
from .estimates import Features
from .tiling import BASICS, QUESTIONS, Coder

MOST_TILES = 100_000


def size_of(settings: Mapping[str, Any]) -> int:
    """How many tiles there are in all."""
    tilings, cells = settings["tilings"], settings["cells"]
    if min(tilings, cells) < 1 or tilings * (cells + 1) > MOST_TILES:
        raise KitError("settings", f"tilings and cells must be 1 or more, and make at most {MOST_TILES:,} tiles.")
    return int(tilings * (cells + 1))


def features_for(job: Job, settings: Mapping[str, Any]) -> tuple[Features, int, str]:
    """Gives the features, how many weights they need, and a sentence about where they came from."""
    size, given = size_of(settings), {as_state(state): tiles for state, tiles in job.facts["features"]}
    why = ""
    if tiles := job.parts.get("tiles"):
        trial = Trial(tiles, job, Random(0))
        coder = Coder(tiles, job.facts["low"], job.facts["high"], settings["tilings"], settings["cells"])
        try:
            for question in (*BASICS, *QUESTIONS):
                question(trial)
            own = {state: coder.inside(state) if its else [] for state, its in given.items()}
        except KitError as error:
            why = f", and not your own tiles() ({error.name})"
        else:
            return own, size, "It used your own tiles()."
    usual = f"{job.settings['tilings']} tilings of {job.settings['cells']} cells"
    return given, size_of(job.settings), f"It used the kit's {usual}{why}."
