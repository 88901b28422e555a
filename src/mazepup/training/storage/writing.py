"""An agent as JSON, so that it can go on exactly where it stopped. The format is described in docs/library.md."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import FileName, as_path, save_file
from mazepup.basics.messages import phrase
from mazepup.basics.stored import grew_from
from mazepup.basics.words import quoted
from mazepup.pictures.page.showable import Showable
from mazepup.training.own_code.method import OwnMethod, has_own_code
from mazepup.training.replay.diary import Diary
from mazepup.training.replay.lost import Lost
from mazepup.training.results.history import History
from mazepup.training.results.step import Step
from mazepup.training.stepper import Stepper
from mazepup.training.storage.episodes import BLOCK, blocks_of, goes_on_from, history_to_data
from mazepup.training.storage.settings import Data, settings_to_data
from mazepup.worlds.adapting import bins_of
from mazepup.worlds.catalogue import world_to_data

if TYPE_CHECKING:
    from mazepup.training.agent import Agent

FORMAT, VERSION = "mazepup-agent", 2
MOST_DIARY_LETTERS = 500_000  # A longer diary, such as hundreds of edits to a large maze, is left out.
GAP = '"blocks":null'  # Where a long history goes. Inside a word, JSON would put a backslash before each quote.


def save(agent: "Agent", name: FileName) -> None:
    """Write the agent, or its picture, to a file."""
    ending = as_path(name).suffix.lower()
    if ending == ".csv":
        raise BadValueError(
            phrase('Say which numbers you want: agent.table.save("table.csv") or agent.history.save("history.csv").')
        )
    if ending in (".svg", ".html", ".txt"):
        Showable.save(agent, name)
        return
    long: list[History] = []
    data = to_data(agent, lambda history: long.append(history) if len(history) >= BLOCK else [])
    text = json.dumps(data, separators=(",", ":"), default=refuse_value)

    def is_earlier(before: bytes) -> bool:
        return grew_from(before, text, _changes, lambda old: goes_on_from(agent.history, old["history"]))

    save_file(name, _with_blocks(text, long) if long else text, is_earlier=is_earlier)


def _with_blocks(text: str, histories: list[History]) -> Iterator[bytes]:
    first, *others = text.split(GAP)
    yield first.encode()
    for history, rest in zip(histories, others, strict=True):
        for place, block in enumerate(blocks_of(history)):
            yield (',"' if place else '"blocks":["').encode() + block.encode() + b'"'
        yield f"]{rest}".encode()


def _changes(data: Data) -> Iterable[Sequence[object]]:
    """The worlds that an agent has been in, and the values that were written by hand."""
    changes = data["diary"]["changes"]
    yield [change[4] for change in changes if change[4]]
    yield [value for change in changes for value in change[5]]


def refuse_value(value: object) -> None:
    """Say that JSON cannot hold something."""
    raise BadValueError(
        phrase(
            "{value} cannot be saved. States and actions must be numbers, words or tuples of them.", value=quoted(value)
        )
    )


def to_data(agent: "Agent", blocks: Callable[[History], object] = lambda history: list(blocks_of(history))) -> Data:
    """Everything about an agent."""
    past, info = agent.past, agent.in_force.info
    return {
        "format": FORMAT,
        "version": VERSION,
        "world": world_to_data(agent.world),
        "gym_id": info.gym and info.gym.gym_id,
        "bins": bins_of(agent.world),
        "settings": settings_to_data(agent.given()),
        **({"edition": past.edition} if past.edition > 1 else {}),
        "own_rule": agent.rule is not None,
        "own_method": isinstance(agent.method, OwnMethod),
        **({"own_features": True} if callable(agent.given().get("features")) else {}),
        "seed": str(agent.seed),  # As text, because JavaScript would round a large number.
        "seed_given": agent.has_own_seed,
        "chance": past.rng.getstate()[1],
        "table": past.learner.to_data(),
        "history": history_to_data(past.history, blocks(past.history)),
        **({"tested": past.scores} if past.scores else {}),
        "episode": _episode_to_data(past.episode) if info.is_known or info.begin else None,
        "own_episode": _episode_to_data(past.own_episode),
        "last_step": agent.last_step and _step_to_data(agent.last_step),
        "diary": _diary_to_data(past.diary),
        "helped": past.coaching.to_data(lambda before: to_data(before, blocks)),
    }


def _step_to_data(step: Step) -> Data:
    return {name: part for name, part in step._asdict().items() if name not in Step._field_defaults or part}


def _episode_to_data(episode: Stepper | None) -> Data | None:
    if episode is None or episode.stopped_by:
        return None
    progress = {"state": episode.state, "steps": episode.steps, "reward": episode.reward, "chosen": episode.chosen}
    if episode.trip:
        if not episode.trip.is_in(episode.agent.world):
            return None
        progress["trip"] = [episode.trip.seed, list(episode.trip.actions)]
    return progress | {"visited": sorted(episode.visited, key=repr)}


def lost_diary() -> Data:
    """What is saved in place of a diary that cannot be."""
    return {
        "changes": [],
        "lost_at": 0,
        "lost_because": Lost.NOT_SAVED,
        "world_edits": [],
    }


def _diary_to_data(diary: Diary) -> Data:
    changes, before, letters = [], None, 0
    for change in diary.changes:
        world = None if change.world is before else world_to_data(change.world)
        letters += len(str(world)) + 40 * len(change.values)
        settings = dict(change.settings)
        seed, _ = settings.pop("seed"), settings.pop("rule")
        if (
            has_own_code(change.settings)
            or (world is None and change.world is not before)
            or letters > MOST_DIARY_LETTERS
        ):
            return lost_diary() | {"world_edits": diary.world_edits}
        values = [[*key, value] for key, value in change.values.items()]
        changes.append([change.episodes, change.steps, settings_to_data(settings), str(seed), world, values])
        before = change.world
    lost = {"lost_at": diary.lost_at, "lost_because": diary.lost_because}
    return {"changes": changes, **lost, "world_edits": list(diary.world_edits)}
