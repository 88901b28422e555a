"""An agent for each of the other worlds, kept from one visit to the next."""

from functools import cache
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import MapError
from mazepup.basics.markup import Markup
from mazepup.basics.settings import check_word
from mazepup.basics.words import count
from mazepup.basics.world_info import info_of, is_known
from mazepup.lab.agents.session import Bench
from mazepup.lab.agents.trainer import Trainer
from mazepup.lab.shell.parts import part
from mazepup.pictures.charts.lines import Chart, Series
from mazepup.training.agent import Agent
from mazepup.training.storage.settings import settings_from_data, settings_to_data
from mazepup.training.trainer import Training
from mazepup.training.verdict import has_learnt
from mazepup.worlds.catalogue import CATALOGUE, make_world, world_from_data, world_to_data
from mazepup.worlds.maze import Maze
from mazepup.worlds.textbook.bandit import READY

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_BOX_SQUARES = 150  # A larger map has too many states to train in a browser.


@cache
def world_names() -> list[str]:
    """The built-in worlds that this screen can show. Mazes have a screen of their own."""
    return [name for name, entry in CATALOGUE.items() if entry.kind is not Maze and is_known(make_world(name))]


def check_box_fits(world: object) -> None:
    """Refuse a BoxPushing map that is too big for the lab."""
    boxes = info_of(world).box_pushing
    if boxes and len((boxes.to_data()["map"] or "").replace("\n", "")) > MOST_BOX_SQUARES:
        raise MapError(f"The lab takes BoxPushing maps of up to {MOST_BOX_SQUARES} squares. Use IDLE for a bigger one.")


class WorldsBench(Bench):
    """A bench whose `agent` is that of the world on show."""

    record_key = "WorldsBench"

    def __init__(self, app: "App") -> None:
        self.app, self.undos, self.name = app, [], "boxpushing"
        self.agents: dict[str, Agent] = {}
        self.written: dict[str, tuple[object, Any]] = {}  # Writing out a large table is slow, so it is not repeated.

    @property
    def agent(self) -> Agent:
        if self.name not in self.agents:
            self.agents[self.name] = Agent(make_world(self.name))
        return self.agents[self.name]

    @agent.setter
    def agent(self, agent: Agent) -> None:
        self.agents[self.name] = agent

    def switch(self, name: str) -> None:
        if name != self.name:
            self.name, self.undos = name, []

    def before_editing(self, what: str, merge: bool = False) -> None:
        data = world_to_data(self.agent.world)
        self.note(what, lambda: setattr(self.agent, "world", world_from_data(data)), merge)

    def before_anything(self, what: str) -> None:
        twin = self.agent.copy()
        twin.world = world_from_data(world_to_data(self.agent.world))
        self.note(what, lambda: setattr(self, "agent", twin))

    def keep(self) -> dict[str, Any]:
        for name, agent in self.agents.items():
            moment = (
                agent,
                agent.steps,
                len(agent.past.coaching.deeds),
                agent.seed,
                agent.given(),
                agent.world.to_data(),
            )
            if name not in self.written or self.written[name][0] != moment:
                touched = agent.steps or agent.given() or agent.has_own_seed or moment[-1] != make_world(name).to_data()
                self.written[name] = moment, agent.to_data() if touched else None
        return {"agents": {name: data for name, (_, data) in self.written.items() if data}}

    def share(self) -> dict[str, Any]:
        agent = self.agent
        seed, settings = str(agent.seed) if agent.has_own_seed else None, settings_to_data(agent.given())
        return {"name": self.name, "world": world_to_data(agent.world), "settings": settings, "seed": seed}

    def restore(self, data: Any) -> None:
        for name, saved in data["agents"].items() if "agents" in data else [(data["name"], data)]:
            check_word("world", saved["world"]["kind"], [CATALOGUE[name].kind.__name__])
            check_box_fits(world := world_from_data(saved["world"]))
            if "agents" in data:
                self.agents[name] = Agent.from_data(saved, world)
            else:
                seed = None if saved["seed"] is None else int(saved["seed"])
                self.agents[name] = Agent(world, seed=seed, **settings_from_data(saved["settings"]))


class WorldsTrainer(Trainer):
    """The usual run controls, in words that also suit a bandit and a world that never ends."""

    def changed(self, news: str = "") -> None:
        super().changed(news)
        if self.route and not self.route.is_typical and has_learnt(self.agent):
            diagnosis = self.agent.diagnose()
            if diagnosis.cause == "none":  # One unlucky route says little about a good policy.
                self.news, self.falls_short = diagnosis.explanation, False
        if info_of(self.agent.world).bandit and not self.mode:
            self.news = self.favourite() if self.agent.history else news or "Which arm pays most?"
            self.detail = news if self.agent.history else "Press Watch to see one pull, or Train for many."

    def tell_episode(self) -> None:
        super().tell_episode()
        if info_of(self.agent.world).bandit and (step := self.agent.last_step):
            how = "at random" if step.why == "exploring" else "for its estimate"
            self.news = f"Pull {len(self.agent.history):,}: it chose {step.action}, {how}."
            self.detail = f"That paid {step.reward:.2f}. {self.favourite()}"

    def tell_result(self, training: Training) -> None:
        super().tell_result(training)
        if info_of(self.agent.world).bandit and not self.falls_short:
            self.news = self.favourite()

    def curve(self, of: str = "steps", size: tuple[int, int] = (420, 190)) -> Markup:
        """Rewards here jump about from one episode to the next, so a long history is drawn as means."""
        history = self.agent.history
        each = next(each for each in (1, 10, 50, 100, 1000, 10**4, 10**6) if len(history) <= 200 * each)
        if each == 1:
            return super().curve(of, size)
        if self.chart_for != (now := (self.agent, len(history) // each, of, each)):
            column, ends = history.steps if of == "steps" else history.rewards, range(each, len(history) + 1, each)
            line = Series(of, ends, [sum(column[end - each : end]) / each for end in ends])
            chart = Chart([line], "episode", f"{of}: the mean of each {each:,} episodes", size=size)
            self.chart_for, self.chart = now, chart.html()
        return part(f"{self.name}-curve", self.chart, class_="run-curve")

    def favourite(self) -> str:
        agent = self.agent
        return f"After {count(len(agent.history), 'pull')}, {agent.policy[READY]} has the highest estimate."
