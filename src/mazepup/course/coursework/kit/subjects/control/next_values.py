"""The self-check's question about which action gives the next state its value."""

from itertools import product
from statistics import fmean

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from .probes import END, Place, Probe, choice_of, corridor, known, near

UNTIL_STABLE = "Go on until a whole sweep changes no state's action or value. One change, in any state, needs another."


def best_next(trial: Trial) -> None:
    """It values the next state by a good action."""
    learner = known(trial)
    cost, pays, gamma = -trial.rng.randint(1, 3), choice_of(trial, 1, 5), learner.fixed.get("gamma") or 0.9
    best, mean = cost + gamma * max(pays), cost + gamma * fmean(pays)
    probe = Probe(trial, corridor(cost, pays), episodes=1500, learning_rate=0.25, gamma=0.9, explore=0.1)
    if probe.value(0) > 0.85 * best:  # A rate that decays needs a higher start.
        probe = Probe(trial, corridor(cost, pays), episodes=1500, gamma=0.9, explore=0.1)
    if not best + 0.8 * (mean - best) < probe.value(0) < 0.85 * best:
        raise KitError(
            "wrong-next-value",
            f"A step pays {cost}, then the actions pay {shown(pays)}. At gamma {gamma:g} the start is worth about "
            f"{cost} + {gamma:g} * {max(pays)} = {best:.3g}. Your table has {shown(probe.row(0))}. Use the next "
            "state's highest value, not its lowest or its mean." + f" {UNTIL_STABLE}" * learner.plans,
        )
    _changes_action(trial, gamma)
    if learner.plans:
        _settles_everywhere(trial, gamma)


def _changes_action(trial: Trial, gamma: float) -> None:
    """The best first action is a bad second one, so it shows if the target repeats the action just taken."""
    actions, cost = known(trial).dress.actions, -trial.rng.randint(5, 9)
    for slot in (0, 1):  # SARSA can explore its way to such a value once, but hardly twice.
        first = [-1 if one == slot else 30 * cost for one in range(len(actions[0]))]
        second = [cost if one == 1 - slot else 10 * cost for one in range(len(actions[1]))]
        probe = Probe(trial, corridor(first, second), episodes=200, gamma=0.9, explore=0.1)
        same, best = probe.row(1)[slot] or 0.0, probe.value(1)
        if same > 2 * min(best, cost) or not near(probe.row(0)[slot], -1 + gamma * same, 0.02):
            return
    raise KitError(
        "wrong-next-value",
        f"The action {actions[0][slot]!r} pays -1, and the next state's values are {shown(probe.row(1))}. So it is "
        f"worth about -1 + {gamma:g} * {best:.3g} = {-1 + gamma * best:.3g}. Yours is {probe.row(0)[slot]:.3g}. "
        "Use the next state's best or chosen action, not this step's.",
    )


def _settles_everywhere(trial: Trial, gamma: float) -> None:
    """A fork's best action shows only once the next state's is known. The start has nothing to change."""
    actions, cost = known(trial).dress.actions, -10 * trial.rng.randint(3, 6)
    right = -1 + gamma * (cost + gamma * cost)
    for (start, fork, last), good in product([(2, 0, 1), (0, 1, 2)], (0, 1)):  # The start is swept last, then first.
        places: dict[int, Place] = {
            start: [[(1.0, fork, -1, False)]],
            fork: [[(1.0, END, 4 * cost, True)] for _ in actions[fork]],
            last: [[(1.0, END, 9 * cost, True)] for _ in actions[last]],
        }
        places[fork][good], places[last][good] = [(1.0, last, cost, False)], [(1.0, END, cost, True)]
        value = Probe(trial, [places[place] for place in range(3)], starts=(start,), gamma=0.9).value(start)
        if not near(value, right, 0.25):
            raise KitError(
                "stops-too-early",
                f"The best of several ways pays {shown([-1, cost, cost])}, so at gamma {gamma:g} the start is worth "
                f"{right:.3g}. Yours is {value:.3g}. {UNTIL_STABLE}",
            )
