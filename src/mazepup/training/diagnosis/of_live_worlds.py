"""A live world has no exact answer. So a rover is tested, and advice is tried on a copy before it is given."""

from collections.abc import Generator, Iterator
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase, plural
from mazepup.training.diagnosis.approximation.evidence import Evidence, Fault
from mazepup.training.diagnosis.approximation.of_agents import IN_LIVE_WORLDS
from mazepup.training.diagnosis.finding import Diagnosis, Fix
from mazepup.training.own_code.dictionaries import kept_by_decimals
from mazepup.training.results.testing import DRIVING_TESTS, drives_badly, driving_result, tried_routes
from mazepup.training.solving import Solving
from mazepup.training.trainer import Training
from mazepup.worlds.adapting import snapshot

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

MOST_TRIED_ALONE = 4  # With more settings than this, they are only put back all together.


def with_no_referee(agent: "Agent") -> Diagnosis:
    """Diagnose an agent in a live world."""
    *_, found = examine(agent)
    assert found is not None
    return found


def examine(agent: "Agent", *, at_home: bool = False) -> Iterator[Diagnosis | None]:
    """Do the same a little at a time. It gives None until the last. `at_home` tests a car on its own tracks."""
    if not agent.in_force.settings.rate_at(len(agent.history)):
        headline = phrase("The learning rate is 0, so it is not learning.")
        yield Diagnosis(agent, "not-learning", headline, fix=Fix({"learning_rate": 0.5}))
    elif not agent.steps:
        yield Diagnosis(agent, "too-little-training", phrase("It has not trained yet."), fix=Fix())
    elif told := kept_by_decimals(agent):
        yield Diagnosis(agent, "own-rule", phrase("Your method never meets the same state twice."), told)
    elif agent.in_force.info.rover:
        yield (yield from _driving(agent, at_home))
    elif agent.in_force.info.solved_at is not None:
        yield _against_the_mark(agent)
    elif fault := _fault_of_weights(agent):
        yield Diagnosis(agent, *fault[:4])
    else:
        explanation = phrase(
            "It can only be tried, not solved. Look at agent.history and agent.test() to see how it is doing."
        )
        yield Diagnosis(
            agent, "no-exact-answer", phrase("This world has no exact answer to compare with."), explanation
        )


def _fault_of_weights(agent: "Agent", tested: float | None = None) -> Fault | None:
    seen = Evidence.of(agent, tested)
    return next(filter(None, (question(seen) for question in IN_LIVE_WORLDS)), None) if seen else None


def _against_the_mark(agent: "Agent") -> Diagnosis:
    test = agent.test()
    verdict, headline = test.sentence(), phrase("It has not solved this world.")
    if test.solved:
        return Diagnosis(agent, "none", phrase("It has solved this world."), verdict)
    if test.is_cut_short:
        fix = Fix({"step_limit": None}) if "step_limit" in agent.given() else None
        fix = fix or (Fix(world={"step_limit": None}) if agent.in_force.info.control else None)
        return Diagnosis(agent, "step-limit", phrase("Its episodes are cut off too soon."), verdict, fix)
    if fault := _fault_of_weights(agent, test.reward):
        return Diagnosis(agent, *fault[:4], notes=[verdict])
    steps = plural("{n} step", "{n} steps", agent.steps)
    if agent.steps < Solving(agent).budget and not agent.in_force.warning:
        told = phrase("It has had {steps}, and no fault was found.", steps=steps)
        return Diagnosis(agent, "too-little-training", phrase("It needs more training."), told, Fix(), notes=[verdict])
    told = agent.in_force.warning or phrase("It has had {steps}, and what holds it back was not found.", steps=steps)
    given = dict.fromkeys(agent.given().keys() - {"method"})
    fix = Fix(dict(sorted(given.items())), forget=True) if given and not agent.in_force.warning else None
    return Diagnosis(agent, "no-exact-answer", headline, told, fix, notes=[verdict])


def _driving(agent: "Agent", at_home: bool) -> Generator[None, None, Diagnosis]:
    passed = yield from _tests_passed(agent, at_home)
    if not drives_badly(agent.world, passed / DRIVING_TESTS):
        explanation = phrase("This world has no exact answer, so there may be a better way to drive.")
        return Diagnosis(agent, "no-exact-answer", driving_result(passed, DRIVING_TESTS, badly=False), explanation)
    headline = driving_result(passed, DRIVING_TESTS, badly=True)
    if agent.world.uses_ir_sim:
        explanation = phrase(
            "ir-sim is too slow to try changes in. Train it with the built-in simulator, and ask again there."
        )
        return Diagnosis(agent, "no-exact-answer", headline, explanation)

    fixes = _fixes_to_try(agent)
    for fix in (Fix(), *fixes):
        twin = agent.copy()
        twin.world = snapshot(agent.world)
        twin.take_past(twin.past, has_own_seed=True)  # The same agent always gets the same advice.
        fix.apply(twin)
        training = Training(twin)
        while not training.over:
            training.run_for(0.02)
            yield
        passed = yield from _tests_passed(twin, at_home)
        if not drives_badly(twin.world, passed / DRIVING_TESTS):
            if fix.forget:
                explanation = phrase(
                    "More training was not enough for a copy of it. A copy with the change below passed {passed} of "
                    "{tests}.",
                    passed=passed,
                    tests=DRIVING_TESTS,
                )
                return Diagnosis(agent, "no-exact-answer", headline, explanation, fix)
            explanation = plural(
                "A copy of it trained for {n} more episode, and then passed {passed} of {tests}.",
                "A copy of it trained for {n} more episodes, and then passed {passed} of {tests}.",
                training.episodes,
                passed=passed,
                tests=DRIVING_TESTS,
            )
            return Diagnosis(agent, "too-little-training", headline, explanation, fix)
    explanation = phrase(
        "A copy of it did not drive well with more training, or with any of the changes that were tried. "
        "The arena may be too hard for these senses and moves."
    )
    return Diagnosis(agent, "no-exact-answer", headline, explanation)


def _tests_passed(agent: "Agent", at_home: bool) -> Generator[None, None, int]:
    passed = 0
    if at_home:
        routes = tried_routes(agent, Random(f"test {agent.seed}"), agent.learner.policy(), at_home=True)  # verbatim
        for route in islice(routes, DRIVING_TESTS):
            passed += route.finished
            yield
    else:
        passed = agent.test(DRIVING_TESTS).history.arrivals()
        yield
    return passed


def _fixes_to_try(agent: "Agent") -> list[Fix]:
    """Put back each setting that was given, and then all of them. Last, slow down, which helps in a tight arena."""
    of_agent = dict.fromkeys(sorted(agent.given(), key=lambda name: name != "method"))  # A network has other limits.
    of_agent |= dict.fromkeys(["rule"] * bool(agent.rule))
    of_world = dict.fromkeys([*agent.world.given(), *["reward"] * bool(agent.world.reward)])
    alone = [Fix({name: None}, forget=True) for name in of_agent if name != "hidden"]
    alone += [Fix(world={name: None}, forget=True) for name in of_world]
    together = [Fix(of_agent, of_world, forget=True)] * (len(alone) > 1)
    slower = [Fix(world={"speed": agent.world.speed / 2}, forget=True)] * (agent.world.speed >= 20)
    return alone * (len(alone) <= MOST_TRIED_ALONE) + together + slower
