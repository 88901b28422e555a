"""What the race and the luck experiment share: a crowd that is trained, paused and tested."""

from math import inf
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, marked_up, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.settings import check_whole
from mazepup.lab.activity import Activity, forget_button, python_tab, run_button
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.experiment.trial import MOST_EPISODES, Trial, TrialSession
from mazepup.lab.widgets.controls import field, number_box, typed_number
from mazepup.learning import kernel
from mazepup.training.compare.batches import Batch
from mazepup.training.compare.crowd import Crowd

if TYPE_CHECKING:
    from mazepup.lab.app import App

MOST_REHEARSED, REHEARSED_EPISODES = 1000, 40  # Squares: in a larger maze, the exact answer would hold up a press.


class Experiment(Activity):
    session: TrialSession
    look = "experiment"

    def __init__(self, app: "App", session: TrialSession, name: str) -> None:
        super().__init__(app, session, name)
        self.player = Player(app)

    @property
    def trial(self) -> Trial | None:
        return self.session.trial

    @property
    def is_training(self) -> bool:
        return self.player.mode in ("train", "catch up")

    def enter(self) -> None:
        """Bring kept results back or, with none, get ready for the first press."""
        if self.trial:
            self.player.start("catch up", self.trial.training(self.player, self.trial.kept))
        else:
            self.player.start("rehearse", self.rehearsing())

    def undone(self) -> None:
        self.enter()

    def leave(self) -> None:
        self.player.stop()
        if self.trial and self.trial.walked is not None:
            self.trial.walked = inf

    def rehearsing(self) -> Job:
        """While the pupil reads, load the kernel and work out the exact answer, so that the first press need not."""
        model = self.session.model
        rows, columns = model.world.size
        if rows * columns <= MOST_REHEARSED and kernel.is_available():
            yield 0
            self.session.plan(1, {})
            yield 0
            crowd = Crowd([Batch.like(model, REHEARSED_EPISODES, [1])], traced=True, scored=True)
            yield from Trial(crowd).training(self.player)

    def carry_on(self, trial: Trial) -> None:
        """Start the job that trains it."""
        self.player.start("train", trial.training(self.player))

    @handler
    def pause(self) -> None:
        if self.player.mode == "train":
            self.player.stop()
        elif self.trial and not self.trial.crowd.trained:
            self.carry_on(self.trial)

    def drop_results(self) -> None:
        self.player.stop()
        self.session.trial = None

    @handler
    def forget(self) -> None:
        with self.session.change(deferred("Undo Forget")):
            self.drop_results()

    @handler
    def set_episodes(self, event: Event) -> None:
        wanted = typed_number(event.value) if event.value.strip() else None
        episodes = None if wanted is None else check_whole(phrase("Episodes"), wanted, 1, MOST_EPISODES)
        with self.session.change(deferred("Undo the setting")):
            self.session.episodes = episodes
            self.drop_results()

    def episodes_field(self, label: str) -> Markup:
        box = number_box(self.session.episodes or "", self.at("set_episodes"), placeholder=phrase("auto"))
        return field(label, box)

    def start_button(self, label: str, sign: str, click: str, look: str, *, mine: bool = True) -> Markup:
        """`mine` says whether the trial, if there is one, is of the kind that this button starts."""
        is_begun = bool(mine and self.trial and not self.trial.crowd.trained)
        is_paused = is_begun and self.player.mode != "train"
        return run_button(label, sign, self.at("pause" if is_begun else click), is_begun, is_paused, class_=look)

    def forget_button(self) -> Markup:
        return forget_button(self.at("forget"), off=not self.trial)

    def last_tabs(self) -> Child:
        return python_tab(self.at("show_python"))

    def paused_after(self, trial: Trial) -> str:
        return plural("Paused after {n} episode.", "Paused after {n} episodes.", trial.crowd.reached)

    def whose_maze(self) -> Markup:
        link = tag("a", phrase("your maze and settings"), href="#maze")
        return tag("p", tag("small", marked_up("This uses a copy of {link}.", link=link)))

    def stage(self) -> Markup:
        """A sign that says whether the agents are being trained or tested."""
        trial = self.trial
        signs = [
            (phrase("Training"), phrase("exploring and learning on"), trial and not trial.testing),
            (phrase("Testing"), phrase("exploring and learning off"), trial and trial.testing),
        ]
        steps = [
            tag("li", tag("strong", name), " ", tag("span", words), aria_current="step" if now else None)
            for name, words, now in signs
        ]
        return tag("ol", steps, class_="experiment-stage")
