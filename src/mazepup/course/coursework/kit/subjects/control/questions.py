"""The self-check's questions. Each runs a learner in a tiny world, and raises a KitError that names what it saw.

They judge results, never code, and allow for what rightly differs between methods: SARSA's values include its
exploring, Monte Carlo cannot look past a time-out, and value or policy iteration takes no steps at all.
"""

from collections.abc import Sequence

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .probes import END, Probe, corridor
from .tables import best_slot

CHOICE = (-8.0, -6.0, -2.0, -4.0)  # What each action pays. Action 3 is the best.


def near(found: float | None, right: float, share: float = 0.08) -> bool:
    """Whether a value is close enough to the right one."""
    return found is not None and abs(found - right) <= share * abs(right)


def all_near(found: Sequence[float | None], right: Sequence[float]) -> bool:
    """Whether each value is close enough."""
    return all(map(near, found, right))


def one_step(trial: Trial) -> None:
    """It learns what each of four actions pays."""
    probe = Probe(trial, corridor(CHOICE))
    row, tried = probe.row(0), set(probe.first_actions)
    saw = f"Four actions pay {shown(CHOICE)} and end the episode. Your table has {shown(row)}."
    if best_slot(row) == 2 and near(row[2], -2):
        return
    if not any(row):
        raise KitError("nothing-learnt", f"{saw} Store each new value, also on the step that ends an episode.")
    if all_near(row, [reward / 2 for reward in CHOICE]):
        raise KitError("gamma-on-reward", f"{saw} gamma shrinks only the future: reward + gamma * future.")
    if len(tried) == 3:
        raise KitError("action-numbers", f"Only actions {sorted(tried)} were ever taken. Actions run from 1 to 4.")
    if near(row[1], -2) or near(row[3], -2):
        raise KitError("action-numbers", f"{saw} They are one slot out: action 1 goes in slot 0.")
    if min(value or 0 for value in row) < -50:
        raise KitError("values-pile-up", f"{saw} Move towards the target: old + learning_rate * (target - old).")
    if len(tried) == 4 and sum(map(bool, row)) == 1:
        raise KitError("table-wiped", f"{saw} Make the table once, before the first episode.")
    raise KitError("wrong-values", f"{saw} With no future, each value should settle on its reward.")


def fresh_table(trial: Trial) -> None:
    """Each call begins with a new table."""
    Probe(trial, corridor(-1, -1, -64), episodes=200)
    if near(Probe(trial, corridor(-1), episodes=200).value(2), -64, 0.5):
        raise KitError("table-shared", "Values from one call turned up in the next. Make the table inside learn().")


def future(trial: Trial) -> None:
    """It passes values back along a route."""
    probe = Probe(trial, corridor(-1, -2, -8))
    values = first, second, third = [probe.value(place) for place in range(3)]
    if all_near(values, [-4, -6, -8]):
        return
    saw = f"Three steps pay -1, -2 and -8. At gamma 0.5 their states are worth -4, -6, -8. Yours are {shown(values)}."
    if probe.row(0) == probe.row(1) == probe.row(2):
        raise KitError("rows-shared", f"{saw} Every state has the very same list. Give each a list of its own.")
    if probe.total_steps and not second and not third:
        raise KitError("state-not-updated", f"{saw} After each step, set state = next_state.")
    if not probe.total_steps and near(third, -8) and (near(first, -1) or near(first, -2)):
        raise KitError("stops-too-early", f"{saw} Sweep until no value moves. These values fall, so use abs().")
    if all_near(values, [-1, -2, -8]):
        raise KitError("no-future", f"{saw} The target is reward + gamma * the next state's value.")
    if all_near(values, [-1, -2.5, -9.25]) or all_near(values, [-8, -6, -4]):
        raise KitError(
            "returns-backwards", f"{saw} A state's return is what comes after it: add up from the last step."
        )
    if near(third, -8) and second < -6 and near(first, -1 + second * (second + 2) / third):
        raise KitError("gamma-ignored", f"{saw} Multiply the future by the gamma that learn() is given.")
    raise KitError("wrong-values", f"{saw} The target is reward + gamma * the next state's value.")


def best_next(trial: Trial) -> None:
    """It values the next state by a good action."""
    probe = Probe(trial, corridor(-1, CHOICE), episodes=3000, learning_rate=0.05, gamma=0.9, explore=0.2)
    row, value = probe.row(0), probe.value(0)
    saw = f"A step pays -1, then the actions pay {shown(CHOICE)}. At gamma 0.9 the start is worth about -2.8."
    saw += f" Your table has {shown(row)}."
    if all_near(row, [-1 + 0.9 * reward for reward in CHOICE]):
        raise KitError("wrong-next-value", f"{saw} Use the next state's best or chosen action, not this step's.")
    if value > -1:
        raise KitError("wrong-next-value", f"{saw} Use the highest value (max), not its slot (argmax).")
    if not -5.1 < value < -2.4:
        raise KitError("wrong-next-value", f"{saw} Use the next state's highest value, not its lowest or its mean.")


def endings(trial: Trial) -> None:
    """It adds no future after a fall or a delivery."""
    value = Probe(trial, corridor(-4, -8, ends_at=0)).value(1)
    if value < -9:
        raise KitError(
            "looks-past-the-end",
            f"A step pays -8 and ends the episode, but your table has {value:.3g}. After an ending, target = reward.",
        )


def time_outs(trial: Trial) -> None:
    """It does not take a time-out for an ending, unless it learns from whole episodes."""
    probe = Probe(trial, [[[(1.0, 0, -1.0, False)]] * 4], step_limit=1)
    if probe.total_steps and near(probe.value(0), -1):
        short, long = (Probe(trial, corridor(-1, -1, last), episodes=1).row(0) for last in (-1, -1000))
        if min(value or 0 for value in long) > min(value or 0 for value in short) - 5:
            raise KitError(
                "time-out-as-ending",
                "Each step pays -1 for ever, so at gamma 0.5 the state is worth -2. Your table has -1. "
                'Where info["ending"] is "time-out", stop the episode but still add the future.',
            )


def rate(trial: Trial) -> None:
    """It moves a value only part of the way to each target."""
    if not Probe(trial, corridor(-8), episodes=2).total_steps:
        return
    probe = Probe(trial, [[[(0.5, END, -16.0, True), (0.5, END, 0.0, True)]] * 4], learning_rate=0.02, explore=1)
    found = [value or 0.0 for value in probe.row(0)]
    if all(min(abs(value - reward) for reward in (0, -8, -16)) < 0.4 for value in found) and any(
        abs(value + 8) > 6 for value in found
    ):
        raise KitError(
            "learning-rate",
            f"Rewards vary round -8. At learning rate 0.02 your values are {shown(found)}: only the latest rewards. "
            "The rate goes with the new target: old + learning_rate * (target - old).",
            "basic",
        )


def choosing(trial: Trial) -> None:
    """It mostly takes the best action, and sometimes tries the others."""
    probe = Probe(trial, corridor(CHOICE), episodes=3000, explore=0.1)
    late = probe.first_actions[-300:]
    if not late or (probe.anywhere and len(set(late)) == 4):  # An exploring start rightly takes any action.
        return
    if late.count(3) < 0.55 * len(late):
        saw = f"With explore 0.1, only {late.count(3)} of the last {len(late)} choices were the best action."
        if late.count(1) > 0.55 * len(late):
            raise KitError("picks-the-worst", f"{saw} The best is the highest value, even when all are negative.")
        if Probe(trial, corridor(CHOICE), explore=0.9).first_actions[-300:].count(3) > 200:
            raise KitError("explore-backwards", f"{saw} Choose at random when random() < explore, not above it.")
        raise KitError("never-greedy", f"{saw} When not exploring, take the highest value's slot, plus 1.")
    if len(set(Probe(trial, corridor(8)).first_actions)) < 4:
        raise KitError(
            "never-explores",
            "With explore 0.5, some actions were never tried. That often, choose any of the four at random.",
        )


def ties(trial: Trial) -> None:
    """It breaks ties at random."""
    probe = Probe(trial, corridor(0), episodes=400, explore=0.01)
    late = probe.first_actions[-200:]
    if late and len(set(probe.row(0))) == 1 and max(map(late.count, late)) > 0.9 * len(late):
        raise KitError(
            "ties-to-first-action",
            "When values tie, one action always wins, as with argmax. Where rewards are rare, that can keep an "
            "agent from ever finding one. Choose at random among the best.",
            "advice",
        )


def schedule(trial: Trial) -> None:
    """Its exploring does not run out sooner when episodes are longer."""
    explored = []
    for steps in (0, 15):
        probe = Probe(trial, corridor([-80, -80, 80, -80], *[0] * steps), episodes=400, explore=0.9)
        explored.append(sum(action != 3 for action in probe.first_actions[20:100]))
    if explored[0] > 15 and explored[1] < explored[0] / 5:
        raise KitError(
            "explore-falls-too-fast",
            "Exploring stopped within a few episodes. Lower it after each episode, not step.",
            "advice",
        )


def repeats(trial: Trial) -> None:
    """The same seed gives the same run."""
    first, second = (Probe(trial, corridor(CHOICE, CHOICE), episodes=30) for _ in range(2))
    if (first.table, first.first_actions) != (second.table, second.first_actions):
        raise KitError(
            "not-repeatable",
            "One seed gave two different runs, so the marker cannot repeat yours. Give seed to any generator you make.",
            "advice",
        )


BASICS = (one_step, fresh_table, future)
QUESTIONS = (choosing, best_next, endings, time_outs, rate, ties, schedule, repeats)
