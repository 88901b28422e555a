"""The staff's side of `epsilon_greedy`, `optimistic_greedy`, `ucb` and `gradient_bandit`."""

from collections.abc import Mapping, Sequence
from math import ceil, inf
from typing import Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.english import span
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.kit.subjects.bandits import (
    EPSILON_GREEDY,
    GRADIENT_BANDIT,
    OPTIMISTIC_GREEDY,
    UCB,
    Method,
)
from mazepup.course.coursework.kit.subjects.bandits.machine import Bandit
from mazepup.course.coursework.subjects.bandits import scoring
from mazepup.course.coursework.subjects.bandits.arms import Truth, check_bandit, truth_of
from mazepup.course.coursework.subjects.bandits.evidence import pictures
from mazepup.course.coursework.subjects.bandits.work import Work, read_work
from mazepup.course.coursework.subjects.marker import Handed, Item, Judgement, Marker, Pass, Passes, Proof, Score

LENGTH = {"runs": 30, "steps": 1000}
QUICK_RUNS = 4
GAP_CLOSED = Pass(0.7, "The share of the gap from a random pull to the best one that a bandit method closes.")


class BanditMarker(Marker):
    """It judges the curves of many runs, and the numbers that each run ended with."""

    plays_episodes = False
    exercise: Method
    budget = ("runs", "steps")
    passes: ClassVar = {
        "gap_closed": GAP_CLOSED,
        "close_estimates": Pass(
            0.8, "The share of runs that estimate their favourite arm as well as its noise allows."
        ),
    }
    answer_is: ClassVar = "ends with good estimates"

    def items(self, world: World) -> Mapping[str, Item]:
        name = self.exercise.name
        return {
            f"{name}_regret": Item(f"{name} comes to have little regret", 6),
            f"{name}_{self.exercise.noun}s": Item(f"{name} {self.answer_is}", 5),
        }

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        check_bandit(world, self.exercise.name)
        super().check(world, given)
        if given.get("steps", self.usual["steps"]) < (arms := Bandit(world).arms):
            raise BadValueError(f"{self.exercise.name} needs at least {arms} steps, which is one for each arm.")

    def settings(self, world: World, given: Mapping[str, Any]) -> dict[str, Any]:
        settings = {**self.usual, **self.suited_to(truth_of(world)), **given}
        return {name: float(value) if type(self.usual[name]) is float else value for name, value in settings.items()}

    def suited_to(self, truth: Truth) -> dict[str, float]:
        """Its settings that depend on the size of the rewards."""
        return {}

    def score_answers(self, work: Work, truth: Truth, handed: Handed, passes: Passes) -> scoring.Earned:
        """Score the numbers that its runs gave back."""
        return scoring.score_estimates(work, truth, handed.settings, passes)

    def judge(self, handed: Handed, passes: Passes) -> Judgement:
        truth, usual = truth_of(handed.job.world), handed.job.settings
        work = read_work(handed, self.exercise, truth)
        runs = len(work.runs) or handed.settings["runs"]
        steps: float = sum(work.runs[0].pulls) if work.runs else len(work.curves.regret) or usual["steps"]
        # One step short is a slip in the code, and is marked there.
        done = min(1, runs / usual["runs"]) * min(1, (steps + 1) / usual["steps"])
        short = f" It made {runs:,} runs of {steps:,.0f} steps, which is {done:.0%} of what was asked." * (done < 1)
        earned = scoring.score_regret(work, truth, passes), self.score_answers(work, truth, handed, passes)
        scores = [
            Score(item, share * done, told + short)
            for item, (share, told) in zip(self.items(handed.job.world), earned, strict=True)
        ]
        signs = list(scoring.signs_in(work, handed, truth))
        return Judgement(scores, pictures(work, handed, truth), signs, is_personal=any(truth.spreads))

    def prove(self, job: Job, passes: Passes, effort: tuple[float, float]) -> Proof | None:
        """A machine that is as hard as the proved original is tried with a few runs, and with all only if need be."""
        hardness, proof = truth_of(job.world).hardness, None
        if not effort[0] <= hardness <= effort[1] or not truth_of(job.world).random_gap:
            return None
        if effort[1] < inf and job.settings["runs"] > QUICK_RUNS:
            proof = super().prove(job._replace(settings={**job.settings, "runs": QUICK_RUNS}), passes, effort)
        if not proof or proof.short_of:
            proof = super().prove(job, passes, effort)
        return proof and proof._replace(effort=hardness, notes={"hardness": round(hardness, 1)})

    def compare(self, proofs: Sequence[Proof], usual: Proof) -> str:
        pulls = span(proof.notes["hardness"] for proof in proofs)
        told = f"Telling the best arm from the rest by one standard error takes {pulls} pulls"
        return f"{told} (the original: {usual.effort:.1f})."

    def introduction(self) -> str:
        return self.text("introduction.md")


def _rounded(value: float) -> float:
    return float(f"{value:.1g}")


class EpsilonGreedyMarker(BanditMarker):
    exercise = EPSILON_GREEDY
    usual: ClassVar = {**LENGTH, "explore": 0.1}


class OptimisticMarker(BanditMarker):
    exercise = OPTIMISTIC_GREEDY
    usual: ClassVar = {**LENGTH, "explore": 0.0, "learning_rate": 0.1, "initial": 5.0}

    def suited_to(self, truth: Truth) -> dict[str, float]:
        unit = _rounded(truth.scale)  # A round number tells little about the best mean.
        return {"initial": float(f"{unit * ceil(max(truth.means) / unit + 3):.12g}")}


class UcbMarker(BanditMarker):
    exercise = UCB
    usual: ClassVar = {**LENGTH, "confidence": 2.0}

    def suited_to(self, truth: Truth) -> dict[str, float]:
        return {"confidence": _rounded(2 * truth.scale)}


class GradientMarker(BanditMarker):
    exercise = GRADIENT_BANDIT
    usual: ClassVar = {**LENGTH, "learning_rate": 0.1, "baseline": True}
    passes: ClassVar = {"gap_closed": GAP_CLOSED}
    answer_is: ClassVar = "ends by preferring a good arm"

    def suited_to(self, truth: Truth) -> dict[str, float]:
        return {"learning_rate": _rounded(0.1 / max(truth.scale, truth.random_gap / 2))}

    def score_answers(self, work: Work, truth: Truth, handed: Handed, passes: Passes) -> scoring.Earned:
        return scoring.score_preferences(work, truth, passes)


MARKERS = [EpsilonGreedyMarker(), OptimisticMarker(), UcbMarker(), GradientMarker()]
