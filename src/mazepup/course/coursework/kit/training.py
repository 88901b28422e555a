"""Running your learner on your map, and showing what came of it."""

import csv
import io
import json
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from mazepup.worlds.box_pushing.box_rules import ACTIONS

from .errors import KIT, KitError, plainly
from .tables import Table, best_slot, read_table
from .world import Environment, my_task

Learn = Callable[..., Any]
FORMAT, VERSION = "mazepup submission", 1
SEE_BRIEF = 'For SARSA and Monte Carlo, see "Settings that work" in README.md.'
RULES = ("fall_reward", "goal_reward", "step_limit")
STATE_COLUMNS = ("agent_row", "agent_column", "box_row", "box_column")
COLUMNS = {
    "table.csv": (*STATE_COLUMNS, *ACTIONS),
    "history.csv": ("episode", "steps", "reward", "ending"),
    "values.csv": ("episode", "test_reward", *STATE_COLUMNS, *ACTIONS),
}


def run_learner(learn: Learn, env: Environment, settings: dict[str, Any]) -> Table:
    """Seed Python's and NumPy's own chance, call the learner, and read its table."""
    random.seed(settings["seed"])
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(settings["seed"] % 2**32)
    try:
        return read_table(learn(env, **settings))
    except NotImplementedError:
        raise KitError("not-written", "learn() is still the skeleton. Write your learner there.") from None


class Result:
    """One run of a learner: its `table`, its `history` of episodes, and the `route` that the table now takes."""

    def __init__(self, learn: Learn, settings: dict[str, Any], env: Environment, table: Table) -> None:
        self.learn, self.settings, self.env, self.table, self.history = learn, settings, env, table, env.history
        self.route, self.test = env.follow(table)

    def files(self, main: str = "") -> dict[str, str]:
        """The table, the history, and the values of the route's states over time as CSV, and a note of the run."""
        notes = self.env.notes | {len(self.history): self.table} if self.env.notes else {}
        tests = {episode: self.env.follow(table)[1].reward for episode, table in notes.items()}
        rows: dict[str, Iterable[Sequence[object]]] = {
            "table.csv": ([*state, *row] for state, row in sorted(self.table.items())),
            "history.csv": ([number, *episode] for number, episode in enumerate(self.history, 1)),
            "values.csv": (
                [episode, tests[episode], *state, *table.get(state, [None] * 4)]
                for episode, table in notes.items()
                for state in dict.fromkeys(self.route)
            ),
        }
        about = {"format": FORMAT, "version": VERSION} | {key: my_task()[key] for key in ("student", "map", *RULES)}
        about |= {"main": main, "settings": self.settings, "planned": not self.env.total_steps}
        about |= {"anywhere": self.env.anywhere}
        try:
            note = json.dumps(about | {"written": datetime.now(UTC).isoformat()}, indent=1, allow_nan=False)
        except (TypeError, ValueError):
            raise KitError("settings", "Each setting must be a plain number, a word, or a list of them.") from None
        return {"submission.json": note} | {name: _as_csv([top, *rows[name]]) for name, top in COLUMNS.items()}

    def save(self, folder: str | Path = KIT.parent / "results") -> None:
        """Write those files, to make your plots from."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, text in self.files().items():
            Path(folder, name).write_text(text, encoding="utf-8")

    def verdict(self) -> str:
        """Say what the table's route does, and what to try if it is not the best."""
        task, test = my_task(), self.test
        said = f"With exploring off: a {test.ending} after {test.steps} steps, for a reward of {test.reward:g}."
        if test.ending == "delivery" and test.reward >= task["best_reward"]:
            return f"{said} No route is better."
        said += f" The best is {task['best_reward']:g}."
        if self.settings["gamma"] < task["settings"]["gamma"]:
            return f"{said} With a low gamma, a delivery is too far off to count. Try {task['settings']['gamma']}."
        if self.env.anywhere:
            return f"{said} Exploring starts need many episodes. {SEE_BRIEF}"
        if test.ending == "delivery":
            return f"{said} A method that counts its own exploring keeps clear of danger. {SEE_BRIEF}"
        if test.ending == "fall" and sum(episode.ending == "fall" for episode in self.history[-100:]) > 50:
            return f"{said} It has settled on a fall, which beats a long wander. {SEE_BRIEF}"
        return f"{said} An untried action keeps its first value and may look best. Run check, then try more episodes."

    def __repr__(self) -> str:
        endings = Counter(episode.ending for episode in self.history)
        ways = ", ".join(f"{endings[ending]:,} by {ending}" for ending in ("delivery", "fall", "time-out"))
        moves = "".join("UDLR"[best_slot(self.table.get(state)) or 0] for state in self.route)
        unit = "episodes" if self.env.total_steps else "sweeps, whose routes"
        return f"{len(self.history):,} {unit} ended {ways}.\nRoute: {moves}\n{self.verdict()}"


@plainly()
def train(learn: Learn, **settings: Any) -> Result:
    """Run `learn` on your map. A setting that is left out has the value in the brief."""
    settings = my_task()["settings"] | settings
    for name in ("learning_rate", "gamma", "explore"):
        if not (isinstance(settings[name], int | float) and 0 <= settings[name] <= 1):
            raise KitError("settings", f"{name} must be a number from 0 to 1, not {settings[name]!r}.")
    if not all(isinstance(settings[name], int) for name in ("episodes", "seed")):
        raise KitError("settings", "episodes and seed must be whole numbers.")
    env = Environment()
    return Result(learn, settings, env, run_learner(learn, env, settings))


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
