"""The staff's side of `learn`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from string import Template
from typing import Any, ClassVar

from mazepup.basics.errors import BadValueError
from mazepup.course.coursework.english import count, span
from mazepup.course.coursework.kit.exercise import Job
from mazepup.course.coursework.kit.rules import Rules, World, board_of
from mazepup.course.coursework.kit.subjects.control import Learn
from mazepup.course.coursework.kit.subjects.control.result import has_chance
from mazepup.course.coursework.subjects.control.evidence import pictures
from mazepup.course.coursework.subjects.control.policies import items_for, score_policy
from mazepup.course.coursework.subjects.control.proving import LEARNER, prove_within, usual_episodes
from mazepup.course.coursework.subjects.control.routes import ITEMS, equals_exact, score_work
from mazepup.course.coursework.subjects.control.signs import inspect
from mazepup.course.coursework.subjects.control.tuning import standard_for, trained, usual_settings
from mazepup.course.coursework.subjects.control.work import read_work
from mazepup.course.coursework.subjects.maps import cheapest_way
from mazepup.course.coursework.subjects.marker import Handed, Item, Judgement, Marker, Pass, Passes, Proof
from mazepup.course.coursework.subjects.worlds import world_of


class LearnMarker(Marker):
    """It judges a table, its history and its values over time."""

    exercise = Learn()
    usual: ClassVar = {"episodes": 1000, **LEARNER}
    passes: ClassVar = {
        "improvement": Pass(0.5, "The share of the gap to the best reward that training closes."),
        "value_error": Pass(0.1, "How far a value may be from the exact one, as a share of the largest on the way."),
        "route_shortfall": Pass(0.5, "A route that trails the best by this share of it earns nothing for best_route."),
    }

    def items(self, world: World) -> Mapping[str, Item]:
        return ITEMS if "map" in world else items_for(world)

    def check(self, world: World, given: Mapping[str, Any]) -> None:
        super().check(world, given)
        if "map" not in world and len(world["rules"]) == len(Rules(world).states()):
            raise BadValueError("No state in this world has two actions, so learn has nothing to choose.")

    def settings(self, world: World, given: Mapping[str, Any]) -> dict[str, Any]:
        if "map" not in world:
            return usual_settings(world, given, {name: one.usual for name, one in self.passes.items()})
        settings = super().settings(world, given)
        return settings if "episodes" in given else settings | {"episodes": usual_episodes(world_of(world), settings)}

    def facts(self, world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
        if "map" not in world:
            return {"best_reward": float(f"{standard_for(world, settings['gamma']).best.reward:.4g}")}
        if not (way := cheapest_way(board_of(world))):
            raise BadValueError("On this map the box cannot be delivered, so it cannot be set.")
        return {"best_reward": world["goal_reward"] - way.cost}

    def fields(self, job: Job) -> dict[str, object]:
        fields = super().fields(job) | {"conventions": self.text("conventions.md")}
        if "map" in job.world:
            return fields | {"many_episodes": episodes_from_anywhere(job.world)}
        start = (rules := Rules(job.world)).starts[0][0]
        return fields | {"a_state": repr(start), "an_action": repr(rules.actions(start)[0])}

    def brief(self, job: Job) -> str:
        return Template(self.text("box.md")).substitute(self.fields(job)) if "map" in job.world else super().brief(job)

    def skeleton(self, job: Job) -> str:
        return self.text("box.txt") if "map" in job.world else super().skeleton(job)

    def judge(self, handed: Handed, passes: Passes) -> Judgement:
        work, job, world = read_work(handed), handed.job, world_of(handed.job.world)
        signs, flags = inspect(work, job)
        if "map" in job.world:
            expected = " It says that it planned, and value or policy iteration should give that." * work.planned
            flags += [f"The table equals the solver's.{expected}"] * equals_exact(work, world)
            scores, is_personal = score_work(work, world, passes), True
        else:
            scores = score_policy(work, standard_for(job.world, job.settings["gamma"]), passes)
            is_personal = has_chance(world.rules)  # With no chance, any learner can settle on the very same values.
        return Judgement(scores, pictures(work, job), signs, flags, is_personal and not work.planned)

    def prove(self, job: Job, passes: Passes, effort: tuple[float, float]) -> Proof | None:
        """The library's compiled Q-learning stands in for the model solution, which would take far longer."""
        if "map" not in job.world:
            scores, _ = trained(standard_for(job.world, job.settings["gamma"]), job.settings, passes)
            return Proof(self.short_of(scores, job.world))
        if found := prove_within(board_of(job.world), job.settings, passes, effort):
            scores, route, episodes = found
            return Proof(self.short_of(scores, job.world), episodes, {"route": route, "episodes_to_learn": episodes})
        return None

    def mirrored(self, proof: Proof) -> Proof | None:
        if "route" not in proof.notes:
            return None
        return proof._replace(notes={**proof.notes, "route": proof.notes["route"].translate(str.maketrans("UD", "DU"))})

    def compare(self, proofs: Sequence[Proof], usual: Proof) -> str:
        if "route" not in usual.notes:
            return ""
        routes = Counter(proof.notes["route"] for proof in proofs)
        return (
            "They have the same size and the same amount of danger. "
            f"Best routes take {span(map(len, routes))} steps (the original: {len(usual.notes['route'])}). "
            f"Q-learning needed {span(proof.effort for proof in proofs)} episodes (the original: {usual.effort:,.0f}). "
            f"They have {count(len(routes), 'different best route')}; "
            f"the commonest is on {count(max(routes.values()), 'map')}."
        )


def episodes_from_anywhere(world: World) -> int:
    """Enough for Monte Carlo: 100 exploring starts for each way that the agent and the box could stand."""
    board = board_of(world)
    free = [(row, column) for row in range(board.height) for column in range(board.width)]
    free = [cell for cell in free if cell not in board.dangers]
    return 10_000 * ceil(len(free) * sum(map(board.holds_box, free)) / 100)


MARKERS = [LearnMarker()]
