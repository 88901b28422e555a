"""Batch learning (section 6.3): the weights at which replaying every update so far would change nothing.

Each update is a sum of weights times numbers. So a weight's updates can be added up as they come, into one equation,
and the equations solved. That is quicker than replaying, and ends in the same place (section 9.8).
"""

from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.kernel.arrays import Decimals, filled

MOST_WEIGHTS = 1000
LEAN = 1e-11  # Each weight leans this much towards where it began, so one that nothing decides stays there.


class Equations:
    """A line for each weight: a number for every weight, and then the total that they must come to."""

    size: int
    cells: Decimals
    working: Decimals

    def __init__(self, size: int) -> None:
        self.size = size
        self.cells, self.working = filled("d", 0, size * (size + 1)), filled("d", 0, size * (size + 1))

    def grown(self, size: int) -> "Equations":
        """The same equations, with room for this many weights."""
        more, old = Equations(size), self.size
        for line in range(old):
            before, after = line * (old + 1), line * (size + 1)
            more.cells[after : after + old] = self.cells[before : before + old]
            more.cells[after + size] = self.cells[before + old]
        return more

    def add_value(self, line: int, amount: float, rows: InputRows, state: int) -> None:
        """Add so much of a state's value to the left of one equation."""
        first, sources, signals = line * (self.size + 1), rows.sources[state], rows.signals[state]
        for place in range(len(sources)):
            self.cells[first + sources[place]] += amount * signals[place]

    def add_total(self, line: int, amount: float) -> None:
        """Add to its right."""
        self.cells[line * (self.size + 1) + self.size] += amount

    def clear(self) -> None:
        """Forget every update."""
        for place in range(len(self.cells)):
            self.cells[place] = 0.0

    def solve(self, first_weights: Decimals, weights: Decimals) -> None:
        """Gaussian elimination, as at school."""
        size, width, working = self.size, self.size + 1, self.working
        for place in range(len(working)):
            working[place] = self.cells[place]
        for line in range(size):
            lean = LEAN * (abs(working[line * width + line]) or 1.0)
            working[line * width + line] += lean
            working[line * width + size] += lean * first_weights[line]

        for top in range(size):
            self.raise_largest(top)
            for line in range(top + 1, size):
                if working[line * width + top]:
                    share = working[line * width + top] / working[top * width + top]
                    for column in range(top, width):
                        working[line * width + column] -= share * working[top * width + column]

        for line in range(size - 1, -1, -1):
            left = working[line * width + size]
            for column in range(line + 1, size):
                left -= working[line * width + column] * weights[column]
            weights[line] = left / (working[line * width + line] or LEAN)

    def raise_largest(self, top: int) -> None:
        """Swap lines, so as to divide by the largest number left in a column. That loses the fewest digits."""
        width, working, best = self.size + 1, self.working, top
        for line in range(top + 1, self.size):
            if abs(working[line * width + top]) > abs(working[best * width + top]):
                best = line
        if best != top:
            for column in range(top, width):
                one, other = top * width + column, best * width + column
                working[one], working[other] = working[other], working[one]
