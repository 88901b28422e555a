"""Saying how an experiment came out, without claiming more than it shows."""

from collections.abc import Sequence
from math import comb, inf

from mazepup.basics.words import count, number
from mazepup.training.compare.comparison import mean, percentile
from mazepup.training.compare.crowd import Crowd, Runner

LANES = ("A", "B")


def standing(runner: Runner) -> tuple[bool, float, float]:
    """Lower is better: arriving counts first, then having learnt early, and failing that a short route."""
    if not runner.test.finished:
        return True, inf, inf
    return (False, runner.learnt_by, 0) if runner.learnt_by else (False, inf, runner.test.steps)


def winner(pair: Sequence[Runner]) -> int | None:
    """Which of two won, or None for a draw."""
    first, second = map(standing, pair)
    return None if first == second else int(second < first)


def chance_of(wins: int, losses: int) -> float:
    """How often tossing a coin gives a score this one-sided, either way round (the sign test).

    >>> chance_of(3, 0), chance_of(2, 2)  # 2 of the 8 ways; every way.
    (0.25, 1.0)
    """
    tosses = wins + losses
    return min(1.0, 2 * sum(comb(tosses, heads) for heads in range(min(wins, losses) + 1)) / (1 << tosses))


def race_result(pair: Sequence[Runner]) -> str:
    """Say who won one race, and why."""
    won = winner(pair)
    if won is None:
        if not pair[0].test.finished:
            return "No winner: neither reaches the goal in the test."
        if pair[0].learnt_by:
            return f"A draw: both learnt their best route by episode {pair[0].learnt_by:,}."
        return f"A draw: both take {count(pair[0].test.steps, 'step')}, and neither has learnt its best route."
    best, other, rival = pair[won], pair[1 - won], LANES[1 - won]
    if not other.test.finished:
        why = f"it reaches the goal in the test, and {rival} does not"
    elif not best.learnt_by:
        why = f"its route takes {count(best.test.steps, 'step')}, and {rival}'s takes {other.test.steps:,}"
    else:
        slower = f"needed {other.learnt_by:,}" if other.learnt_by else "has not learnt yet"
        why = f"it learnt its best route in {count(best.learnt_by, 'episode')}, and {rival} {slower}"
    return f"{LANES[won]} wins this time: {why}."


def many_races_result(crowd: Crowd) -> str:
    """Give the score of many races, and say whether luck could explain it."""
    races = len(crowd.runners) // 2
    winners = [winner(pair) for pair in zip(crowd.runners[:races], crowd.runners[races:], strict=True)]
    first, second, draws = winners.count(0), winners.count(1), winners.count(None)
    score = f"A won {first} and B won {second}" + (f", with {count(draws, 'draw')}." if draws else ".")
    if draws == races:
        return f"{score} These races show no difference."
    if chance_of(first, second) >= 0.05:
        return f"{score} Luck alone could give that score, so it does not show which is better."
    return f"{score} Luck alone would rarely give that score, so {LANES[second > first]} is very likely better here."


def usual_pace(crowd: Crowd) -> str:
    """Say how soon each side usually learnt, over many races."""
    races, told = len(crowd.runners) // 2, []
    for lane, runners in zip(LANES, (crowd.runners[:races], crowd.runners[races:]), strict=True):
        middle = percentile((runner.learnt_by or inf for runner in runners), 0.5)
        half = f"Half of {lane}'s agents had learnt by episode {middle:,}."
        told.append(half if middle < inf else f"Most of {lane}'s agents did not learn.")
    return " ".join(told)


def luck_result(crowd: Crowd) -> str:
    """Say how differently agents with the same settings learnt."""
    learnt, runs = crowd.learnt, len(crowd.runners)
    if not learnt:
        return f"None of the {runs} has learnt its best route in {count(crowd.episodes, 'episode')}."
    who = (
        f"All {runs} have"
        if len(learnt) == runs
        else f"{len(learnt)} of {runs} {'has' if len(learnt) == 1 else 'have'}"
    )
    if min(learnt) == max(learnt):
        told = f"{who} learnt, by episode {learnt[0]:,}."
    else:
        told = f"{who} learnt: the quickest by episode {min(learnt):,}, the slowest by {max(learnt):,}."
    told += " Only luck was different." * (len(learnt) < runs or min(learnt) < max(learnt))
    return told + " To give the rest longer, raise Most episodes." * (len(learnt) < runs)


def luck_test_result(crowd: Crowd) -> str:
    """Set the test beside the last episode of training."""
    arrived = [runner for runner in crowd.runners if runner.test.finished]
    told = f"In the test, {len(arrived)} of {len(crowd.runners)} reached the goal"
    if not arrived:
        return f"{told}."
    tested = mean(runner.test.steps for runner in arrived)
    trained = mean(runner.agent.history.steps[-1] for runner in arrived)
    return f"{told}, in {number(tested, 1)} steps on average. Their last training episode took {number(trained, 1)}."
