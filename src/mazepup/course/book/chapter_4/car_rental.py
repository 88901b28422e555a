"""Figure 4.2: policy iteration for the car rental."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import Setting
from mazepup.course.book.frame import Figure, Stages


class CarRental(Figure):
    name, also, world = "4.2", ("example 4.2", "car rental", "jacks car rental"), "car-rental"  # verbatim
    title = deferred("Policy iteration for the car rental")
    notice = deferred(
        "Each map shows how many cars go from the first site to the second. Below 0, they go the other way. "
        "Each improvement changes fewer states than the last, and after four there is nothing left to change. "
        "More cars are sent than fetched, because the second site rents out more cars than it gets back."
    )
    gamma = Setting(0.9, deferred("How much a reward counts when it comes one step later."), low=0, high=0.99)
    move_cost = Setting(2.0, deferred("What moving one car costs. Renting one out earns 10."), low=0, high=10)
    most_moved = Setting(5, deferred("The most cars that can be moved in a night."), kind="whole", low=1, high=5)

    @staticmethod
    def program(gamma: float, move_cost: float, most_moved: int) -> Stages:
        from mazepup import Panels, PolicyMap, Surface, evaluate, worlds

        world = worlds.CarRental(move_cost=move_cost, most_moved=most_moved)
        signs = {cars: str(cars) for cars in range(-most_moved, most_moved + 1)}
        across, up = phrase("second site"), phrase("first site")
        maps: list[PolicyMap] = []
        # Start by never moving a car. Then improve the policy until no action changes.
        for step in evaluate(world, lambda cars: "keep", gamma).improvements():
            title = phrase("Policy {number}", number=len(maps))
            if step.changed:
                title = phrase("{policy} (changes: {count})", policy=title, count=step.changed)
            sent = {(two, one): world.amount(move) for (one, two), move in step.policy.items()}
            maps.append(PolicyMap(sent, across, up, title, signs=signs))
            values = {(two, one): value for (one, two), value in step.values.items()}
            surface = Surface(values, across, up, phrase("Values of the last policy"))
            yield Panels(maps, surface), len(maps) / (len(maps) + 1)
        yield Panels(maps, surface), 1
