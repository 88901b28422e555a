"""A session that holds an agent for each of a screen's worlds."""

from typing import Any

from mazepup.basics.world import as_state
from mazepup.lab.coaching.session import AGENT, CoachedSession
from mazepup.lab.widgets.controls import check_limit
from mazepup.training.agent import Agent
from mazepup.training.coaching.record import Coaching
from mazepup.training.storage.episodes import cut_to_latest
from mazepup.training.storage.settings import settings_from_data, settings_to_data
from mazepup.training.storage.writing import lost_diary
from mazepup.worlds.catalogue import world_from_data, world_to_data

WORLD, SETTINGS, VALUE = "world", "settings", "value"  # More parts that a change can name.
FEWEST_EPISODES = 1000  # The latest of a history, which are kept when there is no room for it all.


class AgentSession(CoachedSession):
    """`agent` is that of the world on show, which `name` names. Each world has its own Undo."""

    def clear(self) -> None:
        self.agents: dict[str, Agent] = {}
        self._written: dict[str, Any] = {}  # Those that are not on show cannot change, so are written out once.

    def new_world(self, name: str) -> Any:
        """The world as it is before the pupil has changed it."""
        raise NotImplementedError

    def new_agent(self, name: str) -> Agent:
        """The same for its agent."""
        return Agent(self.new_world(name))

    def read_world(self, name: str, data: Any) -> Any:
        """Make a world from untrusted data. Refuse one that does not belong under this name, or is too large."""
        return world_from_data(data)

    @property
    def agent(self) -> Agent:
        if self.name not in self.agents:
            self.agents[self.name] = self.new_agent(self.name)
        return self.agents[self.name]

    def switch(self, name: str) -> None:
        """Show another world."""
        self._written.pop(self.name, None)
        self.name, self.place = name, f"{self.record_key}/{name}"

    def follow(self, data: Any) -> bool:
        """Each tab stays in the world that it is showing."""
        name = self.name
        super().follow(data)
        if self.name != name:
            self.switch(name)
        return True

    def start_again_in(self, world: Any) -> None:
        """Use another world, where the old table is no use. The agent's settings stay."""
        self.agent.world = world
        self.agent.forget()

    # Undo.

    def part(self, name: str) -> Any:
        """A VALUE is followed by its square and its action, as in "value 2 3 up"."""
        agent, (kind, *where) = self.agent, name.split(" ")
        if kind == WORLD:
            return world_to_data(agent.world)
        if kind == SETTINGS:
            return settings_to_data(agent.given())
        if kind == VALUE:
            return agent.table[as_state(list(map(int, where[:-1])))][where[-1]]
        return self.data_of(self.name) if kind == AGENT else super().part(name)

    def put_back(self, name: str, data: Any) -> None:
        agent, (kind, *where) = self.agent, name.split(" ")
        if kind == WORLD:
            agent.world = self.read_world(self.name, data)
        elif kind == SETTINGS:
            agent.change(**dict.fromkeys(agent.given()) | settings_from_data(data))
        elif kind == VALUE:
            agent.table[as_state(list(map(int, where[:-1])))][where[-1]] = data
        elif kind == AGENT:
            self.restore_agent(self.name, data)
        else:
            super().put_back(name, data)

    # Keeping.

    def data_of(self, name: str) -> dict[str, Any]:
        """What `restore_agent` reads."""
        return self.agents[name].to_data()

    def kept_agents(self) -> dict[str, Any]:
        """The data of each agent that the pupil has trained or changed."""
        for name, agent in self.agents.items():
            if name == self.name or name not in self._written:
                is_changed = agent.steps or agent.history or agent.has_own_seed
                is_changed = is_changed or _setup_of(agent) != _setup_of(self.new_agent(name))
                self._written[name] = self.data_of(name) if is_changed else None
        return {name: self._written[name] for name in self.agents if self._written[name]}

    @classmethod
    def keep_less(cls, data: Any) -> Any:
        """This is for a session whose record has `kept_agents` under "agents"."""
        return data | {"agents": {name: with_short_history(saved) for name, saved in data["agents"].items()}}

    def restore_agent(self, name: str, data: Any) -> None:
        self.agents[name] = Agent.from_data(data, self.read_world(name, data["world"]))
        self._written.pop(name, None)

    def shared_setup(self) -> dict[str, Any]:
        """The agent's settings and seed, for a link."""
        agent = self.agent
        return {"settings": settings_to_data(agent.given()), "seed": str(agent.seed) if agent.has_own_seed else None}

    def restore_setup(self, name: str, world: Any, data: Any) -> None:
        """The opposite of `shared_setup`, with the world's data."""
        seed, settings = None if data["seed"] is None else int(data["seed"]), settings_from_data(data["settings"])
        for setting, value in settings.items():
            check_limit(setting, value)
        self.agents[name] = Agent(self.read_world(name, world), seed=seed, **settings)


def _setup_of(agent: Agent) -> object:
    return agent.given(), world_to_data(agent.world)


def with_short_history(data: dict[str, Any]) -> dict[str, Any]:
    """An agent's data, with its table and its world whole, but only its latest episodes."""
    if (history := cut_to_latest(data["history"], FEWEST_EPISODES)) is None:
        return data
    return data | {"history": history, "diary": lost_diary(), "helped": Coaching().to_data(lambda before: None)}
