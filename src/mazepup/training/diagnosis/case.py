"""The evidence that a diagnosis draws on, each piece worked out only if it is asked for."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from mazepup.basics.messages import phrase
from mazepup.basics.words import sentences
from mazepup.basics.world import State
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.policies import Path, choices_reached, path_of, policy_of, usual_length
from mazepup.learning.solver.survey import survey_of
from mazepup.training import defaults
from mazepup.training.diagnosis.finding import BLAME, CAUSES, Diagnosis, Fix
from mazepup.training.results.route import Route
from mazepup.training.results.solution import Solution
from mazepup.training.verdict import Verdict, has_learnt

MOST_FORECAST = 2_000_000  # Steps times states.
RIVALS = 3  # How many agents are trained, to see whether a built-in method would have learnt.


class Case:
    """An agent in a known world."""

    def __init__(self, verdict: Verdict) -> None:
        agent, model = verdict.agent, verdict.model
        self.agent, self.model, self.world, self.history = agent, model, agent.world, agent.history
        self.settings, self.given, self.length = agent.in_force.settings, agent.given(), usual_length(model)
        self.rate, self.explore = self.settings.rate_at(len(self.history)), verdict.explore  # Schedules and all.
        self.info, self.is_own = agent.in_force.info, not isinstance(agent.method, str)
        self.verdict, self.policy, self.has_goal = verdict, verdict.policy, verdict.has_goal
        self.survey = survey_of(model)

    def found(self, cause: str, headline: str, explanation: str, fix: Fix | None, **places: Any) -> Diagnosis:
        """Write up a finding. Unless told otherwise, it marks where the agent's route first goes wrong."""
        if not places:
            places = {"route": self.route, "states": self.route.loop or self.wrong_turn}
        blame = CAUSES[cause]
        verdict = self.verdict.sentence() if cause == "none" else self.verdict.shortfall()
        # Where one route tells the whole story, a young reader is spared the values.
        wanted = not self.verdict.is_the_best if cause == "none" else self.verdict.has_luck or not self.has_goal
        notes = [verdict] * ((wanted and blame != "world") or cause == "plays-safe")
        if blame and self.has_goal and cause not in ("no-route", "world-changed", "plays-safe"):
            notes.append(phrase(BLAME[blame]))
        return Diagnosis(self.agent, cause, headline, explanation, fix, verdict=verdict, notes=notes, **places)

    @cached_property
    def start(self) -> int:
        """A start from which the agent falls short, or else the likeliest."""
        failed = None if self.model.chancy else self.verdict.routes.failed_start(self.policy)
        return max(self.model.starts(), key=lambda start: start[1])[0] if failed is None else failed

    @cached_property
    def route(self) -> Route:
        """The agent's route."""
        return self.verdict.route(self.model.states[self.start])

    @cached_property
    def path(self) -> Path:
        """The agent's route in the model's numbers, with no limits."""
        return path_of(self.model, self.policy, self.start)

    @cached_property
    def best(self) -> Best:
        """What the referee holds it to."""
        return self.verdict.best if self.model.chancy else self.verdict.routes.best

    def best_path(self, gamma: float, start: int | None = None) -> Path:
        """Where the best policy at some gamma leads."""
        return path_of(self.model, policy_of(best_of(self.model, gamma)), self.start if start is None else start)

    def best_route(self, gamma: float, start: int | None = None) -> Route:
        """The same, as a route to draw."""
        state = self.model.states[self.start if start is None else start]
        return Solution(self.world, self.model, best_of(self.model, gamma)).route(state)

    @cached_property
    def wrong_turn(self) -> Sequence[State]:
        """The first state on the agent's route where it gives up some of the best value."""
        return [self.model.states[state] for state in self.path.states if self.is_poor(state, self.policy(state))][:1]

    def is_poor(self, state: int, action: int) -> bool:
        """Whether an action is worth less than its state's best."""
        return not self.best.tied[self.survey.offered(state)[action]]

    @cached_property
    def best_choices_missed(self) -> list[tuple[int, int]]:
        """The states on the best policy's way in which the agent does something else, each with the best action."""
        best = policy_of(self.best)
        states = choices_reached(self.survey, best) if self.model.chancy else self.best_path(self.best.gamma).states
        missed = [state for state in states if self.policy(state) != best(state)]
        poor = [state for state in missed if self.is_poor(state, self.policy(state))]
        return [(state, best(state)) for state in poor or missed]

    @cached_property
    def arrivals_within_limit(self) -> float | None:
        """Its chance of reaching a goal within the step limit, unless that would be slow to work out."""
        if self.settings.step_limit * len(self.model.states) > MOST_FORECAST:
            return None
        return self.verdict.prospects().finished

    def both_routes(self) -> str:
        """Its route beside the best one, where a route tells the whole story."""
        if self.verdict.has_luck or not self.has_goal:
            return ""
        best = self.best_route(self.best.gamma)
        return sentences(self.route.sentence(phrase("Its route")), best.sentence(phrase("The best")))

    @cached_property
    def usual_gamma(self) -> float:
        """The gamma that would be chosen for this world, or 1 if even that makes a poorer route the best."""
        gamma = defaults.gamma_for(self.model, self.info.least_gamma)
        return gamma if self.model.chancy or defaults.is_far_sighted(self.model, gamma) else 1.0

    def episodes_for(self, method: str, most: int, **settings: Any) -> int | None:
        """Train a few new agents with a built-in method. Gives how many episodes were enough for all, up to `most`."""
        enough = 0
        for seed in range(RIVALS):
            rival = self.agent.copy()
            rival.forget()
            rival.change(**settings, seed=seed, method=method, rule=None)
            while not (rival.history and has_learnt(rival)):
                if len(rival.history) >= most:
                    return None
                rival.train(min(10 + len(rival.history) // 2, most - len(rival.history)))
            enough = max(enough, len(rival.history))
        return enough

    def tries(self, state: int, action: int) -> int:
        """How often an action has been tried."""
        return self.agent.learner.tries(self.model.states[state]).get(self.model.actions[state][action], 0)

    def has_had_time(self, learning_rate: float) -> bool:
        """Whether it has trained as long as an agent with this learning rate should need.

        News of the goal spreads back about `learning_rate` steps an episode, and until it arrives every state is
        visited again and again. Agents mostly learn in under 2 x states x route / learning_rate steps.
        """
        rate = max(learning_rate, 1e-9)
        enough_steps = self.agent.steps >= 2.5 * len(self.model.states) * self.length / rate
        enough_episodes = len(self.history) >= (10 + 1.75 * self.length) / rate * self.spread
        return enough_episodes or (enough_steps and len(self.history) >= 10 / rate)

    @property
    def spread(self) -> float:
        """Worlds with many states for the length of their route take more episodes."""
        return max(1.0, len(self.model.states) / (8 * self.length))

    def recent_share(self, ending: int) -> float:
        """The share of the latest episodes that stopped in one way."""
        recent = self.history.endings[-max(10, len(self.history) // 4) :]
        return recent.count(ending) / len(recent) if recent else 0.0
