"""Taking in whatever a user offers as a world. Gymnasium is never imported here: whoever made the environment did."""

import copy
import re
import sys
from typing import Any

from mazepup.basics.computer import missing_extra
from mazepup.basics.errors import BadTypeError, BadValueError, MissingExtraError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world_info import check_world, info_of

GYM_ID = r"[\w/.-]+-v\d+"


def as_world(thing: Any) -> Any:
    """Give back a world that mazepup can use, or say what is missing."""
    gymnasium = sys.modules.get("gymnasium")
    if gymnasium and isinstance(thing, gymnasium.Env):
        return _from_env(thing)
    if gymnasium and isinstance(thing, gymnasium.vector.VectorEnv):
        raise BadTypeError(phrase("This is several environments in one. An agent needs just one, from gymnasium.make."))
    if isinstance(thing, str) and re.fullmatch(GYM_ID, thing):
        raise BadTypeError(phrase("Make the environment first: gymnasium.make({name!r})", name=thing))
    check_world(thing)
    return thing


def _from_env(env: Any) -> Any:
    from mazepup.worlds.gymnasium.known import KnownEnv, why_live
    from mazepup.worlds.gymnasium.live import LiveEnv
    from mazepup.worlds.gymnasium.raw import RawEnv
    from mazepup.worlds.gymnasium.spaces import spans_of

    for name in ("action_space", "observation_space"):
        if getattr(env, name, None) is None:
            raise BadTypeError(
                phrase("This environment has no {name}. Give it one, like gymnasium.spaces.Discrete(4).", name=name)
            )
    if not (reason := why_live(env)):
        return KnownEnv(env)
    return LiveEnv(env, reason) if all(span.whole for span in spans_of(env.observation_space)) else RawEnv(env)


def make_gym_world(name: str) -> Any:
    """Make one of the environments that Gymnasium has registered. A saved agent can then name it too."""
    try:
        import gymnasium
    except ImportError:
        raise missing_extra(quoted(name), "gym") from None
    if name not in gymnasium.registry:
        from difflib import get_close_matches

        near = {known.lower(): known for known in gymnasium.registry}
        close = get_close_matches(name.lower(), near, n=1)
        hint = phrase("Did you mean {name!r}?", name=near[close[0]]) if close else ""
        raise BadValueError(sentences(phrase("Gymnasium has no environment called {name}.", name=quoted(name)), hint))
    try:
        world = as_world(gymnasium.make(name))
    except (gymnasium.error.Error, ImportError) as error:
        raise MissingExtraError(phrase("Gymnasium could not make {name}: {error}", name=name, error=error)) from None
    world.gym_id = name
    return world


def snapshot(world: Any) -> Any:
    """A copy of a known or built-in world that later edits will not touch. Any other is given back as it is."""
    info = info_of(world)
    if info.gym:
        return info.gym.frozen()
    try:
        return copy.deepcopy(world) if info.is_known or info.settable is not None else world
    except TypeError:  # It holds something like an open file.
        return world


def private_copy(world: Any) -> Any:
    """A world for one worker alone. A live environment has a position, so threads must not share it."""
    info = info_of(world)
    return copy.deepcopy(world) if (info.gym or info.settable is not None) and not info.is_known else world


def bins_of(world: object) -> dict[str, Any] | None:
    """A world's bins, if it has any. A table means nothing without them, so they are saved with it."""
    return gym.binning() if (gym := info_of(world).gym) else None


def with_bins(world: Any, bins: Any) -> Any:
    """Give an environment the bins that a saved table was learnt with, or none if it was learnt with none."""
    gym = info_of(world := as_world(world)).gym
    if not gym:
        return world
    from mazepup.worlds.gymnasium.live import Binned
    from mazepup.worlds.gymnasium.raw import RawEnv

    gym = gym.with_decimals(True)
    if isinstance(gym, RawEnv):
        has_bins = isinstance(bins, dict)
        world = Binned(gym.env, *map(bins.get, ("bins", "low", "high"))) if has_bins else RawEnv(gym.env, may_bin=False)
        world.gym_id = gym.gym_id
    elif isinstance(bins, dict) and gym.binning() not in (None, bins):
        raise BadValueError(
            phrase("This agent learnt with other bins: {bins}. Give the environment alone, without Binned.", bins=bins)
        )
    return world
