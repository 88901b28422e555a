"""What a comparison's curves can show: each measure's name, its words, and the gauge that reads it."""

from array import array
from collections.abc import Sequence
from math import ceil, isfinite
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.errors import BadValueError, did_you_mean
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, quoted, sentences
from mazepup.basics.world import Action
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Model
from mazepup.learning.runs.gauge import (
    ACTION,
    EPISODE_REWARD,
    EPISODES,
    ERROR,
    OPTIMAL,
    REGRET,
    STEP_REWARD,
    STEPS,
    Gauge,
)
from mazepup.learning.solver.referee import value_referee
from mazepup.training.episode import Episode

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


class Measure(NamedTuple):
    """What is read for a curve by episode, and for one by step."""

    label: str
    by_episode: int
    by_step: int
    adds_up: bool = False

    @property
    def is_share(self) -> bool:
        """Whether it is a share of steps, which is given as a percentage."""
        return self.by_step in (OPTIMAL, ACTION)

    @property
    def is_level(self) -> bool:
        """Whether a point is how things stand after a stretch of training, and not the mean over it."""
        return self.adds_up or self.by_step == ERROR


MEASURES = {
    "reward": Measure(deferred("reward in training"), EPISODE_REWARD, STEP_REWARD),
    "steps": Measure(deferred("steps in training"), STEPS, STEPS),
    "episode-reward": Measure(deferred("reward in an episode"), EPISODE_REWARD, EPISODE_REWARD),
    "total-reward": Measure(deferred("total reward so far"), EPISODE_REWARD, STEP_REWARD, adds_up=True),
    "episodes": Measure(deferred("episodes so far"), EPISODES, EPISODES, adds_up=True),
    "optimal": Measure(deferred("% optimal action"), OPTIMAL, OPTIMAL),
    "regret": Measure(deferred("regret so far"), REGRET, REGRET, adds_up=True),
    "error": Measure(deferred("error in the table"), ERROR, ERROR),
}
AN_ACTION = Measure(deferred("% {action}"), ACTION, ACTION)


def measure_of(name: Action) -> Measure:
    """Any other name is an action's."""
    return MEASURES.get(name, AN_ACTION) if isinstance(name, str) else AN_ACTION


def label_of(name: Action) -> str:
    """A measure in words, for an axis."""
    return phrase("% {action}", action=name) if measure_of(name) is AN_ACTION else phrase(measure_of(name).label)


def gauge_for(name: Action, length: int, points: int, *, by_step: bool = False) -> Gauge:
    """A gauge that makes at most so many points of a run."""
    measure = measure_of(name)
    reads = measure.by_step if by_step else measure.by_episode
    return Gauge(reads, length, ceil(length / points), 0, adds_up=measure.adds_up, by_step=by_step)


def add_state(gauge: Gauge, name: Action, actions: Sequence[Action]) -> None:
    """Tell a gauge of one more state. An action's share is of the steps at which it was on offer."""
    gauge.first_choice.append(len(gauge.scores))
    gauge.scores.extend(float(action == name) for action in actions)
    gauge.weights.extend([float(gauge.reads != ACTION or name in actions)] * len(actions))


def show_world(gauges: Sequence[Gauge], names: Sequence[Action], agent: "Agent") -> None:
    """Tell gauges what they need to know of an agent's world, if it is a known one."""
    for gauge, name in zip(gauges, names, strict=True):
        if (model := agent.model) and gauge.reads in (ERROR, OPTIMAL, REGRET, ACTION):
            del gauge.first_choice[:], gauge.scores[:], gauge.weights[:]
            for actions in model.actions:
                add_state(gauge, name, actions)
            if gauge.reads != ACTION:
                gauge.know(*exact_values(agent, model))


def exact_values(agent: "Agent", model: Model) -> tuple["array[float]", "array[float]"]:
    """The exact value of each action in each state, at the agent's gamma, and how far it is below the state's best."""
    if bandit := agent.in_force.info.is_sealed and agent.in_force.info.bandit:
        return array("d", bandit.means), array("d", [max(bandit.means) - mean for mean in bandit.means])
    best = value_referee(model, agent.gamma).best
    _, _, chances, next_states, rewards, endings = model.flat
    exact, gaps = filled("d", 0, len(best.tied)), filled("d", 0, len(best.tied))
    for state in range(len(model.states)):
        for action, choice in enumerate(range(model.flat.first_choice[state], model.flat.first_choice[state + 1])):
            for each in model.outcomes(state, action):
                future = 0.0 if endings[each] else best.values[next_states[each]]
                exact[choice] += chances[each] * (rewards[each] + best.gamma * future)
            gaps[choice] = 0.0 if best.tied[choice] else best.values[state] - exact[choice]
    return exact, gaps


def check_measure(name: Any, agent: "Agent") -> None:
    """Make sure that this can be measured for this agent."""
    reads, model = measure_of(name).by_step, agent.model
    if reads in (ACTION, ERROR, OPTIMAL, REGRET) and agent.in_force.info.changes_at:
        reason = phrase("This world changes while the agent learns. Try measure='total-reward'.")
        raise BadValueError(sentences(phrase("{name} cannot be measured here.", name=quoted(name)), reason))
    if reads == ACTION:
        offered = model.actions if model else [agent.in_force.info.moves or Episode(agent.world, Random(0)).actions]
        actions = list(dict.fromkeys(action for actions in offered for action in actions))
        if name not in actions:
            problem = phrase("There is no measure called {name}.", name=quoted(name))
            advice = phrase(
                "Type {measures}, or an action such as {action}.",
                measures=listing(map(repr, MEASURES), "or"),
                action=quoted(actions[0] if actions else "left"),
            )
            raise BadValueError(sentences(problem, did_you_mean(name, [*MEASURES, *map(str, actions)]), advice))
    elif reads in (ERROR, OPTIMAL, REGRET) and (reason := _why_not(reads, agent)):
        raise BadValueError(sentences(phrase("{name} cannot be measured here.", name=quoted(name)), reason))


def _why_not(reads: int, agent: "Agent") -> str:
    if (model := agent.model) is None:
        return phrase("It needs the exact answer, and a live world has none. Try measure='reward'.")
    if reads == ERROR and (agent.learner.gives_chances or agent.learner.has_preferences):
        return phrase("This method learns chances, not values. Try measure='regret'.")
    if reads != OPTIMAL:
        is_endless = value_referee(model, agent.gamma).gamma != agent.gamma
        if is_endless or not all(map(isfinite, exact_values(agent, model)[0])):
            return phrase("At gamma 1, some of this world's values have no limit. Try gamma=0.99.")
    return ""
