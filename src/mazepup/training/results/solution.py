"""`solve`: the exact answer for a known world."""

from collections.abc import Iterable, Iterator
from math import inf, isfinite
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import Findings
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import listing, number, sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import ANYWHERE, info_of, is_known, scene_of
from mazepup.learning.model import Model, model_of
from mazepup.learning.policy import Actions, Chooser
from mazepup.learning.solver.best import Best, best_of
from mazepup.learning.solver.policies import usual_length
from mazepup.pictures.outputs.progress import progress
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.endings import has_goal, has_no_route, why_no_route
from mazepup.training.results.exact.sweeps import Sweep, ValueSource, sweeps_of, watch
from mazepup.training.results.findings import choices_of, picture_of
from mazepup.training.results.route import LONGEST_SAMPLE, Route, cells_of, policy_route
from mazepup.training.results.table import Policy
from mazepup.worlds.adapting import as_world, snapshot

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


WAYS = ("value-iteration", "policy-iteration")


def known_world(world: Any) -> Any:
    """Make sure that a world has an exact answer."""
    world = as_world(world)
    if not is_known(world):
        reason = gym.why_live if (gym := info_of(world).gym) else ""
        problem = phrase(
            "An exact answer needs a world that lists its outcomes, or a Gymnasium environment with a P "
            "table. This one can only be tried."
        )
        raise BadTypeError(sentences(problem, reason, phrase("Train an Agent in it.")))
    return world


def gamma_in(world: Any, gamma: float | None) -> float:
    """The gamma that was given, checked, or else the world's own."""
    return check_number("gamma", info_of(world).own_gamma if gamma is None else gamma, 0, 1)


def solve(world: Any, gamma: float | None = None, method: str = "value-iteration") -> "Solution":
    """Work out the best that can be done in a world, exactly. At gamma 1, that is the best total reward.

    `gamma` is 1, unless it is one of the world's rules, as in CarRental.
    `method` says which textbook method `sweeps()` and `watch()` show. The answer is the same.

    >>> from mazepup import Maze
    >>> best = solve(Maze("X11Y", step_reward=-1, goal_reward=10))
    >>> best.value, best.policy[0, 1], best.route().steps
    (7.0, 'right', 3)
    """
    world, method = known_world(world), check_word("method", method, WAYS)
    gamma = gamma_in(world, gamma)
    with progress(phrase("Solving")) as report:
        model = model_of(world, report=report)
        best = best_of(model, gamma, report)
    no_route = has_no_route(world, model)
    if not no_route and not isfinite(best.value) and not (best.value == inf and model.ends):
        raise BadValueError(
            phrase(
                "An episode in this world may never end, so its rewards have no total. Give a gamma below 1, "
                "like gamma=0.9."
            )
        )
    problem = "no-route" if no_route else "reward-loop" * (best.value == inf)
    return Solution(snapshot(world), model, best, problem, method)


class Solution(ValueSource, Showable):
    """The best `value` of the start at one `gamma`, with the `table`, `policy` and `route()` that earn it.

    `problem` is "no-route", "reward-loop" or empty. At gamma 1 those have a value of -inf and inf.
    """

    def __init__(self, world: Any, model: Model, best: Best, problem: str = "", method: str = WAYS[0]) -> None:
        super().__init__(world, model, best.values, best.gamma)
        self.problem, self.method, self._best = problem, method, best
        self.value = -inf if problem == "no-route" and best.gamma == 1 else float(f"{best.value:.12g}") + 0.0

    @property
    def policy(self) -> Policy:
        """A best action for each state. Of those that tie, it is one that ends the episode soonest."""
        return Policy(self)

    @property
    def steps(self) -> float:
        """The mean length of an episode under the best policy."""
        return self._best.steps

    def sweeps(self, *, in_place: bool = False) -> Iterator[Sweep]:
        """The textbook form of the method, a sweep at a time. Where values grow for ever, so do the sweeps.

        Each sweep reads the values of the one before. With `in_place`, a new value is used as soon as it is known.
        """
        return sweeps_of(self.world, self._model, self.gamma, self.method, in_place=in_place)

    def watch(self) -> None:
        """Play the sweeps as a film where that can be done, or else print the last."""
        watch(self.sweeps(), len(self._model.states))

    def route(self, start: State = ANYWHERE) -> Route:
        """The best route. Of those that earn the same, it is a shortest."""
        if self.problem == "no-route":
            nowhere = Route(self.world, self._model.states[0])
            nowhere.stopped_by = "no route"
            return nowhere
        luck = min(LONGEST_SAMPLE, 20 * usual_length(self._model)) if self._model.chancy else 0
        limit = max(1000, len(self._model.states) + 1, luck)
        return policy_route(self, limit, start, bare=True)

    def sentence(self) -> str:
        """Say what the answer is, and what it leaves out."""
        if self.problem == "no-route" and info_of(self.world).findings_picture:
            return phrase("The goal cannot be reached.")
        if self.problem == "no-route":
            return sentences(phrase("There is no route: the goal cannot be reached."), why_no_route(self.world))
        if self.problem == "reward-loop" and not has_goal(self.world, self._model):
            return phrase(
                "There is no best total: the rewards can go on for ever. Give a gamma below 1, like gamma=0.9."
            )
        if self.problem == "reward-loop":
            return phrase("There is no best route: going round a loop pays for ever, so finishing is never worth it.")
        extras = info_of(self.world).extras
        left_out = [phrase("the revisit penalty")] * bool(extras.revisit_reward)
        left_out += [phrase("giving up")] * isfinite(extras.give_up)
        gamma, value = number(self.gamma, 6), number(self.value, 6)
        told = phrase("At gamma {gamma}, the start's exact value is {value}.", gamma=gamma, value=value)
        if (starts := len(self._model.start_chances)) > 1:
            told = phrase(
                "At gamma {gamma}, the start's exact value is {value}, on average over the {starts:,} starts.",
                gamma=gamma,
                value=value,
                starts=starts,
            )
        return sentences(
            told,
            phrase("With the best policy, an episode may never end.") * (self.gamma == 1 and self.steps == inf),
            phrase("That leaves out {rules}, which a table cannot see.", rules=listing(left_out)) * bool(left_out),
        )

    def _ties(self) -> str:
        if max(map(len, self._model.actions)) < 2:
            return phrase("There is no choice to make in this world.")
        ties = sum(len(best) > 1 for best in self.greedy.values())
        return plural(
            "In {n} state, another action is just as good.", "In {n} states, another action is just as good.", ties
        ) * bool(ties)

    def picture(self) -> "Picture":
        from mazepup.pictures.grid import GridPicture
        from mazepup.pictures.page.picture import Page, Words

        if info_of(self.world).findings_picture:
            if self.problem:
                return Words(self.sentence())
            findings = Findings(self.values, choices_of(self, self.states()))
            return picture_of(self.world, findings, sentences(self.sentence(), self._ties()))
        if self.problem != "no-route":
            route = self.route()
            stands_for_it = route.is_typical and (not route.luck or has_goal(self.world, self._model))
            subject = phrase("The best route") if stands_for_it else phrase("One episode with the best policy")
            return Page(route.picture(subject), Words(self.sentence()))
        if (scene := scene_of(self.world)) is None:
            return Words(self.sentence())
        caption = sentences(self.sentence(), phrase("The pup can only get to the shaded squares."))
        return GridPicture(scene, shaded=cells_of(self.world, self._model.states), caption=caption)

    def records(self) -> Iterable[Record]:
        return self.table.records()

    def chooser(self) -> Chooser:
        return BestChoices(self._model, self._best)


class BestChoices(Chooser):
    """The exact answer's policy."""

    def __init__(self, model: Model, best: Best) -> None:
        self.model, self.best = model, best

    def likeliest(self, state: State, actions: Actions) -> int:
        number = self.model.numbers[state]
        return self.best.choices[number] - self.model.flat.first_choice[number]
