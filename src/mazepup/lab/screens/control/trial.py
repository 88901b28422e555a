"""One switch put on trial: many fresh agents in CartPole with it, and as many without, with the same seeds."""

from collections.abc import Iterator, Mapping
from statistics import fmean, median, stdev
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import sentences
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.training.agent import Agent
from mazepup.training.trainer import Training
from mazepup.worlds.control.world import CartPole

STEPS, GAP, TESTS = 20_000, 2000, 3  # Each agent has so many tests, after every GAP steps.
AT_A_TIME = 1000  # Steps between pauses.
SIDES = {True: deferred("with"), False: deferred("without")}


class Switch(NamedTuple):
    method: str
    title: str
    purpose: str
    runs: int = 20  # With it, and as many without.
    settings: Mapping[str, float] = {}  # For both, where the usual ones would hide what it does.
    note: str = ""  # It says what those are.
    shows_in_values: bool = False  # The network's values are drawn too.


SWITCHES = {
    "replay": Switch(
        "dqn",
        deferred("Replay"),
        deferred("Steps in a row are much alike. Replay mixes in older ones, so that DQN does not forget them."),
    ),
    "target_network": Switch(
        "dqn",
        deferred("Target network"),
        deferred("DQN learns from its own guesses. Taking them from an older copy slows any runaway in its values."),
        settings={"layers": 2, "learning_rate": 0.01, "copy_every": 128},
        note=deferred(
            "It makes little difference to the usual small network. So these agents have {layers} hidden layers and "
            "a learning rate of {learning_rate}, and renew their copy every {copy_every} steps."
        ),
        shows_in_values=True,
    ),
    "baseline": Switch(
        "reinforce",
        deferred("Baseline"),
        deferred("Every step earns 1, so every action looks good. A baseline asks if it did better than usual."),
        runs=40,
    ),
}


class Run(NamedTuple):
    """One agent, at each of its tests."""

    rewards: list[float]
    values: list[float]  # The highest at a start.


class Trial:
    """`runs` has those that are finished, by whether the switch is on. They come in pairs."""

    def __init__(self, name: str, first_seed: int) -> None:
        self.name, self.switch, self.first_seed = name, SWITCHES[name], first_seed
        self.runs: dict[bool, list[Run]] = {True: [], False: []}
        self.blown_up = dict.fromkeys(SIDES, 0)
        self.most_value = 1 / (1 - self.agent(0, True).gamma)

    @property
    def done(self) -> int:
        return len(self.runs[False])

    @property
    def is_over(self) -> bool:
        return self.done == self.switch.runs

    def agent(self, seed: int, is_on: bool) -> Agent:
        settings: dict[str, object] = {"method": self.switch.method, self.name: is_on, **self.switch.settings}
        return Agent(CartPole(), seed=seed, rule=None, **settings)

    def running(self) -> Iterator[int]:
        """Do the runs that are left, pausing often."""
        while not self.is_over:
            pair, blown_up = {is_on: Run([], []) for is_on in SIDES}, []
            for is_on, run in pair.items():
                agent, is_sound = self.agent(self.first_seed + self.done, is_on), True
                training = Training(agent, STEPS)  # No more episodes than that can be needed.
                for steps in range(AT_A_TIME, STEPS + 1, AT_A_TIME):
                    try:
                        training.advance((steps - agent.steps) * is_sound)
                    except BadValueError:  # It learns no more, and is tested as it stands.
                        is_sound = False
                        blown_up.append(is_on)
                    if steps % GAP == 0:
                        run.rewards.append(agent.test(TESTS).reward)
                        run.values.append(max(agent.learner.peek((0.0,) * 4, CartPole.moves)))
                    yield 0
            for is_on, run in pair.items():
                self.runs[is_on].append(run)
                self.blown_up[is_on] += is_on in blown_up

    # What it found.

    def chart(self, size: tuple[int, int], *, of_values: bool = False) -> Chart:
        xs, curves = range(GAP, STEPS + 1, GAP), []
        for is_on, runs in self.runs.items():
            if of_values:  # One that runs far away would drag a mean with it.
                columns = [sorted(column) for column in zip(*(run.values for run in runs), strict=True)]
                low, high = ([each[at] for each in columns] for at in (self.done // 4, -1 - self.done // 4))
                curves.append(Curve(phrase(SIDES[is_on]), xs, list(map(median, columns)), low, high))
            else:
                curves.append(Curve.of_runs(phrase(SIDES[is_on]), xs, [run.rewards for run in runs]))
        if of_values:
            guides = {phrase("limit"): self.most_value}
            return Chart(curves, phrase("step"), phrase("value"), guides, size=size, y_limits=(0, None))
        return Chart(curves, phrase("step"), phrase("tested reward"), size=size, y_limits=(0, 500))

    def peaks(self) -> str:
        on, off = (round(median(max(run.values) for run in runs)) for runs in self.runs.values())
        return phrase(
            "No state can be worth more than {most}. A typical agent's value for the start peaked at {on:,} with it, "
            "and at {off:,} without.",
            most=round(self.most_value),
            on=on,
            off=off,
        )

    def _means(self) -> list[list[float]]:
        return [[fmean(run.rewards) for run in runs] for runs in self.runs.values()]

    def verdict(self) -> str:
        """A gap counts as clear if it is more than two standard errors."""
        gaps = [on - off for on, off in zip(*self._means(), strict=True)]
        if abs(fmean(gaps)) <= 2 * stdev(gaps) / len(gaps) ** 0.5:
            return phrase("Luck could explain the gap in the scores.")
        return (
            phrase("The agents scored clearly higher with it.")
            if fmean(gaps) > 0
            else phrase("The agents scored clearly higher without it.")
        )

    def scores(self) -> str:
        on, off = (round(fmean(means)) for means in self._means())
        blown = phrase(
            "Weights blew up in {on} of the runs with it, and {off} without.",
            on=self.blown_up[True],
            off=self.blown_up[False],
        )
        means = phrase("Over all their tests, the mean reward was {on} with it, and {off} without.", on=on, off=off)
        return sentences(means, blown * any(self.blown_up.values()))
