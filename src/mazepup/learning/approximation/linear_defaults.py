"""The settings that a linear method is not given."""

from random import Random
from typing import Any

from mazepup.basics.world_info import WorldInfo
from mazepup.learning.approximation.encoders import encoder_for, listed_states
from mazepup.learning.approximation.features import INPUTS, ONE_HOT, Features, Tiles
from mazepup.learning.approximation.forms import FORMS
from mazepup.learning.method import Situation
from mazepup.learning.methods import METHODS
from mazepup.learning.network.layers import squares

USUAL_SHARE = 0.5  # Of the way to its target that a value moves.
BLIND_RATE = 0.01  # If there are no states to try the features on.
MOST_TILES = 20_000  # In one tiling.
SAMPLES = 200


def usual_tiles(info: WorldInfo) -> Features:
    """As many tiles as will fit. With very many numbers in a state, none do."""
    parts = len(info.state_ranges)
    tiles = next((tiles for tiles in range(8, 1, -1) if (tiles + 1) ** parts <= MOST_TILES), 0)
    return Tiles(8, tiles) if tiles else INPUTS


def suggest(name: str, situation: Situation, features: Features) -> Any:
    """One setting, or None for the usual choice."""
    method, info = situation.given.get("method", "q-learning"), situation.info
    is_on_or_off = isinstance(features, Tiles) or features == ONE_HOT
    if name == "trace_kind":
        return "replacing" if is_on_or_off else "accumulating"  # A feature that is always on would leave no trace.
    if features == ONE_HOT:
        return METHODS[method].suggest(name, situation)  # It is a table in all but name.
    if name == "patience":
        return None if info.is_known else 0.0
    if name != "learning_rate":
        return dict(info.suggests("linear") or {}).get(name)
    share = USUAL_SHARE
    if (
        FORMS[method][1]
        and situation.given.get("trace_kind", suggest("trace_kind", situation, features)) != "replacing"
    ):
        share *= max(0.05, 1 - situation.given.get("trace", METHODS[method].SETTINGS["trace"].default))
    if isinstance(features, Tiles):
        return share / features.tilings
    size = _largest_size(features, info) + (features == INPUTS)
    return min(USUAL_SHARE, float(f"{share / size:.1g}")) if size > (features == INPUTS) else BLIND_RATE


def _largest_size(features: Features, info: WorldInfo) -> float:
    """The most that a state's features come to, squared and added up."""
    rng, encoder, states = Random(0), encoder_for(features, info), listed_states(info)
    if info.state_ranges:
        states = [tuple(low + rng.random() * (high - low) for low, high in info.state_ranges) for _ in range(SAMPLES)]
    elif info.begin and not states:
        states = [info.begin(seed).state for seed in range(10)]
    return max((squares(encoder(state)[1]) for state in states), default=0.0)
