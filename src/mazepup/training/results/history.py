"""A row for each episode, and the learning curve that they make."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import sentences
from mazepup.learning.codes import GOAL, STOPPED_BY
from mazepup.pictures.page.showable import Record, Showable

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart, Guide
    from mazepup.pictures.page.picture import Picture


class Row(NamedTuple):
    """How one episode went."""

    episode: int  # Counting from 1.
    steps: int
    reward: float
    finished: bool  # It reached a goal.
    stopped_by: str


class History(Showable, Sequence[Row]):
    """Every episode so far. `history[-1]` is the latest; `history.steps` and `history.rewards` are whole columns."""

    def __init__(self) -> None:
        self.steps, self.rewards, self.endings = array("i"), array("d"), array("b")
        self.total_steps = 0

    def add(self, steps: int, reward: float, stopped_by: str) -> None:
        """Note one episode."""
        self.endings.append(STOPPED_BY.index(stopped_by))
        self.rewards.append(reward)
        self.steps.append(steps)
        self.total_steps += steps

    def extend(self, steps: Sequence[int], rewards: Iterable[float], endings: Iterable[int]) -> None:
        """Note many episodes, each ending given as its code."""
        self.rewards.extend(rewards)
        self.steps.extend(steps)
        self.endings.extend(endings)
        self.total_steps += sum(steps)

    def copy(self) -> "History":
        """The same rows, in a history of their own."""
        twin = History()
        twin.steps, twin.rewards, twin.endings = self.steps[:], self.rewards[:], self.endings[:]
        twin.total_steps = self.total_steps
        return twin

    def arrivals(self, since: int = 0) -> int:
        """How many episodes reached a goal."""
        return self.endings[since:].count(GOAL)

    def __len__(self) -> int:
        return len(self.endings)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise NotFoundError(
                plural(
                    "There is no history[{index}]: the agent has had {n} episode.",
                    "There is no history[{index}]: the agent has had {n} episodes.",
                    len(self),
                    index=index,
                )
            )
        ending = self.endings[index]
        return Row(index % len(self) + 1, self.steps[index], self.rewards[index], ending == GOAL, STOPPED_BY[ending])

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, History):
            return (self.steps, self.rewards, self.endings) == (other.steps, other.rewards, other.endings)
        return isinstance(other, list) and list(self) == other

    def curve(self, of: str = "steps", guides: Sequence["Guide"] = ()) -> "Chart":
        """The learning curve, of "steps" or of "reward"."""
        from mazepup.pictures.charts.curve import Curve
        from mazepup.pictures.charts.lines import Chart

        column: Sequence[float] = self.steps if of == "steps" else self.rewards
        name = phrase("steps") if of == "steps" else phrase("reward")
        return Chart([Curve(name, range(1, len(self) + 1), column)], phrase("episode"), name, guides)

    def clearest_curve(self, *, has_routes: bool = True) -> "Chart":
        """That of steps, unless those never change or say nothing about how well it did."""
        return self.curve("steps" if has_routes and min(self.steps) != max(self.steps) else "reward")

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page, Words

        if not self:
            return Words(phrase("No episodes yet. Try agent.train()."))
        told = plural(
            "{n} episode, {steps} in all.",
            "{n} episodes, {steps} in all.",
            len(self),
            steps=plural("{n} step", "{n} steps", self.total_steps),
        )
        finished = plural("{n} finished.", "{n} finished.", self.arrivals())
        return Page(self.clearest_curve(), Words(sentences(told, finished)))

    def records(self) -> Iterable[Record]:
        return (row._asdict() for row in self)
