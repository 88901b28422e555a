"""A map of what each state is worth, for an agent with tiles or a table, and the tiles that the state is in."""

from collections import defaultdict
from itertools import cycle, islice

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing
from mazepup.lab.screens.control.network import BOX, WIDTH, State, actions
from mazepup.learning.approximation.moving_world import MovingWorld
from mazepup.learning.deep.actor import ActorLearner
from mazepup.pictures.page.style import HEAT
from mazepup.training.agent import Agent
from mazepup.training.results.features.planes import ACROSS, lattice_of

LEFT, TALL = 20, 104  # Pixels. The map stands over its label, and then the actions.
WIDE, WHOLE_HEIGHT = WIDTH - LEFT - 2, TALL + 20 + BOX + 2
MOST_OUTLINES = 16


class ValueMap:
    """It is over a state's last two numbers. Any others are held at 0."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.info = agent, agent.in_force.info
        self.moves: tuple[str, ...] = agent.world.moves
        self.values = dict.fromkeys(lattice_of(self.info), 0.0)
        self._turns = cycle(list(self.values))

    def look(self, share: float) -> None:
        """Bring some of it up to date. All at once would make a run stutter."""
        learner = self.agent.learner
        for state in islice(self._turns, round(share * len(self.values))):
            if not isinstance(learner, ActorLearner):
                self.values[state] = max(learner.peek(state, self.moves))
            else:
                self.values[state] = learner.second.run(*learner.features_of(state))[0] if learner.baseline else 0.0

    def ground(self) -> Markup:
        low, high, paths = min(self.values.values()), max(self.values.values()), defaultdict[int, str](str)
        wide, tall = WIDE / ACROSS, TALL / ACROSS
        for place, value in enumerate(self.values.values()):
            column, row = divmod(place, ACROSS)
            square = f"M{LEFT + column * wide:.1f} {TALL - row * tall:.1f}h{wide:.1f}v{-tall:.1f}h{-wide:.1f}z"
            paths[round((len(HEAT) - 1) * (value - low) / (high - low)) if high > low else 0] += square
        across, up = (f"{name} \u2192" for name in self.info.input_names[-2:])
        key = [
            tag("rect", x=WIDTH - 122 + 8 * at, y=TALL + 4, width=8, height=12, class_=f"mp-heat-{at}")
            for at in range(10)
        ]
        return join(
            [tag("path", d=path, class_=f"mp-heat-{level}") for level, path in sorted(paths.items())],
            tag("rect", x=LEFT, width=WIDE, height=TALL, class_="mp-axis"),
            tag("text", across, x=LEFT, y=TALL + 15, class_="mp-label"),
            tag("text", up, transform=f"translate(13 {TALL})rotate(-90)", class_="mp-label"),
            key,
            tag("text", round(low), x=WIDTH - 126, y=TALL + 15, class_="mp-tick mp-end"),
            tag("text", round(high), x=WIDTH - 38, y=TALL + 15, class_="mp-tick"),
        )

    def here(self, state: State) -> Markup:
        """A dot for the state, an outline for each tile that it is in, and what its actions are worth."""
        learner, ranges = self.agent.learner, self.info.state_ranges[-2:]

        def x_at(value: float) -> str:
            return f"{LEFT + WIDE * _share(value, *ranges[0]):.1f}"

        def y_at(value: float) -> str:
            return f"{TALL * (1 - _share(value, *ranges[1])):.1f}"

        tiles, outlines = MovingWorld.encoder_of(learner), ""
        for tiling in range(min(MOST_OUTLINES, tiles.tilings) if tiles else 0):
            assert tiles
            (left, right), (bottom, top) = tiles.edges_round(state, tiling)[-2:]
            outlines += f"M{x_at(left)} {y_at(bottom)}H{x_at(right)}V{y_at(top)}H{x_at(left)}z"
        return join(
            tag("path", d=outlines, class_="control-tiles"),
            tag("circle", cx=x_at(state[-2]), cy=y_at(state[-1]), r=4.5, class_="control-here"),
            actions(learner, state, self.moves, WHOLE_HEIGHT - BOX / 2 - 1.5),
        )

    def caption(self) -> str:
        tiles, held = MovingWorld.encoder_of(self.agent.learner), self.info.input_names[:-2]
        words = phrase("Values, with {numbers} at 0.", numbers=listing(held)) if held else phrase("Each state's value.")
        if not tiles or not tiles.tilings:
            return words
        outlined = (
            phrase("The dot's tiles are outlined.") if tiles.tilings > 1 else phrase("The dot's bin is outlined.")
        )
        return f"{words} {outlined}"


def _share(value: float, low: float, high: float) -> float:
    return max(0.0, min(1.0, (value - low) / (high - low)))
