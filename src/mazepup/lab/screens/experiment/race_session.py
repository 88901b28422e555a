"""The race's work: the setting that differs, its two values, and the results."""

from typing import Any

from mazepup.basics.messages import deferred
from mazepup.basics.scene import BRIGHT, DIRECTIONS, HAZARD, LIGHT
from mazepup.basics.settings import Setting, as_word, check_word
from mazepup.lab.screens.experiment.trial import RUNS, Trial, TrialSession
from mazepup.lab.screens.experiment.words import winner
from mazepup.lab.widgets.controls import check_limit
from mazepup.lab.widgets.names import setting_title
from mazepup.training.agent import Agent
from mazepup.training.compare.comparison import Comparison
from mazepup.training.compare.crowd import Crowd
from mazepup.training.compare.group import Group
from mazepup.worlds.built_in import options_as_python

MOVE_SETS = {
    "up down left right": deferred("4 straight"),  # verbatim
    " ".join(DIRECTIONS): deferred("all 8"),
    "down right": deferred("down and right"),
    "down left right": deferred("no up"),  # verbatim
    "up down right": deferred("no left"),  # verbatim
    "up-left up-right down-left down-right": deferred("4 diagonal"),
}
# A pair to start from, for each setting. Any other starts with the pupil's value on both sides.
PAIRS: dict[str, list[Any]] = {
    "learning_rate": [0.25, 1],
    "explore": [0.05, 0.6],
    "gamma": [0.3, 0.9],
    "method": ["q-learning", "sarsa"],
    "choice": ["epsilon-greedy", "ucb"],
    "confidence": [0.1, 2],
    "temperature": [0.02, 1],
    "step_limit": [60, 1000],
    "start_value": [0, 1],
    "planning_steps": [1, 10],
    "bonus": [0, 0.01],
    "threshold": [0.0001, 0.1],
    "remembers": ["last", "all"],
    "starts": ["usual", "anywhere"],
    "lookahead": [1, 8],
    "trace": [0, 0.9],
    "trace_kind": ["replacing", "accumulating"],
    "hidden": [0, 8],
    "features": ["table", "tiles"],
    "layers": [1, 2],
    "optimiser": ["plain", "adam"],
    "critic_rate": [0.01, 0.2],
    "entropy_bonus": [0, 0.1],
    "baseline": [True, False],
    "replay": [True, False],
    "target_network": [True, False],
    "memory_size": [100, 10_000],
    "batch": [4, 32],
    "learn_every": [1, 16],
    "copy_every": [10, 1000],
    "rollout": [64, 1024],
    "passes": [1, 8],
    "clip": [0.05, 0.5],
    "goal_reward": [1, 10],
    "step_reward": [0, -0.05],
    "hazard_reward": [0, -10],
    "light_reward": [0.02, 0.2],
    "bright_reward": [0.04, 0.4],
    "revisit_reward": [0, -0.25],
    "start_reward": [0, 5],
    "give_up": [None, -4],
    "slip": [0, 0.2],
    "moves": [["up", "down", "left", "right"], list(DIRECTIONS)],
}
NEEDS_TILE = {"hazard_reward": HAZARD, "light_reward": LIGHT, "bright_reward": BRIGHT}


class RaceSession(TrialSession):
    """Both lanes have the same seed, so that the setting is the only difference between them."""

    def clear(self) -> None:
        super().clear()
        self.many = False
        self.vary("learning_rate")

    def settings(self) -> dict[str, Setting[Any]]:
        """The settings of the agent and its world that can make a difference here."""
        tiles = "".join(self.model.world.scene().rows)
        idle = {name for name, tile in NEEDS_TILE.items() if tile not in tiles}
        idle |= self.model.in_force.idle_settings()
        every = Agent.settings() | self.model.world.settings()
        return {name: setting for name, setting in every.items() if name not in idle}

    def vary(self, name: str) -> None:
        self.setting = self.settings()[check_word("setting", name, list(self.settings()))]
        own = getattr(self.model if Agent.can_set(name) else self.model.world, name)
        self.values = list(map(self.checked, PAIRS.get(name, [own, own])))

    def checked(self, value: Any) -> Any:
        check_limit(self.setting.name, value)
        value = None if value is None else self.setting.check(value, setting_title(self.setting.name))
        return as_word(value) if self.setting.name == "features" else value  # Only a word can be kept.

    def begin(self, many: bool) -> Trial:
        crowd = Crowd(self.plan(RUNS if many else 1, {self.setting.name: self.values}), scored=True)
        self.many, self.trial = many, Trial(crowd)
        return self.trial

    def comparison(self) -> Comparison:
        """Just what `compare` gives for these seeds."""
        assert self.trial is not None
        runs = [runner.score for runner in self.trial.crowd.runners]
        halves = runs[: len(runs) // 2], runs[len(runs) // 2 :]
        return Comparison(
            [Group({self.setting.name: one}, half) for one, half in zip(self.values, halves, strict=True)]
        )

    def keep(self) -> dict[str, Any]:
        return super().keep() | {"setting": self.setting.name, "values": [*self.values], "many": self.many}

    def restore(self, data: Any) -> None:
        super().restore(data)
        self.many = bool(data["many"])
        if data["setting"] in self.settings():
            self.vary(data["setting"])
            first, second = map(self.checked, data["values"])
            self.values = [first, second]
            if data["trial"]:
                self.begin(self.many).restore(data["trial"])

    def rows(self) -> list[dict[str, Any]]:
        """What `compare` gives for each run, and then the figures that decide its race."""
        assert self.trial is not None
        runners, rows = self.trial.crowd.runners, [dict(run) for run in self.comparison().runs]
        races = len(runners) // 2
        for place, (row, runner) in enumerate(zip(rows, runners, strict=True)):
            lane, won = place // races, winner(runners[place % races :: races])
            row["test_steps_to_goal"] = runner.test.steps if runner.test.finished else None
            row["learnt_by_episode"] = runner.learnt_by
            row["race"] = "draw" if won is None else "won" if won == lane else "lost"
        return rows

    def program(self) -> str:
        name, runs = self.setting.name, 1 if self.trial and not self.many else RUNS
        lines, agent = self.python(", compare", self.seed)
        typed = [options_as_python({"": value})[0].removeprefix("=") for value in self.values]
        episodes = self.trial.crowd.episodes if self.trial else self.episodes
        options = f"{name}=[{', '.join(typed)}], runs={runs}" + (f", episodes={episodes}" if episodes else "")
        return "\n".join([*lines, f"agent = {agent}", "", f"result = compare(agent, {options})", "print(result)", ""])
