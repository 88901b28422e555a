"""Tiny worlds whose right values can be worked out on paper. The self-check runs your learner in them."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import Any

from ...exercise import Trial
from ...rules import Outcome, listed_world
from .dressing import Dress, dress_of
from .tables import Row, best_value
from .world import environment_for

END = -1  # As a place: somewhere that play never goes on from.
MOST_MOVES = 1_000_000
USUAL = {"episodes": 500, "learning_rate": 0.75, "gamma": 0.5, "explore": 0.5, "seed": 1}
Place = list[list[tuple[float, int, float, bool]]]  # For each action in turn: (chance, next place, reward, done).


class Known:
    """What the questions have found out so far. A learner may shape its rewards, or keep to settings of its own."""

    def __init__(self, dress: Dress) -> None:
        self.dress, self.ending = dress, dress.endings[0]
        self.scale = 1.0  # It multiplies rewards by this.
        self.bonus = 0.0  # It adds this at an ending, so the tiny worlds take it off.
        self.replaces_last_reward = False  # Then the tiny worlds end a step later, with nothing to pay.
        self.plans = False
        self.fixed: dict[str, float | None] = {}  # The settings that it does not take from its caller.
        self.unpaid: dict[str, Probe] = {}


def known(trial: Trial) -> Known:
    """What is known in this trial."""
    if "learner" not in trial.found:
        trial.found["learner"] = Known(dress_of(trial.job.world))
    found: Known = trial.found["learner"]
    return found


class Probe:
    """One run in a few numbered places."""

    def __init__(
        self, trial: Trial, places: list[Place], step_limit: int = 50, starts: Sequence[int] = (0,), **settings: Any
    ) -> None:
        self.trial, self.known, self._given = trial, known(trial), (places, step_limit, starts, settings)
        states, actions, _ = self.known.dress
        self.settings = USUAL | settings
        self.settings["episodes"] *= ceil(max(map(len, actions[: len(places)])) / 4)
        world = listed_world({states[place]: 1 / len(starts) for place in starts}, self._rules(places), step_limit)
        world["most_moves"] = max(MOST_MOVES, 30 * trial.job.settings["episodes"])
        self.env = env = environment_for({**trial.job.world, **world}, 1)
        env.keeps_notes = False
        self.table = env.copy_of(trial.function(env, **self.settings))

    def _rules(self, places: list[Place]) -> dict[Any, dict[Any, list[Outcome]]]:
        known, last = self.known, len(places)
        states, actions, _ = known.dress

        def dressed(place: int, chance: float, to: int, reward: float, done: bool) -> Outcome:
            if to == END and place < last and known.replaces_last_reward:
                return chance, states[last], reward, ""
            to = len(places) if to == END else to
            return chance, states[to], reward - known.bonus * done, known.ending * done

        places = places + corridor(0) * known.replaces_last_reward
        return {
            states[place]: {
                action: [dressed(place, *outcome) for outcome in row[slot % len(row)]]
                for slot, action in enumerate(actions[place])
            }
            for place, row in enumerate(places)
        }

    @cached_property
    def first_steps(self) -> list[tuple[int, float]]:
        """The slot of each episode's first action, and what it paid."""
        firsts, state = [steps[0] for steps in self.env.episodes()], self.known.dress.states[0]
        bonus, actions = self.known.bonus, self.known.dress.actions[0]
        return [(actions.index(s.action), s.reward + bonus * bool(s.ending)) for s in firsts if s.state == state]

    @property
    def choices(self) -> list[int]:
        """The slot of each episode's first action."""
        return [slot for slot, _ in self.first_steps]

    def raw_row(self, place: int) -> Row:
        """A place's row, as it is in the table."""
        states, actions, _ = self.known.dress
        return self.table.get(states[place], [None] * len(actions[place]))

    def row(self, place: int) -> Row:
        """A place's row, with any shaping taken out: that is what is learnt where the same world pays nothing."""
        shaping = best_value(self._unpaid.raw_row(place))
        return [None if one is None else round((one - shaping) / self.known.scale, 12) for one in self.raw_row(place)]

    def value(self, place: int) -> float:
        """The highest value in that row."""
        return best_value(self.row(place))

    @cached_property
    def _unpaid(self) -> "Probe":
        places, step_limit, starts, settings = self._given
        places = [[[(1.0, row[0][0][1], 0.0, row[0][0][3])]] for row in places]
        key = repr((places, step_limit, starts, self.settings, self.known.ending))
        if key not in self.known.unpaid:
            self.known.unpaid[key] = Probe(self.trial, places, step_limit, starts, **settings)
        return self.known.unpaid[key]


def corridor(*rewards: float | Sequence[float], ends_at: int = END) -> list[Place]:
    """Places in a line. Every action leads on. Each place pays one reward, or one for each action.

    >>> corridor(-1, [-8, -6, -2, -4])[1][2]
    [(1.0, -1, -2, True)]
    """
    rows, last = [paid if isinstance(paid, Sequence) else [paid] for paid in rewards], len(rewards) - 1
    return [
        [[(1.0, ends_at if place == last else place + 1, reward, place == last)] for reward in row]
        for place, row in enumerate(rows)
    ]


def choice_of(trial: Trial, place: int, size: int = 1) -> list[float]:
    """A different cost for each of a place's actions. The best is not the first, nor the last if there is room."""
    actions, least = len(known(trial).dress.actions[place]), trial.rng.randint(2, 4)
    costs = trial.rng.sample(range(least + 3, least + 3 + 2 * actions, 2), actions - 1)
    costs.insert(trial.rng.randint(1, max(1, actions - 2)), least)
    return [-size * cost for cost in costs]


def near(found: float | None, right: float, share: float = 0.08) -> bool:
    """Whether a value is close enough to the right one."""
    return found is not None and abs(found - right) <= share * abs(right)


def all_near(found: Sequence[float | None], right: Sequence[float]) -> bool:
    """Whether each value is close enough."""
    return all(map(near, found, right))
