"""A student's results beside the exact answer: read from the kit's files, with nothing taken on trust."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.settings import check_whole
from mazepup.course.coursework.kit.rules import Action, Rules, State, World, listed_world, rules_of
from mazepup.course.coursework.kit.subjects.planning.answers import Values
from mazepup.course.coursework.kit.subjects.planning.result import COLUMNS, as_cell, file_name
from mazepup.course.coursework.kit.subjects.planning.world import Sweep
from mazepup.course.coursework.subjects.marker import Handed, number_in
from mazepup.course.coursework.subjects.worlds import ListedWorld, world_of
from mazepup.training.results.exact.evaluation import evaluate
from mazepup.training.results.solution import solve


class Work(NamedTuple):
    """The results. Whatever was missing or damaged is empty."""

    rules: Rules
    gamma: float  # The brief's.
    exact: Values
    values: Values
    policy: dict[State, Action]
    sweeps: list[Sweep]

    @property
    def scale(self) -> float:
        """The size of the largest exact value. Errors are shares of this."""
        return max(map(abs, self.exact.values())) or 1.0

    def row(self, state: State, values: Values) -> dict[Action, float]:
        """What each action is worth, by some values."""
        return {
            action: sum(
                chance * (reward + (0 if ending else self.gamma * values[next_state]))
                for chance, next_state, reward, ending in self.rules.outcomes(state, action)
            )
            for action in self.rules.actions(state)
        }

    def earned(self) -> Values:
        """The exact value of following the policy from each state."""
        rows = {state: {action: self.rules.outcomes(state, action)} for state, action in self.policy.items()}
        followed = ListedWorld(listed_world(dict.fromkeys(rows, 1 / len(rows)), rows))
        return evaluate(followed, self.policy, self.gamma).values


def listed(world: World) -> ListedWorld:
    """The world to solve, with the kit's own states and actions. A BoxPushing map has to be written out for that."""
    if "rules" not in world:
        rules = rules_of(world)
        rows = {
            state: {
                action: [
                    (chance, to, reward, end and "end") for chance, to, reward, end in rules.outcomes(state, action)
                ]
                for action in rules.actions(state)
            }
            for state in rules.states()
        }
        return ListedWorld(listed_world(dict(rules.starts), rows))
    found: ListedWorld = world_of(world)
    return found


def exact_values(function: str, world: ListedWorld, gamma: float) -> Values:
    """What a function should give."""
    values = (evaluate(world, "random", gamma) if function == "evaluate_policy" else solve(world, gamma)).values
    return {state: values[state] for state in world.rules.states()}


def read_work(handed: Handed, has_policy: bool) -> Work:
    """Read all that can be read."""
    job, world = handed.job, listed(handed.job.world)
    states = {as_cell(state): state for state in world.rules.states()}

    def by_state(reader: Callable[[State, str], Any]) -> Callable[[Iterator[list[str]]], dict[State, Any]]:
        def read_all(rows: Iterator[list[str]]) -> dict[State, Any]:
            cells = [(_one_of(states, name, "a state of this world"), cell) for name, cell in rows]
            if not len(cells) == len(dict(cells)) == len(states):
                raise BadValueError(f"it needs one row for each of the {len(states):,} states")
            return {state: reader(state, cell) for state, cell in cells}

        return read_all

    def action_in(state: State, cell: str) -> Action:
        return _one_of({as_cell(action): action for action in world.actions(state)}, cell, f"an action in {state!r}")

    def read(part: str, reader: Any, empty: Any) -> Any:
        return handed.read(file_name(job.name, part), COLUMNS[part], reader, empty)

    values = read("values", by_state(lambda _, cell: number_in(cell)), {})
    policy = read("policy", by_state(action_in), {}) if has_policy else {}
    gamma = job.settings["gamma"]
    return Work(world.rules, gamma, exact_values(job.name, world, gamma), values, policy, read("sweeps", _sweeps, []))


def _one_of(names: Mapping[str, Any], cell: str, what: str) -> Any:
    if cell not in names:
        raise BadValueError(f"{cell[:40] or 'an empty cell'} is not {what}")
    return names[cell]


def _sweeps(rows: Iterator[list[str]]) -> list[Sweep]:
    return sorted(Sweep(check_whole("sweep", int(at), 1, 10**9), *map(number_in, numbers)) for at, *numbers in rows)
