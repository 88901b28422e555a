"""The self-check's questions about values. Each raises a KitError that names what it saw.

They judge results, never code, and allow for what rightly differs between methods: SARSA's values include its
exploring, Monte Carlo cannot look past a time-out, and value or policy iteration takes no steps at all.
"""

from collections.abc import Sequence
from itertools import product
from statistics import mode

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from ...rules import rules_of
from .next_values import best_next
from .probes import END, USUAL, Place, Probe, all_near, choice_of, corridor, known, near
from .tables import best_slot, best_value

UPDATE = "old + learning_rate * (target - old)"
TARGET = "The target is reward + gamma * the next state's value."
CHANCES = (0.4, 0.35, 0.25)


def _measure(trial: Trial, **settings: float) -> tuple[float, float]:
    """What a step that pays nothing is worth to a learner, and how much each unit of reward adds."""
    free, costly = (Probe(trial, corridor(reward), 50, (0,), **settings).raw_row(0) for reward in (0, -8))
    return best_value(free), (best_value(free) - best_value(costly)) / 8


def _find_shaping(trial: Trial) -> None:
    """Find an ending whose reward the learner heeds, and what it does to that reward."""
    learner, has_own_reward = known(trial), False
    for ending in learner.dress.endings:
        learner.ending = ending
        worth, scale = _measure(trial)
        if scale > 1e-5:
            learner.scale, learner.bonus = scale, round(worth / scale, 9)
            return
        has_own_reward = has_own_reward or bool(worth)
    learner.replaces_last_reward = has_own_reward
    if has_own_reward and (scale := _measure(trial)[1]) > 1e-5:
        learner.scale = scale


def _keeps_fractions(trial: Trial) -> None:
    """Two rewards that no likely scale makes whole must not both give whole values."""
    pays = [-trial.rng.randint(20, 40) - 3 / 7, -trial.rng.randint(60, 80) - 5 / 11]
    first, second = (Probe(trial, corridor(paid), episodes=40).raw_row(0) for paid in pays)
    if first != second and not any((value or 0) % 1 for value in first + second):
        raise KitError(
            "whole-numbers",
            f"Every action pays {pays[0]:.2f} and ends the episode. Your table has {shown(first)}: it drops the "
            "fractions. Fill it with 0.0, not 0, or give the array dtype=float.",
        )


def one_step(trial: Trial) -> None:
    """It learns what each action pays."""
    _find_shaping(trial)
    _keeps_fractions(trial)
    learner, pays = known(trial), choice_of(trial, 0)
    probe, best = Probe(trial, corridor(pays), episodes=1500), pays.index(max(pays))
    row, tried, actions = probe.raw_row(0), set(probe.choices), learner.dress.actions[0]
    # A planner may play some episodes afterwards. It still knows what actions pay without having tried them.
    learner.plans = not tried or (len(tried) < len(actions) and all_near(probe.row(0), pays))
    if (played := len(probe.env.history)) > 100 and not learner.plans:  # It may rightly stop once it has settled.
        is_fixed = len(Probe(trial, corridor(pays), episodes=20).env.history) == played
        learner.fixed |= {"episodes": played} if is_fixed else {}
    saw = f"The actions pay {shown(pays)} and end the episode. Your table has {shown(row)}."
    if not near(learner.scale, 1, 0.03):  # That is shaping only if it is the same whatever the settings.
        longer, patient = _measure(trial, episodes=1000, learning_rate=0.9)[1], _measure(trial, gamma=0.9)[1]
        if near(longer, learner.scale) and near(patient / 0.9, learner.scale / USUAL["gamma"]):
            raise KitError("gamma-on-reward", f"{saw} gamma shrinks only the future: reward + gamma * future.")
        if not all_near([longer, patient], [learner.scale] * 2):
            if learner.scale > 10:
                raise KitError("values-pile-up", f"{saw} Move towards the target: {UPDATE}.")
            raise KitError("wrong-update", f"{saw} Each should settle on its reward, at any learning rate: {UPDATE}.")
    if best_slot(row) == best and near(probe.value(0), pays[best]):
        return
    if not any(row):
        raise KitError("nothing-learnt", f"{saw} Store each new value, also on the step that ends an episode.")
    if tried and len(tried) == len(actions) - 1:
        missed = next(action for slot, action in enumerate(actions) if slot not in tried)
        raise KitError("action-numbers", f"The action {missed!r} was never taken. The actions are {list(actions)}.")
    if any(near(value, pays[best]) for slot, value in enumerate(probe.row(0)) if slot != best):
        raise KitError("action-numbers", f"{saw} They are in the wrong slots: action {actions[0]!r} goes in slot 0.")
    if len(tried) == len(actions) and sum(map(bool, row)) == 1:
        raise KitError("table-wiped", f"{saw} Make the table once, before the first episode.")
    raise KitError("wrong-values", f"{saw} With no future, each value should settle on its reward: {UPDATE}.")


def fresh_table(trial: Trial) -> None:
    """Each call begins with a new table."""
    cost = -trial.rng.randint(60, 90)
    Probe(trial, corridor(-1, cost), episodes=100)
    probe = Probe(trial, corridor(-1) * 2, episodes=100)  # Nothing leads to its second place.
    left = probe.raw_row(1)
    if near(best_value(left) / known(trial).scale, cost):
        Probe(trial, corridor(-1, 2 * cost), episodes=100)
        if not near(best_value(Probe(trial, corridor(-1) * 2, episodes=100).raw_row(1)), best_value(left), 0.5):
            raise KitError("table-shared", "Values from one call turned up in the next. Make the table inside learn().")


def _returns(pays: Sequence[float], gamma: float) -> list[float]:
    first, second, third = pays
    return [first + gamma * second + gamma**2 * third, second + gamma * third, third]


def future(trial: Trial) -> None:
    """It passes values back along a route."""
    rng, learner = trial.rng, known(trial)
    pays, gamma = [-rng.randint(1, 2), -rng.randint(3, 4), -rng.choice([15, 20, 25])], rng.choice([0.4, 0.6])
    right = _returns(pays, gamma)
    for episodes in (500, 3000):  # A slow learner gets longer.
        probe = Probe(trial, corridor(*pays), gamma=gamma, episodes=episodes)
        values = first, second, third = [probe.value(place) for place in range(3)]
        if all_near(values, right):
            return
    saw = f"Three steps pay {shown(pays)}. At gamma {gamma} their states are worth {shown(right)}."
    saw += f" Yours are {shown(values)}."
    if probe.raw_row(0) == probe.raw_row(1) == probe.raw_row(2):
        raise KitError("rows-shared", f"{saw} Every state has the very same list. Give each a list of its own.")
    if not learner.plans and not second and not third:
        raise KitError("state-not-updated", f"{saw} After each step, set state = next_state.")
    if learner.plans and near(third, pays[2]) and (near(first, pays[0]) or near(first, pays[0] + gamma * pays[1])):
        raise KitError("stops-too-early", f"{saw} Sweep until no value moves. These values fall, so use abs().")
    # With exploring starts, only some episodes have a past to add.
    adds_the_past = near(first, pays[0]) and second < pays[1] - 1e-6 and third < pays[2] - 1e-6
    if adds_the_past or all_near(values, right[::-1]):
        raise KitError("returns-backwards", f"{saw} A state's return is what comes after it: add up from the end.")
    if near(third, pays[2]) and abs(second - pays[1]) < 2:
        raise KitError("no-future", f"{saw} {TARGET} That is its highest value (max), not the slot of it (argmax).")
    used = (second - pays[1]) / (third or 1)
    if all_near(values, _returns(pays, used)) and near(
        Probe(trial, corridor(*pays), gamma=0.2, episodes=episodes).value(0), first
    ):
        if used > 0.9995:
            raise KitError("gamma-ignored", f"{saw} Multiply the future by the gamma that learn() is given.")
        learner.fixed["gamma"] = round(used, 3)
        return
    raise KitError("wrong-values", f"{saw} {TARGET}")


def _rates_that_fit(probe: Probe) -> set[float]:
    """Each steady learning rate that turns the rewards of the commonest action into its value."""
    slot = mode(probe.choices)
    rewards, found = [reward for one, reward in probe.first_steps if one == slot], set()
    learnt = probe.row(0)[slot] or 0.0
    for rate in {probe.trial.job.settings["learning_rate"] or 1, *(hundredths / 100 for hundredths in range(1, 101))}:
        value = 0.0
        for reward in rewards[-int(25 / rate) :]:  # Anything earlier has been forgotten.
            value += rate * (reward - value)
        found |= {rate} if abs(value - learnt) < 1e-6 else set()
    return found


def rate(trial: Trial) -> None:
    """It moves a value only part of the way to each target."""
    learner, draw = known(trial), trial.rng.randint
    pays = [-draw(1, 3) - 0.1, -draw(7, 9) - 0.7, -draw(30, 40) - 0.3]  # No mean of many is one of these.
    places: list[Place] = [[[(chance, END, reward, True) for chance, reward in zip(CHANCES, pays, strict=True)]]]
    is_chancy = any(len(outcomes) > 1 for outcomes in rules_of(trial.job.world).known.values())
    if learner.plans and not is_chancy:
        return
    try:
        slow, fast = (Probe(trial, places, learning_rate=rate, explore=1) for rate in (0.1, USUAL["learning_rate"]))
    except KitError as error:
        if error.name == "chance-ignored" and not is_chancy:  # It plans with env.look, and then plays.
            return
        raise
    mean = sum(chance * reward for chance, reward in zip(CHANCES, pays, strict=True))
    saw = f"An action pays {shown(pays)}, with chances of {shown(CHANCES)}. That is {mean:.3g} on average."
    if learner.plans:
        if not near(slow.value(0), mean, 0.02):
            raise KitError("chance-ignored", f"{saw} Yours is {slow.value(0):.3g}. Weigh each outcome by its chance.")
        return
    latest = [(one + other) / 2 for one, other in product(pays, pays)]  # Double Q-learning has two tables.
    values = [probe.row(0)[mode(probe.choices)] or 0.0 for probe in (slow, fast)]
    saw += f" At learning rate 0.1, your table has {values[0]:.3g}"
    if all(any(abs(value - reward) < 1e-9 for reward in latest) for value in values):
        raise KitError("learning-rate", f"{saw}: only the latest reward. Move part of the way: {UPDATE}.")
    fits = _rates_that_fit(slow), _rates_that_fit(fast)
    if 0.9 in fits[0] and 0.25 in fits[1]:
        raise KitError("learning-rate", f"{saw}, as a rate of 0.9 would give. The rate goes with the target: {UPDATE}.")
    if steady := fits[0] & fits[1]:
        learner.fixed["learning_rate"] = min(steady)


def endings(trial: Trial) -> None:
    """It adds no future after an ending."""
    learner, cost = known(trial), -trial.rng.randint(20, 40)
    usual = learner.ending
    try:
        for ending in learner.dress.endings:
            learner.ending = ending
            if (value := Probe(trial, corridor(cost, 0, ends_at=0), episodes=300).value(1)) < cost / 5:
                raise KitError(
                    "looks-past-the-end",
                    f'A step pays 0 and ends the episode with "{learner.ending}", so it is worth 0. Your table has '
                    f"{value:.3g}, from the state that it ended in. After an ending, target = reward.",
                )
    finally:
        learner.ending = usual


def time_outs(trial: Trial) -> None:
    """It does not take a time-out for an ending, unless it learns from whole episodes."""
    cost, gamma = -trial.rng.randint(1, 5), known(trial).fixed.get("gamma") or 0.5
    if known(trial).plans or not near(Probe(trial, [[[(1.0, 0, cost, False)]]], step_limit=1).value(0), cost):
        return
    # No episode from the first place lasts long enough to meet the cost. Only a guess from a guess can tell of it.
    if min(value or 0 for value in Probe(trial, corridor(0, 0, -100), 2, (0, 1), learning_rate=0.25).row(0)) < -1:
        raise KitError(
            "time-out-as-ending",
            f"Each step pays {cost} for ever, so at gamma {gamma:g} the state is worth {cost / (1 - gamma):.3g}. "
            f'Your table has {cost}. Where info["ending"] is "time-out", stop the episode but still add the future.',
        )


BASICS = (one_step, fresh_table, future, rate)
TARGETS = (best_next, endings, time_outs)
