"""Tiny worlds in which REINFORCE's updates can be worked out on paper, from the actions that it took."""

from collections.abc import Sequence
from itertools import takewhile
from math import log
from statistics import fmean
from typing import Any

from ...errors import KitError
from ...exercise import Trial
from ...rules import State, listed_world
from ...world import RESET
from .parts import as_list, close, rewards_for, some_chances
from .result import WITH_BASELINE, read_answer
from .world import SeenEnvironment, first_preferences

PLACES, MOST_MOVES = "ABCDEFGH", 3_000_000
ACTIONS = {2: ("left", "right"), 3: ("walk", "run", "jump")}
GAMMA, RATES = 0.5, {"learning_rate": (0.1, 0.2, 0.15), "baseline_rate": (0.25, 0.4, 0.3)}


def push(size: float, slot: int, chances: Sequence[float]) -> list[float]:
    """How one step should change its state's preferences.

    >>> push(2, 0, [0.25, 0.75])
    [1.5, -1.5]
    """
    return [size * ((place == slot) - chance) for place, chance in enumerate(chances)]


def is_like(found: Sequence[float], right: Sequence[float], share: float = 0.004) -> bool:
    """Whether two changes do the same to a policy. Adding one number to every preference does nothing."""
    shift = fmean(found) - fmean(right)
    return close([one - shift for one in found], right, share * max(map(abs, right)) + 1e-6)


class Probe:
    """One run through places in a line. Every action leads on, and each place pays its own reward.

    A function that has been seen to keep to the skeleton's settings is judged by those, so that it is charged once.
    """

    def __init__(
        self,
        trial: Trial,
        rewards: Sequence[float | Sequence[float]],
        chances: Sequence[Sequence[float]] = (),
        *,
        episodes: int = 1,
        look_alike: bool = False,
        is_cut_off: bool = False,
        seed: int = 0,
        **settings: float,
    ) -> None:
        self.trial, self.has_baseline = trial, trial.job.name == WITH_BASELINE
        self.chances = [list(row) for row in chances] or [some_chances(trial) for _ in rewards]
        rules: dict[State, Any] = {}
        for place, (paid, row) in enumerate(zip(rewards, self.chances, strict=True)):
            ending = "end" * (place == len(rewards) - 1 and not is_cut_off)
            rules[PLACES[place]] = {
                action: [(1, PLACES[place + 1], paid[slot] if isinstance(paid, Sequence) else paid, ending)]
                for slot, action in enumerate(ACTIONS[len(row)])
            }
        if is_cut_off:
            rules[PLACES[len(rewards)]] = {action: [(1, "Z", 0.0, "end")] for action in ACTIONS[2]}
        world = listed_world({"A": 1}, rules, len(rewards) if is_cut_off else 50)
        world |= {"most_moves": MOST_MOVES, "real_episodes": episodes}
        world["inputs"] = [[state, [1.0]] for state in rules] * look_alike
        seed = seed or trial.rng.randrange(1, 10**6)
        env = SeenEnvironment(world, seed)
        env.keeps_notes = False
        self.states = [env.seen(state) for state in PLACES[: len(rewards)]]

        self.first = first_preferences(env, 0.0)
        if "start-ignored" in trial.found:
            self.chances = [[1 / len(row)] * len(row) for row in self.chances]
        else:
            self.first |= {state: list(map(log, row)) for state, row in zip(self.states, self.chances, strict=True)}
        skeleton = {name: trial.job.settings[name] for name in RATES if name in trial.job.settings}
        unlike = {name: next(rate for rate in RATES[name] if rate not in skeleton.values()) for name in skeleton}
        given = {name: settings.get(name, rate) for name, rate in unlike.items()} | {"gamma": GAMMA}
        self.used = given | {name: trial.job.settings[name] for name in given if name in trial.found}
        asked = episodes + ("one-short" in trial.found)
        answer = trial.function(env, self.first, episodes=asked, **given, seed=seed)
        self.preferences, self.values = read_answer(trial.job.name, answer, env, self.first)
        self.episodes = env.episodes()
        self.spare = len(list(takewhile(lambda move: move == RESET, reversed(env.moves))))
        self.is_whole = all(steps[-1].ending for steps in self.episodes)

    def slot(self, place: int, episode: int = 0) -> int:
        """Which action was taken."""
        return ACTIONS[len(self.chances[place])].index(self.episodes[episode][place].action)

    def change(self, place: int) -> list[float]:
        """How a place's preferences moved."""
        state = self.states[place]
        return [after - before for after, before in zip(self.preferences[state], self.first[state], strict=True)]

    def value(self, place: int) -> float:
        """A place's baseline."""
        return self.values[self.states[place]]

    def rate(self) -> float:
        """What a step's error is multiplied by."""
        return self.used["learning_rate"] * (1 - self.used["baseline_rate"] if "error-late" in self.trial.found else 1)

    def chances_at(self, place: int) -> list[list[float]]:
        """The first chances in a place: the right ones, and then those of your own softmax if they differ."""
        return or_your_own(self.trial, "softmax", self.chances[place], self.first[self.states[place]])


def or_your_own(trial: Trial, name: str, right: Sequence[float], *given: Any) -> list[list[float]]:
    """A right answer, and what another of your functions gives if that differs. Its bug is charged there, not here."""
    try:
        own = as_list(trial.job.parts[name](*given), len(right), "") if name in trial.job.parts else right
    except KitError:
        own = right
    is_new = not close(own, right, 1e-6) and all(abs(value) < 1e6 for value in own)
    return [list(right), *[list(own)] * is_new]


def returns_of(trial: Trial, right: Sequence[float], gamma: float) -> list[list[float]]:
    """These returns, and your own function's for the same rewards."""
    return or_your_own(trial, "discounted_returns", right, rewards_for(right, gamma), gamma)


def is_near(found: float, right: float) -> bool:
    """Whether two numbers agree, but for rounding."""
    return close([found], [right], 0.004 * abs(right) + 1e-6)
