"""Two results that guide a helper: where the agent is unsure, and how many moves the help has saved."""

from collections.abc import Iterable, Iterator
from statistics import median
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadTypeError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import info_of, scene_of
from mazepup.pictures.page.showable import Record, Showable
from mazepup.training.coaching.knowing import (
    first_knew,
    has_clear_best,
    has_learnt_the_way,
    knows_the_way,
    learn_the_way,
    unhelped,
)
from mazepup.training.coaching.record import Knew

if TYPE_CHECKING:
    from mazepup.basics.scene import Cell, Scene
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

MOST_MOVES = 200_000  # An agent with no help is given up on after this many.

TOOK = {  # By whether it had had help, and whether the count is exact.
    (True, True): deferred("With your help it took {moves:,}."),
    (True, False): deferred("With your help it took at most {moves:,}."),
    (False, True): deferred("This one took {moves:,}, by itself."),
    (False, False): deferred("This one took at most {moves:,}, by itself."),
}
SAVES = {  # By whether it is a forecast, and whether the true share may be higher.
    (False, False): deferred("That saves {share:.0%}."),
    (False, True): deferred("That saves at least {share:.0%}."),
    (True, False): deferred("That would save {share:.0%}."),
    (True, True): deferred("That would save at least {share:.0%}."),
}


class Unsure(Showable):
    """The `states` where the action with the highest value has never been tried, or ties with another."""

    def __init__(self, agent: "Agent") -> None:
        self.agent, learner = agent, agent.learner
        self.tries: dict[State, int] = {}
        self.states: list[State] = []
        for state in agent.policy:
            tries = learner.tries(state)
            self.tries[state] = sum(tries.values())
            if not tries.get(agent.policy[state]) or not has_clear_best(agent, state):
                self.states.append(state)

    def cells(self, scene: "Scene") -> list["Cell"]:
        """The squares of a scene where it is unsure."""
        unsure = set(self.states)
        return [cell for cell, state in scene.states.items() if state in unsure] if scene.states else self.states

    def picture(self, scene: "Scene | None" = None) -> "Picture":
        from mazepup.pictures.grid import GridPicture
        from mazepup.pictures.page.picture import Page, Words
        from mazepup.pictures.page.sheet import Sheet

        caption = plural(
            "It is unsure in {unsure:,} of {n} state.",
            "It is unsure in {unsure:,} of {n} states.",
            len(self.tries),
            unsure=len(self.states),
        )
        with_shading = sentences(caption, phrase("See the shading."))
        if not scene and (layers := info_of(self.agent.world).layers):
            grids = [
                GridPicture(layer._replace(pup=None), shaded=self.cells(layer), caption=phrase(title))
                for title, layer in layers().items()
            ]
            return Page(*grids, Words(with_shading))
        if scene := scene or scene_of(self.agent.world):
            return GridPicture(scene._replace(pup=None), shaded=self.cells(scene), caption=with_shading)
        rows = [[str(state), self.tries[state]] for state in self.states]
        return Sheet([phrase("unsure in"), phrase("tries")], rows, caption)

    def records(self) -> Iterable[Record]:
        unsure = set(self.states)
        return ({"state": str(state), "tries": tries, "unsure": state in unsure} for state, tries in self.tries.items())


class Savings(Showable):
    """The `moves` until it first knew the way, the median `alone`, and the share `saved`. Steered moves count too.

    If it has never known the way, a copy trains on by itself, and the count `is_forecast`. Nothing is known until
    `work()` has been run through. `each_alone` may be given, from an earlier count with the same settings.
    """

    def __init__(self, agent: "Agent", runs: int, each_alone: Iterable[int] = ()) -> None:
        agent.look_again()
        if agent.model is None:
            raise BadTypeError(
                phrase("To count the moves saved, the world needs an exact answer. A live world has none.")
            )
        agent.prepare()  # This notes any edit to the world.
        self.agent, self.runs, self.each_alone = agent.copy(), runs, list(each_alone)
        self.alone = 0.0
        self.moves: int | None = None
        self.saved: float | None = None
        self.is_forecast = False
        self._knew: Knew | None = None
        self._given_up_at = 0

    def work(self) -> Iterator[float]:
        """Count the moves, a little at a time. Gives the share that is done."""
        for seed in range(len(self.each_alone), self.runs):
            other = unhelped(self.agent, seed)
            yield from (seed / (self.runs + 1) for _ in learn_the_way(other, MOST_MOVES))
            self.each_alone.append(other.steps if has_learnt_the_way(other) else MOST_MOVES)
        self.alone = median(self.each_alone)
        if not self._world_has_changed():
            yield from (self.runs / (self.runs + 1) for _ in self._count_its_moves())
        if self._knew:
            self.moves = self._knew.moves
            self.saved = 1 - self.moves / max(1, self.alone) if self._knew.deeds else 0.0

    def _count_its_moves(self) -> Iterator[None]:
        self._knew = yield from first_knew(self.agent)
        if self._knew is None:
            self.is_forecast, ahead = True, self.agent.copy()
            yield from learn_the_way(ahead, ahead.steps + min(MOST_MOVES, max(5000, 20 * int(self.alone))))
            self._knew = Knew(ahead.steps, len(self.agent.help), True) if has_learnt_the_way(ahead) else None
            self._given_up_at = ahead.steps

    def _world_has_changed(self) -> bool:
        diary = self.agent.past.diary
        return bool(diary.world_edits) or any(change.world is not diary.changes[0].world for change in diary.changes)

    def sentence(self) -> str:
        """Say what the help was worth."""
        alone = plural(
            "With no help, it usually takes {n} move.", "With no help, it usually takes {n} moves.", round(self.alone)
        )
        if self.alone >= MOST_MOVES:
            alone = phrase(
                "With no help, it usually does not know the way after {most_moves:,} moves.", most_moves=MOST_MOVES
            )
        return " ".join([alone, *self._findings()])

    def _findings(self) -> Iterator[str]:
        agent, knew = self.agent, self._knew
        if not agent.help:
            yield phrase("This one has had no help.")
        elif self._world_has_changed():
            yield phrase("This one began in a world that has changed since, so its moves cannot be compared.")
            yield phrase("To count again, make it forget, and then help it.")
        elif knew is None:
            yield phrase(
                "Forecast: with no more help, it will still not know the way after {given_up_at:,} moves.",
                given_up_at=self._given_up_at,
            )
        elif self.is_forecast:
            yield phrase(
                "Forecast: with your help so far, it will take {moves:,}. It has made {steps:,} of them.",
                moves=knew.moves,
                steps=agent.steps,
            )
            yield from self._worth(knew)
        else:
            took = TOOK[bool(knew.deeds), knew.is_exact]
            yield phrase(took, moves=knew.moves)
            if knew.deeds:
                yield from self._worth(knew)
                yield from [phrase("Your later help is not counted.")] * (len(agent.help) > knew.deeds)
            else:
                yield phrase("Your help came after that, so it saved nothing.")
            yield from [phrase("It does not know the way now.")] * (not knows_the_way(agent))

    def _worth(self, knew: Knew) -> Iterator[str]:
        assert self.saved is not None
        is_least = not knew.is_exact or self.alone >= MOST_MOVES
        if self.saved > 0:
            share = min(self.saved, 0.99)  # Every way takes some moves, so it is never rounded up to all of them.
            yield phrase(SAVES[self.is_forecast, is_least], share=share)
            if as_quick := sum(moves <= knew.moves for moves in self.each_alone):
                yield phrase(
                    "It could be luck: with no help, {as_quick} of {runs} runs were as quick.",
                    as_quick=as_quick,
                    runs=len(self.each_alone),
                )
        elif is_least:
            yield phrase("It may have known the way sooner.")
        else:
            yield phrase("That would save nothing.") if self.is_forecast else phrase("That saves nothing.")

    def picture(self) -> "Picture":
        from mazepup.pictures.charts.bars import Bars

        amounts: dict[str, float] = {phrase("no help"): round(self.alone)}
        if self.agent.help and self._knew:
            name = phrase("your help") if self._knew.deeds else phrase("this one")
            amounts[phrase("forecast") if self.is_forecast else name] = self._knew.moves
        return Bars(amounts, phrase("moves"), self.sentence())

    def records(self) -> Iterable[Record]:
        helped = self._knew.deeds if self._knew else len(self.agent.help)
        yield {"help": "yes" if helped else "no", "moves": self.moves, "forecast": self.is_forecast}
        yield from ({"help": "no", "moves": moves, "forecast": False} for moves in self.each_alone)
