"""The results of a pupil's contests between a table and a network."""

from typing import Any, NamedTuple

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole, check_word

RAYS = {"exact": deferred("In cm"), "rough": deferred("Wall or no wall")}
TESTS, MOST_EARLIER = 5, 30


def check_rays(rays: Any) -> str:
    return check_word(phrase("kind of ray"), rays, list(RAYS))


class Result(NamedTuple):
    """How many test laps each finished."""

    rays: str
    table: int
    network: int


def read_result(rays: Any, table: Any, network: Any) -> Result:
    return Result(check_rays(rays), check_whole("laps", table, 0, TESTS), check_whole("laps", network, 0, TESTS))


class Results:
    """The `latest` result for each kind of ray, with its seed if that is known, and the `earlier` ones."""

    def __init__(self) -> None:
        self.latest: dict[str, Result] = {}
        self.seeds: dict[str, int] = {}
        self.earlier: list[Result] = []

    @property
    def every(self) -> list[Result]:
        return [*self.earlier, *self.latest.values()]

    def add(self, result: Result, seed: int) -> None:
        """Note how a contest ended. One that has only been made again from its seed is not counted twice."""
        before = self.latest.get(result.rays)
        if before and (before != result or self.seeds.get(result.rays, seed) != seed):
            self.earlier = [*self.earlier, before][-MOST_EARLIER:]
        self.latest[result.rays], self.seeds[result.rays] = result, seed

    def keep(self) -> dict[str, Any]:
        return {
            "scores": {rays: [table, network] for rays, table, network in self.latest.values()},
            "seeds": {rays: str(seed) for rays, seed in self.seeds.items()},
            "earlier": [list(result) for result in self.earlier],
        }

    def restore(self, data: Any) -> None:
        self.latest = {rays: read_result(rays, *laps) for rays, laps in data["scores"].items()}
        self.seeds = {check_rays(rays): check_whole("seed", int(seed)) for rays, seed in data.get("seeds", {}).items()}
        self.earlier = [read_result(*result) for result in data.get("earlier", [])[-MOST_EARLIER:]]
