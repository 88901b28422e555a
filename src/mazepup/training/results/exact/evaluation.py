"""`evaluate`: the exact value of following some policy, as opposed to the best one."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf, isfinite, isnan
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError, NotFoundError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import Findings
from mazepup.basics.words import number, sentences
from mazepup.basics.world import Action, State
from mazepup.learning.model import Model, model_of
from mazepup.learning.policy import Chooser
from mazepup.learning.solver.policies import at_random, blended
from mazepup.learning.solver.survey import Survey, survey_of
from mazepup.learning.solver.values import values_of
from mazepup.pictures.page.arrays import StateValues
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.own_code.given import AtRandom, chooser_for
from mazepup.training.results.exact.sweeps import Chances, Sweep, Sweeper, ValueSource, watch
from mazepup.training.results.findings import Greedy, picture_of
from mazepup.training.results.solution import gamma_in, known_world
from mazepup.worlds.adapting import snapshot

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


def evaluate(world: Any, policy: Any = "random", gamma: float | None = None) -> "Evaluation":
    """Work out what a policy is worth. It is "random", `agent.policy`, a dictionary or a function of the state.

    For each state it gives an action, or chances like {"right": 0.6, "left": 0.4}. `gamma` is as for `solve`.

    >>> from mazepup import Maze
    >>> evaluate(Maze("X1Y", step_reward=-1, goal_reward=0)).value  # Half the time it turns back, at a cost of 2.
    -4.0
    """
    chooser, world = chooser_for(policy), known_world(world)
    model, gamma = model_of(world), gamma_in(world, gamma)
    return Evaluation(snapshot(world), model, gamma, _asking(model, chooser), chooser)


def _asking(model: Model, chooser: Chooser) -> Chances:
    """Ask a policy once about each state that it can get to."""
    first_choice, first_outcome, _, next_states, _, endings = model.flat
    states, chances = list(range(len(model.start_chances))), Chances()
    seen = set(states)
    for state in states:  # The list grows as the search goes on.
        actions = model.actions[state]
        chances[state] = chooser.chances(model.states[state], actions) if actions else ()
        for choice, chance in enumerate(chances[state] if len(seen) < len(model.states) else (), first_choice[state]):
            for outcome in range(first_outcome[choice], first_outcome[choice + 1]) if chance else ():
                if not endings[outcome] and next_states[outcome] not in seen:
                    seen.add(next_states[outcome])
                    states.append(next_states[outcome])
    return chances


def _values_of(survey: Survey, chances: Chances, gamma: float, *, is_random: bool = False) -> "array[float]":
    if is_random:
        survey = at_random(survey)
    elif all(max(each, default=1) == 1 for each in chances.values()):
        choices = (survey.offered(state)[each.index(1)] for state, each in chances.items() if each)
        return values_of(survey, survey.only(choices), gamma).values
    else:
        offered = survey.offered
        blends = {
            state: [[part for part in zip(offered(state), each, strict=True) if part[1]]]
            for state, each in chances.items()
        }
        survey = blended(survey, lambda state: blends.get(state, ()))
    return values_of(survey, survey.only(range(survey.choices)), gamma).values


class Evaluation(Showable):
    """A policy's `value` from the start at one `gamma`, and the `values` of every state that it reaches.

    One that came of `improved()` also has `changed`: in how many states its action is a new one.
    """

    def __init__(
        self,
        world: Any,
        model: Model,
        gamma: float,
        chances: Chances,
        chooser: Chooser | None,
        changed: int | None = None,
    ) -> None:
        self.world, self.gamma, self.changed = world, gamma, changed
        self._model, self._chances, self._chooser = model, chances, chooser
        self._values = _values_of(survey_of(model), chances, gamma, is_random=type(chooser) is AtRandom)
        if isnan(value := survey_of(model).from_the_start(self._values)):
            raise BadValueError(
                phrase(
                    "With this policy the rewards go up and down for ever, so they have no total. Give a gamma below "
                    "1, like evaluate(world, policy, gamma=0.9)."
                )
            )
        self.value = float(f"{value:.12g}") + 0.0
        self.values = StateValues((model.states[state], self._values[state]) for state in chances)

    @property
    def chances(self) -> dict[State, dict[Action, float]]:
        """The chance that the policy gives to each action, in each state that it reaches."""
        states, actions = self._model.states, self._model.actions
        return {states[at]: dict(zip(actions[at], each, strict=True)) for at, each in self._chances.items() if each}

    @property
    def policy(self) -> dict[State, Action]:
        """Its likeliest action in each of those."""
        return {state: max(chances, key=chances.__getitem__) for state, chances in self.chances.items()}

    def sweeps(self, *, in_place: bool = False) -> Iterator[Sweep]:
        """The textbook's way to these values, a sweep at a time from 0. Where they grow for ever, so do the sweeps.

        Each sweep reads the values of the one before. With `in_place`, a new value is used as soon as it is known.
        """
        sweeper = Sweeper(self.world, self._model, self.gamma, self._chances, in_place=in_place)
        return sweeper.evaluating(self._chances)

    def watch(self) -> None:
        """Play the sweeps as a film where that can be done, or else print the last."""
        watch(self.sweeps(), len(self._model.states))

    @cached_property
    def _everywhere(self) -> "Evaluation":
        """The same policy in every state, since a better one may go elsewhere. Where it is silent, it is random."""
        model, chances = self._model, dict(self._chances)
        for state, actions in enumerate(model.actions):
            if state not in chances and self._chooser:
                try:
                    chances[state] = self._chooser.chances(model.states[state], actions)
                except NotFoundError:
                    chances[state] = AtRandom().chances(state, actions)
        return self if len(chances) == len(self._chances) else Evaluation(self.world, model, self.gamma, chances, None)

    @cached_property
    def greedy(self) -> Greedy:
        """The actions that look best by these values: `greedy[state]` has all that tie."""
        values = self._everywhere._values
        if not all(map(isfinite, values)):
            raise BadValueError(
                phrase(
                    "From some states this policy never ends, so their values cannot be compared. "
                    'Start from "random", or give a gamma below 1.'
                )
            )
        return ValueSource(self.world, self._model, values, self.gamma).greedy

    def improved(self) -> "Evaluation":
        """One round of policy iteration. Each state takes a `greedy` action: the one that it had, if that ties."""
        model, before, greedy = self._model, self._everywhere._chances, self.greedy
        chances = Chances()
        for state, old in before.items():
            actions, best = model.actions[state], greedy.get(model.states[state], ())
            is_kept = all(action in best for action, chance in zip(actions, old, strict=True) if chance)
            chances[state] = old if is_kept else [float(action == best[0]) for action in actions]
        changed = sum(chances[state] is not old for state, old in before.items())
        return Evaluation(self.world, model, self.gamma, chances, None, changed)

    def improvements(self) -> Iterator["Evaluation"]:
        """Policy iteration: this policy, and then each better one until no action changes."""
        latest = self
        while True:
            yield latest
            if not (latest := latest.improved()).changed:
                return

    def sentence(self) -> str:
        """Say what the policy is worth."""
        if self.value == inf:
            return phrase(
                "With this policy an episode may never end, and its total grows for ever. Try a gamma below 1."
            )
        if not isfinite(self.value):
            return phrase(
                "With this policy an episode may never end, and its total falls for ever. Try a gamma below 1."
            )
        gamma, value = number(self.gamma, 6), number(self.value, 6)
        told = phrase("At gamma {gamma}, this policy is worth {value} from the start.", gamma=gamma, value=value)
        if (starts := len(self._model.start_chances)) > 1:
            told = phrase(
                "At gamma {gamma}, this policy is worth {value}, on average over the {starts:,} starts.",
                gamma=gamma,
                value=value,
                starts=starts,
            )
        if self.changed is None:
            return told
        return sentences(
            plural("The action changed in {n} state.", "The action changed in {n} states.", self.changed), told
        )

    def picture(self) -> "Picture":
        return picture_of(self.world, Findings(self.values, self.chances), self.sentence())

    def records(self) -> Iterable[Record]:
        return ({"state": str(state), "value": value} for state, value in self.values.items())
