"""Showing that full marks can be had on a map, by training a learner there and marking it."""

from collections.abc import Mapping
from itertools import chain
from math import ceil
from random import Random
from statistics import median
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.world_info import info_of
from mazepup.course.coursework.subjects.control.routes import score_work
from mazepup.course.coursework.subjects.control.work import Work
from mazepup.course.coursework.subjects.maps import cheapest_way
from mazepup.course.coursework.subjects.marker import Passes, Score
from mazepup.course.coursework.subjects.worlds import box_pushing
from mazepup.training.agent import Agent
from mazepup.training.compare.stretch import policies_at
from mazepup.training.episode import Answers, Episode
from mazepup.training.results.solution import solve
from mazepup.training.trainer import Training
from mazepup.worlds.box_pushing.box_rules import Board

LEARNER: dict[str, Any] = {"learning_rate": 0.5, "gamma": 0.99, "explore": 0.05}
CHECKS, MOST_EPISODES = 40, 50_000


def usual_episodes(world: Any, settings: Mapping[str, Any]) -> int:
    """About three times the episodes that Q-learning needs."""
    learner = {name: settings[name] for name in LEARNER}
    if not solve(world).route().finished:
        raise BadValueError("On this map the best that can be done is not a delivery, so it cannot be set.")
    first = [Training(Agent(world, seed=seed, **learner)).finish() for seed in range(1, 6)]
    needed = median(training.episodes for training in first)
    if not all(training.learnt for training in first) or 3 * needed > MOST_EPISODES:
        raise BadValueError(f"Q-learning does not learn this map in {MOST_EPISODES:,} episodes. Choose an easier one.")
    return 200 * ceil(3 * needed / 200)


def prove_within(
    board: Board, settings: Mapping[str, Any], passes: Passes, episodes: tuple[float, float]
) -> tuple[list[Score], str, int] | None:
    """Train Q-learning with the skeleton's settings. Gives its scores, the best route and the episodes that it needed.

    It gives up as soon as the map is seen to need fewer or more episodes than these.
    """
    world, way, seed = box_pushing(board), cheapest_way(board), settings["seed"]
    assert way is not None
    agent = Agent(world, seed=seed, **{name: settings[name] for name in LEARNER})
    tests, learnt_at, stretch = {}, 0, ceil(settings["episodes"] / CHECKS)
    checks, answers = range(stretch, settings["episodes"] + 1, stretch), Answers(info_of(world), keep=True)
    in_time = sum(episode <= episodes[1] for episode in checks)  # Most maps that are given up need no more training.
    for episode, pick in chain(policies_at(agent, checks[:in_time]), policies_at(agent, checks[in_time:])):
        played = Episode(world, Random(0), world.step_limit, answers=answers)
        while not played.stopped_by:
            played.take(pick(played.state))
        tests[episode] = played.reward
        is_best = played.stopped_by == "goal" and played.reward >= board.goal_reward - way.cost
        learnt_at = (learnt_at or episode) if is_best else 0
        if 0 < learnt_at < episodes[0] or (learnt_at or episode + stretch) > episodes[1]:
            return None
    route = agent.route()
    best, table = (
        route if learnt_at else solve(world).route(),
        {one: dict(agent.table[one]) for one in route.states[:-1]},
    )
    scores = score_work(Work(settings, table, agent.history, [], tests), world, passes)
    return scores, "".join(action[0].upper() for action in best.actions), learnt_at
