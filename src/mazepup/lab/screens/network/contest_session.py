"""A pupil's work on Table or network: the contest on show, and every result."""

from typing import Any

from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import deferred
from mazepup.basics.settings import check_whole
from mazepup.course.activities.network.contest import EPISODES, KINDS, Entrant
from mazepup.course.activities.network.results import RAYS, Result, Results, check_rays
from mazepup.lab.player import Job, Player
from mazepup.lab.session import Session


class ContestSession(Session):
    """A contest is made again from its `seed`, which is quick. Its table would take far more room."""

    def clear(self) -> None:
        self.results = Results()
        self.set_up(next(iter(RAYS)), None)

    def set_up(self, rays: str, seed: int | None) -> None:
        """Make two untrained agents. With no seed, no contest has begun."""
        self.rays, self.seed = rays, seed
        self.entrants = [Entrant(kind, rays, seed or 0) for kind in KINDS]

    @property
    def is_over(self) -> bool:
        return all(entrant.is_over for entrant in self.entrants)

    @property
    def is_part_way(self) -> bool:
        return self.seed is not None and not self.is_over

    @property
    def episodes(self) -> int:
        """How many both have had."""
        return min(entrant.training.episodes for entrant in self.entrants)

    def begin(self) -> None:
        with self.change(deferred("Undo Train")):
            self.set_up(self.rays, seed_or_new(next(self.seeds)))

    def choose_rays(self, rays: str) -> None:
        """Show the latest contest with these rays. Only one that has no result yet is lost."""
        if check_rays(rays) != self.rays:
            with self.change(deferred("Undo the change of rays"), only_if=self.is_part_way):
                self.set_up(rays, self.results.seeds.get(rays))

    def forget(self) -> None:
        with self.change(deferred("Undo Forget")):
            self.results = Results()
            self.set_up(self.rays, None)

    def training(self, player: Player) -> Job:
        """Train both in turns, then test them. An episode for each counts as a step."""
        assert self.seed is not None
        while behind := [entrant for entrant in self.entrants if not entrant.is_over]:
            before = self.episodes
            entrant = min(behind, key=lambda each: each.training.episodes)
            entrant.advance((before + max(1, player.owed)) / EPISODES)
            if self.is_over:
                self.results.add(Result(self.rays, *(each.clean for each in self.entrants)), self.seed)
                return
            yield self.episodes - before

    def keep(self) -> dict[str, Any]:
        return {"rays": self.rays, "seed": None if self.seed is None else str(self.seed), **self.results.keep()}

    def restore(self, data: Any) -> None:
        self.results.restore(data)
        self.set_up(check_rays(data["rays"]), None if data["seed"] is None else check_whole("seed", int(data["seed"])))
