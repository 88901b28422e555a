"""Opening a saved agent, of any version. The data may come from anywhere, so all of it is checked."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

from mazepup.basics.errors import MazepupError, SaveFileError
from mazepup.basics.files import FileName, as_path, read_file
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.stored import check_format, read_json
from mazepup.basics.words import sentences
from mazepup.basics.world import State, as_state
from mazepup.learning.approximation.linear import Linear
from mazepup.learning.choosing import CHOICE_SETTINGS, CHOICES
from mazepup.learning.codes import STOPPED_BY
from mazepup.learning.method import EDITION, Method, Rule
from mazepup.learning.methods import METHODS
from mazepup.learning.table import check_value
from mazepup.training.coaching.record import Coaching
from mazepup.training.core import AgentCore
from mazepup.training.episode import check_action
from mazepup.training.own_code.method import Own
from mazepup.training.past import Past
from mazepup.training.replay.diary import Change
from mazepup.training.replay.lost import MOST_CHANGES
from mazepup.training.results.step import Choice, Step
from mazepup.training.results.tested import Score
from mazepup.training.stepper import Stepper
from mazepup.training.storage.episodes import history_from_data
from mazepup.training.storage.settings import Data, settings_from_data
from mazepup.training.storage.writing import FORMAT, VERSION
from mazepup.worlds.adapting import make_gym_world, with_bins
from mazepup.worlds.catalogue import world_from_data

GIVE_AGAIN = {
    "world": deferred("This agent learnt with a world of your own. Give it again: Agent.open(file, world=my_world)"),
    "rule": deferred("This agent learnt with a rule of your own. Give it again: Agent.open(file, rule=my_rule)"),
    "method": deferred(
        "This agent learnt with a method of your own. Give it again: Agent.open(file, method=my_method)"
    ),
    "features": deferred(
        "This agent learnt with features of your own. Give them again: Agent.open(file, features=my_features)"
    ),
}
A = TypeVar("A", bound=AgentCore)
MOST_BYTES = 4_000_000_000


def read_saved(name: FileName) -> Any:
    """What a file holds."""
    if_damaged = phrase(
        "{name!r} is damaged, or is not a saved agent. It has not been changed.", name=as_path(name).name
    )
    return read_json(read_file(name, MOST_BYTES), if_damaged)


def from_data(
    kind: type[A], data: Any, world: Any = None, rule: Rule | None = None, method: Any = None, features: Any = None
) -> A:
    """The opposite of `to_data`."""
    if isinstance(data, dict) and data.get("format") == "mazepup-prediction":
        raise SaveFileError(
            phrase("This is a prediction, not an agent. Open it with Prediction.open, or with mazepup predict.")
        )
    check_format(
        data,
        FORMAT,
        VERSION,
        phrase("This is not an agent saved by mazepup."),
        phrase("This agent was saved by a newer mazepup. Update mazepup to open it."),
    )
    if world is None and isinstance(data.get("gym_id"), str):
        world = make_gym_world(data["gym_id"])
    for name, given in {"world": world, "rule": rule, "method": method, "features": features}.items():
        if given is None and (data.get("world", {}) is None if name == "world" else data.get(f"own_{name}")):
            raise SaveFileError(phrase(GIVE_AGAIN[name]))
    agent = None if world is None else kind(with_bins(world, data.get("bins")))  # A fault in this is not the file's.
    try:
        agent = kind(world_from_data(data["world"])) if agent is None else agent
        _restore(agent, data)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        problem = phrase("This saved agent is damaged, so it cannot be opened.")
        raise SaveFileError(sentences(problem, str(error) if isinstance(error, MazepupError) else "")) from error
    own = {"method": method, "features": features}
    agent.change(rule=rule, **{name: given for name, given in own.items() if given is not None})
    return agent


def _restore(agent: AgentCore, data: Data) -> None:
    agent.change(seed=int(data["seed"]), **settings_from_data(data["settings"]))
    past = Past(Random(), check_whole("edition", data.get("edition", 1), 1, EDITION))
    past.rng.setstate((3, tuple(data["chance"]), None))
    if not any(data["chance"][1:-1]):
        raise ValueError  # Such a generator gives 0 for ever.
    past.learner, past.history = _learner_from_data(data), history_from_data(data["history"])
    past.learner.binning = data.get("bins")
    past.scores = tuple(_score_from_data(*score) for score in data.get("tested", ()))
    past.episode = _episode_from_data(agent, data["episode"], own_loop=False)
    past.own_episode = _episode_from_data(agent, data["own_episode"], own_loop=True)
    past.latest = None if data["last_step"] is None else _step_from_data(data["last_step"])
    _restore_diary(past, data["diary"])
    past.coaching = Coaching.from_data(data["helped"], lambda before: _restored_like(agent, before))
    agent.take_past(past, has_own_seed=bool(data["seed_given"]))


def _score_from_data(episodes: Any, steps: Any, reward: Any) -> Score:
    return Score(check_whole("episodes", episodes), check_whole("steps", steps, 0, 2**62), check_value(reward))


def _restored_like(agent: AgentCore, data: Data) -> AgentCore:
    before = type(agent)(agent.world)
    _restore(before, data | {"helped": data["helped"] | {"deeds": [], "details": []}})
    return before


def _learner_from_data(data: Data) -> Method:
    table = data["table"]
    if data.get("network") is not None:  # Version 1 kept the weights beside a table that it called Q-learning's.
        table = table | {"method": "network", "network": data["network"]}
    kind = METHODS[check_word("method", table["method"], list(METHODS))]
    learner = Linear() if "linear" in table else kind()
    learner.restore(table)
    return learner


def _episode_from_data(agent: AgentCore, data: Data | None, own_loop: bool) -> Stepper | None:
    if data is None:
        return None
    # The pup's square may have been walled up since its last step, so the world is not asked about it until the next.
    episode = Stepper.resume(agent, as_state(data["state"]), own_loop)
    episode.steps, episode.reward = check_whole("steps", data["steps"]), check_value(data["reward"])
    if not own_loop and (begin := agent.in_force.info.begin):
        episode.trip = begin(data["trip"][0])
        for action in data["trip"][1]:
            episode.trip.step(action)
    episode.visited = set(map(as_state, data["visited"]))
    episode.chosen = Choice(as_state(data["chosen"][0]), str(data["chosen"][1])) if data["chosen"] else None
    return episode


def _step_from_data(data: Data) -> Step:
    kinds: dict[Any, Callable[[Any], Any]] = {float: check_value, str: str}
    data = Step._field_defaults | dict(data)
    step = Step(**{name: kinds.get(kind, as_state)(data[name]) for name, kind in Step.__annotations__.items()})
    check_word("method", step.method, (*METHODS, Own.name))
    check_word("ending", step.stopped_by, STOPPED_BY)
    options = tuple((action, check_value(value)) for action, value in step.options)
    check_action(step.action, dict(options), step.state)
    if step.earlier is not None:
        state, action, rewards = step.earlier
        step = step._replace(earlier=(state, action, tuple(map(check_value, rewards))))
    if step.chosen_by is not None:
        choice, given, tries = step.chosen_by
        [name] = CHOICE_SETTINGS[check_word("choice", choice, CHOICES[1:])]
        counts = tuple(check_whole(phrase("A count"), count, 0, 2**62) for count, _ in zip(tries, options, strict=True))
        step = step._replace(chosen_by=(choice, AgentCore.settings()[name].check(given), counts))
    return step._replace(options=options)


def _restore_diary(past: Past, data: Data) -> None:
    diary, world = past.diary, None
    for episodes, steps, saved, seed, edited, values in data["changes"][: MOST_CHANGES + 2]:
        world = world_from_data(edited) if edited or world is None else world
        settings = {name: AgentCore.settings()[name].check(value) for name, value in settings_from_data(saved).items()}
        moment = check_whole("episodes", episodes, 0, len(past.history)), check_whole("steps", steps)
        diary.changes.append(Change(*moment, settings | {"seed": int(seed), "rule": None}, world, _edits(values)))
    diary.world_edits = [check_whole("episodes", episodes) for episodes in data["world_edits"]]
    if data["lost_at"] is not None:
        diary.lose_track(check_whole("episodes", data["lost_at"]), str(data["lost_because"]))


def _edits(values: Iterable[Any]) -> dict[tuple[State, Any], float]:
    return {(as_state(state), as_state(action)): check_value(value) for state, action, value in values}
