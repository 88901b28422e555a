"""What a table and its history show of the code that made them.

A learner may start from any values and shape its rewards, so a value that is merely odd proves nothing. What proves a
bug is many values that fit one wrong rule exactly. Anything less is only a flag.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from mazepup.basics.world import Action, State
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.subjects.control.updating import TARGET, UPDATE
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.worlds import world_of
from mazepup.learning.codes import GOAL
from mazepup.learning.model import model_of

MANY = 10  # So many exact fits are no accident.
GLANCE, CLOSE_LOOK = 50, 800  # States.
DEEPEST = 5  # Steps.


class Entry(NamedTuple):
    """A value that is not 0, for an action with only one outcome."""

    state: State
    action: Action
    value: float
    reward: float
    to: int  # The next state's number, or -1 at an ending.
    after: dict[Action, float]  # The next state's row. It is empty at an ending, or if any action there is at 0.


def _same(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


def inspect(work: Work, job: Job) -> tuple[list[KitError], list[str]]:
    """The bugs that are proved, or else the flags. Most tables need only a glance."""
    glance = Inspection(work, job, GLANCE)
    if (signs := glance.signs()) or (glance.has_bare_ends and not work.looked):
        signs = Inspection(work, job, CLOSE_LOOK).signs()
    return signs, [] if signs else list(glance.flags())


class Inspection:
    """The states on one student's route and about `size` others, laid beside their world's rules."""

    def __init__(self, work: Work, job: Job, size: int) -> None:
        self.work, self.job, self.model = work, job, model_of(world_of(job.world))
        self.most_reward = max(self.model.flat.rewards)
        self.only_costs = self.most_reward < 0
        states = [*(one.state for one in work.values), *list(work.table)[:: 1 + len(work.table) // size]]
        self.entries = [entry for state in dict.fromkeys(states) for entry in self._entries(state)]
        self.ends = [entry for entry in self.entries if entry.to < 0 and entry.reward]
        self.onward = [entry for entry in self.entries if entry.after]
        self.has_bare_ends = bool(self.ends) and all(entry.value == entry.reward for entry in self.ends)

    def _entries(self, state: State) -> Iterator[Entry]:
        model, table = self.model, self.work.table
        if state not in table or (number := model.numbers.get(state)) is None:
            return
        first_choice, first_outcome, _, next_states, rewards, endings = model.flat
        for choice, action in enumerate(model.actions[number], first_choice[number]):
            if (value := table[state].get(action)) and first_outcome[choice + 1] == (at := first_outcome[choice]) + 1:
                to = -1 if endings[at] else next_states[at]
                after = {} if to < 0 else table.get(model.states[to], {})
                is_whole = bool(after) and len(after) == len(model.actions[to]) and all(after.values())
                yield Entry(state, action, value, rewards[at], to, after if is_whole else {})

    def signs(self) -> list[KitError]:
        """The first bug that is proved in the table, and any in the history."""
        tests = self._rows_shared, self._stuck, self._wiped, self._piled_up, self._no_future, self._no_gamma
        in_table = next(filter(None, (test() for test in (*tests, self._no_rate))), None)
        return list(filter(None, [in_table, self._impossible_history()]))

    def _rows_shared(self) -> KitError | None:
        rows = list(self.work.table.values())
        if len(rows) < MANY or len(set(rows[0].values())) < 2 or any(row != rows[0] for row in rows):
            return None
        if len({entry.reward for entry in self.entries}) < MANY:  # Where states are all alike, so may their rows be.
            return None
        told = f"All {len(rows):,} states have the very same values. Give each a list of its own."
        return KitError("rows-shared", told, "basic")

    def _stuck(self) -> KitError | None:
        work, model = self.work, self.model
        if work.planned or work.anywhere or not self.only_costs or len(model.start_chances) > 1:
            return None
        own = [entry for entry in self.entries if entry.state == model.states[0]]
        others = (any(row.values()) for state, row in work.table.items() if state != model.states[0])
        if not any(entry.to > 0 for entry in own) or any(others):
            return None
        if work.history.total_steps < 3 * max(MANY, len(work.history)):
            return None
        told = "Episodes took many steps, but only the start learnt anything. After each step, set state = next_state."
        return KitError("state-not-updated", told, "basic")

    def _wiped(self) -> KitError | None:
        curves = (curve for one in self.work.values for curve in one.values.values())
        drops = max((sum(bool(old) and not new for old, new in pairwise(curve)) for curve in curves), default=0)
        if drops < 5 or not self.only_costs or self.work.planned or len(self.entries) > self.job.world["step_limit"]:
            return None
        told = f"A value that had been learnt went back to 0, {drops} times. Make the table once, before any episode."
        return KitError("table-wiped", told, "basic")

    def _piled_up(self) -> KitError | None:
        rate = self.work.settings["learning_rate"]
        lowest = min((entry.reward for entry in self.ends), default=0)
        ends = [
            entry for entry in self.ends if rate > 1e-6 and entry.reward < min(0, lowest / 2)
        ]  # Endings of one kind.
        times = [entry.value / (rate * entry.reward) for entry in ends]
        if len({entry.reward for entry in ends}) < 3 or not all(one > 0 and _same(one, round(one)) for one in times):
            return None
        if max(times) < 4 * min(times) / rate:  # However rewards are scaled, one try goes a share of the whole way.
            return None
        worst = max(ends, key=lambda entry: entry.value / entry.reward)
        told = f"An action that pays {worst.reward:g} and ends the episode has the value {worst.value:.6g}."
        return KitError("values-pile-up", f"{told} Each try adds the same again. The update is {UPDATE}.", "basic")

    def _no_future(self) -> KitError | None:
        bare = [entry for entry in self.onward if _same(entry.value, entry.reward)]
        if len(bare) < MANY or self.work.gamma < 0.1 or not self.only_costs or self.work.planned:
            return None
        if not all(entry.reward - 1e-9 <= entry.value < 0 for entry in self.entries):
            return None
        told = f"No value counts more than one step's reward, though {len(bare)} lead on to states that cost more."
        return KitError("no-future", f"{told} {TARGET}", "basic")

    @cached_property
    def _gamma_that_fits(self) -> float | None:
        """A gamma other than the run's own, if it is the one that many settled values fit."""
        settled = {one.value: round((one.value - one.reward) / max(one.after.values()), 6) for one in self.onward}
        fits = Counter(gamma for gamma in settled.values() if 0 < gamma <= 1)
        other, times = max(fits.items(), key=lambda fit: fit[1], default=(0, 0))
        is_other = abs(other - self.work.gamma) > 1e-4 and times >= MANY * (1 + fits[round(self.work.gamma, 6)])
        return other if is_other else None

    def _no_gamma(self) -> KitError | None:
        if self._gamma_that_fits != 1:
            return None
        one = min(self.onward, key=lambda one: abs(one.reward + max(one.after.values()) - one.value))
        gamma, future = self.work.gamma, max(one.after.values())
        told = f"In state {one.state}, {one.action!r} should be worth {one.reward:g} + {gamma:g} * {future:.6g} ="
        told += f" {one.reward + gamma * future:.6g}. Yours is {one.value:.6g}, and many others leave gamma out too."
        return KitError("gamma-ignored", told, "basic")

    def _no_rate(self) -> KitError | None:
        """With no rate, every value is the return of some real way through the world. An average of two is not."""
        work, rate = self.work, self.work.settings["learning_rate"]
        if work.planned or work.looked or self.model.chancy or not self.only_costs or rate > 0.95 or work.gamma < 0.5:
            return None
        if len(self.ends) < MANY or not self.has_bare_ends:
            return None
        # A learner that replays its steps until every value has settled would leave none out of date.
        stale = [
            one for one in self.onward if abs(one.reward + work.gamma * max(one.after.values()) - one.value) > 0.01
        ]
        found = Counter(self._is_a_return(one.value - one.reward, one.to, DEEPEST) for one in stale)
        if found[False] or found[True] < 5 * MANY:
            return None
        told = f"All {len(self.ends)} actions that end an episode have exactly their reward, and other values are"
        told += f" exactly one old target each. At learning rate {rate:g} they would be only part of the way there."
        return KitError("learning-rate", f"{told} The update is {UPDATE}.", "basic")

    def _is_a_return(self, left: float, number: int, depth: int) -> bool | None:
        """Whether some steps from a state cost just this much, one step later. None, if that would take too long."""
        if left > -1e-7 or number < 0:
            return abs(left) < 1e-7
        if not depth:
            return None
        flat, found = self.model.flat, set()
        for at in range(*(flat.first_outcome[flat.first_choice[state]] for state in (number, number + 1))):
            to = -1 if flat.endings[at] else flat.next_states[at]
            found.add(self._is_a_return(left / self.work.gamma - flat.rewards[at], to, depth - 1))
            if True in found:
                return True
        return None if None in found else False

    def _impossible_history(self) -> KitError | None:
        history, best = self.work.history, self.job.facts["best_reward"]
        if "map" in self.job.world and not self.work.anywhere:
            paid = (reward for reward, ending in zip(history.rewards, history.endings, strict=True) if ending == GOAL)
            if (most := max(paid, default=best)) > best + 1e-6:
                told = (
                    f"The history has a delivery that earned {most:g}. On your map, none can earn more than {best:g}."
                )
                return KitError("impossible-history", f"{told} Hand in the results of your own kit, unedited.")
        top = self.most_reward
        for steps, reward in zip(history.steps, history.rewards, strict=True):
            if reward > steps * top + 1e-6 * (1 + abs(reward)):
                told = f"An episode in the history earned {reward:g} in {steps} steps, but no step pays over {top:g}."
                return KitError("impossible-history", f"{told} Hand in the results of your own kit, unedited.")
        return None

    def flags(self) -> Iterator[str]:
        """What is odd, but could have an innocent cause."""
        if other := self._gamma_that_fits:
            yield f"The values fit gamma {other:g}, but the settings say {self.work.gamma:g}. It may be in the code."
        beyond = [one for one in self.ends if not -0.01 <= one.value / one.reward <= 1.01]
        if len({one.value for one in beyond}) > 2:
            one = max(beyond, key=lambda one: abs(one.value - one.reward))
            yield (
                f"An action that pays {one.reward:g} and ends the episode has the value {one.value:.6g}. "
                "Shaped rewards or starting values would explain that, and so would a wrong update."
            )
