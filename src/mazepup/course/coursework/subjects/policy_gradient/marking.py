"""The staff's side of the policy gradient functions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf, isfinite
from typing import Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.basics.settings import check_number
from mazepup.course.coursework.kit.errors import KitError
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.kit.subjects.policy_gradient import (
    DiscountedReturns,
    Reinforce,
    ReinforceWithBaseline,
    Softmax,
)
from mazepup.course.coursework.kit.subjects.policy_gradient.world import SeenEnvironment, first_preferences, looks_of
from mazepup.course.coursework.subjects.marker import Handed, Item, Judgement, Marker, Pass, Passes, Proof
from mazepup.course.coursework.subjects.policy_gradient import scoring
from mazepup.course.coursework.subjects.policy_gradient.evidence import pictures
from mazepup.course.coursework.subjects.policy_gradient.exact import Referee, Worth, facts_of
from mazepup.course.coursework.subjects.policy_gradient.suiting import suited
from mazepup.course.coursework.subjects.policy_gradient.work import Work, read_work

MOST_STATES, MOST_ALIKE_CHOICES = 300, 40
LEAST_RATE = 1e-12


class SoftmaxMarker(Marker):
    """Only its code is marked."""

    exercise = Softmax()


class ReturnsMarker(Marker):
    """Only its code is marked."""

    exercise = DiscountedReturns()


class ReinforceMarker(Marker):
    """It judges the final policy by its exact value."""

    exercise, prefix, title = Reinforce(), "reinforce", "REINFORCE"
    usual: ClassVar[Mapping[str, Any]] = {"episodes": 1000, "learning_rate": 0.01, "gamma": 1.0}
    passes: ClassVar[Mapping[str, Pass]] = {
        "reward_gain": Pass(0.7, "The share of the way to the best reward that REINFORCE's last episodes go."),
        "policy_gain": Pass(0.9, "The share of the way to the best value that its final policy goes."),
    }

    def items(self, world: World) -> Mapping[str, Item]:
        return {
            f"{self.prefix}_record": Item(f"{self.title}: episodes and preferences are recorded", 4, by_method=False),
            f"{self.prefix}_improves": Item(f"{self.title}: the reward improves", 6),
            f"{self.prefix}_policy": Item(f"{self.title}: the final policy is nearly the best", 10),
        }

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        super().check(world, given)
        for name in given.keys() & {"learning_rate", "baseline_rate"}:
            check_number(name, given[name], LEAST_RATE)
        if "rules" not in world or len((env := SeenEnvironment(world)).rules.states()) > MOST_STATES:
            raise BadValueError(f"REINFORCE needs a small world: not BoxPushing, and at most {MOST_STATES} states.")
        for state in looks_of(world):
            if env.actions(env.seen(state)) != list(env.rules.actions(state)):
                raise BadValueError(f"States that look alike need the same actions, and {state!r} has others.")
        if looks_of(world) and sum(len(env.actions(look)) for look in env.states()) > MOST_ALIKE_CHOICES:
            raise BadValueError(
                "Some states here look alike, so the best policy has to be searched for. "
                f"That allows at most {MOST_ALIKE_CHOICES} preferences."
            )
        facts_of(world, _gamma(world, given))

    def settings(self, world: World, given: Mapping[str, Any]) -> dict[str, Any]:
        settings = super().settings(world, given) | {"gamma": _gamma(world, given)}
        return (
            settings
            if {"learning_rate", "episodes"} <= given.keys()
            else suited(self.exercise.name, world, settings, given)
        )

    def facts(self, world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
        return facts_of(world, settings["gamma"])

    def fields(self, job: Job) -> dict[str, object]:
        env, lead = SeenEnvironment(job.world), job.facts["head_start"]
        start, fields = env.seen(env.start), super().fields(job)
        begins = f"begin at {lead:g} for each state's first action, and at 0 for the rest" if lead else "all begin at 0"
        alike = "Some states look alike, and `state` is only what the agent sees. They share one list of preferences.\n"
        fields |= {name: f"{job.facts[name]:.4g}" for name in ("first_value", "best_value")}
        row = first_preferences(env, lead)[start]
        fields["setting_out"] = (
            f"{alike * bool(looks_of(job.world))}The preferences {begins}.\n"
            f"At the start, `state` is `{start!r}`, `env.actions(state)` is `{env.actions(start)}` and "
            f"`preferences[state]` is `{row}`."
        )
        return fields | {"rules": self.text("rules.md").strip()}

    def judge(self, handed: Handed, passes: Passes) -> Judgement:
        job, facts = handed.job, handed.job.facts
        referee = Referee(job.world, job.settings["gamma"])
        work = read_work(handed, referee.env)
        worth = referee.worth(work.preferences) if work.preferences else Worth(-inf, {})
        misfit, names = scoring.misfit(work, referee, facts), list(self.items(job.world))
        scores = [
            scoring.recorded(names[0], work),
            scoring.improves(names[1], work, facts, passes, misfit),
            scoring.near_best(names[2], work, worth, referee, facts, passes),
            *(scoring.baseline(name, work, worth, referee, passes) for name in names[3:]),
        ]
        flags = [f"In {job.name}, the history does not fit the policy. {misfit}"] * bool(misfit)
        return Judgement(scores, pictures(handed, work, worth, referee), list(_signs(handed, work, referee)), flags)

    def prove(self, job: Job, passes: Passes, effort: tuple[float, float]) -> Proof | None:
        """A world that does not vary is in every variant, and need be proved only once."""
        return self._proof(json.dumps([job, passes]))

    @lru_cache(maxsize=8)  # noqa: B019 (a marker lasts as long as the program does)
    def _proof(self, text: str) -> Proof | None:
        job, passes = json.loads(text)
        return super().prove(Job(*job), passes, (0, inf))


class BaselineMarker(ReinforceMarker):
    """It also judges the baseline."""

    exercise, prefix, title = ReinforceWithBaseline(), "baseline", "With a baseline"
    usual: ClassVar = {"episodes": 1000, "learning_rate": 0.01, "baseline_rate": 0.02, "gamma": 1.0}
    passes: ClassVar = {
        **ReinforceMarker.passes,
        "baseline_error": Pass(0.3, "How far the start's baseline may be out, as a share of the largest value."),
    }

    def items(self, world: World) -> Mapping[str, Item]:
        return {**super().items(world), "baseline_values": Item("The start's baseline is close to its exact value", 5)}


def _signs(handed: Handed, work: Work, referee: Referee) -> Iterator[KitError]:
    """Where episodes earn different rewards, no correct method leaves everything as it was."""
    if len(set(work.rewards)) < 2:
        return
    after, first = (
        f"After {len(work.rewards):,} episodes",
        first_preferences(referee.env, handed.job.facts["head_start"]),
    )
    if handed.settings["learning_rate"] > LEAST_RATE and work.preferences == first:
        yield KitError("nothing-learnt", f"{after}, every preference is as it began.", "basic")
    if work.values and handed.settings["baseline_rate"] > LEAST_RATE and not any(work.values.values()):
        yield KitError("baseline-not-learnt", f"{after}, every value is still 0.", "basic")


def _gamma(world: World, given: Mapping[str, Any]) -> float:
    """The one that was given, or else 1 where every value is finite at that."""
    if "gamma" in given:
        return float(given["gamma"])
    try:
        return 1.0 if isfinite(facts_of(world, 1.0)["best_value"]) else 0.9
    except BadValueError:
        return 0.9


MARKERS: Sequence[Marker] = [SoftmaxMarker(), ReturnsMarker(), ReinforceMarker(), BaselineMarker()]
