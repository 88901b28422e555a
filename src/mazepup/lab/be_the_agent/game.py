"""Be the agent: play a world blind, then see the map and an agent's curve beside your own."""

from collections.abc import Generator, Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.markup import Child, Markup, join, table, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import DIRECTIONS, Thing
from mazepup.basics.words import listing, number, sentences
from mazepup.basics.world_info import scene_of
from mazepup.lab.activity import Activity, Status, Tab, main_button
from mazepup.lab.be_the_agent.blindfold import Blindfold
from mazepup.lab.be_the_agent.session import BlindSession
from mazepup.lab.be_the_agent.words import ENDED, TEXTBOOK, Words
from mazepup.lab.player import Working
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.grid import WIDEST_WITH_NUMBERS, GridPicture
from mazepup.training.agent import Agent
from mazepup.training.results.route import cells_of
from mazepup.training.trainer import Pace, Training

if TYPE_CHECKING:
    from mazepup.lab.app import App

AGENT_EPISODES = 20


def signed(reward: float) -> str:
    """Write a reward with its sign.

    >>> signed(9), signed(0)
    ('+9', '0')
    """
    return "+" * (reward > 0) + number(reward).replace("-", "\u2212")


def steps_of(steps: int) -> str:
    return plural("{n} step", "{n} steps", steps)


class BeTheAgent(Activity):
    """Hold one as `self.play = BeTheAgent(app, BlindSession(app, place), "play")`, and keep its session."""

    session: BlindSession
    tabs: Mapping[str, Tab] = {"scores": Tab(deferred("Scores"), "table")}
    look = "blind"

    def __init__(self, app: "App", session: BlindSession, name: str, words: Words = TEXTBOOK) -> None:
        super().__init__(app, session, name)
        self.words, self.working = words, Working[Agent](app)
        self.shown = -1  # The episode that is drawn on the map.

    @property
    def game(self) -> Blindfold:
        return self.session.game

    @property
    def rival(self) -> Agent | None:
        """An agent that has had its turn in the same world, once it has."""
        game = self.game

        def taking_its_turn() -> Generator[None, None, Agent]:
            agent = Agent(game.world, seed=game.seed, step_limit=game.step_limit)
            yield from Pace().slices(Training(agent, AGENT_EPISODES))
            return agent

        return self.working.result(game, taking_its_turn)

    def start(self, world: Any = None) -> None:
        """Begin a new game. Undo brings back the old one."""
        with self.session.change(deferred("Undo Restart"), only_if=bool(self.game.routes[0].steps)):
            self.session.start(world)
        self.shown = -1

    def undone(self) -> None:
        self.shown = -1

    # What the pupil does.

    @handler
    def act(self, event: Event) -> None:
        if self.game.offers(event.value) and not self.session.is_revealed:
            self.game.take(event.value)
            if self.game.episode.stopped_by:
                self.app.focus(f"{self.name}-reveal" if self.session.is_over else f"{self.name}-next")

    @handler
    def press_key(self, event: Event) -> None:
        self.act(Event(self.keys().get(event.value, "")))

    @handler
    def go_on(self) -> None:
        if self.game.episode.stopped_by and not self.session.is_over:
            self.game.begin()
            self.app.focus(f"{self.name}-pad")

    @handler
    def reveal(self) -> None:
        if not self.session.is_revealed:
            self.session.is_revealed, self.shown = True, -1
            self.app.focus(f"{self.name}-heading")

    @handler
    def show_route(self, event: Event) -> None:
        self.shown = next((at for at in range(len(self.session.played)) if str(at) == event.value), self.shown)

    @handler
    def again(self) -> None:
        self.start(self.session.world if self.session.given is None else self.session.given)
        self.app.focus(f"{self.name}-pad")

    def keys(self) -> dict[str, str]:
        """Each key, and the name of its action."""
        names = list(self.game.actions)
        keys = {str(place): name for place, name in enumerate(names[:9], 1)} if not self.session.directions else {}
        keys |= {name.lower(): name for name in names if len(name) == 1}
        return keys | {f"Arrow{name.title()}": name for name in names if name in ("up", "down", "left", "right")}

    # The frame.

    def world(self) -> Child:
        return self.map() if self.session.is_revealed else self.pad()

    def buttons(self) -> Child:
        session, name = self.session, self.name
        can_look = bool(session.played) and not session.is_revealed
        can_go_on = bool(self.game.episode.stopped_by) and not session.is_over
        reveal, onward = phrase("Map"), phrase(self.words.onward)
        return (
            main_button(reveal, "watch", self.at("reveal"), off=not can_look, class_="sunny", id=f"{name}-reveal"),
            main_button(onward, "step", self.at("go_on"), off=not can_go_on, class_="primary", id=f"{name}-next"),
            main_button(phrase("Restart"), "forget", self.at("again")),
        )

    def status(self) -> Status:
        game, route, words = self.game, self.game.routes[-1], self.words
        if self.session.is_revealed:
            return self.comparison()
        if route.stopped_by:
            steps, total = route.steps, signed(route.reward)
            score = plural(
                "That was {n} step, for a total of {total}.",
                "That was {n} steps, for a total of {total}.",
                steps,
                total=total,
            )
            more = phrase("Press Map to see where you were.") if self.session.is_over else ""
            return Status(phrase(ENDED.get(route.stopped_by, words.goal)), sentences(score, more))
        here = phrase("You are at {place}.", place=game.label(game.episode.state))
        offered = phrase(
            "Choose {actions}.", actions=listing([name for name in game.actions if game.offers(name)], "or")
        )
        if not route.steps:
            return Status(phrase(words.opening, number=len(game.routes)), sentences(here, offered))
        action, reward = game.name_of(route.actions[-1]), signed(route.rewards[-1])
        return Status(
            phrase("Pressing {action} earned {reward}.", action=action, reward=reward), sentences(here, offered)
        )

    def comparison(self) -> Status:
        agent, words, played = self.rival, self.words, self.session.played
        if agent is None:
            return Status(phrase(words.waiting))
        ends = sorted({1, len(played)}) if played else []
        yours = [phrase(words.yours, steps=steps_of(played[at - 1].steps), number=at) for at in ends]
        route, first = agent.route(), phrase(words.rival, steps=steps_of(agent.history.steps[0]))
        now = phrase(
            words.learnt if route.finished else words.not_learnt, episodes=AGENT_EPISODES, steps=steps_of(route.steps)
        )
        return Status(sentences(*yours), sentences(first, now))

    def panel(self) -> Child:
        return self.curves() if self.session.is_revealed else self.scores()

    def pad(self) -> Markup:
        game, route, words = self.game, self.game.routes[-1], self.words
        keyboard: dict[str, Any] = {"data_key": self.at("press_key"), "data_keys": " ".join(self.keys())}
        arrows = self.session.directions and all(name in DIRECTIONS for name in game.actions)
        buttons = [
            button(
                name,
                self.at("act"),
                data_value=name,
                off=not game.offers(name),
                style=f"grid-area:{DIRECTIONS[name][0] + 2}/{DIRECTIONS[name][1] + 2}" if arrows else None,
                **keyboard,
            )
            for name in game.actions
        ]
        by_arrow, by_letter = phrase("The game. Press an arrow key."), phrase("The game. Press a letter or a button.")
        return tag(
            "div",
            tag(
                "div",
                dial(phrase(words.state), game.label(game.episode.state), "blind-state"),
                dial(phrase(words.reward), signed(route.rewards[-1]) if route.steps else "0", "blind-reward"),
                class_="blind-dials",
            ),
            tag("p", phrase(words.over if route.stopped_by else words.choose), class_="blind-caption"),
            tag("div", buttons, class_="blind-actions" + " blind-arrows" * arrows, id=f"{self.name}-actions"),
            id=f"{self.name}-pad",
            class_="blind-pad",
            role="group",
            tabindex=0,
            aria_label=by_arrow if arrows else by_letter,
            **keyboard,
        )

    def scores(self) -> Child:
        routes, words = self.game.routes, self.words
        rows = [
            tag(
                "tr",
                tag("th", index + 1, scope="row"),
                tag("td", routes[index].steps if index < len(routes) else ""),
                tag("td", signed(routes[index].reward) if index < len(routes) else ""),
                aria_current="true" if index == len(routes) - 1 else None,
            )
            for index in range(self.session.episodes)
        ]
        limit = phrase(words.limit, steps=steps_of(self.game.step_limit))
        return (
            tag("p", phrase("You are in a world that you cannot see. Earn the highest total that you can.")),
            table([phrase(words.episode), phrase("Steps"), phrase(words.total)], rows, class_="activity-scores"),
            tag("small", sentences(limit, phrase("Keys work once you click the game."))),
        )

    @property
    def on_the_map(self) -> int:
        return self.shown if self.shown >= 0 else max(0, len(self.session.played) - 1)

    def curves(self) -> Child:
        game, played, words, rival = self.game, self.session.played, self.words, self.rival
        steps = {phrase("You"): [route.steps for route in played]}
        steps |= {phrase(words.agent): list(rival.history.steps)} if rival else {}
        series = [Curve(name, range(1, len(each) + 1), each) for name, each in steps.items() if each]
        episodes = [
            button(str(at + 1), self.at("show_route"), data_value=str(at), pressed=at == self.on_the_map)
            for at in range(len(played))
        ]
        meanings = [
            phrase("{name} meant {action}.", name=name, action=action)
            for name, action in game.actions.items()
            if name != str(action)
        ]
        route = phrase(words.route)
        return (
            tag("h2", phrase("This is where you were"), id=f"{self.name}-heading", tabindex=-1),
            tag("p", sentences(*meanings)) if meanings else None,
            tag("div", tag("span", route), episodes, class_="blind-episodes", role="group", aria_label=route),
            Chart(series, phrase(words.episode), phrase("Steps"), size=(440, 170)).html() if series else None,
        )

    def map(self) -> Markup:
        """The pupil's route, with each label that they met on its square."""
        game, route = self.game, self.game.routes[self.on_the_map]
        scene = scene_of(game.world, route.states[0])
        if scene is None:
            return route.picture(phrase("Your route")).html() if route.stopped_by else Markup()
        things = scene.things
        if scene.states is None and max(len(scene.rows), len(scene.rows[0])) <= WIDEST_WITH_NUMBERS:
            labels = {state: game.label(state) for state in game.met}
            things = tuple(thing._replace(label=labels.pop(thing.cell, thing.label)) for thing in things)
            things += tuple(Thing("state", cell, label) for cell, label in labels.items())
        picture = GridPicture(scene._replace(things=things, pup=None), route=cells_of(game.world, route.states))
        return board(f"{self.name}-map", picture)


def dial(caption: str, value: Child, look: str) -> Markup:
    """One of the things that an agent is told."""
    return tag("p", join(tag("span", caption, class_="blind-caption"), " ", tag("strong", value)), class_=look)
