"""What can be said of a known world before any values are worked out: what leads where."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from mazepup.learning import kernel
from mazepup.learning.codes import GOAL, NOTHING
from mazepup.learning.kernel.arrays import filled
from mazepup.learning.model import Flat, Model
from mazepup.learning.solver.loops import measuring, searching
from mazepup.learning.solver.loops.following import Starts
from mazepup.learning.solver.loops.searching import Links, Search

T = TypeVar("T")
Seeds = Iterable[tuple[int, int]]  # States to search from, each with a choice to take there.


class Survey:
    """A world's flat tables, with its links backwards. A set of choices is an array of flags, called `allowed`."""

    def __init__(self, flat: Flat, start_chances: Sequence[float], start_endings: Sequence[int]) -> None:
        self.flat, self.start_chances, self.start_endings = flat, start_chances, start_endings
        self.starts = Starts(array("d", start_chances), array("b", start_endings))
        self.states, self.choices = len(flat.first_choice) - 1, len(flat.first_outcome) - 1
        self.chancy = len(flat.chances) > self.choices
        self.outcomes_per_choice = len(flat.chances) / max(1, self.choices)
        self.links = Links(
            filled("i", 0, self.states + 2), filled("i", 0, len(flat.chances)), filled("i", 0, self.choices)
        )
        self.run(searching.link_back, flat, *self.links)
        self.everything = filled("b", 1, self.choices)
        self.search, self.reach_goal, self.reach_ending = self.search_back(self.everything)
        self._measure_rewards()

        cut_off = set(self.search.order[self.reach_goal : self.reach_ending])
        self.routed = {start for start in range(len(start_chances)) if self.search.steps[start]} - cut_off
        # The fewest steps to a goal, from the farthest start that has a route. None if there is no route at all.
        lengths = (self.search.steps[start] for start in self.routed)
        self.shortest = max(lengths, default=0 if GOAL in start_endings else None)

    def _measure_rewards(self) -> None:
        self.worst_step, self.best_step, self.worst_ending, best_ending = self.run(measuring.reward_range, self.flat)
        self.scale: float = max(-self.worst_step, self.best_step, -self.worst_ending, best_ending) or 1.0

    def paying(self, rewards: Iterable[float]) -> "Survey":
        """The same world with another reward for each outcome. At -1 throughout, its values count steps."""
        other = copy(self)
        other.flat = self.flat._replace(rewards=array("d", rewards))
        other._measure_rewards()
        return other

    @cached_property
    def paying_for_goals(self) -> "Survey":
        """The same world, paying 1 for a goal and nothing else. At gamma 1, its values are chances of getting there."""
        return self.paying(map(GOAL.__eq__, self.flat.endings))

    def run(self, loop: Callable[..., T], *arguments: Any, passes: float = 1) -> T:
        """Call one of the inner loops, which will go over the world about this many times."""
        return kernel.run(passes * (self.states + len(self.flat.chances) / 3), loop, *arguments)

    @cached_property
    def elimination_work(self) -> float:
        """About how many sums it takes to solve one policy's equations."""
        return float(self.run(measuring.elimination_work, self.flat)) if self.chancy else float(self.states)

    def from_the_start(self, numbers: "array[float]") -> float:
        """The mean, over the starts, of something known for each state."""
        total = 0.0
        for start, chance in enumerate(self.start_chances):
            total += chance * numbers[start]
        return total

    def offered(self, state: int) -> range:
        """A state's choices."""
        return range(self.flat.first_choice[state], self.flat.first_choice[state + 1])

    def first_allowed(self, allowed: "array[int]") -> dict[int, int]:
        """Each state that has an allowed choice, with its first."""
        flags, found = allowed.tobytes(), {}
        choice = flags.find(1)
        while choice >= 0:
            state = self.links.owners[choice]
            found[state] = choice
            choice = flags.find(1, self.flat.first_choice[state + 1])
        return found

    def only(self, choices: Iterable[int]) -> "array[int]":
        """Allow just these choices."""
        allowed = filled("b", 0, self.choices)
        chosen = choices if isinstance(choices, array) else array("i", choices)
        kernel.run(len(chosen) / 8, searching.mark_chosen, chosen, allowed)
        return allowed

    def without(self, allowed: "array[int]", states: Iterable[int]) -> "array[int]":
        """The allowed choices that are sure to keep clear of some states, and of any left with no choice."""
        kept = allowed[:]
        for state in states:
            for choice in self.offered(state):
                kept[choice] = 0
        self.run(searching.prune, self.flat, self.links, kept, filled("i", 0, self.states), filled("i", 0, self.states))
        return kept

    def endless(self, allowed: "array[int]", *, only_free: bool = False) -> "array[int]":
        """The allowed choices with which an episode is sure to go on for ever. With `only_free`, earning 0."""
        marks = filled("b", 0, self.choices)
        return (
            self.without(marks, ()) if self.run(measuring.mark_endless, self.flat, allowed, only_free, marks) else marks
        )

    def search_back(self, allowed: "array[int]", seeds: Seeds = ()) -> tuple[Search, int, int]:
        """Search from the goals, then from other endings and from any seeds. Counts the states found by each stage."""
        search, pairs = self._new_search(), array("i", chain.from_iterable(seeds))
        near_goal, found = self.run(searching.search_from_endings, self.flat, self.links, allowed, search, pairs)
        return search, near_goal, found

    def leading_to(self, allowed: "array[int]", seeds: Seeds) -> dict[int, int]:
        """The seeds, and every state that may get to one, each with a choice that heads there."""
        search, pairs = self._new_search(), array("i", chain.from_iterable(seeds))
        found = self.run(searching.search_from_seeds, self.links, allowed, search, pairs, 0, 0)
        return {state: search.choices[state] for state in search.order[:found]}

    def sure_to_stop(self, allowed: "array[int]", seeds: Seeds = ()) -> tuple["array[int]", Search, int]:
        """The allowed choices after which it is still sure to end or get to a seed, and a search along them."""
        if allowed is self.everything and self.reach_ending == self.states:
            return allowed, self.search, self.states
        while True:
            search, _, found = self.search_back(allowed, seeds)
            lost = self.missed_by(search, found, allowed)
            if not lost:
                return allowed, search, found
            allowed = self.without(allowed, lost)

    def missed_by(self, search: Search, found: int, allowed: "array[int]") -> list[int]:
        """The states that have an allowed choice, and that a search did not find."""
        if found == self.states:
            return []
        return [state for state in self.first_allowed(allowed) if search.choices[state] == NOTHING]

    def _new_search(self) -> Search:
        return Search(filled("i", 0, self.states), filled("i", NOTHING, self.states), filled("i", 0, self.states))


def survey_of(model: Model) -> Survey:
    """The survey of a model, made once."""
    if Survey not in model.worked_out:
        model.worked_out[Survey] = Survey(model.flat, model.start_chances, model.start_endings)
    survey: Survey = model.worked_out[Survey]
    return survey
