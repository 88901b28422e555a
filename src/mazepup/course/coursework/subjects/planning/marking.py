"""The staff's side of the four functions of dynamic programming."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.kit.exercise import Exercise, Job
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.kit.subjects.planning import EXERCISES
from mazepup.course.coursework.subjects.marker import Handed, Item, Judgement, Marker, Pass, Passes, Score
from mazepup.course.coursework.subjects.planning.evidence import pictures
from mazepup.course.coursework.subjects.planning.scoring import judge_policy, judge_sweeps, judge_values, signs_in
from mazepup.course.coursework.subjects.planning.suiting import why_not_at_gamma_1
from mazepup.course.coursework.subjects.planning.work import exact_values, listed, read_work

LEAST_GAMMA = 0.1  # Below this, too little of the future shows for the self-check to see it.
ITEMS = {  # For each function: what each of its files is marked for, and the marks.
    "evaluate_policy": {"values": ("The random policy's values are right", 11)},
    "policy_iteration": {
        "values": ("Policy iteration's values are right", 7),
        "policy": ("Policy iteration's policy is a best one", 7),
        "sweeps": ("Policy iteration's sweeps are recorded", 3),
    },
    "value_iteration": {
        "values": ("Value iteration's values are right", 7),
        "policy": ("Value iteration's policy is a best one", 7),
        "sweeps": ("Value iteration's sweeps are recorded", 3),
    },
}


def _start_in_words(world: World) -> str:
    """What the brief's `start_value` is the value of."""
    rules = listed(world).rules
    starts = dict(rules.starts)
    if len(starts) == 1:
        return f"the value of the start, `{next(iter(starts))!r}`,"
    if len(set(starts.values())) == 1 and starts.keys() == set(rules.states()):
        return "the mean of the values of all of `env.states()`"
    return "the sum of `chance * values[state]` over the `(state, chance)` pairs in `env.rules.starts`"


class GreedyMarker(Marker):
    """It has no world and no results. The self-check is all that judges it."""

    plays_episodes = False

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def introduction(self) -> str:
        return self.text("planning.md")


class PlanMarker(GreedyMarker):
    """It judges values, a policy and the record of sweeps against the exact answer at the brief's gamma."""

    usual: ClassVar = {"gamma": 0.9, "tolerance": 1e-6}
    budget: ClassVar = ()
    passes: ClassVar = {
        "planned_error": Pass(0.001, "How far a value, or what a policy earns, may be out, as a share of the largest."),
    }

    def items(self, world: World) -> Mapping[str, Item]:
        name = self.exercise.name
        return {f"{name}_{part}": Item(*item, by_method=False) for part, item in ITEMS[name].items()}

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        super().check(world, given)
        name, gamma = self.exercise.name, given.get("gamma", self.usual["gamma"])
        if gamma < LEAST_GAMMA:
            raise BadValueError(
                f"{name} needs a gamma of at least {LEAST_GAMMA}. Below that, the future hardly counts."
            )
        if gamma == 1 and (why := why_not_at_gamma_1(name, listed(world).rules)):
            raise BadValueError(f"At gamma 1, this world does not suit {name}: {why}. Give a gamma below 1, like 0.99.")

    def facts(self, world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
        self.check(
            world, {name: settings[name] for name in self.usual}
        )  # A variant may not suit, though the first did.
        exact = exact_values(self.exercise.name, known := listed(world), settings["gamma"])
        return {"start_value": float(f"{sum(chance * exact[state] for state, chance in known.rules.starts):.4g}")}

    def fields(self, job: Job) -> dict[str, object]:
        return super().fields(job) | {"start": _start_in_words(job.world) if job.world else ""}

    def judge(self, handed: Handed, passes: Passes) -> Judgement:
        job, parts = handed.job, ITEMS[handed.job.name]
        work = read_work(handed, has_policy := "policy" in parts)
        judged = {"values": judge_values(work, passes["planned_error"])}
        if has_policy:
            judged["policy"] = judge_policy(work, passes["planned_error"])
            judged["sweeps"] = judge_sweeps(work, passes["planned_error"])
        changed = [name for name in self.usual if handed.settings[name] != job.settings[name]]
        why = "".join(
            f" It was run with {name} {handed.settings[name]:.3g}, not {job.settings[name]:g}." for name in changed
        )
        scores = [
            Score(f"{job.name}_{part}", share, told + why * (share < 1)) for part, (share, told) in judged.items()
        ]
        tolerance = max(handed.settings["tolerance"], job.settings["tolerance"])
        signs = [] if "gamma" in changed else list(signs_in(work, tolerance, has_policy))
        return Judgement(scores, pictures(work, job), signs, is_personal=False)


MARKERS = [(PlanMarker if exercise.files else GreedyMarker)(exercise) for exercise in EXERCISES]
