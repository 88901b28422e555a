"""The treasure hunt's maps and tables."""

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.course.format.shapes import Course
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent
from mazepup.training.coaching.picture import help_picture
from mazepup.training.results.solution import solve
from mazepup.worlds.treasure.hunt import MAPS, TreasureHunt

MAP_TITLES = {"beach": deferred("Beach"), "island": deferred("Island"), "cave": deferred("Cave")}


def plan(course: Course, level: str) -> GridPicture:
    """One map."""
    return GridPicture(TreasureHunt(level).scene())


def routes(course: Course) -> Markup:
    """Each map, with a best route."""
    pictures = []
    for level in MAPS:
        route = solve(TreasureHunt(level), 0.9).route()
        caption = phrase(
            "{map}: {reward:g} in {moves} moves", map=phrase(MAP_TITLES[level]), reward=route.reward, moves=route.steps
        )
        pictures.append(GridPicture(route.world.scene()._replace(pup=None), route=route.cells(), caption=caption))
    return tag("div", [picture.html() for picture in pictures], class_="mp-gallery keep", style="margin-bottom:1em")


def table(course: Course, level: str) -> GridPicture | None:
    """The table for before the treasure, once a pup has learnt the way."""
    agent = Agent(TreasureHunt(level), seed=1)
    agent.train(12)
    return help_picture(agent)


def shown(course: Course, level: str) -> GridPicture | None:
    """The same, after one demonstration."""
    agent = Agent(TreasureHunt(level), seed=1)
    agent.demonstrate(solve(agent.world, 0.9).route().actions)
    return help_picture(agent)
