"""Choosing the learning rate and the episodes that an assignment leaves out, by trying the model solution."""

from collections.abc import Collection, Mapping
from typing import Any

from mazepup.course.coursework.kit.rules import World
from mazepup.course.coursework.kit.subjects.policy_gradient.world import SeenEnvironment, first_preferences
from mazepup.course.coursework.subjects.policy_gradient import solution
from mazepup.course.coursework.subjects.policy_gradient.exact import Referee, facts_of

SEEDS, ENOUGH, MOST_STEPS = (11, 12, 13), 0.95, 100_000


def suited(name: str, world: World, settings: Mapping[str, Any], given: Collection[str]) -> dict[str, Any]:
    """The shortest run, at the lowest rate, that goes far enough on every seed. If none does, the one that did best."""
    referee, facts = Referee(world, settings["gamma"]), facts_of(world, settings["gamma"])

    def gain(tried: Mapping[str, Any], seed: int) -> float:
        env = SeenEnvironment(world, seed)
        getattr(solution, name)(env, learnt := first_preferences(env, facts["head_start"]), **tried, seed=seed)
        return float(referee.worth(learnt).value - facts["first_value"]) / float(
            facts["best_value"] - facts["first_value"]
        )

    # An episode's whole update grows with its returns and with its length, and it should be small.
    values = referee.worth(first_preferences(referee.env, facts["head_start"])).values.values()
    size = max(abs(facts["best_value"]), *map(abs, values)) * max(10, facts["first_steps"])
    rates = [float(f"{times / size:.1g}") for times in (0.3, 1, 3, 9)]
    longer = [times * settings["episodes"] for times in (4, 16) if "episodes" not in given]
    results = []
    for episodes in (settings["episodes"], *(one for one in longer if one * facts["first_steps"] <= MOST_STEPS)):
        for rate in [settings["learning_rate"]] if "learning_rate" in given else rates:
            tried = {**settings, "episodes": episodes, "learning_rate": rate}
            least = gain(tried, SEEDS[0])
            if least > ENOUGH / 2:  # Otherwise the other seeds cannot save it.
                least = min(least, *(gain(tried, seed) for seed in SEEDS[1:]))
            if least >= ENOUGH:
                return tried
            results.append((least, tried))
    return max(results, key=lambda result: result[0])[1]
