"""The self-check's questions about choosing actions and using settings. Any way to explore is allowed."""

from collections.abc import Sequence

from ...errors import KitError
from ...exercise import Trial
from .probes import Place, Probe, choice_of, corridor, known

LATE = 400  # Episodes.


def _share(choices: Sequence[int], slot: int) -> float:
    return choices.count(slot) / max(1, len(choices))


def choosing(trial: Trial) -> None:
    """It mostly takes the best action, and sometimes tries the others."""
    learner, pays = known(trial), choice_of(trial, 0, 10)
    best, worst = pays.index(max(pays)), pays.index(min(pays))
    if learner.plans:
        return
    if (probe := Probe(trial, corridor(pays), episodes=1500, explore=0.1)).env.anywhere:
        # An exploring start rightly takes any action, so it need not be greedy there.
        _tries_all(trial, "An exploring start takes its first action at random, and only then the best ones.")
        return
    # One that keeps to the skeleton's explore is asked no more than that allows.
    greed = min(0.4, max(0.15, (1 - trial.job.settings["explore"]) / 2))
    mostly = greed + (1 - greed) / len(pays)
    if _share(probe.choices[-LATE:], best) < mostly:  # It may lower its exploring over as long as the real run.
        probe = Probe(trial, corridor(pays), episodes=max(3000, trial.job.settings["episodes"]), explore=0.1)
    late, bold = probe.choices[-LATE:], Probe(trial, corridor(pays), episodes=1500, explore=0.9).choices
    is_backwards = _share(bold[-LATE:], best) > max(mostly, _share(late, best) + 0.2)
    if is_backwards or _share(late, best) < mostly:
        saw = f"With explore 0.1, only {late.count(best)} of the last {len(late)} choices were the best action."
        if is_backwards:
            raise KitError("explore-backwards", f"{saw} Choose at random when random() < explore, not above it.")
        if _share(late, worst) > mostly:
            raise KitError("picks-the-worst", f"{saw} The best is the highest value, even when all are negative.")
        raise KitError("never-greedy", f"{saw} When not exploring, take the action with the highest value.")
    keeps_exploring = len(bold) > LATE and _share(bold[-LATE:], best) < 0.7
    advice = "With a chance of explore, choose any of the actions at random."
    _tries_all(trial, advice, bold[len(bold) // 2 :] if keeps_exploring else ())
    _note_steady_exploring(trial, pays, probe.choices, bold)


def _tries_all(trial: Trial, advice: str, late: Sequence[int] = ()) -> None:
    """Every action is tried though the first one pays, and is also among the `late` choices, if there are any."""
    # The prize is tiny, so that softmax, UCB and optimistic starts all look beyond it.
    tried = set(Probe(trial, corridor(0.01)).choices)
    for slot, action in enumerate(known(trial).dress.actions[0]):
        if slot not in tried or (late and slot not in late):
            told = f"However high explore was, it never explored the action {action!r}."
            raise KitError("never-explores", f"{told} {advice}")


def _note_steady_exploring(trial: Trial, pays: Sequence[float], careful: list[int], bold: list[int]) -> None:
    """Exploring at one rate from first to last, whatever `explore` is, means that a number was typed in its place."""
    best, settled = pays.index(max(pays)), 3 * len(pays)
    spans = careful[LATE:], bold[LATE:], bold[settled : settled + 100]
    low, high, early = ((1 - _share(span, best)) / (1 - 1 / len(pays)) for span in spans)
    if not bold[LATE:] or not 0.005 < high < 1.5 * low + 0.02 or early > 1.5 * high + 0.07:
        return
    # Softmax explores steadily too, but it explores less where the other actions are worse.
    wider = Probe(trial, corridor([paid if paid == max(pays) else 4 * paid for paid in pays]), episodes=1500)
    if (1 - _share(wider.choices[LATE:], best)) / (1 - 1 / len(pays)) > high / 2:
        known(trial).fixed["explore"] = None


def ties(trial: Trial) -> None:
    """It breaks ties at random."""
    if known(trial).plans:
        return
    probe = Probe(trial, corridor(0), episodes=300, explore=0.01)
    late = probe.choices[-200:]
    if late and len(set(probe.raw_row(0))) == 1 and max(map(late.count, set(late))) > 0.9 * len(late):
        raise KitError(
            "ties-to-first-action",
            "When values tie, one action always wins, as with argmax. Where rewards are rare, that can keep an "
            "agent from ever finding one. Choose at random among the best.",
            "advice",
        )


def schedule(trial: Trial) -> None:
    """Its exploring does not run out sooner when episodes are longer."""
    if known(trial).plans:
        return
    pays = [80 if slot == 1 else -80 for slot in range(len(known(trial).dress.actions[0]))]
    places: list[Place] = [corridor(pays, 0)[0], [[(1.0, 1, 0.0, False)]]]
    runs = (Probe(trial, places, steps, episodes=150, learning_rate=0.1, explore=0.9) for steps in (1, 16))
    short, long = (sum(slot != 1 for slot in probe.choices[20:100]) for probe in runs)
    if short > 15 and long < short / 5:
        raise KitError(
            "explore-falls-too-fast",
            "Exploring stopped within a few episodes. Lower it after each episode, not step.",
            "advice",
        )


def repeats(trial: Trial) -> None:
    """The same seed gives the same run."""
    places = corridor(choice_of(trial, 0), choice_of(trial, 1))
    first, second = (Probe(trial, places, episodes=30) for _ in range(2))
    if (first.table, first.env.moves) != (second.table, second.env.moves):
        raise KitError(
            "not-repeatable",
            "One seed gave two different runs, so the marker cannot repeat yours. Give seed to any generator you make.",
            "advice",
        )
    # A learner that never draws at random, such as UCB, has no use for a seed, nor for explore.
    other_seed, other_explore = (Probe(trial, places, episodes=30, **one) for one in ({"seed": 2}, {"explore": 0.0}))
    if first.env.moves == other_seed.env.moves != other_explore.env.moves:
        known(trial).fixed["seed"] = None


def settings(trial: Trial) -> None:
    """It uses the settings that it is given."""
    if fixed := known(trial).fixed:
        told = ", ".join(name if value is None else f"{name} (always {value:g})" for name, value in fixed.items())
        raise KitError(
            "settings-ignored",
            f"Changing these made no difference: {told}. Use the values that learn() is given, not numbers of your "
            "own or SETTINGS. The other questions allowed for this.",
            "slip",
        )


HABITS = (ties, schedule, repeats, settings)
