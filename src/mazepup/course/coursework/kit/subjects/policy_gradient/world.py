"""The world as a policy meets it. Where states look alike, it is told only what they look like."""

from collections.abc import Mapping
from typing import Any

from ...data import as_state
from ...errors import KitError
from ...rules import Action, State, World
from ...world import Environment

REST, WAITS = "rest", ("wait", "sit")  # Where the self-check's spare episodes go. Nothing is paid there.
Preferences = dict[State, list[float]]


def looks_of(world: World) -> Mapping[State, State]:
    """What each state looks like: its inputs. It is empty where all can be told apart, and so are seen as they are.

    >>> looks_of({"inputs": [[0, [1.0]], [1, [1.0]]]}), looks_of({"inputs": [[0, [1.0]], [1, [2.0]]]})
    ({0: (1.0,), 1: (1.0,)}, {})
    """
    looks = {as_state(state): as_state(inputs) for state, inputs in world.get("inputs", ())}
    return looks if len(set(looks.values())) < len(looks) else {}


class SeenEnvironment(Environment):
    """An environment whose `reset`, `step` and `states` give what the agent sees."""

    def __init__(self, world: World, seed: int = 0) -> None:
        super().__init__(world, seed)
        self._looks, self._is_resting = looks_of(world), False
        self._choices = {self.seen(state): self.rules.actions(state) for state in self.rules.states()}
        # A question is about its first few episodes. Any more must change nothing, or they would hide the answer.
        self._real_episodes = world.get("real_episodes", float("inf"))
        if "real_episodes" in world:
            self._choices[REST] = WAITS

    def seen(self, state: State) -> State:
        """What a state looks like."""
        return self._looks.get(state, state)

    def reset(self, anywhere: bool = False) -> State:
        """Begin an episode, and give what is seen."""
        if anywhere:
            raise KitError("exploring-starts", "REINFORCE begins each episode at the start. Type env.reset().")
        self._is_resting = len(self.history) >= self._real_episodes
        return REST if self._is_resting else self.seen(super().reset())

    def step(self, action: Action) -> tuple[State, float, bool, dict[str, str]]:
        if self._is_resting:
            super().reset()  # In the record, a spare episode is a reset with no step.
            return REST, 0.0, True, {"ending": "end"}
        state, reward, done, info = super().step(action)
        return self._looks.get(state, state), reward, done, info

    def states(self) -> list[State]:
        """All that can be seen where there is an action to take."""
        return list(self._choices)

    def actions(self, state: State) -> list[Action]:
        return list(self._choices.get(self._as_key(state)) or super().actions(state))

    def outcomes(self, state: State, action: Action) -> Any:
        raise KitError("looks-ahead", "REINFORCE learns from its own episodes. Use only env.reset and env.step.")


def first_preferences(env: SeenEnvironment, head_start: float) -> Preferences:
    """Each state's first action has the head start, and the rest have 0."""
    return {state: [head_start] + [0.0] * (len(env.actions(state)) - 1) for state in env.states()}
