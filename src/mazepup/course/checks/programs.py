"""Checks that try a pupil's own update rule or staircase on examples, to name what is wrong with it."""

from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from operator import add, mul, sub
from types import FunctionType
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, number, percent, quoted, sentences
from mazepup.basics.world import actions_of, check_outcomes, starts_of
from mazepup.course.checks import Found, Trial, check, fits
from mazepup.learning.method import Rule
from mazepup.learning.rules import q_update
from mazepup.training.own_code.rule import check_rule
from mazepup.training.results.solution import known_world

# Old value, reward, best next value, learning rate and gamma. No two are alike, so no two slips look alike.
SAMPLES = ((2.0, -1.0, 10.0, 0.25, 0.9), (-3.0, 5.0, 7.0, 0.6, 0.3), (0.5, 0.2, -4.0, 0.1, 1.0))
OLD, REWARD, BEST, RATE, GAMMA = range(5)
SLIPS: dict[str, tuple[Rule, ...]] = {
    "none": (q_update,),
    "never-changes": (lambda old, reward, best, rate, gamma: old,),
    "no-learning-rate": (lambda old, reward, best, rate, gamma: reward + gamma * best,),
    "piles-up": (
        lambda old, reward, best, rate, gamma: old + rate * (reward + gamma * best),
        lambda old, reward, best, rate, gamma: old + rate * (reward + gamma * best + old),
        lambda old, reward, best, rate, gamma: old + reward + gamma * best,
    ),
    "only-the-change": (lambda old, reward, best, rate, gamma: rate * (reward + gamma * best - old),),
    "backwards": (lambda old, reward, best, rate, gamma: old - rate * (reward + gamma * best - old),),
    "swapped": (lambda old, reward, best, rate, gamma: q_update(old, reward, best, gamma, rate),),
}
LEFT_OUT = {"no-future": BEST, "no-gamma": GAMMA, "no-reward": REWARD}
# Ways to write Q-learning's rule, with the brackets taken out.
UNBRACKETED = (
    "old + rate * reward + gamma * best - old",  # verbatim
    "old + rate * reward + best * gamma - old",  # verbatim
    "old + rate * gamma * best + reward - old",  # verbatim
    "old + reward + gamma * best - old * rate",  # verbatim
    "one - rate * old + rate * reward + gamma * best",  # verbatim
)


def _bracketings(words: Sequence[str], values: dict[str, float]) -> Iterator[float]:
    """What a sum comes to, with its brackets in each possible place."""
    if len(words) == 1:
        yield values[words[0]]
    for at in range(1, len(words), 2):
        for left in _bracketings(words[:at], values):
            for right in _bracketings(words[at + 1 :], values):
                yield {"+": add, "-": sub, "*": mul}[words[at]](left, right)


@cache
def _with_any_brackets() -> list[tuple[float, ...]]:
    """What each bracketing gives for the samples."""
    named = [dict(zip(("old", "reward", "best", "rate", "gamma"), sample, strict=True), one=1.0) for sample in SAMPLES]
    return [
        answers
        for text in UNBRACKETED
        for answers in zip(*(_bracketings(text.split(), values) for values in named), strict=True)
    ]


def _rule(trial: Trial) -> Any:
    rule = trial.rig.setup.get("rule", q_update)
    check_rule(rule)
    return rule


def _answers(rule: Rule, changed: int | None = None) -> list[float]:
    """What a rule gives for each sample, perhaps with one of the five numbers halved."""
    return [float(rule(*(x / 2 if at == changed else x for at, x in enumerate(sample)))) for sample in SAMPLES]


def _slip_of(rule: Rule) -> str:
    answers = _answers(rule)

    def is_like(others: Sequence[float]) -> bool:
        return all(map(fits, answers, others))

    slips = [name for name, forms in SLIPS.items() if any(is_like(_answers(form)) for form in forms)]
    slips += [name for name, place in LEFT_OUT.items() if is_like(_answers(rule, place))]
    return slips[0] if slips else "bracket" if any(map(is_like, _with_any_brackets())) else "other"


@check((*SLIPS, *LEFT_OUT, "bracket", "prints", "no-return", "not-a-number", "other"), luck=False)
def rule_slip(trial: Trial) -> Found:
    """Which well-known slip the update rule has: "none" if it is Q-learning's own."""
    rule = _rule(trial)
    with redirect_stdout(StringIO()):
        answers = [rule(*sample) for sample in SAMPLES]
        odd = [(sample, new) for sample, new in zip(SAMPLES, answers, strict=True) if not hasattr(new, "__float__")]
        slip = "not-a-number" if odd else _slip_of(rule)
    sample, new = odd[0] if odd else (SAMPLES[0], answers[0])
    if new is None:
        slip = "prints" if isinstance(rule, FunctionType) and "print" in rule.__code__.co_names else "no-return"
    words = phrase(
        "Your rule({numbers}) gives {yours}. Q-learning gives {right}.",
        numbers=", ".join(map(number, sample)),
        yours=quoted(new) if odd else number(float(new), 6),
        right=number(q_update(*sample)),
    )
    return Found(slip, words)


def _shares(trial: Trial) -> list[float] | None:
    """How far the rule moves each sample towards its target, if it leaves a value that is on target alone."""
    if trial.measure("rule_slip").value in ("prints", "no-return", "not-a-number"):
        return None
    rule, shares = _rule(trial), []
    with redirect_stdout(StringIO()):
        for old, reward, best, rate, gamma in SAMPLES:
            target = reward + gamma * best
            if not fits(float(rule(target, reward, best, rate, gamma)), target):
                return None
            shares.append((float(rule(old, reward, best, rate, gamma)) - old) / (target - old))
    return shares


@check(bool, luck=False)
def rule_aims_right(trial: Trial) -> Found:
    """Whether the rule moves a value towards reward + gamma * best_next, and never past it."""
    shares = _shares(trial)
    return Found(bool(shares and 0 < min(shares) <= max(shares) < 1.000001), trial.measure("rule_slip").words)


@check(float, luck=False)
def rule_share(trial: Trial) -> Found:
    """The largest share of the way to its target that the rule moves a value."""
    if not (shares := _shares(trial)):
        return Found(None, trial.measure("rule_slip").words)
    return Found(
        max(shares), phrase("Your rule moves a value {share} of the way to its target.", share=percent(max(shares)))
    )


TOP = 6  # The stair at which an episode ends.
STAIR_SLIPS = ("none", "start", "goes-down", "stays", "skips", "never-ends", "ends-early", "cost", "other")
Landings = dict[tuple[Any, float, bool], float]  # The chance of each stair, reward and `done`.


def _landings(world: Any, stair: int, action: Any) -> Landings:
    landings: Landings = {}
    for chance, to, reward, done in check_outcomes(world.outcomes(stair, action), stair, action):
        landing = (min(to, TOP) if isinstance(to, int | float) else to, reward, done)  # Past the top is the top.
        landings[landing] = landings.get(landing, 0) + chance
    return landings


def _is_walk(action: Any) -> bool:
    return str(action).strip().lower() == "walk"


def _jumps(world: Any) -> Iterator[tuple[int, Any, Landings]]:
    """Each stair's actions other than the walk, and what comes of it."""
    for stair in range(TOP):
        for action in actions_of(world, stair):
            if not _is_walk(action):
                yield stair, action, _landings(world, stair, action)


def _told(stair: int, action: Any, landings: Landings) -> str:
    stairs: dict[Any, float] = {}
    for (to, _, _), chance in landings.items():
        stairs[to] = stairs.get(to, 0) + chance
    places = [quoted(to) if len(stairs) == 1 else f"{quoted(to)} ({percent(stairs[to])})" for to in stairs]
    return phrase(
        "From stair {stair}, {action} goes to stair {stairs}.",
        stair=stair,
        action=quoted(action),
        stairs=listing(places, "or"),
    )


def _stair_slip(stair: int, action: Any, landings: Landings, allowed: Sequence[int]) -> Found | None:
    """What is wrong with one move, which may land on any of the `allowed` stairs."""
    told = _told(stair, action, landings)
    for to, reward, done in landings:
        if not isinstance(to, int | float):
            return Found("other", told)
        if to not in allowed:
            how = "goes-down" if to < stair else "stays" if to == stair else "skips" if to > max(allowed) else "other"
            return Found(how, told)
        if done and to < TOP:
            return Found("ends-early", phrase("The episode ends on stair {stair}.", stair=to))
        if to == TOP and not done:
            return Found("never-ends", phrase("The episode does not end on stair {stair}.", stair=to))
        if not fits(reward, -1):
            earns = phrase("That earns {reward}, but each action must earn -1.", reward=number(reward))
            return Found("cost", sentences(told, earns))
    return None


@check((*STAIR_SLIPS, "missing"), luck=False)
def walk_slip(trial: Trial) -> Found:
    """What is wrong with the walk: "none" if it goes up one stair for a cost of 1, from stair 0 to the top."""
    world = known_world(trial.world)
    if (starts := list(starts_of(world))) != [0]:
        return Found("start", phrase("The robot starts at {start}.", start=listing(map(quoted, starts), "or")))
    for stair in range(TOP):
        walks = [action for action in actions_of(world, stair) if _is_walk(action)]
        if not walks:
            return Found("missing", phrase('Stair {stair} has no action called "walk".', stair=stair))
        if slip := _stair_slip(stair, walks[0], _landings(world, stair, walks[0]), [stair + 1]):
            return slip
    return Found("none", phrase("A walk goes up one stair."))


@check((*STAIR_SLIPS, "missing"), luck=False)
def jump_slip(trial: Trial) -> Found:
    """What is wrong with the other actions: "none" if each goes up two stairs, or else fails and stays put."""
    jumps = list(_jumps(known_world(trial.world)))
    if without := set(range(TOP - 1)) - {stair for stair, _, _ in jumps}:  # The last stair needs no jump.
        return Found("missing", phrase("Stair {stair} has no jump.", stair=min(without)))
    for stair, action, landings in jumps:
        if slip := _stair_slip(stair, action, landings, [stair, min(stair + 2, TOP)]):
            return slip
        if all(to == stair for to, _, _ in landings):
            return Found("stays", _told(stair, action, landings))
    return Found("none", phrase("A jump goes up two stairs."))


@check(float, luck=False)
def jump_fails(trial: Trial) -> Found:
    """The chance that a jump stays put, if it is the same from every stair."""
    jumps = list(_jumps(known_world(trial.world)))
    fails = [sum(chance for (to, _, _), chance in landings.items() if to == stair) for stair, _, landings in jumps]
    if not jumps:
        return Found(None, phrase("Stair {stair} has no jump.", stair=0))
    if other := [jump for jump, chance in zip(jumps, fails, strict=True) if not fits(chance, fails[0])]:
        return Found(None, sentences(_told(*jumps[0]), _told(*other[0])))
    return Found(fails[0], phrase("A jump stays put {share} of the time.", share=percent(fails[0])))
