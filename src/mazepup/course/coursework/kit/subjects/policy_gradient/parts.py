"""The questions for `softmax` and `discounted_returns`. Each begins with the answer, and works back to the question."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import exp, log
from typing import Any

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .skipping import until_a_bug

SHARES = ((0.15, 0.3, 0.55), (0.1, 0.3, 0.6), (0.1, 0.2, 0.7), (0.15, 0.25, 0.6))
SOFTMAX = "Each chance is exp(its preference), divided by the sum of those."
SHIFT = "Take the highest preference away from each before exp. That changes no chance."
RETURN = "A step's return is its own reward + gamma * the next step's return."
Mistakes = list[tuple[str, Sequence[Sequence[float]], str]]  # Each one's name, the numbers that show it, and advice.


def close(found: Sequence[float], right: Sequence[float], within: float = 1e-3) -> bool:
    """Whether two lists agree, but for rounding."""
    return len(found) == len(right) and all(abs(one - other) <= within for one, other in zip(found, right, strict=True))


def some_chances(trial: Trial) -> list[float]:
    """Three chances that differ, in no order. Their logarithms are preferences that give them."""
    low, middle, high = trial.rng.choice(SHARES)
    return trial.rng.choice([[middle, high, low], [middle, low, high], [high, low, middle], [low, high, middle]])


def rewards_for(returns: Sequence[float], gamma: float) -> list[float]:
    """The rewards that have these returns.

    >>> rewards_for([-4, -6, -8], 0.5)
    [-1.0, -2.0, -8.0]
    """
    return [float(now - gamma * later) for now, later in pairwise([*returns, 0])]


def some_returns(trial: Trial) -> list[float]:
    """Three returns, chosen so that at gamma 0.5 no usual mistake gives them, or gives what another does."""
    size = trial.rng.choice([-3, -2, -1, 1, 2, 3])
    return [size * value for value in trial.rng.choice([(4.0, 6.0, 8.0), (5.0, 6.0, 8.0), (6.0, 10.0, 16.0)])]


def as_list(given: Any, length: int, each: str) -> list[float]:
    """What a function gave back, if it is the right number of numbers."""
    if not isinstance(given, list | tuple) or not all(isinstance(value, int | float) for value in given):
        raise KitError("result-shape", f"It gave back {given!r:.60}. Give a list with a number for each {each}.")
    if len(given) != length:
        raise KitError("wrong-length", f"It gave {len(given)} numbers, not {length}. Give one for each {each}.")
    return [float(value) if not abs(value) > 1e300 else float("inf") for value in given]


def _softmax(trial: Trial, preferences: Sequence[float], right: Sequence[float]) -> tuple[list[float], str]:
    found = as_list(trial.function(list(preferences)), len(right), "preference")
    given = ", ".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in preferences)
    return found, f"For {given} the chances should be {shown(right)}. Yours are {shown(found)}."


def chances(trial: Trial) -> None:
    """It turns preferences into chances."""
    right, total = some_chances(trial), trial.rng.choice([20, 40])
    preferences = [log(total * chance) for chance in right]
    found, saw = _softmax(trial, preferences, right)
    if close(found, right):
        return
    saw += f" Here exp gives {shown(map(exp, preferences))}, which add up to {total}."
    if not abs(sum(found) - 1) < 0.01:
        raise KitError("chances-do-not-add-up", f"{saw} Yours add up to {sum(found):.3g}, not 1. {SOFTMAX}")
    for shift in (0, max(preferences), min(preferences)):
        if close([chance * (sum(preferences) - 3 * shift) for chance in found], [one - shift for one in preferences]):
            raise KitError("no-exp", f"{saw} You shared out the preferences themselves. {SOFTMAX}")
    if close([one * other for one, other in zip(found, right, strict=True)], [found[0] * right[0]] * 3):
        raise KitError("prefers-the-lowest", f"{saw} A higher preference needs a higher chance. Look for a minus sign.")
    if close(sorted(found), sorted(right)):
        raise KitError("out-of-order", f"{saw} Keep the chances in the order of the preferences.")
    raise KitError("wrong-chances", f"{saw} {SOFTMAX}")


def any_length(trial: Trial) -> None:
    """It works for any number of actions, and shares equally among those that tie."""
    for length, value in ((1, 0.0), (2, 0.0), (trial.rng.randint(4, 6), -float(trial.rng.randint(1, 5)))):
        found, saw = _softmax(trial, [value] * length, right := [1 / length] * length)
        if not close(found, right):
            raise KitError("wrong-chances", f"{saw} {SOFTMAX}")
    size = trial.rng.randint(1, 3)
    found, saw = _softmax(trial, [0, size], right := [1 / (1 + exp(size)), 1 / (1 + exp(-size))])
    if not close(found, right):
        raise KitError("whole-numbers", f"{saw} These are whole numbers, and an array of those cannot hold fractions.")


def huge(trial: Trial) -> None:
    """It works for huge preferences."""
    shares, size = some_chances(trial), 1000.0 * trial.rng.randint(1, 5)
    cases = [([shift + log(chance) for chance in shares], shares) for shift in (size, -size)]
    for preferences, right in [*cases, ([-size, size, -size / 2], [0.0, 1.0, 0.0])]:
        try:
            found, saw = _softmax(trial, preferences, right)
        except KitError as error:
            found, saw = [], f"It fails for preferences near {max(preferences):.0f}. {error}."
        if not close(found, right):
            raise KitError("overflow", f"{saw} A computer cannot hold exp(1000), and exp(-1000) comes to 0. {SHIFT}")


def _returns(trial: Trial, rewards: Sequence[float], gamma: float, right: Sequence[float]) -> tuple[list[float], str]:
    found = as_list(trial.function(list(rewards), gamma), len(right), "reward")
    saw = f"At gamma {gamma:g}, the rewards {shown(rewards)} have the returns {shown(right)}"
    if len(right) > 1:
        saw += f": the first is {rewards[0]:g} + {gamma:g} * {right[1]:g}"
    return found, f"{saw}. Yours are {shown(found)}."


def name_returns(found: Sequence[float], right: Sequence[float], gamma: float) -> tuple[str, str]:
    """Which mistake gives these returns, and what to do about it."""
    rewards = rewards_for(right, gamma)
    forwards = list(accumulate(rewards, lambda total, reward: reward + gamma * total))
    mistakes: Mistakes = [
        ("returns-reversed", [right[::-1]], "They are in reverse. If you add up from the end, turn the list round."),
        ("returns-forwards", [forwards, forwards[::-1]], "A return is what comes after a step. Add up from the end."),
        ("no-future", [rewards], f"Those are the rewards alone. {RETURN}"),
        ("whole-return", [[right[0]] * len(right)], "Each step needs its own return, without the rewards before it."),
        ("gamma-on-reward", [[gamma * one for one in right]], f"A step's own reward counts in full. {RETURN}"),
        ("returns-shifted", [[*right[1:], 0], [0, *right[:-1]]], f"They are one step out. {RETURN}"),
        (
            "discounts-from-the-start",
            [[gamma**step * one for step, one in enumerate(right)]],
            "Count the powers of gamma from each step, not from the start of the episode.",
        ),
    ]
    for name, lists, advice in mistakes:
        if any(close(found, one, 0.02) for one in lists):
            return name, advice
    if found[-1] and close(found[-1:], right[-1:], 0.02):
        used = (found[-2] - rewards[-2]) / found[-1]
        if close(rewards_for(found, used), rewards, 0.05):
            return "gamma-ignored", f"Those are for gamma {used:.2g}. Use the gamma that is given."
    if close([sum(found)], [0], 0.02):
        return "returns-normalised", "They add up to 0. Do not take their mean away, or scale them."
    return "wrong-returns", RETURN


def returns(trial: Trial) -> None:
    """It gives each step its return."""
    right = some_returns(trial)
    found, saw = _returns(trial, rewards_for(right, 0.5), 0.5, right)
    if not close(found, right):
        name, advice = name_returns(found, right, 0.5)
        raise KitError(name, f"{saw} {advice}")


@until_a_bug
def any_rewards(trial: Trial) -> None:
    """It works for one reward, for rewards that repeat, and for rewards of 0."""
    size = float(trial.rng.randint(1, 5))
    for shape in ([8], [15, 14, 12, 8], [1, 2, 4, 8, -8, 0]):
        right = [size * value for value in shape]
        found, saw = _returns(trial, rewards_for(right, 0.5), 0.5, right)
        if not close(found, right):
            raise KitError("wrong-returns", f"{saw} {RETURN} Rewards that repeat, or are 0, are no different.")


@until_a_bug
def whole_numbers(trial: Trial) -> None:
    """It keeps fractions when the rewards are whole numbers."""
    last = trial.rng.choice([3, 5, 7, 9])
    found, saw = _returns(trial, [0, 0, last], 0.5, right := [last / 4, last / 2, last])
    if not close(found, right):
        if found == [last // 4, last // 2, last]:
            raise KitError("whole-numbers", f"{saw} An array of whole numbers drops fractions. Use dtype=float.")
        raise KitError("wrong-returns", f"{saw} {RETURN}")


@until_a_bug
def any_gamma(trial: Trial) -> None:
    """It works for any gamma from 0 to 1."""
    right = some_returns(trial)
    for gamma in (1.0, trial.rng.choice([0.25, 0.75]), 0.0):
        try:
            found, saw = _returns(trial, rewards_for(right, gamma), gamma, right)
        except KitError as error:
            found, saw = [], f"It fails at gamma {gamma:g}. {error}."
        if not close(found, right):
            if gamma:
                raise KitError("gamma-ignored", f"{saw} Use the gamma that is given.")
            raise KitError("gamma-zero", f"{saw} At gamma 0 each return is its reward. Do not divide by gamma.", "slip")
