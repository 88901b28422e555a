"""Many runs of one function on your machine: its average curves, and where each run ended."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import Any

from ...errors import KitError
from ...exercise import Function, Job, Run
from ...rules import Rules
from .machine import Bandit, read_numbers

CURVE_COLUMNS = ("step", "reward", "best_arm_share", "regret")
ARM_COLUMNS = ("run", "arm", "pulls", "average_paid")  # And then the function's own number.


def late(curve: Sequence[float]) -> Sequence[float]:
    """The last quarter of a curve."""
    return curve[len(curve) * 3 // 4 :]


def gaps_of(means: Sequence[float]) -> list[float]:
    """How far each arm's mean is below the best. A gap that comes only from rounding is 0."""
    best, slack = max(means), 1e-12 * max(map(abs, means))
    return [best - mean if best - mean > slack else 0.0 for mean in means]


class Runs(Run):
    """For each step, averaged over the runs: the `reward`, the `best_arm_share` of pulls, and the `regret` so far.

    `answers` has what each run gave back.
    """

    def __init__(self, function: Function, job: Job, settings: Mapping[str, Any], noun: str) -> None:
        given = {name: value for name, value in settings.items() if name != "runs"}
        # A NumPy array that was filled with a whole number could never hold a decimal.
        given |= {name: float(given[name]) for name, usual in job.settings.items() if type(usual) is float}
        world, rng = {**job.world, "most_moves": 10 * max(settings["steps"], 1000)}, Random(settings["seed"])
        arms = Rules(world).known.values()
        gaps = gaps_of([sum(chance * reward for chance, _, reward, _ in outcomes) for outcomes in arms])
        self.answers: list[list[float]] = []
        records = []
        for _ in range(settings["runs"]):
            bandit = Bandit(world, seed := rng.getrandbits(31))
            self.answers.append(read_numbers(function(bandit, **given | {"seed": seed}), bandit.arms, noun))
            records.append(list(zip(bandit.pulled(), (pull.reward for pull in bandit.history), strict=True)))
        if not (steps := min(map(len, records))):
            raise KitError("never-pulls", "No arm was pulled. At each step, call bandit.pull(arm).", "basic")
        if steps < max(map(len, records)):
            told = f"One run made {steps:,} pulls, and another {max(map(len, records)):,}. Pull once at each step."
            raise KitError("wrong-number-of-pulls", told, "basic")

        by_step, runs = list(zip(*records, strict=True)), len(records)
        self.reward = [sum(reward for _, reward in pulls) / runs for pulls in by_step]
        self.best_arm_share = [sum(not gaps[arm] for arm, _ in pulls) / runs for pulls in by_step]
        self.regret = list(accumulate(sum(gaps[arm] for arm, _ in pulls) / runs for pulls in by_step))
        curves = zip(self.reward, self.best_arm_share, self.regret, strict=True)
        rows = [[step, *(f"{value:.10g}" for value in values)] for step, values in enumerate(curves, 1)]
        sheets: dict[str, list[Sequence[object]]] = {
            f"{job.name}.csv": [CURVE_COLUMNS, *rows],
            f"{job.name}_arms.csv": [(*ARM_COLUMNS, noun), *self._arm_rows(records)],
        }
        best, reward = (sum(late(curve)) / len(late(curve)) for curve in (self.best_arm_share, self.reward))
        super().__init__(
            sheets,
            f"Over {runs:,} run{'s' * (runs > 1)} of {steps:,} pulls, the average regret was {self.regret[-1]:,.4g}. "
            f"Pulling at random would give {steps * sum(gaps) / len(gaps):,.4g}. "
            f"In the last quarter, {best:.0%} of pulls were of the best arm, and a pull paid {reward:.3g} on average.",
        )
        if settings["runs"] < job.settings["runs"] or settings["steps"] < job.settings["steps"]:
            self.warnings = [f"{job.name}() had fewer runs or steps than the skeleton gives it, which costs marks."]

    def _arm_rows(self, records: Sequence[Sequence[tuple[int, float]]]) -> list[list[object]]:
        rows: list[list[object]] = []
        for run, (record, answer) in enumerate(zip(records, self.answers, strict=True), 1):
            paid: list[list[float]] = [[] for _ in answer]
            for arm, reward in record:
                paid[arm].append(reward)
            for arm, rewards in enumerate(paid):
                average = f"{sum(rewards) / len(rewards):.10g}" if rewards else ""
                rows.append([run, arm, len(rewards), average, f"{answer[arm]:.10g}"])
        return rows
