"""What is measured of an agent that has weights, each piece only if it is asked for."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mazepup.basics.world import Action, State
from mazepup.learning.approximation.approximator import Approximator
from mazepup.learning.approximation.encoders import Encoded
from mazepup.learning.codes import DEAD_END, GOAL, HAZARD
from mazepup.training.diagnosis.finding import Fix
from mazepup.training.results.route import Route
from mazepup.training.results.testing import tried_routes

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

SAMPLE = 200  # States, in a live world.
MOST_LISTED = 3000  # In a known one.


class Fault(NamedTuple):
    """A finding, before it is written up as a diagnosis."""

    cause: str
    headline: str
    explanation: str
    fix: Fix | None
    states: Sequence[State] = ()


class Evidence:
    """Measuring changes nothing that it has learnt, and has luck of its own."""

    def __init__(self, agent: "Agent", learner: Approximator, tested: float | None) -> None:
        self.agent, self.learner, self.model = agent, learner, agent.model
        self.info, self.settings, self.given = agent.in_force.info, agent.in_force.settings, agent.given()
        self.tested = tested  # Its mean reward in a test just now, in a world that has a solved mark.
        self.rng = Random(f"diagnosis {agent.seed}")  # verbatim

    @classmethod
    def of(cls, agent: "Agent", tested: float | None = None) -> "Evidence | None":
        """None, unless it has weights and has trained."""
        learner = agent.learner
        return cls(agent, learner, tested) if isinstance(learner, Approximator) and agent.steps else None

    @cached_property
    def routes(self) -> list[Route]:
        """A few tests. A live world that has no solved mark might be a real machine, so it is left alone."""
        routes: list[Route] = []
        if self.model is None and self.info.solved_at is not None:
            for route in tried_routes(self.agent, self.rng, self.learner.policy()):
                routes.append(route)
                if sum(route.steps or 1 for route in routes) >= SAMPLE:
                    break
        return routes

    @cached_property
    def offered(self) -> dict[State, tuple[Action, ...]]:
        """Some states that it meets, each with its actions."""
        if self.model:
            states, most = self.model.states, MOST_LISTED
        else:
            states, most = [state for it in self.routes for state in it.states[:-1]] or self.learner.states, SAMPLE
        found = ((state, self.agent.in_force.actions(state)) for state in states[:: 1 + len(states) // (2 * most)])
        return {state: actions for state, actions in found if actions}

    @cached_property
    def anywhere(self) -> list[State]:
        """States from all over the world, where it says how far its numbers go."""
        if not (ranges := self.info.state_ranges):
            return list(self.offered)
        return [tuple(self.rng.uniform(low, high) for low, high in ranges) for _ in range(SAMPLE)]

    def features(self, states: Sequence[State]) -> dict[State, Encoded]:
        """Those of some states. It is empty if each has an input of its own, since that cannot go wrong."""
        return {} if self.learner.one_each else {state: self.learner.signals_for(state) for state in states}

    @cached_property
    def most_worth(self) -> float | None:
        """The most that rewards could add up to, up or down, if any have been seen."""
        history, settings = self.agent.history, self.settings
        if self.model:
            largest = max(map(abs, self.model.flat.rewards), default=0.0) + abs(settings.revisit_reward)
        elif self.routes:
            means = (abs(total) / steps for total, steps in zip(history.rewards, history.steps, strict=True) if steps)
            largest = max([*means, *(abs(reward) for route in self.routes for reward in route.rewards)], default=0.0)
        else:
            return None
        if settings.gamma < 1:
            return largest / (1 - settings.gamma)
        endings = sum(map(history.endings.count, (GOAL, HAZARD, DEAD_END)))  # Learning looks past any other stop.
        return largest * max(settings.step_limit, self.agent.steps / max(1, endings))

    def putting_back(self, *names: str) -> Fix | None:
        """Leave out whichever of these settings were given, and start again."""
        changes = {name: None for name in names if name in self.given}
        return Fix(changes, forget=True) if changes else None
