"""A learnt model of the world: what each action has earned and where it has led, and so what leads to each state.

An action in a state is a pair. A link joins a pair to one state that it has led to. Both are numbered as they are met.
"""

from array import array

from mazepup.learning.codes import NOTHING
from mazepup.learning.kernel.arrays import Decimals, Wholes, filled

PAIR_FIELDS = ("states", "actions", "tries", "paid", "first_out")
LINK_FIELDS = ("sources", "landings", "times", "next_out", "next_in")


class Experience:
    """The links out of a pair, and those into a state, are each a chain: a first one, which names the next."""

    pairs: int
    states: Wholes  # These five are by pair.
    actions: Wholes  # NOTHING while an edit of the world has taken the action away.
    tries: Decimals
    paid: Decimals  # The mean reward.
    first_out: Wholes

    links: int
    sources: Wholes  # These five are by link: its pair, the state that it leads to, and how often it has.
    landings: Wholes
    times: Decimals
    next_out: Wholes
    next_in: Wholes

    first_in: Wholes  # By state.

    def __init__(self) -> None:
        self.pairs = self.links = 0
        for name in (*PAIR_FIELDS, *LINK_FIELDS, "first_in"):
            setattr(self, name, array("d" if name in ("tries", "paid", "times") else "i"))

    def add_pair(self, state: int, action: int) -> int:
        """Number a pair that has not been met before."""
        pair = self.pairs
        self.pairs += 1
        self.states[pair], self.actions[pair], self.first_out[pair] = state, action, NOTHING
        self.tries[pair] = self.paid[pair] = 0.0
        return pair

    def link_for(self, pair: int, landing: int) -> int:
        """The link from a pair to a state. It is made if there is none."""
        link = self.first_out[pair]
        while link != NOTHING and self.landings[link] != landing:
            link = self.next_out[link]
        if link == NOTHING:
            link = self.links
            self.links += 1
            self.sources[link], self.landings[link], self.times[link] = pair, landing, 0.0
            self.next_out[link], self.first_out[pair] = self.first_out[pair], link
            self.next_in[link], self.first_in[landing] = self.first_in[landing], link
        return link

    def note(self, pair: int, reward: float, next_state: int) -> None:
        """Count one step. An ending needs no link, since nothing follows it."""
        self.tries[pair] += 1
        self.paid[pair] += (reward - self.paid[pair]) / self.tries[pair]
        if next_state != NOTHING:
            self.times[self.link_for(pair, next_state)] += 1

    def wipe(self, pair: int) -> None:
        """Forget what a pair has done."""
        self.tries[pair] = self.paid[pair] = 0.0
        link = self.first_out[pair]
        while link != NOTHING:
            self.times[link], link = 0.0, self.next_out[link]

    def future(self, pair: int, highest: list[float]) -> float:
        """The next state's highest value, on average over where a pair has led."""
        total, link = 0.0, self.first_out[pair]
        while link != NOTHING:
            total += self.times[link] * highest[self.landings[link]]
            link = self.next_out[link]
        return total / self.tries[pair]

    def make_room(self, states: int, more: int) -> None:
        """Get ready for so many states in all, and for so many more pairs and links."""
        sizes = dict.fromkeys(PAIR_FIELDS, self.pairs + more) | dict.fromkeys(LINK_FIELDS, self.links + more)
        for name, size in (sizes | {"first_in": states}).items():
            if size > len(part := getattr(self, name)):
                part.extend(filled(part.typecode, NOTHING, size + size // 8 - len(part)))
