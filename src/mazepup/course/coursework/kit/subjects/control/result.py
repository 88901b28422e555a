"""One run of `learn`: its table, its history, and what its best actions do."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from mazepup.worlds.box_pushing.box_rules import ACTIONS

from ...errors import KitError
from ...exercise import Job, Run
from ...rules import Action, Rules, State
from .tables import Table, best_slot
from .world import TableEnvironment

SEE_BRIEF = 'For SARSA and Monte Carlo, see "Settings that work" in README.md.'
STATE_COLUMNS = ("agent_row", "agent_column", "box_row", "box_column")
BOX_COLUMNS = {
    "table.csv": (*STATE_COLUMNS, *ACTIONS),
    "history.csv": ("episode", "steps", "reward", "ending"),
    "values.csv": ("episode", "test_reward", *STATE_COLUMNS, *ACTIONS),
}
WATCHED, TESTS, LAST_TESTS = 4, 10, 200
Sheets = dict[str, Iterable[Sequence[object]]]


def watched(rules: Rules) -> list[tuple[State, Action]]:
    """What values.csv follows: each action of a few states near the start."""
    return [(state, action) for state in rules.states()[:WATCHED] for action in rules.actions(state)]


def columns_for(rules: Rules) -> dict[str, tuple[str, ...]]:
    """The headings of each file, in any world but BoxPushing."""
    values = ("episode", "test_reward", *(f"Q({state}, {action})" for state, action in watched(rules)))
    return {**BOX_COLUMNS, "table.csv": ("state", "action", "value"), "values.csv": values}


def cell_of(name: State | Action) -> str:
    """A state or an action in a CSV file. Text is quoted unless it is plainly a word, so "1" is not 1.

    >>> cell_of("stake-1"), cell_of("1"), cell_of((0, 1))
    ('stake-1', "'1'", '(0, 1)')
    """
    return name if isinstance(name, str) and name[:1].isalpha() and name not in ("True", "False") else repr(name)


def has_chance(rules: Rules) -> bool:
    """Whether the same actions can give different episodes."""
    return len(rules.starts) > 1 or any(len(outcomes) > 1 for outcomes in rules.known.values())


def _steps(steps: int) -> str:
    return f"{steps} step{'s' * (steps != 1)}"


class Learnt(Run):
    """Its `table`, its `history` of episodes, and a `route` that the table now takes."""

    def __init__(self, job: Job, settings: Mapping[str, Any], env: TableEnvironment, table: Table) -> None:
        self.job, self.settings, self.env, self.table, self.history = job, settings, env, table, env.history
        self.route, self.test = env.follow(table)
        sheets = self.sheets(env.notes | {len(self.history): table} if env.notes else {})
        episodes = ([number, *episode] for number, episode in enumerate(self.history, 1))
        sheets["history.csv"] = [BOX_COLUMNS["history.csv"], *episodes]
        super().__init__(sheets, self.summary(), planned=not env.total_steps, anywhere=env.anywhere, looked=env.looked)
        if not any(value for row in table.values() for value in row):
            self.refusal = KitError("nothing-learnt", "The table is empty, or all zeros. Run check(learn) to see why.")
        elif not self.history:
            self.refusal = KitError("no-history", "Play some episodes, or call env.note(table) after each sweep.")
        if not env.notes:
            self.warnings = ["No values over time were recorded, which costs marks. Call env.note(table) as it learns."]

    def sheets(self, notes: Mapping[int, Table]) -> Sheets:
        """The rows of table.csv and values.csv."""
        rules, columns = self.env.rules, columns_for(self.env.rules)
        entries = (
            [cell_of(state), cell_of(action), value]
            for state in rules.states()
            for action, value in zip(rules.actions(state), self.table.get(state, ()), strict=False)
            if value is not None
        )
        slots = [(state, rules.actions(state).index(action)) for state, action in watched(rules)]
        over_time = (
            [episode, self._mean_reward(table, TESTS), *(table[s][slot] if s in table else None for s, slot in slots)]
            for episode, table in notes.items()
        )
        return {"table.csv": [columns["table.csv"], *entries], "values.csv": [columns["values.csv"], *over_time]}

    def _mean_reward(self, table: Table, tests: int) -> float:
        lucks = range(tests if has_chance(self.env.rules) else 1)
        return fmean(self.env.follow(table, luck)[1].reward for luck in lucks)

    def verdict(self) -> str:
        """Say what the table's best actions earn."""
        reward, best = self._mean_reward(self.table, LAST_TESTS), self.job.facts["best_reward"]
        if not has_chance(self.env.rules):
            return f"With exploring off: a reward of {reward:g} in {_steps(self.test.steps)}. The best is {best:g}."
        return (
            f"With exploring off: a mean reward of {reward:.3g} over {LAST_TESTS} episodes. The best policy's is "
            f"{best:.3g}. Chance plays a part in your figure, but not in your mark."
        )

    def summary(self) -> str:
        """Say how the training went."""
        endings = Counter(episode.ending for episode in self.history)
        ways = ", ".join(f'{times:,} with "{ending}"' for ending, times in endings.most_common())
        return f"{self._how_many()} ended{': ' * bool(ways)}{ways}.\n{self.verdict()}"

    def _how_many(self) -> str:
        return f"{len(self.history):,} {'episodes' if self.env.total_steps else 'sweeps, whose routes'}"


class BoxLearnt(Learnt):
    """The same in BoxPushing, where one route tells the whole story."""

    def __init__(self, job: Job, settings: Mapping[str, Any], env: TableEnvironment, table: Table) -> None:
        super().__init__(job, settings, env, table)
        self.note["world"] = job.world  # `mazepup report` draws it.

    def sheets(self, notes: Mapping[int, Table]) -> Sheets:
        tests = {episode: self.env.follow(table)[1].reward for episode, table in notes.items()}
        entries = ([*state, *row] for state, row in sorted(self.table.items()))
        over_time = (
            [episode, tests[episode], *state, *table.get(state, [None] * 4)]
            for episode, table in notes.items()
            for state in dict.fromkeys(self.route)
        )
        return {
            "table.csv": [BOX_COLUMNS["table.csv"], *entries],
            "values.csv": [BOX_COLUMNS["values.csv"], *over_time],
        }

    def verdict(self) -> str:
        """Say what the table's route does, and what to try if it is not the best."""
        job, test = self.job, self.test
        said = f"With exploring off: a {test.ending} after {_steps(test.steps)}, for a reward of {test.reward:g}."
        if test.ending == "delivery" and test.reward >= job.facts["best_reward"]:
            return f"{said} No route is better."
        said += f" The best is {job.facts['best_reward']:g}."
        if self.settings["gamma"] < job.settings["gamma"]:
            return f"{said} With a low gamma, a delivery is too far off to count. Try {job.settings['gamma']}."
        if self.env.anywhere:
            return f"{said} Exploring starts need many episodes. {SEE_BRIEF}"
        if test.ending == "delivery":
            return f"{said} A method that counts its own exploring keeps clear of danger. {SEE_BRIEF}"
        if test.ending == "fall" and sum(episode.ending == "fall" for episode in self.history[-100:]) > 50:
            return f"{said} It has settled on a fall, which beats a long wander. {SEE_BRIEF}"
        return f"{said} An untried action keeps its first value and may look best. Run check, then try more episodes."

    def summary(self) -> str:
        endings = Counter(episode.ending for episode in self.history)
        ways = ", ".join(f"{endings[ending]:,} by {ending}" for ending in ("delivery", "fall", "time-out"))
        moves = "".join("UDLR"[best_slot(self.table.get(state)) or 0] for state in self.route)
        return f"{self._how_many()} ended {ways}.\nRoute: {moves}\n{self.verdict()}"
