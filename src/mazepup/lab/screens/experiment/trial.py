"""What the race and the luck experiment share: a crowd that is trained, paused, tested and kept."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Any

from mazepup.basics.luck import seed_or_new
from mazepup.basics.markup import Markup, tag
from mazepup.basics.scene import Cell
from mazepup.basics.settings import check_whole
from mazepup.lab.player import SLICE
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import button, icon, number_box, typed_number
from mazepup.learning import kernel
from mazepup.training.agent import Agent
from mazepup.training.compare.batches import Batch
from mazepup.training.compare.comparing import plan_comparison
from mazepup.training.compare.crowd import Crowd, Runner
from mazepup.worlds.built_in import options_as_python

if TYPE_CHECKING:
    from mazepup.lab.app import App

RUNS = 20
MOST_EPISODES = 20_000
MOST_REHEARSED, REHEARSED_EPISODES = 1000, 40  # Squares: in a larger maze, the exact answer would hold up a press.
TEST_PACE, LONGEST_TEST = 12, 4.5  # Steps a second, and seconds. A long test is shown faster.


class Trial:
    """A crowd on show. Its training is spread over `seconds`, or with 0 goes at full speed."""

    def __init__(self, crowd: Crowd, seconds: float = 0, *, then_test: bool = False) -> None:
        self.crowd, self.seconds, self.then_test = crowd, seconds, then_test
        self.paused = False
        self.due = 0.0  # The episodes that the crowd should have had by now.
        self.kept = 0  # How far it had got before a reload.
        self.walked: float | None = None  # The steps of the test that have been shown.

    @property
    def testing(self) -> bool:
        return self.walked is not None

    @property
    def tested(self) -> bool:
        return self.walked == inf and self.crowd.trained

    def busy(self) -> bool:
        if not self.crowd.trained:
            return not self.paused or self.crowd.reached < self.kept
        return self.testing and not self.tested

    def tick(self, seconds: float, still: bool) -> None:
        """Move on. With `still`, nothing is slowed down to be watched."""
        crowd = self.crowd
        if not crowd.trained:
            self.due += crowd.episodes * seconds / self.seconds if self.seconds and not still else inf
            crowd.train(self.kept if self.paused else max(self.due, self.kept), SLICE)
            if crowd.trained and self.then_test and not self.testing:
                self.walked = inf if still else 0
        elif self.walked is not None:
            longest = max(runner.test.steps for runner in crowd.runners)
            self.walked += seconds * max(TEST_PACE, longest / LONGEST_TEST)
            if still or self.walked >= longest:
                self.walked = inf

    def pause(self) -> None:
        """Pause, or carry on."""
        self.paused, self.due = not self.paused, self.crowd.reached

    def steps_shown(self, runner: Runner) -> int:
        return int(min(self.walked or 0, runner.test.steps))

    def trail(self, runner: Runner) -> list[Cell]:
        """The squares of a runner's test so far."""
        return runner.test_cells[: self.steps_shown(runner) + 1]

    def keep(self) -> dict[str, Any]:
        return {"reached": max(self.kept, self.crowd.reached), "tested": self.testing}

    def restore(self, data: Any) -> None:
        """Only the seed and the place are kept. The same training is done again, at full speed."""
        self.kept, self.paused = check_whole("episodes", data["reached"], 0, self.crowd.episodes), True
        self.walked = inf if data["tested"] else None


class Experiment(Component):
    """One kind of experiment. `model` is an untrained agent with the pupil's settings, in a copy of their world."""

    name = ""  # The screen's attribute for it.

    def __init__(self, app: "App", model: Agent) -> None:
        self.app, self.model = app, model
        self.seed = 1
        self.episodes: int | None = None  # None leaves it to suit the world.
        self.trial: Trial | None = None
        self.rehearsal: Iterator[None] | None = self.rehearse()

    def rehearse(self) -> Iterator[None]:
        """While the pupil reads, load the kernel and work out the exact answer, so that the first press need not."""
        rows, columns = self.model.world.size
        if rows * columns <= MOST_REHEARSED and kernel.is_available():
            yield
            self.plan(1, {})
            yield
            crowd = Crowd([Batch.like(self.model, REHEARSED_EPISODES, [1])], traced=True, scored=True)
            while not crowd.trained:
                yield
                crowd.train(inf, SLICE)

    def clear(self) -> None:
        """Drop results that no longer go with the settings."""
        self.trial = None

    def new_seed(self) -> None:
        self.seed = 1 + seed_or_new() % 9000  # Short enough to fit under a small board.

    def plan(self, runs: int, varied: dict[str, Any]) -> list[tuple[dict[str, Any], Batch]]:
        self.model.seed = self.seed
        return plan_comparison(self.model, runs, self.episodes, varied)

    def busy(self) -> bool:
        return self.trial.busy() if self.trial else self.rehearsal is not None

    def tick(self, seconds: float) -> None:
        if self.trial:
            self.rehearsal = None
            self.trial.tick(seconds, self.app.reduced_motion)
        elif self.rehearsal and next(self.rehearsal, True):
            self.rehearsal = None

    def keep(self) -> dict[str, Any]:
        return {"seed": self.seed, "episodes": self.episodes, "trial": self.trial and self.trial.keep()}

    def restore(self, data: Any) -> None:
        self.seed = check_whole("seed", data["seed"])
        self.episodes = data["episodes"] and check_whole("episodes", data["episodes"], 1, MOST_EPISODES)

    @handler
    def pause(self) -> None:
        if self.trial and not self.trial.crowd.trained:
            self.trial.pause()

    @handler
    def set_episodes(self, event: Event) -> None:
        wanted = typed_number(event.value) if event.value.strip() else None
        self.episodes = None if wanted is None else check_whole("Episodes", wanted, 1, MOST_EPISODES)
        self.clear()

    def episodes_field(self, label: str) -> Markup:
        field = number_box(self.episodes or "", f"{self.name}.set_episodes", placeholder="auto")
        return tag("label", tag("span", label), field)

    def start_button(self, label: str, click: str, look: str, mine: bool = True) -> Markup:
        """The button that starts some training also pauses it, so the focus stays where it is."""
        sign = "train"
        if mine and self.trial and not self.trial.crowd.trained:
            label, sign = ("Carry on", "train") if self.trial.paused else ("Pause", "pause")
            click = "pause"
        return button([icon(sign), label], f"{self.name}.{click}", class_=look)

    def stage(self) -> Markup:
        """A sign that says whether the agents are being trained or tested."""
        trial = self.trial
        testing = trial is not None and trial.testing and trial.crowd.trained
        signs = [
            ("Training", "exploring and learning on", trial is not None and not testing),
            ("Testing", "exploring and learning off", testing),
        ]
        steps = [
            tag("li", tag("strong", name), " ", tag("span", words), aria_current="step" if now else None)
            for name, words, now in signs
        ]
        return tag("ol", steps, class_="experiment-stage")

    def python(self, imports: str, seed: object) -> tuple[list[str], str]:
        """The lines that make the world, and the expression that makes an agent in it."""
        options = ", ".join(["maze", *options_as_python(self.model.given()), f"seed={seed}"])
        return [f"from mazepup import Agent, Maze{imports}", "", *self.model.world.python("maze")], f"Agent({options})"
