"""Which of a Gymnasium environment's endings are goals. Gymnasium does not say, so mostly there is only a guess.

A guess decides `finished`, and nothing else: the world's `has_goal` is then False, so that no sentence rests on it.
"""

from collections.abc import Callable
from typing import Any

from mazepup.basics.world_info import info_of

# For Gymnasium's own environments: the ending at one of their own states, or None if their rules have none there.
RULES: dict[str, Callable[[Any, Any], str | None]] = {
    "FrozenLakeEnv": lambda env, state: {b"G": "goal", b"H": "hazard"}.get(env.desc.flat[state]),
    "CliffWalkingEnv": lambda env, state: "goal" if state == env.nS - 1 else None,
    "TaxiEnv": lambda env, state: "goal" if len(set(list(env.decode(state))[2:])) == 1 else None,  # Delivered.
    "MountainCarEnv": lambda env, state: "goal" if state[0] >= env.goal_position else None,
    "Continuous_MountainCarEnv": lambda env, state: "goal" if state[0] >= env.goal_position else None,
    "AcrobotEnv": lambda env, state: "goal" if env._terminal() else None,
    "CartPoleEnv": lambda env, state: (
        "hazard" if abs(state[0]) > env.x_threshold or abs(state[2]) > env.theta_threshold_radians else None
    ),
}


def is_ours(env: Any) -> bool:
    """Whether an environment is one of mazepup's worlds."""
    return type(env).__module__.startswith("mazepup.")


def _rule_for(env: Any) -> Callable[[Any, Any], str | None] | None:
    own = (kind.__name__ for kind in type(env).__mro__ if kind.__module__.startswith("gymnasium.envs."))
    return next(filter(None, map(RULES.get, own)), None)


def has_known_endings(env: Any) -> bool:
    """Whether we know what this unwrapped environment's endings mean."""
    if is_ours(env):
        info = info_of(env.world)
        return bool(info.ending if info.has_goal is None else info.has_goal)
    return _rule_for(env) is not None


def known_ending(env: Any, state: Any = None) -> str | None:
    """The ending in one of Gymnasium's own environments, at a state or where it is now. None if it is not known."""
    rule = _rule_for(env)
    try:
        return rule(env, getattr(env, "s", getattr(env, "state", None)) if state is None else state) if rule else None
    except (AttributeError, LookupError, TypeError, AssertionError):  # A subclass has states of its own.
        return None


def is_success(last_reward: float, usual_reward: float) -> bool:
    """Guess whether an ending is a good one, by how its reward compares with a usual step's.

    >>> is_success(1, 0), is_success(0, 0)  # A lake's goal, and a hole in it.
    (True, False)
    >>> is_success(-1, -1), is_success(1, 1)  # Ending a run of costs is good. Ending a run of rewards is not.
    (True, False)
    """
    return last_reward > usual_reward or last_reward == usual_reward < 0
