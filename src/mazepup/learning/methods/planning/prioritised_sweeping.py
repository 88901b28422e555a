"""Prioritised sweeping (section 8.4): plan backwards from whatever has just changed, the largest errors first.

The book's box is for a world without chance. Where there is chance, this counts where each action has led and
updates towards the average, as the book's text describes.
"""

from collections.abc import Mapping
from copy import deepcopy
from random import Random
from typing import Any, ClassVar, Self

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, check_number, check_whole
from mazepup.basics.world import Action
from mazepup.learning.codes import NOTHING
from mazepup.learning.method import Method, Situation, Sums
from mazepup.learning.methods.planning.experience import Experience
from mazepup.learning.methods.planning.planner import Planner
from mazepup.learning.methods.planning.queue import Queue
from mazepup.learning.model import Model
from mazepup.learning.table import check_value

MOST_TRIES = 2**53


def crowding_in(model: Model | None) -> int:
    """How many times slower than usual an update is, from looking at every outcome of all that leads to a state."""
    if model is None:
        return 1
    outcomes, choices = len(model.flat.chances), model.flat.first_choice[-1]
    return max(1, outcomes * outcomes // (1000 * len(model.states) * max(1, choices)))


class PrioritisedSweeping(Planner):
    name = "prioritised-sweeping"
    place = 6.2
    about = deferred(
        "Prioritised sweeping remembers what each action does, and corrects the values with the largest errors first."
    )
    instead = deferred(
        "Prioritised sweeping remembers the step, and queues it if its value is far enough out. "
        "All its updates come from the queue, the largest error first."
    )
    slowness, crowding = 4, 1

    SETTINGS: ClassVar = {
        **Planner.SETTINGS,
        "threshold": Setting(
            1e-9, deferred("Prioritised sweeping leaves alone any error that is no larger than this."), low=0, high=1000
        ),
        "remembers": Setting[str](
            None,
            deferred("Whether it plans with what an action did last, or with all that it has done."),
            kind="word",
            choices=("last", "all"),
            chosen=True,
        ),
    }
    threshold: float
    keeps_all: bool

    COLUMNS: ClassVar = {**Method.COLUMNS, "pair": NOTHING}
    pair: list[list[int]]  # Its number in `experience` and in `queue`, once it has been tried.
    experience: Experience
    queue: Queue

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.experience, self.queue, self.keeps_all = Experience(), Queue(), True

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        experience, pair = self.experience, self.pair[state][action]
        old, rate = self.values[state][action], self.rate_after(self.visits[state][action])
        best_next = 0.0 if next_state == NOTHING else self.highest[next_state]
        self.visits[state][action] += 1
        if pair == NOTHING:
            pair = self.pair[state][action] = experience.add_pair(state, action)
        if not self.keeps_all:
            experience.wipe(pair)
        experience.note(pair, reward, next_state)
        self.consider(pair)
        for _ in range(self.planning_steps):
            if not self.queue.count:
                break
            self.sweep(self.queue.take())
        return old, best_next, rate, self.values[state][action]

    def consider(self, pair: int) -> None:
        """Queue a pair, if its value is far enough from its target."""
        experience = self.experience
        if experience.actions[pair] != NOTHING:
            target = experience.paid[pair] + self.gamma * experience.future(pair, self.highest)
            error = abs(target - self.values[experience.states[pair]][experience.actions[pair]])
            if error > self.threshold:
                self.queue.add(pair, error)

    def sweep(self, pair: int) -> None:
        """Update a pair's value. Then look again at every pair that leads to its state."""
        experience = self.experience
        state, action = experience.states[pair], experience.actions[pair]
        if action == NOTHING:
            return
        self.replay(state, action, experience.paid[pair], experience.future(pair, self.highest))
        link = experience.first_in[state]
        while link != NOTHING:
            if experience.times[link]:
                self.consider(experience.sources[link])
            link = experience.next_in[link]

    # Its settings.

    @property
    def remembers(self) -> str:
        """The setting, which compiled code reads as `keeps_all`."""
        return "all" if self.keeps_all else "last"

    @remembers.setter
    def remembers(self, what: str) -> None:
        self.keeps_all = what == "all"

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        if name == "remembers":
            return "last" if (model := situation.model) and not model.chancy else "all"
        if name in ("learning_rate", "patience"):
            return float(name == "learning_rate")  # All the way, always: its model has averaged out the luck already.
        return super().suggest(name, situation)

    @classmethod
    def warning(cls, situation: Situation, model: Model | None) -> str:
        if crowding_in(model) > 1:
            return phrase(
                "An action here can lead to very many states, so each of prioritised sweeping's updates is slow. "
                'The "q-learning" method is far quicker.'
            )
        if cls.setting("planning_steps", situation):
            return ""
        return phrase("Prioritised sweeping learns only by planning. Set planning_steps to 1 or more.")

    @classmethod
    def taking_over(cls, situation: Situation) -> Self:
        heir = super().taking_over(situation)
        heir.crowding = crowding_in(situation.model)
        return heir

    @property
    def effort(self) -> int:
        return super().effort * self.crowding

    # Its lists.

    def make_room(self, steps: int) -> None:
        if self.flat_world and steps > 1:  # The loop may meet every outcome in the world, and no more.
            steps = len(self.flat_world.next_states)
        self.expect(steps)

    def expect(self, steps: int) -> None:
        self.experience.make_room(len(self.actions), steps)
        self.queue.make_room(len(self.experience.states))

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        for pair in self.pair[number]:
            if pair != NOTHING:
                self.experience.actions[pair] = NOTHING
        super().rearrange(number, actions)
        self._place_pairs(number)

    def _place_pairs(self, state: int) -> None:
        for action, pair in enumerate(self.pair[state]):
            if pair != NOTHING:
                self.experience.states[pair], self.experience.actions[pair] = state, action

    def copy(self) -> Self:
        twin = super().copy()
        twin.experience, twin.queue = deepcopy(self.experience), deepcopy(self.queue)
        return twin

    def to_data(self) -> dict[str, Any]:
        known = self.experience
        return super().to_data() | {
            "pairs": [[int(known.tries[pair]), known.paid[pair]] for pair in range(known.pairs)],
            "links": [[known.sources[at], known.landings[at], int(known.times[at])] for at in range(known.links)],
            "queue": self.queue.waiting(),
        }

    def restore(self, data: Mapping[str, Any]) -> None:
        known, count = self.experience, phrase("A count")
        known.make_room(len(data["states"]), max(len(data["pairs"]), len(data["links"])))
        for tries, paid in data["pairs"]:
            pair = known.add_pair(0, NOTHING)
            known.tries[pair], known.paid[pair] = check_whole(count, tries, 1, MOST_TRIES), check_value(paid)
        super().restore(data)
        self.expect(0)
        for state in range(len(self.states)):
            self._place_pairs(state)
        for pair, landing, times in data["links"]:
            pair, landing = self._checked_pair(pair, 0), check_whole(count, landing, 0, len(self.states) - 1)
            known.times[known.link_for(pair, landing)] = check_whole(count, times, 0, known.tries[pair])
        for pair, priority in data["queue"]:
            self.queue.add(self._checked_pair(pair, 0), check_number(phrase("A value"), priority, 0, 1e100))

    def _checked_pair(self, pair: Any, lowest: int) -> int:
        return check_whole(phrase("An action's number"), pair, lowest, self.experience.pairs - 1)

    def checked(self, column: str, value: Any) -> float:
        return self._checked_pair(value, NOTHING) if column == "pair" else super().checked(column, value)
