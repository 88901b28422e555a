"""Tiny episodes that are written out beforehand. The self-check has your function play them."""

from collections.abc import Sequence
from typing import Any

from ...errors import KitError
from ...exercise import Trial
from ...rules import Outcome, Rules, World, listed_world
from ...world import Environment, Step
from .estimates import Features, table_in, values_by, weights_in

LINEAR = "semi_gradient_td"
END, STATES, SPARE = 0, (1, 2, 3), 4  # Any episodes beyond those of a script are spent in the spare state.
MOST_MOVES, SIZE = 3_000_000, 12
OWN_TILES = {END: [9], 1: [7], 2: [5], 3: [8], SPARE: [6]}  # With a tile each, weights are just a table.
Script = Sequence[Sequence[tuple[int, float, int]]]  # For each episode, each step's (state, reward, next_state).


class ScriptedEnvironment(Environment):
    """Where a world has a script, that decides what happens, in place of chance."""

    def episodes(self) -> list[list[Step]]:
        return ScriptedEnvironment(self.world, self.luck).replay(self.moves)

    def _draw(self, outcomes: Sequence[Any]) -> Outcome | Any:
        if not (script := self.world.get("script")):
            return super()._draw(outcomes)
        steps = script[min(len(self.history), len(script) - 1)]
        state, reward, next_state = steps[min(self.timesteps, len(steps) - 1)]
        is_a_start = len(outcomes[0]) == len(self.rules.starts[0])
        wanted = (state,) if is_a_start else (next_state, reward)
        return next((outcome for outcome in outcomes if outcome[1:3] == wanted), outcomes[0])


def scripted(script: Script, real: World, step_limit: int) -> World:
    """A world in which a script can happen. Its endings and its first action are named as in the real world."""
    rules, script = Rules(real), [*script, [(SPARE, 0, END)]]
    ending = next((end for outcomes in rules.known.values() for *_, end in outcomes if end), "end")
    actions = rules.actions(rules.starts[0][0])[0], "amble"
    rows = {}
    for state in (*STATES, SPARE):
        seen = {(to, reward): 1 for steps in script for at, reward, to in steps if at == state} or {(END, 0): 1}
        outcomes = [(1 / len(seen), to, float(reward), ending * (to == END)) for to, reward in seen]
        rows[state] = dict.fromkeys(actions, outcomes)
    starts = dict.fromkeys(steps[0][0] for steps in script)
    return listed_world(dict.fromkeys(starts, 1 / len(starts)), rows, step_limit) | {"script": script}


class Played:
    """One call of a function: its `env` afterwards, the `values` of the states, and any `weights`."""

    def __init__(
        self, trial: Trial, world: World, policy: Any = None, features: Features = OWN_TILES, **settings: Any
    ) -> None:
        self.env = env = ScriptedEnvironment({**world, "most_moves": MOST_MOVES}, 1)
        policy = policy or {state: dict.fromkeys(env.actions(state), 0.5) for state in env.states()}
        settings = {"seed": 1, **settings}
        if trial.job.name == LINEAR:
            del settings["start_value"]
            found = trial.function(env, policy, features, SIZE, **settings)
            if isinstance(found, dict) and found.keys() - {END} == {*STATES, SPARE}:
                raise KitError("result-shape", "It gave a value for each state. Return the weights: one for each tile.")
            self.weights = weights_in(found, SIZE)
            self.values = values_by(self.weights, features)
        else:
            self.values = table_in(trial.function(env, policy, **settings), env.states(), settings["start_value"])
        if env.anywhere:
            raise KitError("exploring-starts", "Begin each episode with env.reset(), and not from anywhere.")


def in_words(script: Script) -> str:
    """Say what happens.

    >>> in_words([[(1, 5, 2), (2, -3, END)]])
    'One episode: state 1, reward 5, state 2, reward -3, the end.'
    """
    told = [
        ", ".join(
            [
                f"state {steps[0][0]}",
                *(f"reward {paid:g}, {f'state {to}' if to else 'the end'}" for _, paid, to in steps),
            ]
        )
        for steps in script
    ]
    if len(set(told)) == 1:
        return f"{'One episode' if len(told) == 1 else f'{len(told)} episodes, each'}: {told[0]}."
    return " ".join(f"Episode {number}: {words}." for number, words in enumerate(told, 1))
