"""Solving one policy's equations: solve one for its own state, put the answer into the others, and repeat.

It is Gaussian elimination in the form of Grassmann, Taksar and Heyman, which never takes one chance from another.
So it loses no digits, even where an episode lasts a thousand million steps.
"""

from array import array

from mazepup.learning.codes import GOING, NOTHING
from mazepup.learning.kernel.arrays import Decimals, Flags, Wholes, filled
from mazepup.learning.model import Flat

SOLVED, NEEDS_ROOM, TOO_MUCH_WORK = range(3)


class Equations:
    """A state's value is what it `earns`, plus some terms. A term is a share of another state's value.

    The share that leads back to the state itself is never written down. It is whatever the others leave.
    All the terms are in one pool. Each is on two chains: the terms of its equation, and the uses of its other state.
    """

    # For each state.
    earns: Decimals
    stops: Decimals  # The share that leads nowhere: to an ending, or lost to gamma.
    first_term: Wholes  # A chain ends with NOTHING.
    first_use: Wholes
    terms: Wholes  # How many its equation has.
    uses: Wholes  # How many unsolved equations have a term for it.
    is_solved: Flags
    term_for: Wholes  # Its term in the equation that is being added to, if it has one there.

    # For each term.
    owners: Wholes  # The state whose equation it is in.
    others: Wholes
    shares: Decimals
    next_term: Wholes
    next_use: Wholes

    # How far the work has got, so that it can go on once the pool has more room.
    order: Wholes  # The states. Those that are solved come first, in the order that they were solved.
    written: int
    solved: int
    place: int  # In `order`: the next state to look at.
    cheap: int  # The most sums that a state may take, in this round.
    used: int  # Terms.
    sums_left: float
    is_endless: bool  # Whether some state never comes to an ending.

    def __init__(self, size: int, states: "array[int]", room: int, sums: float) -> None:
        self.earns, self.stops, self.is_solved = filled("d", 0, size), filled("d", 0, size), filled("b", 0, size)
        self.first_term, self.first_use, self.term_for = (filled("i", NOTHING, size) for _ in range(3))
        self.terms, self.uses = filled("i", 0, size), filled("i", 0, size)
        self.owners, self.others, self.next_term, self.next_use = (filled("i", 0, room) for _ in range(4))
        self.shares = filled("d", 0, room)
        self.order, self.sums_left, self.is_endless = states[:], sums, False
        self.written = self.solved = self.place = self.cheap = self.used = 0

    def enlarge(self) -> None:
        """Double the pool. Only Python can."""
        for part in (self.owners, self.others, self.shares, self.next_term, self.next_use):
            part.frombytes(bytes(len(part) * part.itemsize))

    def add_term(self, state: int, other: int, share: float) -> None:
        """Give a state's equation a new term."""
        term = self.term_for[other] = self.used
        self.used += 1
        self.owners[term], self.others[term], self.shares[term] = state, other, share
        self.next_term[term], self.first_term[state] = self.first_term[state], term
        self.next_use[term], self.first_use[other] = self.first_use[other], term
        self.terms[state] += 1
        self.uses[other] += 1

    def write_down(self, flat: Flat, choices: Wholes, gamma: float) -> bool:
        """Write each state's equation (Bellman's). Says whether there was room."""
        _, first_outcome, chances, next_states, rewards, endings = flat
        while self.written < len(self.order):
            state = self.order[self.written]
            choice, earns, stops = choices[state], 0.0, 0.0
            if choice == NOTHING:
                stops = 1.0
            elif self.used + first_outcome[choice + 1] - first_outcome[choice] > len(self.shares):
                return False
            else:
                for outcome in range(first_outcome[choice], first_outcome[choice + 1]):
                    chance, goes_on = chances[outcome], endings[outcome] == GOING
                    earns += chance * rewards[outcome]
                    stops += chance * (1 - gamma) if goes_on else chance
                    if goes_on and next_states[outcome] != state:
                        same = self.term_for[next_states[outcome]]
                        if same != NOTHING and self.owners[same] == state:
                            self.shares[same] += chance * gamma
                        else:
                            self.add_term(state, next_states[outcome], chance * gamma)
            self.earns[state], self.stops[state] = earns, stops
            self.written += 1
        return True

    def eliminate_all(self) -> int:
        """Take the cheapest states first, which keeps the equations short. Each round allows dearer ones."""
        order, terms, uses = self.order, self.terms, self.uses
        while self.solved < len(order):
            for place in range(self.place, len(order)):
                state = order[place]
                sums = terms[state] * uses[state]
                if sums <= self.cheap:
                    if sums > self.sums_left:
                        return TOO_MUCH_WORK
                    if self.used + sums > len(self.shares):
                        self.place = place
                        return NEEDS_ROOM
                    self.eliminate(state)
                    order[place], order[self.solved] = order[self.solved], state
                    self.solved += 1
            self.place, self.cheap = self.solved, self.cheap + self.cheap // 4 + 1
        return SOLVED

    def eliminate(self, state: int) -> None:
        """Solve one equation for its own state, and put the answer into every equation that uses it."""
        shares, next_term = self.shares, self.next_term
        leaving, term = self.stops[state], self.first_term[state]
        while term != NOTHING:  # Adding these up, rather than taking the share that stays from 1, saves the digits.
            leaving, term = leaving + shares[term], next_term[term]
        if not leaving:  # Or else the chance of leaving is too small for a float to hold.
            leaving, self.is_endless = 1e-300, True
        self.earns[state] /= leaving
        self.stops[state] /= leaving
        term = self.first_term[state]
        while term != NOTHING:
            shares[term] /= leaving
            self.uses[self.others[term]] -= 1
            term = next_term[term]

        self.is_solved[state], use = 1, self.first_use[state]
        while use != NOTHING:
            if not self.is_solved[self.owners[use]]:
                self.substitute(use)
            use = self.next_use[use]

    def substitute(self, use: int) -> None:
        """Replace one term by the solved equation of its other state."""
        owners, others, shares, next_term, term_for = (
            self.owners,
            self.others,
            self.shares,
            self.next_term,
            self.term_for,
        )
        user, state, weight = owners[use], others[use], shares[use]
        self.sums_left -= self.terms[user] + self.terms[state]
        self.take_out(use)
        self.earns[user] += weight * self.earns[state]
        self.stops[user] += weight * self.stops[state]
        term = self.first_term[state]
        while term != NOTHING:
            same = term_for[others[term]]
            if same != NOTHING and owners[same] == user:
                shares[same] += weight * shares[term]
            elif others[term] != user:
                self.add_term(user, others[term], weight * shares[term])
            term = next_term[term]

    def take_out(self, use: int) -> None:
        """Take a term out of its equation. On the way, note where the rest are, ready to be added to."""
        others, next_term, term_for, user = self.others, self.next_term, self.term_for, self.owners[use]
        if self.first_term[user] == use:
            self.first_term[user] = next_term[use]
        term = self.first_term[user]
        while term != NOTHING:
            term_for[others[term]] = term
            if next_term[term] == use:
                next_term[term] = next_term[use]
            term = next_term[term]
        self.terms[user] -= 1

    def read_off(self, values: Decimals) -> None:
        """The last state solved has no terms left. Each one before it uses only those that came later."""
        for place in range(len(self.order) - 1, -1, -1):
            state = self.order[place]
            future, term = 0.0, self.first_term[state]
            while term != NOTHING:
                future, term = future + self.shares[term] * values[self.others[term]], self.next_term[term]
            values[state] = self.earns[state] + future


def solve_equations(equations: Equations, flat: Flat, choices: Wholes, gamma: float, values: Decimals) -> int:
    """Begin, or go on from where the last call stopped. Gives SOLVED, NEEDS_ROOM or TOO_MUCH_WORK."""
    result = equations.eliminate_all() if equations.write_down(flat, choices, gamma) else NEEDS_ROOM
    if result == SOLVED:
        equations.read_off(values)
    return result
