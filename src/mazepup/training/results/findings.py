"""Drawing what each state is worth, and what a policy does there, in the way that suits the world."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Findings
from mazepup.basics.words import quoted
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of, scene_of
from mazepup.pictures.page.arrays import Numbers
from mazepup.pictures.page.showable import Record, Showable

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.results.table import Source

WIDEST_PRINTED = 10  # A wider grid has no room for its numbers in a terminal, so a sheet goes with it.


def picture_of(world: Any, findings: Findings, caption: str = "") -> "Picture":
    """The world's own picture of them, or else its grid, or else a sheet."""
    from mazepup.pictures.grid import findings_grid
    from mazepup.pictures.page.picture import Page, Words
    from mazepup.pictures.values.diagram import findings_sheet

    if draw := info_of(world).findings_picture:
        return Page(draw(findings), Words(caption)) if caption else draw(findings)
    scene = scene_of(world)
    sheet = findings_sheet(findings)
    if scene is None or scene.states is not None:
        sheet.caption = caption
        return sheet
    grid = findings_grid(scene, findings, caption)
    return grid if grid.columns <= WIDEST_PRINTED else Page(sheet, grid)


class Greedy(Numbers, Mapping[State, tuple[Action, ...]], Showable):
    """For each state, every action that looks best by some values."""

    def __init__(self, world: Any, values: dict[State, float], best: dict[State, tuple[Action, ...]]) -> None:
        self.world, self._worth, self._best = world, values, best

    def __getitem__(self, state: State) -> tuple[Action, ...]:
        if state not in self._best:
            raise NotFoundError(phrase("There is no action to take in {state}.", state=quoted(state)))
        return self._best[state]

    def _numbers(self) -> list[object]:
        return [self._worth.get(state) for state in self]

    def __iter__(self) -> Iterator[State]:
        return iter(self._best)

    def __len__(self) -> int:
        return len(self._best)

    def picture(self) -> "Picture":
        shares = {state: dict.fromkeys(best, 1 / len(best)) for state, best in self.items()}
        return picture_of(self.world, Findings(self._worth, shares))

    def records(self) -> Iterable[Record]:
        for state, best in self.items():
            yield {"state": str(state), "value": self._worth.get(state), "actions": " ".join(map(str, best))}


def choices_of(source: "Source", states: Iterable[State]) -> dict[State, dict[Action, float]]:
    """The chance that a policy gives to each action, in each of these states."""
    chooser, offered = source.chooser(), ((state, source.actions(state)) for state in states)
    return {
        state: dict(zip(actions, chooser.chances(state, actions), strict=True)) for state, actions in offered if actions
    }


def findings_of(source: "Source") -> Findings:
    """A policy, with its own value for the action that it takes. Not every method keeps such values."""
    choices = choices_of(source, source.states())
    if source.chooser().gives_chances or source.chooser().has_preferences:
        return Findings({}, choices)
    rows = ((state, zip(source.row(state)[1], chances.values(), strict=True)) for state, chances in choices.items())
    return Findings({state: next(value for value, chance in row if chance) for state, row in rows}, choices)
