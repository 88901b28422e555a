"""What holds for any Gymnasium environment that is used as a world: its actions, its time limit and its answers."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from mazepup.basics.errors import WorldError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State
from mazepup.worlds.gymnasium.spaces import actions_in, state_count

OLD_STYLE_ERRORS = (TypeError, ValueError, AssertionError)


class GymWorld:
    """A Gymnasium environment, seen as a world. `env` is the environment itself."""

    FAMILY = "gym"
    gym_id: str | None = None  # Its name in Gymnasium's registry, if it was made from that.
    why_live = ""

    def __init__(self, env: Any) -> None:
        self.env, self._for_env = env, actions_in(env.action_space)
        self._actions, self.state_count = tuple(self._for_env), state_count(env.observation_space)

    def actions(self, state: State) -> tuple[Action, ...]:
        """Every action, in every state."""
        return self._actions

    @property
    def step_limit(self) -> int | None:
        """The tightest of its time limits, if it has any."""
        limits = [vars(layer).get("_max_episode_steps") for layer in layers_of(self.env)]
        return min(filter(None, limits), default=None)

    def frozen(self) -> Any:
        """A copy that later edits will not touch, as far as there can be one."""
        return copy(self)

    def with_decimals(self, wanted: bool) -> "GymWorld":
        """The same environment for a method that can learn from decimals, or for one that cannot."""
        return self

    def binning(self) -> dict[str, Any] | None:
        """How its observations are sorted into bins, if they are."""
        return None

    def __repr__(self) -> str:
        name = self.env.spec.id if self.env.spec else type(self.env.unwrapped).__name__
        return phrase("The Gymnasium environment {name}.", name=name)

    def __getstate__(self) -> dict[str, Any]:
        from gymnasium.vector.utils import CloudpickleWrapper

        return vars(self) | {"env": CloudpickleWrapper(self.env)}  # A wrapper's lambda can then reach another process.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, env=state["env"].fn)


def layers_of(env: Any) -> Iterator[Any]:
    """Each wrapper from the outside in, and then the environment itself."""
    while env is not env.unwrapped:
        yield env
        env = env.env
    yield env


def reset_env(env: Any, seed: int | None = None) -> Any:
    """Begin an episode, and give the observation."""
    try:
        answer = env.reset(seed=seed)
    except OLD_STYLE_ERRORS:
        for layer in layers_of(env):
            if not _takes(layer.reset, ["seed"] if layer is env else ["seed", "options"]):
                raise WorldError(
                    phrase(
                        "{name}.reset is written for the older gym. In Gymnasium it begins with def reset(self, *, "
                        "seed=None, options=None), and ends with return observation, {{}}",
                        name=type(layer).__name__,
                    )
                ) from None
        _blame_inside(env, reset_env, seed)
        raise
    if type(answer) is not tuple or len(answer) != 2 or not isinstance(answer[1], dict):
        raise WorldError(
            phrase(
                "reset() gave {answer}. In Gymnasium it must give (observation, info): return observation, {{}}",
                answer=quoted(answer),
            )
        )
    return answer[0]


def step_env(env: Any, action: Any) -> Any:
    """Take an action. Gives (observation, reward, terminated, truncated, info)."""
    try:
        answer = env.step(action)
    except OLD_STYLE_ERRORS:
        _blame_inside(env, step_env, action)
        raise
    if not isinstance(answer, tuple | list) or len(answer) != 5:
        raise WorldError(
            phrase(
                "step() gave {answer}. In Gymnasium it must give (observation, reward, terminated, truncated, "
                "info). If it was written for the older gym: return observation, reward, done, False, info",
                answer=quoted(answer),
            )
        )
    return answer


def _takes(function: Any, names: list[str]) -> bool:
    import inspect

    try:
        inspect.signature(function).bind_partial(**dict.fromkeys(names))
    except TypeError:
        return False
    return True


def _blame_inside(env: Any, ask: Callable[[Any, Any], Any], argument: Any) -> None:
    """A wrapper fails in its own words on an answer of the wrong shape, so ask what it wraps."""
    try:
        if env is not env.unwrapped:
            ask(env.env, argument)
    except WorldError as error:
        raise error from None
    except OLD_STYLE_ERRORS:
        return
