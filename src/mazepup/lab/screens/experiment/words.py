"""Saying how an experiment came out, without claiming more than it shows."""

from collections.abc import Sequence
from math import comb, inf

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, sentences
from mazepup.training.compare.crowd import Crowd, Runner
from mazepup.training.compare.tally import mean, percentile

LANES = ("A", "B")
STOPPED = deferred("stopped")
ENDINGS = {"loop": deferred("in a loop"), "hazard": deferred("hit a hazard"), "step limit": deferred("out of steps")}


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


def ending_label(runner: Runner) -> str:
    """How a runner's test ended, in a word or two."""
    test = runner.test
    return (
        plural("{n} step", "{n} steps", test.steps) if test.finished else phrase(ENDINGS.get(test.stopped_by, STOPPED))
    )


def how_it_ended(runner: Runner) -> str:
    if runner.test.finished:
        return plural("Arrives in {n} step.", "Arrives in {n} steps.", runner.test.steps)
    return phrase("Does not arrive: {why}.", why=ending_label(runner))


def draw_result(runner: Runner) -> str:
    if not runner.test.finished:
        return phrase("No winner: neither reaches the goal in the test.")
    if runner.learnt_by:
        return phrase("A draw: both learnt their best route by episode {episode:,}.", episode=runner.learnt_by)
    return plural(
        "A draw: both take {n} step, and neither has learnt its best route.",
        "A draw: both take {n} steps, and neither has learnt its best route.",
        runner.test.steps,
    )


def race_result(pair: Sequence[Runner]) -> str:
    """Say who won one race, and why."""
    won = winner(pair)
    if won is None:
        return draw_result(pair[0])
    best, other, names = pair[won], pair[1 - won], {"winner": LANES[won], "rival": LANES[1 - won]}
    if not other.test.finished:
        return phrase("{winner} wins this time: it reaches the goal in the test, and {rival} does not.", **names)
    if not best.learnt_by:
        return plural(
            "{winner} wins this time: its route takes {n} step, and {rival}'s takes {steps:,}.",
            "{winner} wins this time: its route takes {n} steps, and {rival}'s takes {steps:,}.",
            best.test.steps,
            steps=other.test.steps,
            **names,
        )
    if other.learnt_by:
        return plural(
            "{winner} wins this time: it learnt its best route in {n} episode, and {rival} needed {episodes:,}.",
            "{winner} wins this time: it learnt its best route in {n} episodes, and {rival} needed {episodes:,}.",
            best.learnt_by,
            episodes=other.learnt_by,
            **names,
        )
    return plural(
        "{winner} wins this time: it learnt its best route in {n} episode, and {rival} has not learnt yet.",
        "{winner} wins this time: it learnt its best route in {n} episodes, and {rival} has not learnt yet.",
        best.learnt_by,
        **names,
    )


def many_races_result(crowd: Crowd) -> tuple[str, str]:
    """Give the score of many races, and say whether luck could explain it."""
    races = len(crowd.runners) // 2
    winners = [winner(pair) for pair in zip(crowd.runners[:races], crowd.runners[races:], strict=True)]
    first, second, draws = winners.count(0), winners.count(1), winners.count(None)
    score = phrase("A won {first} and B won {second}.", first=first, second=second)
    if draws:
        score = plural(
            "A won {first} and B won {second}, with {n} draw.",
            "A won {first} and B won {second}, with {n} draws.",
            draws,
            first=first,
            second=second,
        )
    if draws == races:
        return score, phrase("These races show no difference.")
    if chance_of(first, second) >= 0.05:
        return score, phrase("Luck alone could give that score, so it does not show which is better.")
    better = LANES[second > first]
    return score, phrase("Luck alone would rarely give that score, so {lane} is very likely better here.", lane=better)


def usual_pace(crowd: Crowd) -> str:
    """Say how soon each side usually learnt, over many races."""
    races, told = len(crowd.runners) // 2, []
    for lane, runners in zip(LANES, (crowd.runners[:races], crowd.runners[races:]), strict=True):
        middle = percentile((runner.learnt_by or inf for runner in runners), 0.5)
        half = phrase("Half of {lane}'s agents had learnt by episode {episode:,}.", lane=lane, episode=middle)
        told.append(half if middle < inf else phrase("Most of {lane}'s agents did not learn.", lane=lane))
    return sentences(*told)


def luck_result(crowd: Crowd) -> tuple[str, str]:
    """Say how differently agents with the same settings learnt."""
    learnt, runs = crowd.learnt, len(crowd.runners)
    if not learnt:
        none = plural(
            "None of the {agents} has learnt its best route in {n} episode.",
            "None of the {agents} has learnt its best route in {n} episodes.",
            crowd.episodes,
            agents=runs,
        )
        return none, ""
    soonest, latest, luck = min(learnt), max(learnt), phrase("Only luck was different.")
    spread = phrase(
        "The quickest had learnt by episode {soonest:,}, and the slowest by {latest:,}.", soonest=soonest, latest=latest
    )
    when = (
        spread
        if soonest < latest
        else phrase("That took {episodes}.", episodes=plural("{n} episode", "{n} episodes", latest))
    )
    if len(learnt) == runs:
        return phrase("All {agents} have learnt.", agents=runs), sentences(when, luck if soonest < latest else "")
    some = plural("{n} of {agents} has learnt.", "{n} of {agents} have learnt.", len(learnt), agents=runs)
    return some, sentences(when, luck, phrase("To give the rest longer, raise Most episodes."))


def luck_test_result(crowd: Crowd) -> tuple[str, str]:
    """Set the test beside the last episode of training."""
    arrived = [runner for runner in crowd.runners if runner.test.finished]
    told = phrase("In the test, {some} of {agents} reached the goal.", some=len(arrived), agents=len(crowd.runners))
    if not arrived:
        return told, ""
    return told, plural(
        "That took {n} step on average. Their last training episode took {trained}.",
        "That took {n} steps on average. Their last training episode took {trained}.",
        mean(runner.test.steps for runner in arrived),
        trained=number(mean(runner.agent.history.steps[-1] for runner in arrived), 1),
    )
