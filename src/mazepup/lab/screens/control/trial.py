"""One switch put on trial: many fresh agents in CartPole with it, and as many without, with the same seeds."""

from collections.abc import Iterator
from statistics import fmean, median, stdev
from typing import NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import sentences
from mazepup.pictures.charts.lines import Chart, Curve
from mazepup.training.agent import Agent
from mazepup.training.trainer import Training
from mazepup.worlds.control.world import CartPole

RUNS, STEPS, GAP, TESTS = 20, 20_000, 2000, 3  # Each agent has so many tests, after every GAP steps.
SLICE = 1000  # Steps.
SIDES = {True: deferred("with"), False: deferred("without")}


class Switch(NamedTuple):
    method: str
    title: str
    purpose: str
    shows_in_values: bool = False  # What it does is plainer in the network's values than in the rewards.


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
        shows_in_values=True,
    ),
    "baseline": Switch(
        "reinforce",
        deferred("Baseline"),
        deferred("Every step earns 1, so every action looks good. A baseline asks if it did better than usual."),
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

    def agent(self, seed: int, is_on: bool) -> Agent:
        settings: dict[str, object] = {"method": self.switch.method, self.name: is_on}
        return Agent(CartPole(), seed=seed, rule=None, **settings)

    def running(self) -> Iterator[int]:
        """Do the runs that are left, pausing often."""
        while self.done < RUNS:
            pair, blown_up = {is_on: Run([], []) for is_on in SIDES}, []
            for is_on, run in pair.items():
                agent, is_sound = self.agent(self.first_seed + self.done, is_on), True
                training = Training(agent, STEPS)  # No more episodes than that can be needed.
                for steps in range(SLICE, STEPS + 1, SLICE):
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
            guides = {phrase("most possible"): self.most_value}
            return Chart(curves, phrase("step"), phrase("value"), guides, size=size, y_limits=(0, None))
        return Chart(curves, phrase("step"), phrase("tested reward"), size=size, y_limits=(0, 500))

    def of_rewards(self) -> str:
        """A gap counts as clear if it is more than two standard errors."""
        on, off = ([fmean(run.rewards) for run in runs] for runs in self.runs.values())
        gaps = [one - other for one, other in zip(on, off, strict=True)]
        luck = 2 * stdev(gaps) / len(gaps) ** 0.5
        if fmean(gaps) > luck:
            verdict = phrase("It scored clearly higher with it.")
        elif fmean(gaps) < -luck:
            verdict = phrase("It scored clearly higher without it.")
        else:
            verdict = phrase("Luck could explain the gap in the scores.")
        means = phrase("The mean test was {on} with it, and {off} without.", on=round(fmean(on)), off=round(fmean(off)))
        blown = [
            plural(
                "With it, {n} agent's weights blew up.", "With it, {n} agents' weights blew up.", self.blown_up[True]
            ),
            plural(
                "Without it, {n} agent's weights blew up.",
                "Without it, {n} agents' weights blew up.",
                self.blown_up[False],
            ),
        ]
        return sentences(
            verdict, means, *(words for words, many in zip(blown, self.blown_up.values(), strict=True) if many)
        )

    def of_values(self) -> str:
        on, off = (round(median(max(run.values) for run in runs)) for runs in self.runs.values())
        return phrase(
            "No state can be worth more than {most}. A typical agent's value for the start peaked at {on:,} with it, "
            "and at {off:,} without.",
            most=round(self.most_value),
            on=on,
            off=off,
        )
