"""`agent.tested`: how it did each time that training paused to test it, beside how it did while exploring."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import number
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.results.history import History

if TYPE_CHECKING:
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Picture


class Score(NamedTuple):
    """One test: the episodes and steps of training before it, and its mean reward."""

    episodes: int
    steps: int
    reward: float


class Tested(Showable, Sequence[Score]):
    """A score for each test that `train()` made on the way, with exploring and learning off."""

    __test__ = False  # Tells pytest that this is not one of its own.

    def __init__(self, scores: Sequence[Score], history: History, solved_at: float | None) -> None:
        self._scores, self._history, self._solved_at = scores, history, solved_at

    def __len__(self) -> int:
        return len(self._scores)

    def __getitem__(self, place: Any) -> Any:
        return self._scores[place]

    def __iter__(self) -> Iterator[Score]:
        return iter(self._scores)

    def curves(self) -> "Chart":
        """Both learning curves, by step: the reward of each episode of training, and of each test."""
        from mazepup.pictures.charts.curve import Curve
        from mazepup.pictures.charts.lines import Chart

        lines = [Curve(phrase("exploring"), list(accumulate(self._history.steps)), self._history.rewards)]
        if self:
            lines += [Curve(phrase("tested"), [it.steps for it in self], [it.reward for it in self], look="dots")]
        guides = {} if self._solved_at is None else {phrase("solved"): self._solved_at}
        return Chart(lines, phrase("step"), phrase("reward"), guides)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page, Words

        if not self:
            return Words(
                phrase("There are no tests yet. agent.train() makes them in a world that can be solved, like CartPole.")
            )
        told = plural(
            "{n} test, with exploring and learning off. The best mean reward was {best}, and the latest {latest}.",
            "{n} tests, with exploring and learning off. The best mean reward was {best}, and the latest {latest}.",
            len(self),
            best=number(max(score.reward for score in self), 1),
            latest=number(self[-1].reward, 1),
        )
        return Page(self.curves(), Words(told))

    def records(self) -> Iterable[Record]:
        return (score._asdict() for score in self)
