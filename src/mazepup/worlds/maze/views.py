"""A list, a dictionary and a set that pass every change back to the world that owns them."""

from collections.abc import Callable, Iterable, Iterator, MutableSet
from typing import Any

from mazepup.basics.scene import Cell


def _reporting(kind: type, methods: str) -> Any:
    """Make a kind of list or dictionary that offers each change to its owner, which may refuse it."""

    def wrap(name: str) -> Callable[..., Any]:
        def method(self: Any, *arguments: Any, **options: Any) -> Any:
            draft = kind(self)
            result = getattr(draft, name)(*arguments, **options)
            self.report(draft)
            getattr(kind, name)(self, *arguments, **options)
            return self if result is draft else result

        return method

    def start(self: Any, items: Any, report: Callable[[Any], None]) -> None:
        kind.__init__(self, items)  # type: ignore[misc]
        self.report = report

    members: dict[str, Any] = {name: wrap(name) for name in methods.split()}
    members |= {"__init__": start, "__reduce_ex__": lambda self, protocol: (kind, (kind(self),))}
    return type(kind.__name__, (kind,), members)


OwnedList = _reporting(
    list,
    "__setitem__ __delitem__ __iadd__ append clear extend insert pop remove reverse sort",  # verbatim
)
OwnedDict = _reporting(dict, "__setitem__ __delitem__ __ior__ clear pop popitem setdefault update")  # verbatim


class Squares(MutableSet[Cell]):
    """All the squares of one kind, such as a maze's walls."""

    def __init__(self, maze: Any, kind: str) -> None:
        self._maze, self._kind = maze, kind

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> set[Any]:
        return set(cells)

    def __contains__(self, cell: Any) -> bool:
        return cell in self._maze and self._maze[cell] == self._kind

    def __iter__(self) -> Iterator[Cell]:
        rows, columns = self._maze.size
        return (cell for row in range(rows) for column in range(columns) if (cell := (row, column)) in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def add(self, value: Cell) -> None:
        self._maze[value] = self._kind

    def discard(self, value: Cell) -> None:
        if value in self:
            self._maze[value] = "open"

    def __repr__(self) -> str:
        return repr(sorted(self))
