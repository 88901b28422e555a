"""`Agent.from_table`: taking in a table that was learnt somewhere else."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_whole, check_word
from mazepup.basics.words import listing, quoted
from mazepup.basics.world import Action, State, actions_of, as_state
from mazepup.basics.world_info import info_of
from mazepup.learning.codes import STOPPED_BY
from mazepup.training.episode import check_action
from mazepup.training.replay.lost import Lost

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


def fill(agent: "Agent", table: Any, history: Iterable[Any] | None) -> None:
    """Write a table, and perhaps the episodes that led to it, into a new agent."""
    agent.prepare()
    learner, found = agent.learner, 0
    every_action = tuple(info_of(agent.world).moves)
    for state, actions, row in _rows(agent, table):
        number = learner.row(state, actions)
        found += 1
        for action, value in _by_action(row, state, actions, every_action).items():
            value = check_number(
                phrase("The value of {action} in {state}", action=action, state=quoted(state)), value, -1e15, 1e15
            )
            learner.set_value(number, actions.index(action), value)
            learner.visits[number][actions.index(action)] = int(value != agent.start_value)
    if not found:
        if (example := next(iter(agent.in_force.states()), None)) is None:
            raise BadValueError(phrase("None of that table's states are in this world."))
        raise BadValueError(
            phrase(
                "None of that table's states are in this world. Its states look like {example}.",
                example=quoted(example),
            )
        )
    for episode in () if history is None else history:
        agent.history.add(*_episode(episode))
    agent.past.diary.lose_track(0, Lost.ELSEWHERE)


def _flat(state: State) -> tuple[Any, ...]:
    """Open out nested tuples, so that ((5, 0), (4, 1)) and (5, 0, 4, 1) are the same state."""
    return tuple(part for inner in state for part in _flat(inner)) if isinstance(state, tuple) else (state,)


def _rows(agent: "Agent", table: Any) -> Iterator[tuple[State, tuple[Action, ...], Any]]:
    """Pair the table's rows with the world's states. Rows for endings, or states out of reach, are left out."""
    model = agent.model
    if isinstance(table, Mapping) and model is None:
        yield from ((as_state(key), actions_of(agent.world, as_state(key)), row) for key, row in table.items())
    elif isinstance(table, Mapping) and model:
        rows = {_flat(as_state(key)): row for key, row in table.items()}
        pairs = zip(model.states, model.actions, strict=True)
        yield from (
            (state, actions, rows[_flat(state)]) for state, actions in pairs if actions and _flat(state) in rows
        )
    elif model and (isinstance(table, list) or hasattr(table, "shape")):
        for state, actions in zip(model.states, model.actions, strict=True):
            row = table
            try:
                for part in _flat(state):
                    row = row[part]
            except (TypeError, LookupError):
                raise BadValueError(
                    phrase("That table has no place for the state {state}. Use a dictionary.", state=quoted(state))
                ) from None
            if actions:
                yield state, actions, row
    else:
        raise BadTypeError(
            phrase("A table is a dictionary, like {{state: {{action: value}}}}. You gave {table}.", table=quoted(table))
        )


def _by_action(row: Any, state: State, actions: tuple[Action, ...], every: tuple[Action, ...]) -> dict[Action, Any]:
    """Name a row's values. In a maze, a row may also hold values for moves that walls rule out."""
    if isinstance(row, Mapping):
        for action in row:
            if action not in every:
                check_action(action, actions, state)
        return {action: row[action] for action in actions if action in row}
    values = list(row) if isinstance(row, Iterable) and not isinstance(row, str) else []
    for names in (actions, every):
        if names and len(values) == len(names):
            return {action: value for action, value in zip(names, values, strict=True) if action in actions}
    raise BadValueError(
        phrase(
            "The row for {state} needs a value for each of {actions}, not {row}.",
            state=quoted(state),
            actions=listing(actions),
            row=quoted(row),
        )
    )


def _episode(episode: Any) -> tuple[int, float, str]:
    """One row of a history: a bare reward, or something with a reward and perhaps steps and an ending."""
    known = episode._asdict() if hasattr(episode, "_asdict") else episode
    known = known if isinstance(known, Mapping) else {"reward": episode}
    ending = known.get("stopped_by") or ("goal" if known.get("finished") else "being stopped")
    reward = check_number(phrase("An episode's reward"), known.get("reward"), -1e15, 1e15)
    return (
        check_whole(phrase("An episode's steps"), known.get("steps", 0)),
        reward,
        check_word("ending", ending, STOPPED_BY[1:]),
    )
