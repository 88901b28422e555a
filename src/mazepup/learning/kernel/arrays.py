"""Lists as compiled code wants them: numbers of one kind, end to end."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Annotated, Any, TypeVar

T = TypeVar("T")
Wholes = Annotated["array[int]", "i"]
Flags = Annotated["array[int]", "b"]
Decimals = Annotated["array[float]", "d"]
Fixed = Annotated[T, "fixed"]  # It never changes once the kernel has seen it, so it is handed over only once.


def filled(kind: str, value: float, length: int) -> "array[Any]":
    """An array with the same value throughout."""
    return array(kind, [value]) * length


class Rows:
    """A list of lists, packed. Python can read it, but a row comes as a tuple, so that it cannot be written to.

    >>> rows = Rows.of([[1, 2], [], [3]], "q")
    >>> rows[0], len(rows), rows.tolist()
    ((1, 2), 3, [[1, 2], [], [3]])
    """

    __slots__ = ("cells", "starts")

    def __init__(self, cells: "array[Any]", starts: "array[int]") -> None:
        self.cells, self.starts = cells, starts

    @classmethod
    def of(cls, rows: Sequence[Sequence[float]], kind: str) -> "Rows":
        """Pack some lists. `kind` is as for an array."""
        return cls(array(kind, list(chain.from_iterable(rows))), array("i", accumulate(map(len, rows), initial=0)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> tuple[Any, ...]:
        return tuple(self.cells[self.starts[row] : self.starts[row + 1]])

    def __copy__(self) -> "Rows":
        return Rows(self.cells[:], self.starts[:])

    def tolist(self) -> list[list[Any]]:
        """The lists again."""
        cells = self.cells.tolist()
        return [cells[first:end] for first, end in pairwise(self.starts)]


class Packable:
    """Something with long lists. They stay packed from one compiled call to the next, until Python has to write."""

    def __init__(self) -> None:
        self.packed_names: tuple[str, ...] = ()
        self.packed_copies: dict[str, Any] = {}  # A list that never changes is kept both ways.

    def unpack(self) -> None:
        """Turn whatever is packed back into lists."""
        for name in self.packed_names:
            setattr(self, name, getattr(self, name).tolist())
        self.packed_names = ()

    def unpack_all(self) -> None:
        """The same, and for any parts of it that `unpack` leaves packed. Python is about to do the kernel's job."""
        self.unpack()
