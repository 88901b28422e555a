"""Eligibility traces (section 12.2): a fading note of what was done lately, so that one error can correct all of it."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NoReturn, Self

from mazepup.basics.errors import BlownUpError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting, check_number, check_whole
from mazepup.basics.world import Action, State
from mazepup.learning.codes import GOING
from mazepup.learning.kernel.arrays import Decimals, Wholes, filled
from mazepup.learning.method import Method, Situation, Sums

FAINT = 1e-6  # A trace that has faded below this is dropped.
TOO_BIG = 1e30
TABLE_TRACE = 0.5  # A table's learning rate is high, and with a long trace too, its values would never settle.
TRACE = Setting(0.9, deferred("How much of a trace is left after each step. Textbooks call it lambda."), low=0, high=1)
TRACE_KIND = Setting(
    "replacing",
    deferred("Whether another visit puts a trace back to 1, or adds 1 to it."),
    kind="word",
    choices=("replacing", "accumulating"),
)


class Traces:
    """Only the traces that are above 0, oldest first. So a step costs the same in a table of any size.

    >>> traces = Traces()
    >>> traces.make_room(2)
    >>> traces.mark(7, 0, 1.0, False), traces.fade(0.5), traces.mark(7, 0, 1.0, True)
    (1.0, None, 1.5)
    """

    rows: Wholes  # The first `count` places of these three are in use.
    columns: Wholes
    sizes: Decimals
    count: int

    def __init__(self) -> None:
        self.rows, self.columns, self.sizes, self.count = array("i"), array("i"), array("d"), 0

    def mark(self, row: int, column: int, size: float, accumulates: bool) -> float:
        """Set one trace to `size`, or add that to it. Gives what it then is."""
        place = 0
        while place < self.count and (self.rows[place] != row or self.columns[place] != column):
            place += 1
        if place == self.count:
            self.rows[place], self.columns[place] = row, column
            self.count += 1
        elif accumulates:
            size += self.sizes[place]
        self.sizes[place] = size
        return size

    def fade(self, share: float) -> None:
        """Multiply every trace by `share`."""
        kept = 0
        for place in range(self.count):
            size = self.sizes[place] * share
            if abs(size) >= FAINT:
                self.rows[kept], self.columns[kept], self.sizes[kept] = self.rows[place], self.columns[place], size
                kept += 1
        self.count = kept

    def make_room(self, marks: int) -> None:
        """Get ready for this many new traces."""
        if (more := self.count + marks - len(self.rows)) > 0:
            self.rows.extend(filled("i", 0, more))
            self.columns.extend(filled("i", 0, more))
            self.sizes.extend(filled("d", 0, more))

    def copy(self) -> "Traces":
        """The same traces, in lists of their own."""
        twin = Traces()
        twin.rows, twin.columns, twin.sizes, twin.count = self.rows[:], self.columns[:], self.sizes[:], self.count
        return twin

    def to_data(self) -> list[list[float]]:
        """Each trace's row, column and size."""
        return [[self.rows[place], self.columns[place], self.sizes[place]] for place in range(self.count)]

    def restore(self, data: Iterable[Any], rows: int, columns_in: Callable[[int], int]) -> None:
        """Fill it from `to_data`, checking each place against the shape of what it is for."""
        for row, column, size in data:
            self.rows.append(check_whole(phrase("A state's number"), row, 0, rows - 1))
            self.columns.append(check_whole(phrase("An action's number"), column, 0, columns_in(self.rows[-1]) - 1))
            self.sizes.append(check_number(phrase("A trace"), size, -TOO_BIG, TOO_BIG))
        self.count = len(self.rows)


class TraceMethod(Method):
    """A table with a trace for each state and action. A method has only to say what the future is worth."""

    afterwards = deferred("Earlier steps of the episode share in the same TD error, each by the size of its trace.")

    slowness = 15

    SETTINGS: ClassVar = {"trace": TRACE, "trace_kind": TRACE_KIND}
    trace: float
    accumulates: bool
    traces: Traces

    def __init__(self, start_value: float = 0.0) -> None:
        super().__init__(start_value)
        self.traces, self.trace, self.accumulates = Traces(), 0.0, False

    @property
    def trace_kind(self) -> str:
        """The setting, which compiled code reads as `accumulates`."""
        return "accumulating" if self.accumulates else "replacing"

    @trace_kind.setter
    def trace_kind(self, kind: str) -> None:
        self.accumulates = kind == "accumulating"

    def spread(self, state: int, action: int, reward: float, future: float, ending: int) -> Sums:
        """Share one step's TD error among all the values that have a trace. Then let the traces fade."""
        traces, old = self.traces, self.values[state][action]
        error = reward + self.gamma * future - old
        if not abs(error) < TOO_BIG:
            _blown_up()
        rate = self.rate_after(self.visits[state][action]) * traces.mark(state, action, 1.0, self.accumulates)
        self.visits[state][action] += 1
        new = self.update(old, reward, future, rate, self.gamma)
        self.write(state, action, new)

        for place in range(traces.count if error else 0):
            row, column = traces.rows[place], traces.columns[place]
            if row != state or column != action:  # Its target is its own value plus the error.
                value, share = self.values[row][column], self.rate_after(self.visits[row][column] - 1)
                self.write(row, column, self.update(value, value + error, 0.0, share * traces.sizes[place], self.gamma))
        traces.fade(self.gamma * self.trace if ending == GOING else 0.0)
        return old, future, rate, new

    @classmethod
    def suggest(cls, name: str, situation: Situation) -> Any:
        value = super().suggest(name, situation)
        return TABLE_TRACE if value is None and name == "trace" else value

    @property
    def effort(self) -> int:
        return 5

    def make_room(self, steps: int) -> None:
        self.traces.make_room(steps if steps <= len(self.actions) else min(steps, sum(map(len, self.actions))))

    def cut_short(self, state: State) -> None:
        self.drop_episode()

    def drop_episode(self) -> None:
        self.traces.count = 0

    def rearrange(self, number: int, actions: tuple[Action, ...]) -> None:
        super().rearrange(number, actions)
        if number in self.traces.rows[: self.traces.count]:
            self.drop_episode()  # The traces name actions by place, and the places have moved.

    def copy(self) -> Self:
        twin = super().copy()
        twin.traces = self.traces.copy()
        return twin

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"traces": self.traces.to_data()}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self.traces.restore(data["traces"], len(self.states), lambda row: len(self.actions[row]))
        if not all(self.visits[row][column] for row, column in zip(self.traces.rows, self.traces.columns, strict=True)):
            raise ValueError


def _blown_up() -> NoReturn:
    raise BlownUpError(
        phrase(
            "The values have blown up: they are far more than the rewards could add up to. That step was not "
            "learnt. Forget, and try a lower learning rate or trace. Replacing traces are safer than accumulating ones."
        )
    )
