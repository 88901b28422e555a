"""One side of the contest between a table and a network. Both get the same world, episodes and tests."""

from math import inf
from random import Random
from typing import Any

from mazepup.basics.words import count
from mazepup.basics.world import State
from mazepup.pictures.arena import ArenaPicture
from mazepup.training.agent import Agent
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route, follow, picking
from mazepup.training.trainer import SHORT_WHILE, Training
from mazepup.training.values import AgentValues
from mazepup.worlds.rover.world import Rover

KINDS = {"table": "q-learning", "network": "network"}
RAYS = {"exact": "In cm", "rough": "Wall or no wall"}
SENSES = ["left side", "left", "front", "right", "right side"]
EPISODES, TESTS = 80, 5


def track(rays: str) -> Rover:
    """The world. Its five rays give whole centimetres, or say only whether there is a wall within reach."""
    return Rover("laps", senses=SENSES, readings="numbers" if rays == "exact" else "words")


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
    def share_done(self) -> float:
        return (self.training.episodes + len(self.laps)) / (EPISODES + TESTS)

    @property
    def clean(self) -> int:
        """How many of its test laps were finished."""
        return sum(lap.finished for lap in self.laps)

    def is_behind(self, share: float) -> bool:
        """Whether it has more to do, if only this share of its episodes is wanted so far."""
        return not self.is_over and (self.training.over or self.training.share_done < share)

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

    def size(self) -> str:
        """How much it has to store."""
        if self.kind == "table":
            return count(len(self.agent.table), "row")
        return count(self.agent.weights.how_many(), "weight")

    def share_new(self) -> float:
        """For a table: the share of its test steps that were in states which it had never met."""
        states = [state for lap in self.laps for state in lap.states[:-1]]
        return sum(state not in self.agent.table for state in states) / len(states)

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
