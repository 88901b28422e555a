"""Be the agent: play a world blind, then see the map and an agent's curve beside your own."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Child, Markup, join, table, tag
from mazepup.basics.scene import DIRECTIONS, Thing
from mazepup.basics.words import count, listing, number
from mazepup.basics.world_info import scene_of
from mazepup.lab.be_the_agent.blindfold import Blindfold, small_maze
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import button
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.pictures.grid import WIDEST_WITH_NUMBERS, GridPicture
from mazepup.training.agent import Agent
from mazepup.training.results.route import Route, cells_of
from mazepup.training.trainer import Training
from mazepup.worlds.adapting import snapshot
from mazepup.worlds.catalogue import world_from_data, world_to_data

if TYPE_CHECKING:
    from mazepup.lab.app import App

AGENT_EPISODES = 20
ENDED = {
    "goal": "You reached the goal",
    "hazard": "You fell into a hazard",
    "dead end": "You came to a dead end",
    "step limit": "You ran out of steps",
    "giving up": "Your total fell too low to go on",
}


def signed(reward: float) -> str:
    """Write a reward with its sign.

    >>> signed(9), signed(0)
    ('+9', '0')
    """
    return "+" * (reward > 0) + number(reward).replace("-", "\u2212")


class BeTheAgent(Component):
    """Hold one as `self.play = BeTheAgent(app, "play")`, and pass on `view`, `keep`, `restore`, `busy` and `tick`.

    With no `world` it deals a small maze. With `directions`, actions keep their real names and the arrow keys work.
    `on_done` is called when the map is shown; `done` says so too.
    """

    def __init__(
        self,
        app: "App",
        name: str,
        world: Any = None,
        *,
        episodes: int = 5,
        directions: bool = False,
        step_limit: int | None = None,
        seed: int | None = None,
        on_done: Callable[[], None] | None = None,
    ) -> None:
        self.app, self.name, self.on_done = app, name, on_done
        self.episodes, self.directions, self.step_limit = episodes, directions, step_limit
        self.start(world, seed)

    def start(self, world: Any = None, seed: int | None = None) -> None:
        """Begin a new game, on a copy of this world."""
        seed = seed_or_new(seed)
        played = small_maze(seed) if world is None else snapshot(world)
        self.game = Blindfold(played, seed, directions=self.directions, step_limit=self.step_limit)
        self.world = None if world is None else played
        self.rival: Training | None = None
        self.shown = 0  # The episode that is drawn on the map.

    @property
    def done(self) -> bool:
        """Whether the map has been shown."""
        return self.rival is not None

    @property
    def played(self) -> list[Route]:
        """The episodes that are over."""
        return [route for route in self.game.routes if route.stopped_by]

    def keep(self) -> dict[str, Any]:
        game = self.game
        return {"world": world_to_data(self.world), "seed": game.seed, "presses": game.presses(), "done": self.done}

    def restore(self, data: Any) -> None:
        if len(data["presses"]) > self.episodes:
            raise BadValueError("That game has too many episodes.")
        self.start(world_from_data(data["world"]) if data["world"] else self.world, data["seed"])
        self.game.replay(data["presses"])
        if data["done"]:
            self.unmask()

    def busy(self) -> bool:
        return self.rival is not None and not self.rival.over

    def tick(self, seconds: float = 0) -> None:
        if self.rival:
            self.rival.run_for(SLICE)

    def unmask(self) -> None:
        game = self.game
        self.rival = Training(Agent(game.world, seed=game.seed, step_limit=game.step_limit), AGENT_EPISODES)
        self.shown = max(0, len(self.played) - 1)
        self.tick()

    # What the pupil does.

    @handler
    def act(self, event: Event) -> None:
        if self.game.offers(event.value) and not self.done:
            self.game.take(event.value)
            if self.game.episode.stopped_by:
                self.app.focus(f"{self.name}-next")

    @handler
    def press_key(self, event: Event) -> None:
        self.act(Event(self.keys().get(event.value, "")))

    @handler
    def go_on(self) -> None:
        if len(self.played) >= self.episodes:
            self.reveal()
        elif self.game.episode.stopped_by and not self.done:
            self.game.begin()
            self.app.focus(f"{self.name}-pad")

    @handler
    def reveal(self) -> None:
        if not self.done:
            self.unmask()
            self.app.focus(f"{self.name}-heading")
            if self.on_done:
                self.on_done()

    @handler
    def show(self, event: Event) -> None:
        self.shown = range(len(self.game.routes))[int(event.value)]

    @handler
    def again(self) -> None:
        self.start(self.world)
        self.app.focus(f"{self.name}-pad")

    def keys(self) -> dict[str, str]:
        """Each key, and the name of its action."""
        names = list(self.game.actions)
        keys = {str(place): name for place, name in enumerate(names[:9], 1)} if not self.directions else {}
        keys |= {name.lower(): name for name in names if len(name) == 1}
        return keys | {f"Arrow{name.title()}": name for name in names if name in ("up", "down", "left", "right")}

    # Drawing.

    def view(self) -> Markup:
        status = tag("p", self.news(), role="status", class_="blind-news", id=f"{self.name}-news")
        return tag("div", self.map_view() if self.done else self.play_view(), status, class_="blind")

    def news(self) -> str:
        game, route = self.game, self.game.routes[-1]
        if self.rival:
            return self.verdict(self.rival.agent) if self.rival.over else "An agent is having its turn."
        here = f"You are at {game.label(game.episode.state)}."
        if route.stopped_by:
            score = f"{count(route.steps, 'step')}, for a total of {signed(route.reward)}"
            return f"{ENDED[route.stopped_by]}. That was {score}."
        offered = f"Choose {listing([name for name in game.actions if game.offers(name)], 'or')}."
        if route.steps:
            return f"Pressing {game.name_of(route.actions[-1])} earned {signed(route.rewards[-1])}. {here} {offered}"
        return f"Episode {len(game.routes)}. {here} {offered}"

    def verdict(self, agent: Agent) -> str:
        yours = [route.steps for route in self.played]
        later = f" and {yours[-1]:,} in episode {len(yours)}" if len(yours) > 1 else ""
        you = f"You took {count(yours[0], 'step')} in episode 1{later}. " if yours else ""
        route, first = agent.route(), count(agent.history.steps[0], "step")
        now = f"it takes {count(route.steps, 'step')}" if route.finished else "it has not learnt a route yet"
        return f"{you}An agent had no map either, and took {first} at first. After {AGENT_EPISODES} episodes, {now}."

    def play_view(self) -> Markup:
        game, route = self.game, self.game.routes[-1]
        keyboard: dict[str, Any] = {"data_key": f"{self.name}.press_key", "data_keys": " ".join(self.keys())}
        arrows = self.directions and all(name in DIRECTIONS for name in game.actions)
        buttons = [
            button(
                name,
                f"{self.name}.act",
                data_value=name,
                off=not game.offers(name),
                style=f"grid-area:{DIRECTIONS[name][0] + 2}/{DIRECTIONS[name][1] + 2}" if arrows else None,
                **keyboard,
            )
            for name in game.actions
        ]
        last = len(self.played) >= self.episodes
        onward = button(
            "Show the map" if last else "Next episode", f"{self.name}.go_on", id=f"{self.name}-next", class_="primary"
        )
        pad = tag(
            "div",
            tag(
                "div",
                dial("State", game.label(game.episode.state), "blind-state"),
                dial("Reward", signed(route.rewards[-1]) if route.steps else "0", "blind-reward"),
                class_="blind-dials",
            ),
            tag("p", "The episode is over" if route.stopped_by else "Choose an action", class_="blind-caption"),
            tag("div", onward, class_="blind-onward", id=f"{self.name}-onward")
            if route.stopped_by
            else tag("div", buttons, class_="blind-actions" + " blind-arrows" * arrows, id=f"{self.name}-actions"),
            id=f"{self.name}-pad",
            class_="blind-pad",
            role="group",
            tabindex=0,
            aria_label="The game. Press an action's " + ("arrow key." if arrows else "letter or button."),
            **keyboard,
        )
        return tag("div", pad, self.scores(), class_="blind-play", id=f"{self.name}-play")

    def scores(self) -> Markup:
        routes = self.game.routes
        rows = [
            tag(
                "tr",
                tag("th", index + 1, scope="row"),
                tag("td", routes[index].steps if index < len(routes) else ""),
                tag("td", signed(routes[index].reward) if index < len(routes) else ""),
                aria_current="true" if index == len(routes) - 1 else None,
            )
            for index in range(self.episodes)
        ]
        early = len(self.played) < self.episodes
        return tag(
            "div",
            tag("p", "You are in a world that you cannot see. Earn the highest total that you can."),
            table(["Episode", "Steps", "Total reward"], rows),
            tag("small", f"An episode stops after {self.game.step_limit:,} steps. Keys work once you click the game."),
            button("Stop and show the map", f"{self.name}.reveal") if early and self.played else None,
            class_="blind-scores",
        )

    def map_view(self) -> Markup:
        assert self.rival is not None
        game, played = self.game, self.played
        curves = [("You", [route.steps for route in played]), ("An agent", list(self.rival.agent.history.steps))]
        series = [Series(name, range(1, len(steps) + 1), steps) for name, steps in curves]
        episodes = [
            button(
                str(index + 1),
                f"{self.name}.show",
                data_value=str(index),
                aria_label=f"Episode {index + 1}",
                pressed=index == self.shown,
            )
            for index in range(len(played))
        ]
        meanings = [f"{name} meant {action}" for name, action in game.actions.items() if name != str(action)]
        side = tag(
            "div",
            tag("h2", "This is where you were", id=f"{self.name}-heading", tabindex=-1),
            tag("p", f"{listing(meanings)}.") if meanings else None,
            tag("div", tag("span", "Your route in episode"), episodes, class_="blind-episodes"),
            Chart(series, "episode", "steps", size=(440, 200)).html(),
            button("Play again", f"{self.name}.again"),
            class_="blind-side",
        )
        return tag("div", tag("div", self.map(), class_="blind-map"), side, class_="blind-shown", id=f"{self.name}-map")

    def map(self) -> Markup:
        """The pupil's route, with each label that they met on its square."""
        game, route = self.game, self.game.routes[self.shown]
        scene = scene_of(game.world, route.states[0])
        if scene is None:
            return route.picture("Your route").html() if route.stopped_by else Markup()
        things = scene.things
        if scene.states is None and max(len(scene.rows), len(scene.rows[0])) <= WIDEST_WITH_NUMBERS:
            labels = dict(game.labels)
            things = tuple(thing._replace(label=labels.pop(thing.cell, thing.label)) for thing in things)
            things += tuple(Thing("state", cell, label) for cell, label in labels.items())
        return GridPicture(scene._replace(things=things, pup=None), route=cells_of(game.world, route.states)).html()


def dial(caption: str, value: Child, look: str) -> Markup:
    """One of the things that an agent is told."""
    return tag("p", join(tag("span", caption, class_="blind-caption"), " ", tag("strong", value)), class_=look)
