"""`mazepup play`: be the agent."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import Annotated, Any

import typer

from mazepup.basics.errors import BadValueError, did_you_mean
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import DIRECTIONS
from mazepup.basics.words import listing, number, quoted, rounded, sentences
from mazepup.basics.world_info import info_of, scene_of
from mazepup.cli.opening import MAP_OPTIONS, WorldName, open_world, refuse_no_route
from mazepup.cli.settings import with_options, world_options
from mazepup.cli.terminal.games import CoinsOption, FriendOption, play_if_game
from mazepup.cli.terminal.keys import LETTERS, key_presses
from mazepup.cli.terminal.output import Terminal
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.picture import Line, Part, Picture, Words, wrapped
from mazepup.training.endings import has_routes
from mazepup.training.episode import Episode
from mazepup.training.results.route import Route

HELP = deferred("Move with the arrow keys, WASD or a number.   R restarts.   Q quits.")
STEERING = {"up": "forward", "left": "turn left", "right": "turn right"}  # What the arrows do to a rover.
ABOUT = deferred(
    "Be the agent. Move with the arrow keys or WASD, or pipe the moves in: echo down right | mazepup "
    "play\n\nOr play a matchbox machine that learns: mazepup play coins, hexapawn or menace."
)


class Game:
    """One episode that a person steers."""

    def __init__(self, world: Any, rng: Random) -> None:
        self.world, self.episode = world, Episode(world, rng, info_of(world).step_limit)
        self.route = Route(world, self.episode.state, self.episode.reward)
        self.route.stopped_by = self.episode.stopped_by
        self.actions_met = {str(action) for action in self.episode.actions} | set(DIRECTIONS)

    def move(self, word: str) -> str:
        """Take an action, given its name or its number in the list, and say what came of it."""
        episode, state = self.episode, self.episode.state
        offered = {str(place): action for place, action in enumerate(episode.actions, 1)}
        offered |= STEERING if episode.trip and set(STEERING.values()) <= set(episode.actions) else {}
        action = (offered | {str(action): action for action in episode.actions}).get(word)
        if action is None:
            return phrase("You cannot choose {word} here.", word=word)
        reward = episode.take(action)
        self.route.add(action, reward, episode)
        self.actions_met.update(map(str, episode.actions))
        mishap = episode.info.mishap(state, action, episode.state) if episode.info.mishap else ""
        if mishap:
            return phrase(
                "You chose {action} and {mishap}: reward {reward}.", action=action, mishap=mishap, reward=number(reward)
            )
        return phrase("You chose {action}: reward {reward}.", action=action, reward=number(reward))

    def picture(self) -> Picture:
        """Draw where things stand."""
        if self.episode.trip:
            state = rounded(self.episode.state) if self.episode.info.is_decimal else self.episode.state
            drawn: Picture = self.episode.trip.picture(None, phrase("It senses: {state}.", state=state))
            return drawn
        scene = scene_of(self.world, self.episode.state)
        return GridPicture(scene) if scene else Words(phrase("The state is {state}.", state=self.episode.state))

    def status(self, news: str) -> list[Line]:
        """Write the lines that go under the picture."""
        offered = "   ".join(f"[{place}] {action}" for place, action in enumerate(self.episode.actions, 1))
        score = plural(
            "{n} step, total reward {reward}.",
            "{n} steps, total reward {reward}.",
            self.route.steps,
            reward=number(self.route.reward),
        )
        actions = wrapped(phrase("Actions: {actions}", actions=offered))
        return [[], [Part(f"{score}   ", "bold"), Part(news)], *actions, [Part(phrase(HELP), "quiet")]]


@with_options(*MAP_OPTIONS, *world_options())
def play(
    world: WorldName = "classic",
    seed: Annotated[
        int | None, typer.Option(metavar="NUMBER", help=deferred("The same seed gives the same luck."))
    ] = None,
    coins: CoinsOption = None,
    friend: FriendOption = False,
    **options: Any,
) -> None:
    """Play a world or a game."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if play_if_game(world, seed, coins, friend, options):
        return
    terminal = Terminal()
    opened = open_world(world, options, terminal)
    refuse_no_route(opened, terminal)
    if terminal.is_live and sys.stdin.isatty():
        game = play_by_keys(opened, Random(seed), terminal)
    else:
        game = Game(opened, Random(seed))
        play_by_words(game, sys.stdin, terminal)
    game.route.stopped_by = game.route.stopped_by or "being stopped"
    terminal.show(game.route.picture(phrase("Your route") if has_routes(game.route.world) else phrase("Your episode")))
    if game.route.finished and (maze := info_of(opened).maze) and (shortest := maze.shortest_route()):
        beaten = shortest < game.route.steps
        terminal.say(
            plural("The shortest route has {n} step.", "The shortest route has {n} steps.", shortest)
            if beaten
            else phrase("No route is shorter.")
        )


def play_by_keys(world: Any, rng: Random, terminal: Terminal) -> Game:
    """Play on the whole screen until the episode ends or the player leaves."""
    game, news = Game(world, rng), ""
    with suppress(KeyboardInterrupt, EOFError), key_presses() as keys, terminal.screen() as draw:
        while not game.episode.stopped_by:
            draw(game.picture(), game.status(news))
            key = next(keys, "q")
            if key == "q":
                break
            if key == "r":
                game, news = Game(world, rng), ""
            elif key in game.actions_met or key.isdigit():
                news = game.move(key)
    return game


def play_by_words(game: Game, lines: Iterable[str], terminal: Terminal) -> None:
    """Play moves that are piped in, with a line for each."""
    for word in moves_in(lines, game):
        terminal.say(game.move(word))
        if game.episode.stopped_by:
            break


def moves_in(lines: Iterable[str], game: Game) -> Iterator[str]:
    """Read the names of actions, their numbers, or runs of the letters WASD."""
    for line in () if game.episode.stopped_by else lines:
        for word in re.findall(r"(?:(?:turn|spin) )?[^\s,]+", line.lower()):
            if word in game.actions_met or word.isdigit():
                yield word
            elif word in ("q", "quit"):
                return
            elif set(word) <= set(LETTERS):
                yield from (LETTERS[letter] for letter in word)
            else:
                problem = phrase("There is no move called {word}.", word=quoted(word))
                advice = phrase(
                    "Here you can type {actions}. The letters WASD work too.",
                    actions=listing(game.episode.actions, "or"),
                )
                raise BadValueError(sentences(problem, did_you_mean(word, game.actions_met), advice))
