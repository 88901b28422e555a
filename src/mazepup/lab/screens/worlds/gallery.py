"""The gallery: a card, with a picture, for everything in the lab but the maze, the course and Python."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Scene, Thing
from mazepup.basics.world_info import info_of
from mazepup.lab.screens.worlds.session import world_names
from mazepup.lab.widgets.names import world_title
from mazepup.pictures.charts.arms import Arm, Arms
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.game_board import BoardPicture
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.picture import Picture
from mazepup.training.games.dice import DiceRobot
from mazepup.worlds import BoxPushing
from mazepup.worlds.catalogue import CATALOGUE, make_world
from mazepup.worlds.games.coins import Coins
from mazepup.worlds.games.hexapawn import Hexapawn
from mazepup.worlds.games.noughts import NoughtsAndCrosses
from mazepup.worlds.maze import Maze


class Card(NamedTuple):
    route: str
    title: str
    about: str
    picture: Callable[[], Picture]


def world_picture(name: str) -> Picture:
    """A bandit's true means are a secret, so its bars are only an ornament."""
    world = make_world(name)
    if info_of(world).bandit:
        return Arms([Arm("", None, height) for height in (0.4, -0.5, 0.9, 0.2, 1.4, -0.8, 0.6)], size=(380, 220))
    picture: Picture = world.picture()
    return picture


def curves(*paces: float) -> Picture:
    """The shape of some learning curves, as an ornament."""
    return Chart([Curve("", range(20), [pace**at for at in range(20)]) for pace in paces], "", size=(300, 180))


def mist() -> Picture:
    scene = Maze("X1111\n11111\n1111Y").scene()._replace(pup=(1, 2))
    cells = [(row, column) for row, text in enumerate(scene.rows) for column in range(len(text))]
    return GridPicture(
        scene._replace(things=()),
        shaded=[cell for cell in cells if cell != scene.pup],
    )


def question_marks() -> Picture:
    return GridPicture(Scene(("111",), (Thing("goal", (0, 0), "?"), Thing("goal", (0, 2), "?")), (0, 1)))


ROBOTS = [
    Card(
        "hunt",
        deferred("Treasure hunt"),
        deferred("Coach a pup to the gold, on three maps."),
        partial(world_picture, "treasure-hunt"),
    ),
    Card(
        "rover",
        deferred("Rover"),
        deferred("Teach a robot to drive, find a light or follow a line."),
        partial(world_picture, "laps"),
    ),
    Card(
        "network",
        deferred("Blocked or moving"),
        deferred("Train a neural network that you can check by hand."),
        partial(world_picture, "blocked-or-moving"),
    ),
    Card(
        "network/rays",
        deferred("Table or network"),
        deferred("See which of the two learns to drive better."),
        partial(world_picture, "car"),
    ),
]
GAMES = [
    Card(
        "games/coins",
        deferred("Coin game"),
        deferred("Play a machine that learns each time it loses."),
        lambda: BoardPicture(Coins().board(Coins().start)),
    ),
    Card(
        "games/hexapawn",
        deferred("Hexapawn"),
        deferred("Win as often as you can, while the machine learns."),
        lambda: BoardPicture(Hexapawn().board(Hexapawn().start)),
    ),
    Card(
        "games/menace",
        deferred("MENACE"),
        deferred("Teach matchboxes to play noughts and crosses."),
        lambda: BoardPicture(NoughtsAndCrosses().board("X.O.X...O")),
    ),
    Card(
        "games/dice",
        deferred("Dice maze"),
        deferred("Learn a way to the battery, one roll at a time."),
        lambda: DiceRobot("basic", seed=1).picture(),
    ),
]
EXPERIMENTS = [
    Card(
        "experiment/race",
        deferred("Race"),
        deferred("Change one setting, and see which pup learns first."),
        partial(curves, 0.6, 0.85),
    ),
    Card(
        "experiment/luck",
        deferred("Luck"),
        deferred("Train twenty pups with the same settings."),
        partial(curves, 0.65, 0.72, 0.78, 0.84),
    ),
    Card("experiment/be-the-agent", deferred("Be the agent"), deferred("Find the treat with no map."), mist),
    Card("quiz", deferred("Quiz"), deferred("True or false? Ten questions about machines that learn."), question_marks),
]
DEEP = [
    Card(
        "control/cartpole",
        deferred("CartPole"),
        deferred("Look inside a neural network as it learns to balance a pole."),
        partial(world_picture, "cartpole"),
    ),
    Card(
        "control/mountain-car",
        deferred("MountainCar"),
        deferred("See a weak car learn to swing up a hill."),
        partial(world_picture, "mountain-car"),
    ),
]
BOOK = Card(
    "book",
    deferred("The book"),
    deferred("Make the figures in Sutton and Barto's textbook, and change them."),
    partial(curves, 0.55, 0.75, 0.9),
)
ASSIGNMENT = Card(
    "assignment",
    deferred("Assignment"),
    deferred("Open your lecturer's kit, and write your code here."),
    lambda: BoxPushing("corner").picture(),
)


@cache
def thumbnail(picture: Callable[[], Picture]) -> Markup:
    return tag("div", picture().html(), aria_hidden="true", class_="worlds-thumbnail")


def card_picture(route: str) -> Markup | None:
    cards = [*ROBOTS, *GAMES, *EXPERIMENTS, *DEEP, ASSIGNMENT, BOOK]
    return next((thumbnail(card.picture) for card in cards if card.route == route), None)


@cache
def picture_of(name: str) -> Callable[[], Picture]:
    return partial(world_picture, name)


def section(title: str, cards: list[Card]) -> Markup:
    items = [
        tag(
            "li",
            tag(
                "a",
                thumbnail(picture),
                tag("h3", phrase(name)),
                tag("p", phrase(about)),
                href=f"#{route}",
                class_="card",
            ),
        )
        for route, name, about, picture in cards
    ]
    return tag("section", tag("h2", title), tag("ul", items))


def gallery() -> Markup:
    textbook = [
        Card(f"worlds/{name}", world_title(name), CATALOGUE[name].about, picture_of(name)) for name in world_names()
    ]
    return tag(
        "div",
        tag("h1", phrase("Worlds"), class_="visually-hidden"),
        section(phrase("Robots"), ROBOTS),
        section(phrase("Games"), GAMES),
        section(phrase("Experiments and a quiz"), EXPERIMENTS),
        section(phrase("Deep RL and coursework"), [*DEEP, ASSIGNMENT]),
        section(phrase("From the textbook"), [BOOK, *textbook]),
        class_="worlds-gallery",
    )
