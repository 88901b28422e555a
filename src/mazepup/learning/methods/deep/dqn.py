"""The deep Q-network (Mnih and others, 2015; section 16.5): Q-learning, with two things that keep a network steady.

Replay: it learns from steps drawn at random from a memory, since steps in a row are too much alike.
The target network: the best next value comes from an older copy of the weights, so that the target holds still.
"""

from random import Random
from typing import ClassVar

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import Setting, Switch
from mazepup.basics.words import sentences
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.deep.memory import AFTER, BEFORE
from mazepup.learning.deep.network import Network
from mazepup.learning.deep.settings import ADAM, BATCH, NETWORK
from mazepup.learning.method import Sums

STUDIES = {  # By `replay`.
    True: deferred("DQN keeps the step. After every {steps}, it studies up to {batch} from its memory, at random."),
    False: deferred("Replay is off. After every {steps}, DQN studies only what has just happened: up to {batch}."),
}


class DQN(DeepLearner):
    name = "dqn"
    place = 12
    about = deferred("DQN is Q-learning with a neural network, a memory of steps to replay, and a target network.")
    NAMES: ClassVar = (deferred("network"), deferred("target network"))

    SETTINGS: ClassVar = NETWORK | {
        "replay": Switch(True, deferred("Whether DQN studies steps from its memory, and not just the latest ones.")),
        "target_network": Switch(True, deferred("Whether DQN takes next values from an older copy of its network.")),
        "memory_size": Setting(10_000, deferred("How many steps DQN remembers."), kind="whole", low=1, high=1e6),
        "batch": BATCH.with_default(8),
        "learn_every": Setting(2, deferred("How many steps DQN takes between batches."), kind="whole", low=1, high=1e4),
        "copy_every": Setting(
            32, deferred("How many steps DQN takes before it renews its target network."), kind="whole", low=1
        ),
    }
    USUAL: ClassVar = {"optimiser": ADAM, "learning_rate": 0.005, "patience": 30_000, "explore": 0.2}
    AS_A_TABLE: ClassVar = {"learning_rate": 0.1, "explore": None}
    AS_A_LIVE_TABLE: ClassVar = {"patience": 1000}
    replay: bool
    target_network: bool
    memory_size: int
    batch: int
    learn_every: int
    copy_every: int
    drawn: list[int]  # The first `drawn_count` are the slots of the latest batch.
    drawn_count: int

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.drawn, self.drawn_count = [], 0

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        self.look_here(state)
        old, slot = self.values[state][action], self.remember(state, action, reward, next_state, ending)
        self.memory.values[slot] = old
        future = self.memory.futures[slot] = self.best_next(slot)
        if self.updates % self.learn_every == 0:
            self.study_batch(rng)
            self.look(state)
        if self.updates % self.copy_every == 0:
            self.second.follow(self.network)
        return old, future, self.rate_after(self.updates), self.values[state][action]

    def best_next(self, slot: int) -> float:
        """The highest value in the state that a step led to. After an ending, it is 0."""
        sight = self.memory.recall(slot, AFTER)
        if not sight.offered:
            return 0.0
        values = (self.second if self.target_network else self.network).run(sight.sources, sight.signals)
        best = values[sight.outputs[0]]
        for action in range(1, sight.offered):
            best = max(best, values[sight.outputs[action]])
        return best

    def study_batch(self, rng: Random) -> None:
        """Learn from some steps: any that it remembers or, without replay, the latest."""
        memory, rate = self.memory, self.rate_after(self.updates)
        self.drawn_count = min(self.batch, memory.count)
        for place in range(self.drawn_count):
            latest = memory.count - self.drawn_count + place
            self.drawn[place] = memory.slot(int(rng.random() * memory.count) if self.replay else latest)
            self.study_step(self.drawn[place], rate)
        self.network.adam_step(rate, self.scale)

    def study_step(self, slot: int, rate: float) -> None:
        """Move the value of one remembered action towards its reward plus gamma times the best next value."""
        future, sight = self.best_next(slot), self.memory.recall(slot, BEFORE)
        output = sight.outputs[self.memory.actions[slot]]
        old = self.network.run(sight.sources, sight.signals)[output]
        self.teach(self.network, sight, output, self.target(old, self.memory.rewards[slot], future) - old, rate)

    # The rest is called only from Python.

    def learn_shown(
        self, state: int, action: int, reward: float, next_state: int, next_action: int, ending: int, rng: Random
    ) -> Sums:
        """A step that it is shown does not wait for its turn in a batch."""
        old, future, rate, _ = self.learn(state, action, reward, next_state, next_action, ending, rng)
        self.study_step(self.memory.slot(self.memory.count - 1), rate)
        self.network.adam_step(rate, self.scale)
        self.second.follow(self.network)
        return old, future, rate, self.values_in(state)[action]

    @property
    def latest_batch(self) -> list[int]:
        """The steps in its memory that it last studied. The oldest in the memory is step 0."""
        return [(slot - self.memory.oldest) % self.memory.room for slot in self.drawn[: self.drawn_count]]

    def make_room(self, steps: int) -> None:
        before = self.memory
        super().make_room(steps)
        if self.memory is not before or len(self.drawn) != self.batch:
            self.drawn, self.drawn_count = [0] * self.batch, 0

    def make_networks(self, seed: str, hidden: int, depth: int) -> None:
        self.network = Network(seed, hidden, depth, self.start_value)
        self.second = self.network.copy()

    def add_output(self) -> None:
        super().add_output()
        self.second.add_output()

    @property
    def networks(self) -> dict[str, Network]:
        return super().networks if self.target_network else {self.NAMES[0]: self.network}

    @property
    def steps_kept(self) -> int:
        return self.memory_size if self.replay else self.batch

    @property
    def runs_in_a_step(self) -> int:
        return 2 + 3 * self.batch // self.learn_every

    def edited(self, value: float) -> None:
        super().edited(value)
        self.scale = max(self.scale, abs(value))

    def in_words(self) -> str:
        older = phrase("Next values come from the target network, an older copy of the weights.") * self.target_network
        return sentences(
            older,
            phrase(
                STUDIES[self.replay],
                steps=plural("{n} step", "{n} steps", self.learn_every),
                batch=plural("{n} step", "{n} steps", self.batch),
            ),
        )

    def in_python(self) -> list[str]:
        return [
            "for step in sample(memory, batch):" if self.replay else "for step in memory[-batch:]:",  # verbatim
            f"    best_next = max({'target_network' if self.target_network else 'network'}(next_state))",
            "    td_error = reward + gamma * best_next - network(state)[action]",
            "    weights += learning_rate * td_error * slope(network(state)[action])",
        ]

    def weak_point(self, *, has_chance: bool) -> str:
        if self.one_each and not self.network.hidden:
            return ""
        return phrase("Its states share weights, so learning about one can undo what it knew of another.")
