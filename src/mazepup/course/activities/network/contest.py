"""One side of the contest between a table and a network. Both get the same world, episodes and tests."""

from math import inf
from random import Random
from typing import Any

from mazepup.basics.world import State
from mazepup.course.activities.network.results import TESTS
from mazepup.pictures.arena import ArenaPicture
from mazepup.training.agent import Agent
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route, follow, picking
from mazepup.training.trainer import SHORT_WHILE, Training
from mazepup.training.values import AgentValues
from mazepup.worlds.rover.world import Rover

KINDS = {"table": "q-learning", "network": "network"}
SENSES = ["left side", "left", "front", "right", "right side"]  # verbatim
EPISODES = 80


def track(rays: str) -> Rover:
    """The world. Its five rays give whole centimetres, or say only whether there is a wall within reach.

    Either way a state is five numbers. Given words, a network would get an input for each state, and so be a table.
    """
    return Rover("laps", senses=SENSES, readings="numbers" if rays == "exact" else "bands")


class Entrant:
    """An agent that trains and is then tested, a little at a time."""

    def __init__(self, kind: str, rays: str, seed: int) -> None:
        self.kind, self.agent = kind, Agent(track(rays), method=KINDS[kind], seed=seed)
        self.training, self.luck = Training(self.agent, EPISODES), Random(f"test {seed}")
        self.laps: list[Route] = []
        self.waiting: Any = self.agent.world.begin(seed)

    @property
    def is_over(self) -> bool:
        return len(self.laps) == TESTS

    @property
    def clean(self) -> int:
        """How many of its test laps were finished."""
        return sum(lap.finished for lap in self.laps)

    def advance(self, share: float = inf) -> None:
        """Train for a moment, up to this share of its episodes. Once they are over, drive one test lap."""
        if not self.training.over:
            self.training.run_for(SHORT_WHILE, self.training.steps_until(share))
        else:
            agent, pick = self.agent, picking(AgentValues(self.agent), self.agent.learner.policy())
            self.laps.append(follow(Episode(agent.world, self.luck, agent.step_limit), pick))

    def finish(self) -> "Entrant":
        """Do all of it."""
        while not self.is_over:
            self.advance()
        return self

    def size(self) -> int:
        """How much it has to store: a table's rows, or a network's weights."""
        return len(self.agent.table) if self.kind == "table" else self.agent.weights.how_many()

    def new_steps(self) -> tuple[int, int]:
        """For a table: how many of its test steps were in states which it had never met, and out of how many."""
        states = [state for lap in self.laps for state in lap.states[:-1]]
        return sum(state not in self.agent.table for state in states), len(states)

    def moment(self, step: int) -> tuple[State, str]:
        """The state and action at one step of its first test lap. Before that lap, the state is a start."""
        if not self.is_over:
            return self.waiting.state, self.agent.policy[self.waiting.state]
        lap = self.laps[0]
        return lap.states[min(step, lap.steps - 1)], lap.actions[min(step, lap.steps - 1)]

    def picture(self, steps: float) -> ArenaPicture:
        """So far into its first test lap. Before that, the trail of its latest episode with no rover to flicker."""
        if self.is_over:
            drawn: ArenaPicture = self.laps[0].trip.picture(steps)
        elif trip := self.agent.past.latest_trip():
            drawn = trip.picture(None)
            drawn.rover = None
        else:
            drawn = self.waiting.picture()
        return drawn
