"""The questions that are put to all three learners. In an episode of one step, they should all do the same."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from ...rules import listed_world
from .scripts import END, SIZE, Played
from .working import Mistake, Paper, Work, examiner_of, is_near

RULE = "The rule is old + learning_rate * (target - old)."
ASKED = 5


def plays(trial: Trial) -> None:
    """It plays episodes, each to its end."""
    examiner = examiner_of(trial)
    played = examiner.play([[(1, 0, 2), (2, 0, 3), (3, 0, END)]] * ASKED)
    history = played.env.history
    if not played.env.total_steps:
        raise KitError(
            "no-episodes", "It took no steps. Learn from env.reset() and env.step(action), and nothing else."
        )
    if not history or history[0].ending == "stopped":
        raise KitError("stops-early", "It left an episode of three steps before its end. Go on until done is True.")
    if len(history) == 1:
        raise KitError("one-episode", f"It played 1 episode of {ASKED}. Put the return after the loop, not inside it.")
    trial.found["episodes"] = len(history)
    examiner.extra_episodes = ASKED - len(history) if abs(ASKED - len(history)) == 1 else 0


def fresh_start(trial: Trial) -> None:
    """Each call begins afresh."""
    examiner = examiner_of(trial)
    first, other, again = (examiner.play([[(1, reward, END)]]) for reward in (8, -800, 8))
    if examiner.is_linear and (stray := [tile for tile in (0, 1, 2, 3, 4, 5, 8) if other.weights[tile]]):
        told = f"State 1 lies in tile 7 alone, but after a step from it weight {stray[0]} is "
        advice = "Make new weights in each call, all 0. Change only those whose places are in features[state]."
        raise KitError("wrong-weights-changed", f"{told}{other.weights[stray[0]]:.5g}. {advice}")
    if not is_near(first.values[1], again.values[1]):
        raise KitError(
            "values-kept",
            f"The same episode gave {first.values[1]:.5g} in one call and {again.values[1]:.5g} in another. "
            "Make the values, and any counts, inside the function. Do not start them at random.",
        )


def _by_rule(rewards: Sequence[float], rule: Callable[[float, float, float], float]) -> Work:
    """What another rule would make of state 1. It is given the old value, the reward and the learning rate."""

    def work(paper: Paper) -> Paper:
        for reward in rewards:
            paper.set(rule(paper.values[1], reward, paper.reading.rate))
        return paper

    return work


def _towards(rewards: Sequence[float], target: Callable[[Paper, float], float]) -> Work:
    def work(paper: Paper) -> Paper:
        for reward in rewards:
            paper.move(1, target(paper, reward))
        return paper

    return work


def _single_steps(trial: Trial, rewards: Sequence[float], more: Sequence[Mistake], advice: str) -> None:
    examiner = examiner_of(trial)
    played = examiner.play([[(1, reward, END)] for reward in rewards])
    idle = "Update the state that the step began in, also on the step that ends an episode."
    rules: dict[str, tuple[Callable[[float, float, float], float], str]] = {
        "nothing-learnt": (lambda old, reward, rate: old, idle),
        "no-learning-rate": (lambda old, reward, rate: reward, f"It jumps all the way to the target. {RULE}"),
        "rate-backwards": (lambda old, reward, rate: reward + rate * (old - reward), f"The two are swapped. {RULE}"),
        "wrong-sign": (lambda old, reward, rate: old - rate * (reward - old), f"It moves away from the target. {RULE}"),
        "values-pile-up": (lambda old, reward, rate: old + rate * reward, f"The old value is not taken off. {RULE}"),
        "rewards-added-up": (lambda old, reward, rate: old + reward, f"It only adds the targets up. {RULE}"),
        "old-value-lost": (lambda old, reward, rate: rate * (reward - old), f"Add the change to the value. {RULE}"),
        "brackets": (lambda old, reward, rate: rate * reward, f"Only learning_rate * target is left. {RULE}"),
    }
    mistakes = [Mistake(name, _by_rule(rewards, rule), told) for name, (rule, told) in rules.items()]
    shrunk = _towards(rewards, lambda paper, reward: paper.gamma * (reward + paper.values[END]))
    own = _towards(rewards, lambda paper, reward: reward + paper.gamma * paper.values[1])
    both = _towards(rewards, lambda paper, reward: reward + (1 - paper.gamma) * paper.values[1])
    mistakes += [
        Mistake("gamma-on-reward", shrunk, "gamma shrinks only what comes later. The first reward counts in full."),
        Mistake("own-value-as-future", own, "The future is the next state's value, and is 0 after an ending."),
        Mistake("gamma-on-old-value", both, "gamma multiplies the future alone, and not the old value."),
    ]
    if examiner.is_linear:
        thinned = _by_rule(rewards, lambda old, reward, rate: old + rate / SIZE * (reward - old))
        mistakes.append(Mistake("rate-divided-by-size", thinned, "Divide by len(features[state]), and not by size."))
    right = _towards(rewards, lambda paper, reward: reward + paper.gamma * paper.values[END])
    examiner.expect(played, [right], [*mistakes[:2], *more, *mistakes[2:]], advice)


def one_step(trial: Trial) -> None:
    """After one step, a value has moved part of the way to the reward."""
    _single_steps(trial, examiner_of(trial).rewards[:1], [], RULE)


def several_episodes(trial: Trial) -> None:
    """Each episode builds on the one before."""
    rewards = examiner_of(trial).rewards

    def averaged(paper: Paper) -> Paper:
        return paper.set(sum(rewards) / len(rewards))

    mistakes = [
        Mistake(
            "values-wiped",
            lambda paper: paper.move(1, rewards[-1]),
            "Only the last episode counts. Make the values once, and add to them in every episode.",
        ),
        Mistake(
            "first-episode-only",
            lambda paper: paper.move(1, rewards[0]),
            "Only the first episode counts. Clear any record of visits before each episode.",
        ),
        Mistake("rate-ignored", averaged, "That is the plain average. Move by learning_rate each time."),
    ]
    try:
        _single_steps(trial, rewards, mistakes, f"{RULE} Keep learning_rate the same throughout.")
    except KitError as error:
        if error.name == "wrong-values" and _runs_together(trial):
            advice = "One episode's rewards reach another's states. Clear any steps and totals before each episode."
            raise KitError("episodes-run-together", f"{str(error).partition(RULE)[0]}{advice}") from None
        raise


def _runs_together(trial: Trial) -> bool:
    """Whether a state's value depends on the reward of an episode that it is not in."""
    usual, later, earlier = (
        examiner_of(trial).play([[(1, first, END)], [(2, second, END)]]).values
        for first, second in ((8, 8), (8, 80), (80, 8))
    )
    return not is_near(usual[1], later[1]) or not is_near(usual[2], earlier[2])


def any_start(trial: Trial) -> None:
    """It begins each episode where env.reset() says."""
    examiner = examiner_of(trial)
    first, second, _ = examiner.rewards

    def right(paper: Paper) -> Paper:
        past = paper.gamma * paper.values[END]
        return paper.move(1, first + past).move(2, second + past)

    def stuck(paper: Paper) -> Paper:
        past = paper.gamma * paper.values[END]
        return paper.move(1, first + past).move(1, second + past)

    advice = "An episode may begin in any state. Write state = env.reset()."
    played = examiner.play([[(1, first, END)], [(2, second, END)]])
    examiner.expect(played, [right], [Mistake("start-ignored", stuck, advice)], advice)


def long_episode(trial: Trial) -> None:
    """It plays a long episode to its end too."""
    steps = min(trial.job.world["step_limit"] - 1, 600)
    env = examiner_of(trial).play([[(1, 0, 1)] * steps + [(1, 0, END)]], steps + 9).env
    if (taken := env.history[0].steps if env.history else env.timesteps) <= steps:
        raise KitError("stops-early", f"It left an episode after {taken} steps. Go on until done is True.")


def follows_the_policy(trial: Trial) -> None:
    """It chooses each action with the chance that the policy gives."""
    chances = trial.rng.choice([(0.0, 0.2, 0.8), (0.8, 0.0, 0.2), (0.2, 0.8, 0.0)])
    policy = {1: dict(zip(("left", "stay", "right"), chances, strict=True)), 2: {"up": 0.3, "down": 0.7}}
    rules = {
        state: {action: [(1.0, 2, 0.0, "") if state == 1 else (1.0, END, 0.0, "end")] for action in row}
        for state, row in policy.items()
    }
    advice = "At each step, draw an action by the chances in policy[state], as with random.choices."
    try:
        played = Played(trial, listed_world({1: 1}, rules), policy, **examiner_of(trial).settings, episodes=800)
    except KitError as error:
        raise (KitError("policy-ignored", f"{error} {advice}") if error.name == "no-such-action" else error) from None
    taken, episodes = Counter(played.env.moves), len(played.env.history)
    for state, row in policy.items():
        # Chance alone goes this far from the expected count less than once in ten million times.
        if any(abs(taken[action] - episodes * p) > 6 * sqrt(episodes * p * (1 - p)) for action, p in row.items()):
            counts = [taken[action] for action in row]
            told = (
                f"In state {state} the policy is {row}. In {episodes} visits, those were taken {shown(counts)} times."
            )
            if max(counts) == episodes:
                raise KitError("same-action-always", f"{told} {advice} Use the seed once, before the first episode.")
            raise KitError("policy-ignored", f"{told} {advice}")


def counts_episodes(trial: Trial) -> None:
    """It plays as many episodes as it is asked to."""
    if (played := trial.found["episodes"]) not in (ASKED, trial.job.settings["episodes"]):
        raise KitError(
            "episode-count", f"It was asked for {ASKED} episodes, and played {played:,}. Use range(episodes)."
        )


def discounts(trial: Trial) -> None:
    """Later rewards count for less, by gamma."""
    examiner = examiner_of(trial)
    if examiner.readings[0].gamma not in (examiner.given.gamma, trial.job.settings["gamma"]):
        gamma, later = examiner.given.gamma, examiner.rewards[2]
        told = f"At gamma {gamma:g}, {later} that comes one step later is worth {gamma} * {later} = {gamma * later:g}."
        raise KitError("gamma-ignored", f"{told} Yours counts it as {later}. Multiply the future by gamma.")


def first_values(trial: Trial) -> None:
    """Its values begin where the brief says."""
    examiner = examiner_of(trial)
    if examiner.readings[0].start not in (examiner.given.start, trial.job.settings.get("start_value")):
        told = f"With start_value {examiner.given.start:g}, your values began at 0."
        raise KitError("start-value-ignored", f"{told} Begin each at start_value.")


def uses_its_settings(trial: Trial) -> None:
    """It uses the settings that it is given."""
    examiner, usual = examiner_of(trial), trial.job.settings
    given, used = examiner.given, examiner.readings[0]
    is_fixed = {
        "episodes": trial.found["episodes"] == usual["episodes"] != ASKED,
        "learning_rate": used.rate not in (given.rate, given.rate / usual.get("tilings", 1)),
        "the number of tilings": used.rate not in (given.rate, usual["learning_rate"]),
        "gamma": used.gamma == usual["gamma"],
        "start_value": used.start == usual.get("start_value"),
    }
    if names := [name for name in is_fixed if is_fixed[name]]:
        told = f"For {' and '.join(names)}, it keeps to the skeleton's number, whatever it is given."
        raise KitError("settings-ignored", f"{told} Use the function's own arguments.", "slip")


def notes_and_repeats(trial: Trial) -> None:
    """It notes its values after each episode, and the same seed gives the same run."""
    first, second = (examiner_of(trial).play([[(1, 1, 1)] * 20 + [(1, 1, END)]] * 3).env for _ in range(2))
    if not first.notes:
        told = "Call env.note() after each episode, with what you will return. Without that, your error has no curve."
        raise KitError("no-notes", told, "advice")
    if first.moves != second.moves:
        told = "One seed gave two different runs, so the marker cannot repeat yours. Give seed to any generator."
        raise KitError("not-repeatable", told, "advice")


LAST = (
    any_start,
    long_episode,
    follows_the_policy,
    counts_episodes,
    discounts,
    first_values,
    uses_its_settings,
    notes_and_repeats,
)
