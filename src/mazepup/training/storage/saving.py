"""An agent as JSON, so that it can go on exactly where it stopped. The format is described in docs/library.md."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mazepup.basics.errors import BadValueError, MazepupError, SaveFileError
from mazepup.basics.files import FileName, as_path, read_file, save_file
from mazepup.basics.settings import check_number, check_whole, check_word, hint_from
from mazepup.basics.stored import check_format, grew_from, read_json
from mazepup.basics.words import quoted
from mazepup.basics.world import State, as_state
from mazepup.learning.codes import ALL_METHODS, METHODS, NETWORK, Q_LEARNING, STOPPED_BY, UNTRIED
from mazepup.learning.learner import TableLearner
from mazepup.learning.methods import MET, TRAIL, Rule
from mazepup.learning.network_learner import NetworkLearner
from mazepup.learning.schedule import Schedule
from mazepup.pictures.page.showable import Showable
from mazepup.training.agent import Agent
from mazepup.training.coaching.record import Helped
from mazepup.training.episode import check_action
from mazepup.training.own_method import OwnMethod, has_own_code
from mazepup.training.replay.diary import MOST_CHANGES, Change
from mazepup.training.results.history import History
from mazepup.training.saving_networks import network_to_data, with_network
from mazepup.training.stepper import Choice, Step, Stepper
from mazepup.worlds.adapting import bins_of, make_gym_world, with_bins
from mazepup.worlds.catalogue import world_from_data, world_to_data

FORMAT, VERSION = "mazepup-agent", 1
MOST_BYTES = 1_000_000_000
MOST_DIARY_LETTERS = 500_000  # A longer diary, such as hundreds of edits to a large maze, is left out.
Data = dict[str, Any]


def save(agent: Agent, name: FileName) -> None:
    """Write the agent, or its picture, to a file."""
    ending = as_path(name).suffix.lower()
    if ending == ".csv":
        raise BadValueError(
            'Say which numbers you want: agent.table.save("table.csv") or agent.history.save("history.csv").'
        )
    if ending in (".svg", ".html", ".txt"):
        Showable.save(agent, name)
    else:
        text = json.dumps(to_data(agent), separators=(",", ":"), default=_refuse)
        save_file(name, text, is_earlier=lambda before: grew_from(before, text, _past))


def _past(data: Data) -> Iterable[Sequence[object]]:
    """All that has happened to an agent: its episodes, the worlds that it was in, and the values written by hand."""
    changes = data["diary"]["changes"]
    yield from data["history"].values()
    yield [change[4] for change in changes if change[4]]
    yield [value for change in changes for value in change[5]]


def open_agent(name: FileName, world: Any = None, rule: Rule | None = None, method: Any = None) -> Agent:
    """Read an agent from a file."""
    if_damaged = f"{as_path(name).name!r} is damaged, or is not a saved agent. It has not been changed."
    data = read_json(read_file(name, MOST_BYTES), if_damaged)
    return from_data(data, world, rule, method)


def _refuse(value: object) -> None:
    raise BadValueError(
        f"{quoted(value)} cannot be saved. States and actions must be numbers, words or tuples of them."
    )


def settings_to_data(settings: Data) -> Data:
    """Settings in a form that JSON can hold."""
    plain = {name: value for name, value in settings.items() if not isinstance(value, OwnMethod)}
    return {name: value.to_data() if isinstance(value, Schedule) else value for name, value in plain.items()}


def settings_from_data(data: Data) -> Data:
    """The opposite of `settings_to_data`."""
    known = {check_word("setting", name, list(Agent.settings())): value for name, value in data.items()}
    return {name: Schedule(**value) if isinstance(value, dict) else value for name, value in known.items()}


def to_data(agent: Agent) -> Data:
    """Everything about an agent."""
    learner, history, memory = agent._learner, agent.history, agent._learner.memory
    trail = (memory.trail_states, memory.trail_actions, memory.trail_rewards)
    return {
        "format": FORMAT,
        "version": VERSION,
        "world": world_to_data(agent.world),
        "gym_id": hint_from(agent.world, "gym_id"),
        "bins": bins_of(agent.world),
        "settings": settings_to_data(agent.given()),
        "own_rule": agent.rule is not None,
        "own_method": isinstance(agent.method, OwnMethod),
        "seed": str(agent.seed),  # As text, because JavaScript would round a large number.
        "seed_given": agent._seed_given,
        "chance": agent._rng.getstate()[1],
        "table": {
            "method": METHODS[Q_LEARNING if learner.method == NETWORK else learner.method],
            "start_value": learner.start_value,
            "states": list(learner.states),
            "actions": list(learner.actions),
            **{name: [list(row) for row in column] for name, column in learner.columns()},
            "shelved": [[*key, dict(entry)] for key, entry in learner.shelved.items()],
            "met": memory.met[: memory.lengths[MET]],
            "trail": [part[: memory.lengths[TRAIL]] for part in trail],
        },
        **({"network": network_to_data(learner)} if isinstance(learner, NetworkLearner) else {}),
        "history": {"steps": list(history.steps), "rewards": list(history.rewards), "endings": list(history.endings)},
        "episode": _episode_to_data(agent.episode) if agent._model() or hint_from(agent.world, "begin") else None,
        "own_episode": _episode_to_data(agent._own_episode),
        "last_step": agent.last_step and agent.last_step._asdict(),
        "diary": _diary_to_data(agent),
        "helped": agent._helped.to_data(to_data),
    }


def from_data(data: Any, world: Any = None, rule: Rule | None = None, method: Any = None) -> Agent:
    """The opposite of `to_data`. The data may come from anywhere, so all of it is checked."""
    check_format(data, FORMAT, VERSION, "an agent")
    if world is None and isinstance(data.get("gym_id"), str):
        world = make_gym_world(data["gym_id"])
    for name, given in {"world": world, "rule": rule, "method": method}.items():
        if given is None and (data.get("world", {}) is None if name == "world" else data.get(f"own_{name}")):
            raise SaveFileError(
                f"This agent learnt with a {name} of your own. Give it again: Agent.open(file, {name}=my_{name})"
            )
    agent = None if world is None else Agent(with_bins(world, data.get("bins")))  # A fault in this is not the file's.
    try:
        agent = agent or Agent(world_from_data(data["world"]))
        _restore(agent, data)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        detail = f" {error}" if isinstance(error, MazepupError) else ""
        raise SaveFileError(f"This saved agent is damaged, so it cannot be opened.{detail}") from error
    agent.change(rule=rule, **({} if method is None else {"method": method}))
    return agent


def _restore(agent: Agent, data: Data) -> None:
    agent.change(seed=int(data["seed"]), **settings_from_data(data["settings"]))
    agent._seed_given = bool(data["seed_given"])
    agent._learner = with_network(_learner_from_data(data["table"]), data.get("network"))
    agent._history = _history_from_data(data["history"])
    agent._episode = _episode_from_data(agent, data["episode"], own_loop=False)
    agent._own_episode = _episode_from_data(agent, data["own_episode"], own_loop=True)
    agent._last_step = None if data["last_step"] is None else _step_from_data(data["last_step"])
    _restore_diary(agent, data["diary"])
    agent._helped = Helped.from_data(data["helped"], lambda before: _restored_like(agent, before))
    agent._rng.setstate((3, tuple(data["chance"]), None))
    if not any(data["chance"][1:-1]):
        raise ValueError  # Such a generator gives 0 for ever.


def _restored_like(agent: Agent, data: Data) -> Agent:
    before = Agent(agent.world)
    _restore(before, data | {"helped": data["helped"] | {"deeds": [], "details": []}})
    return before


def _value(value: Any) -> float:
    return check_number("A value", value, -1e100, 1e100)


def _learner_from_data(data: Data) -> TableLearner:
    learner = TableLearner(check_number("start_value", data["start_value"]))
    learner.use(METHODS.index(data["method"]))
    memory, last = learner.memory, len(data["states"]) - 1
    checks: dict[str, Callable[[Any], float]] = dict.fromkeys(("values", "first", "second", "paid"), _value)
    checks["visits"] = lambda visits: check_whole("A count", visits, 0, 2**62)
    checks["led_to"] = lambda state: check_whole("A state's number", state, UNTRIED, last)

    for place, (state, actions) in enumerate(zip(data["states"], data["actions"], strict=True)):
        if learner.row(as_state(state), as_state(actions)) != place or len(set(as_state(actions))) != len(actions):
            raise ValueError
    for name, column in learner.columns():
        for row, saved in zip(column, data[name], strict=True):
            row[:] = [checks[name](value) for value, _ in zip(saved, row, strict=True)]
    for number, action, entry in data["shelved"]:
        learner.shelved[number, as_state(action)] = {name: checks[name](entry[name]) for name, _ in learner.columns()}

    tried = [number for number, row in enumerate(memory.led_to) if row.count(UNTRIED) < len(row)]
    if sorted(data["met"]) != tried:
        raise ValueError
    memory.met[: len(tried)], memory.lengths[MET] = map(int, data["met"]), len(tried)
    for state, action, reward in zip(*data["trail"], strict=True):
        memory.trail_states.append(check_whole("A state's number", state, 0, last))
        memory.trail_actions.append(check_whole("An action's number", action, 0, len(learner.actions[state]) - 1))
        memory.trail_rewards.append(_value(reward))
    memory.lengths[TRAIL] = len(memory.trail_states)
    return learner


def _history_from_data(data: Data) -> History:
    history = History()
    history.extend(data["steps"], data["rewards"], data["endings"])
    for column, low, high in ((history.steps, 0, 2**31), (history.endings, 1, len(STOPPED_BY) - 1)):
        if len(column) != len(history.rewards) or (column and not low <= min(column) <= max(column) <= high):
            raise ValueError
    _value(sum(history.rewards))
    return history


def _episode_to_data(episode: Stepper | None) -> Data | None:
    if episode is None or episode.stopped_by:
        return None
    progress = {"state": episode.state, "steps": episode.steps, "reward": episode.reward, "chosen": episode.chosen}
    if episode.trip:
        if not episode.trip.is_in(episode.agent.world):
            return None
        progress["trip"] = [episode.trip.seed, list(episode.trip.actions)]
    return progress | {"visited": sorted(episode.visited, key=repr)}


def _episode_from_data(agent: Agent, data: Data | None, own_loop: bool) -> Stepper | None:
    if data is None:
        return None
    # The pup's square may have been walled up since its last step, so the world is not asked about it until the next.
    episode = Stepper.resume(agent, as_state(data["state"]), own_loop)
    episode.steps, episode.reward = check_whole("steps", data["steps"]), _value(data["reward"])
    if not own_loop and (begin := hint_from(agent.world, "begin")):
        episode.trip = begin(data["trip"][0])
        for action in data["trip"][1]:
            episode.trip.step(action)
    episode.visited = set(map(as_state, data["visited"]))
    episode.chosen = Choice(as_state(data["chosen"][0]), str(data["chosen"][1])) if data["chosen"] else None
    return episode


def _step_from_data(data: Data) -> Step:
    kinds: dict[Any, Callable[[Any], Any]] = {float: _value, str: str}
    step = Step(**{name: kinds.get(kind, as_state)(data[name]) for name, kind in Step.__annotations__.items()})
    check_word("method", step.method, (*ALL_METHODS, "own"))
    check_word("ending", step.stopped_by, STOPPED_BY)
    options = tuple((action, _value(value)) for action, value in step.options)
    check_action(step.action, dict(options), step.state)
    return step._replace(options=options)


def _diary_to_data(agent: Agent) -> Data:
    diary, changes, before, letters = agent._diary, [], None, 0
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
            return {
                "changes": [],
                "lost_at": 0,
                "lost_because": "its past was not saved with it",
                "world_edits": diary.world_edits,
            }
        values = [[*key, value] for key, value in change.values.items()]
        changes.append([change.episodes, change.steps, settings_to_data(settings), str(seed), world, values])
        before = change.world
    lost = {"lost_at": diary.lost_at, "lost_because": diary.lost_because}
    return {"changes": changes, **lost, "world_edits": list(diary.world_edits)}


def _restore_diary(agent: Agent, data: Data) -> None:
    diary, world = agent._diary, None
    for episodes, steps, saved, seed, edited, values in data["changes"][: MOST_CHANGES + 2]:
        world = world_from_data(edited) if edited or world is None else world
        settings = {name: Agent.settings()[name].check(value) for name, value in settings_from_data(saved).items()}
        moment = check_whole("episodes", episodes, 0, len(agent.history)), check_whole("steps", steps)
        diary.changes.append(Change(*moment, settings | {"seed": int(seed), "rule": None}, world, _edits(values)))
    diary.world_edits = [check_whole("episodes", episodes) for episodes in data["world_edits"]]
    if data["lost_at"] is not None:
        diary.lose_track(check_whole("episodes", data["lost_at"]), str(data["lost_because"]))
    agent._world_seen = None, world


def _edits(values: Iterable[Any]) -> dict[tuple[State, Any], float]:
    return {(as_state(state), as_state(action)): _value(value) for state, action, value in values}
