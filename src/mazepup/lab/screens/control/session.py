"""An agent for the pole and one for the car, each with a copy of itself as it was at its best test."""

from typing import Any, ClassVar

from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.words import listing
from mazepup.lab.agents.session import AgentSession
from mazepup.lab.screen import Glance
from mazepup.lab.widgets.names import setting_title, world_title
from mazepup.learning.deep.learner import DeepLearner
from mazepup.training.agent import Agent
from mazepup.training.past import Past
from mazepup.training.replay.lost import Lost
from mazepup.training.replay.timeline import Timeline
from mazepup.training.results.tested import Score
from mazepup.worlds.catalogue import make_world, world_to_data

FIRST_METHODS = {"cartpole": "dqn", "mountain-car": "sarsa-lambda"}
MOST = {
    "step_limit": 1000,
    "hidden": 32,
    "layers": 2,
    "memory_size": 50_000,
    "batch": 128,
    "rollout": 2048,
    "passes": 10,
}
MOST_KEPT = 600  # Steps in a memory. Each takes 270 letters, so a fuller one is left out, and made again when opened.
MOST_RUN_AGAIN = 3000, 100_000  # Episodes and steps. More would keep the pupil waiting.


def check_fits(name: str, value: Any) -> None:
    """Refuse a setting that is more than the lab can draw, or keep up with."""
    if name in MOST and value is not None:
        check_whole(setting_title(name), value, int(Agent.settings()[name].low), MOST[name])


def can_run_again(agent: Agent) -> bool:
    is_short = len(agent.history) <= MOST_RUN_AGAIN[0] and agent.steps <= MOST_RUN_AGAIN[1]
    return is_short and agent.past.diary.lost_at is None


def written(agent: Agent) -> dict[str, Any]:
    """An agent's data, without a replay memory. If that could not be made again, it goes on with an empty one."""
    if not agent.steps:  # Weights that have learnt nothing come from the seed.
        agent = agent.copy()
        agent.take_past(Past(agent.rng))
    if not isinstance(agent.past.learner, DeepLearner) or agent.past.learner.memory.count <= MOST_KEPT:
        return agent.to_data()
    twin: Any = agent.copy()
    twin.past.learner.memory.count = 0
    if not can_run_again(agent):
        twin.past.lose_track(Lost.NOT_SAVED)
    return dict(twin.to_data(), refill=can_run_again(agent))


def refill(agent: Agent) -> None:
    """Give it back its memory. The same seed takes the same steps, and compiled code takes them in a moment."""
    learner, again = agent.past.learner, Timeline(agent).run_again() if can_run_again(agent) else None
    if again and again.steps == agent.steps and isinstance(again.learner, DeepLearner):
        assert isinstance(learner, DeepLearner)
        learner.memory = again.learner.memory
    else:
        agent.past.lose_track(Lost.CHANGED)
    agent.take_past(agent.past)


class ControlSession(AgentSession):
    record_key = "ControlSession"
    fields: ClassVar = {"agents": dict | None, "name": str | None, "world": dict | None}  # A link has the last two.
    name, card = "cartpole", "control/cartpole"

    def clear(self) -> None:
        super().clear()
        self._bests: dict[str, tuple[Score, dict[str, Any]]] = {}

    def new_world(self, name: str) -> Any:
        return make_world(check_word("world", name, list(FIRST_METHODS)))

    def new_agent(self, name: str) -> Agent:
        return Agent(self.new_world(name), method=FIRST_METHODS[name])

    def read_world(self, name: str, data: Any) -> Any:
        """These worlds cannot be changed in the lab."""
        if data != world_to_data(world := self.new_world(name)):
            raise ValueError(data)
        return world

    def use(self, method: str) -> None:
        """Start again with another method, and its usual settings. A seed that was typed stays."""
        seed = self.agent.seed if self.agent.has_own_seed else None
        self.agents[self.name] = Agent(self.new_world(self.name), method=method, seed=seed)

    # The best so far.

    def best_of(self, name: str) -> Score | None:
        """The best of the tests that this agent has had, if it has a copy from then."""
        score = self._bests[name][0] if name in self._bests else None
        return score if score in self.agents[name].past.scores else None

    def note_test(self) -> None:
        """Call this just after each test."""
        score, best = self.agent.tested[-1], self.best_of(self.name)
        if best is None or score.reward >= best.reward:
            self._bests[self.name] = score, written(self.agent)

    def go_back_to_best(self) -> None:
        then = self._bests[self.name][1]
        self.restore_agent(self.name, then | {"best": then})

    # Keeping.

    def data_of(self, name: str) -> dict[str, Any]:
        return written(self.agents[name]) | ({"best": self._bests[name][1]} if self.best_of(name) else {})

    def restore_agent(self, name: str, data: Any) -> None:
        super().restore_agent(name, data)
        if data.get("refill"):
            refill(self.agents[name])
        if best := data.get("best"):
            self._bests[name] = Agent.from_data(best, self.read_world(name, best["world"])).tested[-1], best

    def keep(self) -> dict[str, Any]:
        return {"agents": self.kept_agents()}

    def share(self) -> dict[str, Any]:
        return {"name": self.name, "world": world_to_data(self.agent.world), **self.shared_setup()}

    @classmethod
    def glance(cls, data: Any) -> Glance:
        names = list(data["agents"]) if "agents" in data else [data["name"]]
        return Glance(listing([world_title(name) for name in names]) if names else phrase("Deep RL"))

    def restore(self, data: Any) -> None:
        if "agents" in data:
            for name, saved in data["agents"].items():
                self.restore_agent(name, saved)
        else:
            self.restore_setup(data["name"], data["world"], data)
            for name, value in self.agents[data["name"]].given().items():
                check_fits(name, value)
