"""Two results that guide a helper: where the agent is unsure, and how many moves the help has saved."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from statistics import median
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadTypeError, MazepupError
from mazepup.basics.settings import hint_from
from mazepup.basics.words import count
from mazepup.basics.world import State
from mazepup.pictures.showable import Record, Showable
from mazepup.training.agent import Agent
from mazepup.training.episode import scene_of
from mazepup.training.run import Training
from mazepup.training.verdict import has_learnt

if TYPE_CHECKING:
    from mazepup.basics.scene import Cell, Scene
    from mazepup.pictures.picture import Picture

MOST_MOVES = 200_000  # An agent with no help is given up on after this many.


def has_clear_best(agent: Agent, state: State) -> bool:
    """Whether one action has a higher value than all the others."""
    values = agent._row(state)[1]
    return values.count(max(values, default=0)) <= 1


def knows_the_way(agent: Agent) -> bool:
    """Whether its highest values give a best route, with no tie along it."""
    return has_learnt(agent) and all(has_clear_best(agent, state) for state in agent.route().states[:-1])


def learn_the_way(agent: Agent, most: int) -> Iterator[None]:
    """Train a little at a time until it knows the way, or has made `most` moves.

    It looks after each episode. Looking is slow, so in a long run, or with chance, it looks after each 5% more.
    """
    model = agent._model()
    closely = 0 if model and model.chancy else 100
    while not (agent.history and knows_the_way(agent)) and max(agent.steps, len(agent.history)) < most:
        training = Training(agent, 1 + len(agent.history) // 20 * (len(agent.history) > closely))
        while not training.over:
            training.advance(1000)
            yield


def just_after_help(agent: Agent) -> Agent:
    """A copy of the agent as it was just after its latest help, or at its start if it has had none."""
    if not agent._helped.deeds:
        return unhelped(agent, agent.seed)
    deed = agent._helped.deeds[-1]
    if deed.before is None:  # It is too long ago.
        return agent.copy()
    past: Agent = deed.before.copy()
    actions = [action for _, action in deed.moves]
    if deed.kind == "demonstration":
        past.demonstrate(actions)
    elif deed.kind in ("praise", "scolding"):
        past.help.judge(deed.extra)
    else:
        past.help._steer(deed.kind, actions[0], None)
    return past


def unhelped(agent: Agent, seed: int) -> Agent:
    """A new agent with the same world and settings."""
    twin = agent.copy()
    twin.seed = seed
    twin.forget()
    return twin


class Unsure(Showable):
    """The `states` where the action with the highest value has never been tried, or ties with another."""

    def __init__(self, agent: Agent) -> None:
        self.agent, learner = agent, agent._learner
        self.tries: dict[State, int] = {}
        self.states: list[State] = []
        for state in agent.policy:
            row = learner.numbers.get(state)
            tries = {} if row is None else dict(zip(learner.actions[row], learner.memory.visits[row], strict=True))
            self.tries[state] = sum(tries.values())
            if not tries.get(agent.policy[state]) or not has_clear_best(agent, state):
                self.states.append(state)

    def cells(self, scene: "Scene") -> list["Cell"]:
        """The squares of a scene where it is unsure."""
        unsure = set(self.states)
        return [cell for cell, state in scene.states.items() if state in unsure] if scene.states else self.states

    def picture(self, scene: "Scene | None" = None) -> "Picture":
        from mazepup.pictures.grid import GridPicture
        from mazepup.pictures.picture import Page, Words
        from mazepup.pictures.sheet import Sheet

        caption = f"It is unsure in {len(self.states):,} of {count(len(self.tries), 'state')}."
        if not scene and (layers := hint_from(self.agent.world, "layers")):
            grids = [
                GridPicture(layer._replace(pup=None), shaded=self.cells(layer), caption=title)
                for title, layer in layers().items()
            ]
            return Page(*grids, Words(f"{caption} See the shading."))
        if scene := scene or scene_of(self.agent.world):
            return GridPicture(
                scene._replace(pup=None), shaded=self.cells(scene), caption=f"{caption} See the shading."
            )
        return Sheet(["unsure in", "tries"], [[str(state), self.tries[state]] for state in self.states], caption)

    def records(self) -> Iterable[Record]:
        unsure = set(self.states)
        return ({"state": str(state), "tries": tries, "unsure": state in unsure} for state, tries in self.tries.items())


class Savings(Showable):
    """The `moves` to learn the way with help, the median `alone`, and the share `saved`. Steered moves count too.

    If the helped agent does not know the way yet, a copy trains on by itself until it does. Nothing is known until
    `work()` has been run through. `each_alone` may be given, from an earlier count with the same settings.
    """

    def __init__(self, agent: Agent, runs: int, each_alone: Iterable[int] = ()) -> None:
        if agent._model(fresh=True) is None:
            raise BadTypeError("To count the moves saved, the world needs an exact answer. A live world has none.")
        self.agent, self.runs, self.so_far, self.each_alone = agent.copy(), runs, agent.steps, list(each_alone)
        self.alone = 0.0
        self.moves: int | None = None
        self.saved: float | None = None

    def work(self) -> Iterator[float]:
        """Count the moves, a little at a time. Gives the share that is done."""
        for seed in range(len(self.each_alone), self.runs):
            other = unhelped(self.agent, seed)
            yield from (seed / (self.runs + 1) for _ in learn_the_way(other, MOST_MOVES))
            self.each_alone.append(other.steps if knows_the_way(other) else MOST_MOVES)
        self.alone, helped = median(self.each_alone), self.agent
        most = self.so_far + min(MOST_MOVES, max(5000, 20 * int(self.alone)))
        if knew := knows_the_way(helped):  # Moves made since it first knew the way must not count against the help.
            most = self.so_far
            with suppress(MazepupError):  # The world may have changed, so that the help cannot be given again.
                helped = just_after_help(helped)
        yield from (self.runs / (self.runs + 1) for _ in learn_the_way(helped, most))
        if knew or knows_the_way(helped):
            self.moves = min(helped.steps, most)
            self.saved = 1 - self.moves / max(1, self.alone)

    def sentence(self) -> str:
        """Say what the help was worth."""
        alone = f"With no help, it usually takes {count(round(self.alone), 'move')}."
        if self.alone >= MOST_MOVES:
            alone = f"With no help, it usually does not know the way after {MOST_MOVES:,} moves."
        if not self.agent._helped.deeds:
            return f"{alone} This one has had no help."
        if self.moves is None or self.saved is None:
            return f"{alone} After this help, it still does not know the way after {self.agent.steps:,} moves."
        more = f", {self.moves - self.so_far:,} of them still to come" if self.moves > self.so_far else ""
        worth = f"That saves {self.saved:.0%}." if self.saved > 0 else "That saves nothing."
        return f"{alone} With your help it takes {self.moves:,}{more}. {worth}"

    def picture(self) -> "Picture":
        from mazepup.pictures.bars import Bars

        amounts: dict[str, float | None] = {"no help": round(self.alone)}
        if self.agent._helped.deeds:
            amounts["your help"] = self.moves
        return Bars(amounts, "moves", self.sentence())

    def records(self) -> Iterable[Record]:
        yield {"help": "yes", "moves": self.moves}
        yield from ({"help": "no", "moves": moves} for moves in self.each_alone)
