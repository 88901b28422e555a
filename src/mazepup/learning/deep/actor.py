"""What the policy-gradient methods share: an actor that gives each action a chance, and a critic that gives values."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from mazepup.basics.maths import log
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.world import State
from mazepup.basics.world_info import WorldInfo
from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.deep.memory import BEFORE, Sight
from mazepup.learning.deep.network import Network
from mazepup.learning.deep.suiting import has_look_alikes
from mazepup.learning.deep.vectors import copy_into, entropy, softmax
from mazepup.learning.method import Situation, Sums
from mazepup.learning.model import model_of
from mazepup.learning.policy import Actions
from mazepup.learning.rules import random_action
from mazepup.learning.solver.policies import usual_length
from mazepup.learning.solver.survey import survey_of

LEAD = 2.0  # An action that it is shown becomes preferred by this much, and so 7 times as likely as any other.


class ActorLearner(DeepLearner):
    """The actor's outputs are preferences, which softmax turns into chances. Its table shows the preferences."""

    NAMES: ClassVar = (deferred("actor"), deferred("critic"))
    WHY = ("by chance", "exploring")
    is_on_policy = has_preferences = True
    is_scale_free: ClassVar[bool] = False  # Its advantages have the same size, whatever that of the rewards.

    critic_rate: float
    entropy_bonus: float
    baseline: bool  # Whether it has a critic. Only REINFORCE can do without.
    evenness: float  # Its chances' entropy in the last few hundred steps: from 0 if certain, to 1 if even.
    odds: list[float]  # Room for the chances of the actions on offer.
    valued: int  # The state that the critic last judged, unless its weights have changed since,
    value: float  # and what it said.

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.odds, self.valued, self.value, self.baseline, self.evenness = [], NOTHING, 0.0, True, 1.0
        self.shown_at = NOTHING  # What `updates` was when it last copied a demonstration.

    # Choosing and learning. Compiled code does this too.

    def odds_in(self, state: int) -> list[float]:
        """The chance of each action."""
        self.look_here(state)
        copy_into(self.odds, self.values[state])
        softmax(self.odds, len(self.values[state]))
        return self.odds

    def choose(self, state: int, rng: Random) -> int:
        odds = self.odds_in(state)
        self.explored = self.explore > 0 and rng.random() < self.explore
        if self.explored:
            return random_action(self.values[state], rng)
        luck, action = rng.random() - odds[0], 0
        while luck >= 0 and action + 1 < len(self.values[state]):
            action += 1
            luck -= odds[action]
        return action

    def value_of(self, state: int) -> float:
        """What the critic says that a state is worth. After an ending, that is 0."""
        if state == NOTHING or not self.baseline:
            return 0.0
        return self.second.run(self.rows.sources[state], self.rows.signals[state])[0]

    def note(self, state: int, action: int, reward: float, next_state: int, ending: int) -> tuple[int, float, float]:
        """Remember a step. Gives its slot, and the critic's values of its two states."""
        old, future = self.value if state == self.valued else self.value_of(state), self.value_of(next_state)
        offered = len(self.values[state])
        if self.updates % 8 == 0 and offered > 1:
            self.evenness += (entropy(self.odds_in(state), offered) / log(float(offered)) - self.evenness) / 32
        self.valued, self.value = next_state if ending == GOING else NOTHING, future
        slot = self.remember(state, action, reward, next_state, ending)
        self.memory.values[slot], self.memory.futures[slot] = old, future
        return slot, old, future

    def recall(self, slot: int) -> Sight:
        """Put a remembered step's state through the actor, and leave its chances in `odds`."""
        sight = self.memory.recall(slot, BEFORE)
        preferences = self.network.run(sight.sources, sight.signals)
        for action in range(sight.offered):
            self.odds[action] = preferences[sight.outputs[action]]
        softmax(self.odds, sight.offered)
        return sight

    def teach_actor(self, sight: Sight, action: int, advantage: float) -> None:
        """After `recall`, go up the slope of `advantage * log(the action's chance) + entropy_bonus * entropy`."""
        odds, wishes = self.odds, self.network.wishes()
        for each in range(sight.offered):
            wishes[sight.outputs[each]] = advantage * ((each == action) - odds[each])
        if self.entropy_bonus:
            spread = entropy(odds, sight.offered)
            for each in range(sight.offered):
                if odds[each] > 0:
                    wishes[sight.outputs[each]] -= self.entropy_bonus * odds[each] * (log(odds[each]) + spread)
        self.network.work_back(sight.sources, sight.signals, self.rate_after(self.updates) if self.is_plain else 0.0)

    def teach_critic(self, sight: Sight, target: float) -> float:
        """Move the critic's value of a state towards a target. Gives the error that it had."""
        error = target - self.second.run(sight.sources, sight.signals)[0]
        self.teach(self.second, sight, 0, error, self.critics_rate_now())
        return error

    def critics_rate_now(self) -> float:
        """It falls as the actor's does."""
        return self.critic_rate * (self.patience / (self.patience + self.updates) if self.patience else 1.0)

    def end_batch(self) -> None:
        """Let Adam move the weights. Plain steps have done so already."""
        self.network.adam_step(self.rate_after(self.updates), 1.0)
        self.second.adam_step(self.critics_rate_now(), self.scale)
        self.looked = self.valued = NOTHING

    # The rest is called only from Python.

    def learn_shown(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        """It did not choose these steps, so they say nothing of its own policy. It simply copies them."""
        self.look(state)
        others = [value + LEAD for place, value in enumerate(self.values[state]) if place != action]
        self.set_value(state, action, max([self.values[state][action], *others]))
        self.visits[state][action] += 1
        self.shown_at = self.updates
        return self.value_of(state), self.value_of(next_state), 1.0, self.value_of(state)

    @classmethod
    def suggest_for_a_table(cls, name: str, situation: Situation) -> Any:
        """A plain step grows with the rewards, so the larger those are, the lower the rate."""
        value, model = super().suggest_for_a_table(name, situation), situation.model
        if model and name == "gamma" and situation.info.suggests(name) is None:
            return (
                0.99 if usual_length(model) < 400 else None
            )  # With less, early choices would make too little difference.
        if cls.is_scale_free or not model or name not in ("learning_rate", "entropy_bonus"):
            return value
        scale = survey_of(model).scale
        return float(f"{min(1, value / scale) if name == 'learning_rate' else value * scale:.1g}")

    def chances(self, state: State, actions: Actions) -> Sequence[float]:
        softmax(odds := list(self.peek(state, actions)), len(actions))
        return odds

    @property
    def networks(self) -> dict[str, Network]:
        return super().networks if self.baseline else {self.NAMES[0]: self.network}

    def make_networks(self, seed: str, hidden: int, depth: int) -> None:
        self.network = Network(seed, hidden, depth)
        self.second = Network(f"{seed} critic", hidden, depth, self.start_value)
        self.second.add_output()

    def add_output(self) -> None:
        super().add_output()
        self.odds.append(0.0)

    def read_inputs(self, info: WorldInfo) -> None:
        super().read_inputs(info)
        # With exploring off it takes its likeliest action. But where two states look alike, the best may be a mixture.
        self.gives_chances = info.is_known and has_look_alikes(self.encoder, model_of(info.world).states)
        self.valued = NOTHING

    def keep_rows(self, count: int) -> None:
        super().keep_rows(count)
        self.valued = NOTHING

    def edited(self, value: float) -> None:
        super().edited(value)
        self.valued = NOTHING

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"evenness": self.evenness, "shown_at": self.shown_at}

    def restore(self, data: Mapping[str, Any]) -> None:
        super().restore(data)
        self.evenness = check_number("evenness", data["evenness"], 0, 2)
        self.shown_at = check_whole(phrase("A count"), data["shown_at"], NOTHING, self.updates)

    def drop_episode(self) -> None:
        self.memory.count = 0
