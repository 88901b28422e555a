"""Questions about values. In most there is one action, so they suit every function that gives values."""

from collections.abc import Mapping, Sequence

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .probes import Rules, all_near, ends, gamma_for, leads, near, paying, plan

UPDATE = "Add up probability * (reward + gamma * the next state's value) over all the outcomes."
CHANGE = "Go on until the largest abs(new - old) of a whole sweep is below tolerance."
Mistakes = Mapping[str, tuple[Sequence[float], str]]  # By name: the values that it may give, and what to do.


def insist(found: float, right: float, working: str, mistakes: Mistakes, advice: str = UPDATE) -> None:
    """Unless a value is right, name the mistake that gives it."""
    if near(found, right):
        return
    saw = f"{working} = {right:.5g}. Yours is {found:.5g}."
    for name, (values, cure) in mistakes.items():
        if any(near(found, value) for value in values):
            raise KitError(name, f"{saw} {cure}")
    raise KitError("wrong-values", f"{saw} {advice}")


def one_step(trial: Trial) -> None:
    """A state with one step left is worth that step's reward."""
    reward = trial.rng.randrange(4, 40, 2)
    mistakes: Mistakes = {
        "nothing-stored": ([0], "Store each new value, and return those. The step that ends an episode pays too."),
        "gamma-on-reward": ([reward / 2], "gamma shrinks only the future: reward + gamma * future."),
        "looks-past-the-end": ([2 * reward], "When done is True, the future is 0. Otherwise it is next_state's value."),
    }
    found = plan(trial, paying({"A": reward}), 0.5).values["A"]
    insist(found, reward, f"A step pays {reward} and ends the episode. At gamma 0.5, its state's value", mistakes)


def _line_of(rewards: Sequence[int], states: str = "ABC") -> Rules:
    first, second, third = list(states)
    steps = {first: leads(second, rewards[0]), second: leads(third, rewards[1]), third: ends(rewards[2])}
    return {state: {"go": [steps[state]]} for state in sorted(steps)}


def _line_values(trial: Trial, rewards: Sequence[int], gamma: float, states: str = "ABC") -> list[float]:
    values = plan(trial, _line_of(rewards, states), gamma).values
    return [values[state] for state in states]


def _returns(rewards: Sequence[int], gamma: float) -> list[float]:
    first, second, third = rewards
    return [first + gamma * second + gamma**2 * third, second + gamma * third, third]


def _line_in_words(rewards: Sequence[int], gamma: float, found: Sequence[float]) -> str:
    right = _returns(rewards, gamma)
    return (
        f"Three steps in a line pay {shown(rewards)}. At gamma {gamma:g} their states are worth {shown(right)}: "
        f"the first is {rewards[0]} + {gamma:g} * {right[1]:g}. Yours are {shown(found)}."
    )


def future(trial: Trial) -> None:
    """Values pass back along a route, shrunk by gamma."""
    rewards = first, second, third = [trial.rng.randint(1, 5), 2 * trial.rng.randint(3, 7), 4 * trial.rng.randint(4, 9)]
    usual = trial.job.settings["gamma"]
    gamma = 0.25 if abs(usual - 0.5) < 0.1 else 0.5
    found = _line_values(trial, rewards, gamma)
    saw = _line_in_words(rewards, gamma, found)
    if all_near(found, _returns(rewards, gamma)):
        # In place, the order of the states decides how many sweeps it takes.
        found = _line_values(trial, rewards, gamma, "BAC")
        if not all_near(found, _returns(rewards, gamma)):
            raise KitError("stops-too-early", f"{_line_in_words(rewards, gamma, found)} {CHANGE}")
    elif all_near(found, _returns(rewards, usual)):
        trial.found["gamma"] = usual
        name = "gamma-ignored" if usual == 1 else "settings-ignored"
        raise KitError(name, f"{saw} Those are right at gamma {usual:g}. Use the gamma that is given.", "slip")
    elif all_near(found, _returns(rewards, 1)):
        raise KitError("gamma-ignored", f"{saw} Multiply the next state's value by gamma.")
    elif all_near(found, [first / (1 - gamma), second / (1 - gamma), third]):
        raise KitError("wrong-next-value", f"{saw} The future is the value of next_state, not of state.")
    elif all_near(found, [first + gamma * second, second + gamma * third, third]):
        raise KitError("stops-too-early", f"{saw} {CHANGE} Look at every state's change, not only the last one's.")
    elif all_near(found, rewards):
        made_one_sweep = len(trial.found["last world"].notes) == 1
        if not made_one_sweep and near(_line_values(trial, rewards, gamma, "CBA")[1], second):
            raise KitError("no-future", f"{saw} {UPDATE} Each sweep must read the values that the last one left.")
        advice = "It made only one sweep. If you keep the old values, copy them: old = values makes no copy."
        raise KitError("stops-too-early", f"{saw} {advice} {CHANGE}")
    else:
        raise KitError("wrong-values", f"{saw} {UPDATE}")


def chance(trial: Trial) -> None:
    """Each outcome counts by its probability."""
    rng, gamma = trial.rng, gamma_for(trial, 0.5)
    paid, later = (rng.randint(1, 4), rng.randint(9, 15)), {"B": 2 * rng.randint(2, 5), "C": 8 * rng.randint(8, 12)}
    rules = {"A": {"go": [leads("B", paid[0], 0.75), leads("C", paid[1], 0.25)]}, **paying(later)}
    one, other = paid[0] + gamma * later["B"], paid[1] + gamma * later["C"]
    now, then = 0.75 * paid[0] + 0.25 * paid[1], 0.75 * later["B"] + 0.25 * later["C"]
    mistakes: Mistakes = {
        "chance-ignored": ([one + other, (one + other) / 2], "Multiply each outcome by its probability."),
        "one-outcome-only": ([one, other, 0.75 * one, 0.25 * other], "Add up all the outcomes: use +=, not = or max."),
        "brackets": (
            [now + gamma * sum(later.values()), *(part + gamma * then for part in (*paid, sum(paid)))],
            "The probability multiplies both the reward and the future: probability * (reward + gamma * future).",
        ),
    }
    working = (
        f"3 times in 4, an action pays {paid[0]} and leads to a state worth {later['B']}. Otherwise it pays {paid[1]} "
        f"and leads to one worth {later['C']}. At gamma {gamma:g} it is worth 0.75 * {one:g} + 0.25 * {other:g}"
    )
    insist(plan(trial, rules, gamma).values["A"], now + gamma * then, working, mistakes)


def policy_chances(trial: Trial) -> None:
    """Each action counts by the chance that the policy gives it."""
    rng, gamma = trial.rng, gamma_for(trial, 0.5)
    low, high, never, later = 4 * rng.randint(1, 3), 4 * rng.randint(8, 12), 4 * rng.randint(25, 30), rng.randint(4, 9)
    rules = {"A": {"fly": [ends(never)], "walk": [leads("B", low)], "run": [ends(high)]}, **paying({"B": later})}
    policy = {"A": {"fly": 0.0, "walk": 0.75, "run": 0.25}, "B": {"leave": 1.0}}
    walk = low + gamma * later
    total, right = walk + high + never, 0.75 * walk + 0.25 * high
    mistakes: Mistakes = {
        "best-not-policy": ([never, high], "Evaluation takes no max. Add up chance * worth over the actions."),
        "policy-ignored": ([total, total / 3, walk + high, (walk + high) / 2], "Multiply by policy[state][action]."),
        "one-action-only": ([walk, 0.75 * walk, 0.25 * high, 0], "Add up all of the policy's actions: use +=, not =."),
        "averaged-twice": ([right / 3, right / 2], "The chances add up to 1 already, so do not divide."),
    }
    working = (
        f"Three actions are worth {shown([never, walk, high])}, and the policy gives them the chances 0, 0.75 and "
        f"0.25. The state is worth 0.75 * {walk:g} + 0.25 * {high}"
    )
    found = plan(trial, rules, gamma, policy).values["A"]
    insist(found, right, working, mistakes, "Add up policy[state][action] * the action's worth.")


def falling(trial: Trial) -> None:
    """Values can be below 0."""
    rewards, gamma = [-trial.rng.randint(1, 9) for _ in range(3)], gamma_for(trial, 0.5)
    found = _line_values(trial, rewards, gamma)
    saw = _line_in_words(rewards, gamma, found)
    if not any(found):
        raise KitError("best-starts-at-zero", f"{saw} Begin the search for the best at -math.inf, not at 0.")
    if not all_near(found, _returns(rewards, gamma)):
        if near(found[2], rewards[2]):
            raise KitError("change-without-abs", f"{saw} A value that falls has changed too. {CHANGE}")
        raise KitError("wrong-values", f"{saw} {UPDATE}")


def endings(trial: Trial) -> None:
    """Nothing follows an ending, wherever it lands."""
    reward, later, gamma = trial.rng.randint(1, 9), 2 * trial.rng.randint(10, 20), gamma_for(trial, 0.5)
    rules = {"A": {"go": [ends(reward, at="B")]}, "C": {"go": [leads("B", reward)]}, **paying({"B": later})}
    found = plan(trial, rules, gamma).values
    advice = "When done is True the future is 0, even if next_state is one of env.states()."
    working = f"A step pays {reward} and ends the episode, in a state worth {later}. It is worth {reward} + 0"
    insist(found["A"], reward, working, {"looks-past-the-end": ([reward + gamma * later], advice)}, advice)
    advice = "Another step ends an episode in that state, but this one does not. Go by each outcome's own done."
    working = f"A step pays {reward} and goes on to a state worth {later}. It is worth {reward} + {gamma:g} * {later}"
    insist(found["C"], reward + gamma * later, working, {"ending-by-state": ([reward], advice)}, advice)


def mixed_outcomes(trial: Trial) -> None:
    """Where only some outcomes end the episode, all of them count."""
    low, high, later = (4 * trial.rng.randint(least, least + 3) for least in (1, 6, 12))
    gamma, outcomes = gamma_for(trial, 0.5), [ends(low, 0.25), leads("B", 0, 0.5), ends(high, 0.25, "Other end")]
    found = plan(trial, {"A": {"go": outcomes}, **paying({"B": later})}, gamma).values["A"]
    if not near(found, right := 0.25 * low + 0.5 * gamma * later + 0.25 * high):
        raise KitError(
            "outcomes-left-out",
            f"Two outcomes end the episode, and pay {low} and {high}. A third leads to a state worth {later}. The "
            f"action is worth 0.25 * {low} + 0.25 * {high} + 0.5 * {gamma:g} * {later} = {right:g}. Yours is "
            f"{found:.5g}. Each outcome has a done of its own, and an ending does not stop the loop over them.",
        )


def same_landing(trial: Trial) -> None:
    """Outcomes that lead to the same state all count."""
    low, high, later = (4 * trial.rng.randint(least, least + 3) for least in (1, 6, 12))
    gamma, outcomes = gamma_for(trial, 0.5), [leads("B", low, 0.25), leads("B", high, 0.75)]
    found = plan(trial, {"A": {"go": outcomes}, **paying({"B": later})}, gamma).values["A"]
    if not near(found, right := 0.25 * low + 0.75 * high + gamma * later):
        raise KitError(
            "outcomes-overwritten",
            f"Two outcomes both lead to a state worth {later}. The action is worth 0.25 * {low} + 0.75 * {high} + "
            f"{gamma:g} * {later} = {right:g}. Yours is {found:.5g}. In a table of probabilities, use +=, not =.",
        )


def _loop(reward: float, stay: float) -> Rules:
    """B may come round again. The states on either side of it settle at once."""
    again = [leads("B", reward, stay), ends(reward, 1 - stay)]
    return {**paying({"A": reward, "C": reward}), "B": {"go": again}}


def patience(trial: Trial) -> None:
    """It goes on until the values have settled, even where a state leads back to itself."""
    reward, gamma = trial.rng.randint(2, 9), gamma_for(trial, 0.99)
    found, right = plan(trial, _loop(reward, 0.99), gamma).values["B"], reward / (1 - 0.99 * gamma)
    if abs(found - right) > 0.01 * right:
        saw = (
            f"A step pays {reward}, and comes back to the same state 99 times in 100. At gamma {gamma:g} the state is "
            f"worth {reward} / (1 - 0.99 * {gamma:g}) = {right:.4g}. Yours is {found:.4g}."
        )
        if near(found, reward) or near(found, 0.01 * reward):
            advice = "A state's old value is part of its new one. Add up in a variable of its own, and then store that."
            raise KitError("own-value-lost", f"{saw} {advice}")
        if 0 < found < right:
            raise KitError("stops-too-early", f"{saw} That takes hundreds of sweeps. {CHANGE}")
        raise KitError("wrong-values", f"{saw} {UPDATE}")
    trial.found["is_patient"] = True


def precision(trial: Trial) -> None:
    """It uses the tolerance that it is given."""
    if not trial.found.get("is_patient"):
        return
    reward, gamma = trial.rng.randint(2, 9) / 10_000, gamma_for(trial, 1)
    found, right = plan(trial, _loop(reward, 0.9), gamma, tolerance=1e-10).values["B"], reward / (1 - 0.9 * gamma)
    if abs(found - right) > 2e-6:
        raise KitError(
            "settings-ignored",
            f"A state is worth {reward:g} / (1 - 0.9 * {gamma:g}) = {right:.7f}. With tolerance 1e-10, yours is "
            f"{found:.7f}. Use the tolerance that is given, and do not round the values.",
            "slip",
        )
    trial.found["is_precise"] = True


def largest_change(trial: Trial) -> None:
    """It goes on while any one state is changing, however many others have settled."""
    if not trial.found.get("is_precise"):
        return
    reward, gamma, tolerance = trial.rng.randint(2, 9), gamma_for(trial, 1), 1e-3
    rules = {**_loop(reward, 0.9), **paying({f"Settled {number}": reward for number in range(60)})}
    found, right = plan(trial, rules, gamma, tolerance=tolerance).values["B"], reward / (1 - 0.9 * gamma)
    most = tolerance / (1 - 0.9 * gamma)  # All the changes that are still to come add up to less than this.
    if abs(found - right) > 3 * most:
        raise KitError(
            "stops-too-early",
            f"Of {len(rules)} states, all but one settle at once. That one is worth {reward} / (1 - 0.9 * {gamma:g}) = "
            f"{right:.3f}, and tolerance {tolerance:g} brings it within {most:.2g} of that. Yours is {found:.3f}. "
            f"{CHANGE} An average of the changes is not enough.",
        )


BASICS = (one_step, future, chance)
QUESTIONS = (falling, endings, mixed_outcomes, same_landing, patience, precision, largest_change)
