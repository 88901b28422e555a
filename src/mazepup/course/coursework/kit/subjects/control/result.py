"""One run of `learn`: its table, its history, and what its route does."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mazepup.worlds.box_pushing.box_rules import ACTIONS

from ...errors import KitError
from ...exercise import Job, Run
from .tables import Table, best_slot
from .world import TableEnvironment

SEE_BRIEF = 'For SARSA and Monte Carlo, see "Settings that work" in README.md.'
STATE_COLUMNS = ("agent_row", "agent_column", "box_row", "box_column")
COLUMNS = {
    "table.csv": (*STATE_COLUMNS, *ACTIONS),
    "history.csv": ("episode", "steps", "reward", "ending"),
    "values.csv": ("episode", "test_reward", *STATE_COLUMNS, *ACTIONS),
}


class Learnt(Run):
    """Its `table`, its `history` of episodes, and the `route` that the table now takes."""

    def __init__(self, job: Job, settings: Mapping[str, Any], env: TableEnvironment, table: Table) -> None:
        self.job, self.settings, self.env, self.table, self.history = job, settings, env, table, env.history
        self.route, self.test = env.follow(table)
        sheets = {name: [COLUMNS[name], *rows] for name, rows in self._rows().items()}
        super().__init__(sheets, self._summary(), planned=not env.total_steps, anywhere=env.anywhere, world=job.world)
        if not any(value for row in table.values() for value in row):
            self.refusal = KitError("nothing-learnt", "The table is empty, or all zeros. Run check(learn) to see why.")
        elif not self.history:
            self.refusal = KitError("no-history", "Play some episodes, or call env.note(table) after each sweep.")
        if not env.notes:
            self.warnings = ["No values over time were recorded, which costs marks. Call env.note(table) as it learns."]

    def _rows(self) -> dict[str, Iterable[Sequence[object]]]:
        notes = self.env.notes | {len(self.history): self.table} if self.env.notes else {}
        tests = {episode: self.env.follow(table)[1].reward for episode, table in notes.items()}
        return {
            "table.csv": ([*state, *row] for state, row in sorted(self.table.items())),
            "history.csv": ([number, *episode] for number, episode in enumerate(self.history, 1)),
            "values.csv": (
                [episode, tests[episode], *state, *table.get(state, [None] * 4)]
                for episode, table in notes.items()
                for state in dict.fromkeys(self.route)
            ),
        }

    def verdict(self) -> str:
        """Say what the table's route does, and what to try if it is not the best."""
        job, test = self.job, self.test
        said = f"With exploring off: a {test.ending} after {test.steps} steps, for a reward of {test.reward:g}."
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

    def _summary(self) -> str:
        endings = Counter(episode.ending for episode in self.history)
        ways = ", ".join(f"{endings[ending]:,} by {ending}" for ending in ("delivery", "fall", "time-out"))
        moves = "".join("UDLR"[best_slot(self.table.get(state)) or 0] for state in self.route)
        unit = "episodes" if self.env.total_steps else "sweeps, whose routes"
        return f"{len(self.history):,} {unit} ended {ways}.\nRoute: {moves}\n{self.verdict()}"
