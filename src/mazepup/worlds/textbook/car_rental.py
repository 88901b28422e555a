"""Jack's car rental (Sutton and Barto, example 4.2)."""

from array import array
from collections.abc import Mapping
from functools import cache
from itertools import product
from math import fsum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from mazepup.basics.maths import exp
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import Findings
from mazepup.basics.settings import Setting
from mazepup.basics.world import Scattered
from mazepup.worlds.built_in import Preset
from mazepup.worlds.textbook.valued import ValuedWorld

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Cars = tuple[int, int]  # At the first site, and at the second.
REQUESTS, RETURNS = (3, 4), (3, 2)  # The means for a day, at each site.
RENT = 10
FAR_TAIL = 80  # A count above this is too unlikely to change a sum's last digit.


@cache
def poisson(mean: float, most: int) -> list[float]:
    """The chance of each count up to `most`. The last is the chance of that many or more, so they add up to 1."""
    chances = [exp(-mean)]
    for count in range(1, FAR_TAIL):
        chances.append(chances[-1] * mean / count)
    return [*chances[:most], fsum(chances[most:])]


class Day(NamedTuple):
    """What a day brings to one site."""

    rented: float  # On average.
    evening: list[float]  # The chance of having each number of cars at its end.


@cache
def day_at(site: int, cars: int, room: int) -> Day:
    """The day of a site that has so many cars in the morning. Cars that come back cannot go out until the next day."""
    requests, evening = poisson(REQUESTS[site], cars), [0.0] * (room + 1)
    for rented, chance in enumerate(requests):
        left = cars - rented
        for returned, share in enumerate(poisson(RETURNS[site], room - left)):
            evening[left + returned] += chance * share
    return Day(fsum(rented * chance for rented, chance in enumerate(requests)), evening)


class CarRental(ValuedWorld):
    """Each night, move cars between two sites to meet the next day's customers. A state is the cars at each site.

    "send-3" moves three cars from the first site to the second, "fetch-3" moves them back, and "keep" moves none.
    A step earns the day's mean takings, less the cost of the move.

    >>> CarRental().actions((1, 2))
    ['keep', 'send-1', 'fetch-1', 'fetch-2']
    """

    PRESETS: ClassVar = {"car-rental": Preset(deferred("Move cars between two sites overnight. It never ends."))}
    cars = Setting(20, deferred("The most cars that a site can hold."), kind="whole", low=1, high=20)
    most_moved = Setting(5, deferred("The most cars that can be moved in a night."), kind="whole", low=1, high=5)
    move_cost = Setting(2.0, deferred("What moving one car costs. Renting one out earns 10."), low=0, high=1000)

    endless = True
    suggested: ClassVar[Mapping[str, Any]] = {
        "gamma": 0.9,
        "step_limit": 10,
        "learning_rate": 1.0,
        "patience": 4.0,
        "explore": 0.5,
        "least_budget": 10_000_000,
        "check_from": 1_000_000,  # Each check takes a tenth of a second.
    }

    def _states(self) -> tuple[Cars, ...]:
        return tuple(product(range(self.cars + 1), range(self.cars + 1)))

    @property
    def start(self) -> dict[Cars, float]:
        """Every state is as likely."""
        states = self.kept(CarRental._states)
        return dict.fromkeys(states, 1 / len(states))

    @property
    def moves(self) -> list[str]:
        """Every action, smallest first."""
        return ["keep", *(f"{way}-{cars}" for cars in range(1, self.most_moved + 1) for way in ("send", "fetch"))]

    def amount(self, action: str) -> int:
        """How many cars an action moves from the first site to the second. The other way counts below 0."""
        way, _, cars = action.partition("-")
        return int(cars or 0) * (-1 if way == "fetch" else 1)

    def actions(self, state: Cars) -> list[str]:
        """Only cars that are there can be moved."""
        first, second = self._among(state, self.kept(CarRental._states))
        return [move for move in self.moves if -second <= self.amount(move) <= first]

    def outcomes(self, state: Cars, action: str) -> Scattered:
        """Any state may come next. Cars that a site has no room for are lost."""
        moved, room = self.amount(action), self.cars
        morning = min(state[0] - moved, room), min(state[1] + moved, room)
        first, second = day_at(0, morning[0], room), day_at(1, morning[1], room)
        if morning not in self._worked_out:
            self._worked_out[morning] = array("d", [one * other for one in first.evening for other in second.evening])
        reward = RENT * (first.rented + second.rented) - self.move_cost * abs(moved)
        return Scattered(self._worked_out[morning], self.kept(CarRental._states), reward)

    def findings_picture(self, findings: Findings) -> "Picture":
        from mazepup.pictures.page.panels import Panels
        from mazepup.pictures.values.moments import CarParks
        from mazepup.pictures.values.plane import Plane, PolicyMap
        from mazepup.pictures.values.surface import Surface

        first, second = phrase("first site"), phrase("second site")
        here = findings.here and findings.here[::-1]  # As in the book, the second site goes across.
        maps: list[Plane] = []
        if findings.choices:
            moves = {state[::-1]: findings.likeliest(state) for state in findings.choices}
            signs = {move: str(self.amount(move)) for move in sorted(self.moves, key=self.amount)}
            maps.append(
                PolicyMap(moves, second, first, phrase("Cars sent from first to second"), signs=signs, here=here)
            )
        if findings.values:
            values = {state[::-1]: value for state, value in findings.values.items()}
            maps.append(Surface(values, second, first, phrase("Value"), limits=findings.limits, here=here))
        if maps:
            return Panels(*maps)
        cars = findings.here or (3 * self.cars // 4, self.cars // 4)
        one, other = (plural("{n} car", "{n} cars", count) for count in cars)
        told = phrase("The first site has {one} and the second has {other}.", one=one, other=other)
        return CarParks(told, [(first, cars[0]), (second, cars[1])], self.cars)
