"""When an agent first knew the way.

Looking after every episode would slow all training. So an agent is looked at when it is helped, and the episodes in
between are run again on a copy, when somebody asks.
"""

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from mazepup.basics.errors import MazepupError
from mazepup.basics.world import State
from mazepup.training.coaching.record import Deed, Knew
from mazepup.training.replay.timeline import Timeline
from mazepup.training.trainer import Pace, Training
from mazepup.training.verdict import has_learnt

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


def has_clear_best(agent: "Agent", state: State) -> bool:
    """Whether one action has a higher value than all the others."""
    values = agent.table[state].values()
    return values.count(max(values, default=0)) <= 1


def knows_the_way(agent: "Agent") -> bool:
    """Whether its highest values give a best route, with no tie along it."""
    return has_learnt(agent) and all(has_clear_best(agent, state) for state in agent.route().states[:-1])


def has_learnt_the_way(agent: "Agent") -> bool:
    """Whether it knows the way at the end of an episode. Moves are counted only up to such a moment."""
    return bool(agent.history) and not agent.episode and knows_the_way(agent)


def look_at(agent: "Agent") -> None:
    """Note whether it has come to know the way."""
    coaching, (episodes, steps) = agent.past.coaching, agent.past.moment
    unseen, coaching.looked = episodes - coaching.looked, episodes
    coaching.was_always_seen &= unseen <= (0 if steps else 1)
    if not coaching.knew and episodes and (unseen or not steps) and knows_the_way(agent):
        coaching.knew = Knew(agent.steps, len(coaching.deeds), coaching.was_always_seen)


def _episodes_to_next_look(agent: "Agent") -> int:
    """Looking is slow, so in a long run, or with chance, it is done after each 5% more."""
    model, episodes = agent.model, len(agent.history)
    return 1 + episodes // 20 * (episodes > 100 or bool(model and model.chancy))


def learn_the_way(agent: "Agent", most: int) -> Iterator[None]:
    """Train a little at a time until it knows the way, or has made `most` moves."""
    pace = Pace()
    while not has_learnt_the_way(agent) and max(agent.steps, len(agent.history)) < most:
        yield from pace.slices(Training(agent, _episodes_to_next_look(agent)))


def unhelped(agent: "Agent", seed: int) -> "Agent":
    """A new agent with the same world and settings."""
    twin = agent.copy()
    twin.seed = seed
    twin.forget()
    return twin


def first_knew(agent: "Agent") -> Generator[None, None, Knew | None]:
    """Search its past a little at a time, from one piece of help to the next. Gives None if it has never known."""
    agent = agent.copy()
    look_at(agent)
    deeds, seen = agent.past.coaching.deeds, agent.past.coaching.knew
    if agent.past.coaching.was_always_seen or (seen and seen.is_exact):
        return seen
    past: Agent | None = unhelped(agent, agent.seed)
    is_exact = True
    for given, deed in enumerate([*deeds, None]):
        try:
            if past and (yield from _run_again(past, agent, deed.episodes if deed else len(agent.history))):
                return Knew(past.steps, given, is_exact)
        except MazepupError:
            past = None
        is_exact &= past is not None
        if seen and seen.deeds == given and not is_exact:
            return seen
        past = deed and _just_after(deed, past, agent)
        yield
    return None if is_exact else seen


def _run_again(past: "Agent", agent: "Agent", episodes: int) -> Generator[None, None, bool]:
    """Train a past copy of an agent until it knows the way, and say whether it does by the end of some episode.

    It raises an error if an episode does not go as the agent's history says that it did.
    """
    timeline, seen, next_look = Timeline(agent), agent.past.coaching.knew, 0
    while True:
        if len(past.history) >= min(next_look, episodes) or (seen and seen.moves == past.steps):
            if has_learnt_the_way(past):
                return True
            next_look = len(past.history) + _episodes_to_next_look(past)
        if len(past.history) >= episodes:
            return False
        timeline.run_on(past, len(past.history) + 1)
        yield


def _just_after(deed: Deed, past: "Agent | None", agent: "Agent") -> "Agent | None":
    """The agent as it was just after a piece of help, if that can be had. `past` is at the start of that episode."""
    try:
        if deed.before:
            past = deed.before.copy()
        elif past and deed.steps is not None and deed.steps < past.step_limit:
            for _ in range(deed.steps - past.past.moment[1]):
                past.step()
        else:
            return None
        past.help.repeat(deed)
    except MazepupError:
        return None
    episodes = len(past.history)
    return past if past.history[-1:] == agent.history[max(0, episodes - 1) : episodes] else None
