"""Table or network: the two learn the same track from the same rays, and are then tested."""

from collections.abc import Callable
from itertools import count
from math import inf
from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, join, table, table_row, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.course.activities.network.contest import EPISODES, Entrant
from mazepup.course.activities.network.results import RAYS, TESTS, Results
from mazepup.course.activities.tables import read_table
from mazepup.course.checks import Played
from mazepup.course.format.shapes import Setup
from mazepup.lab.activity import Activity, Status, Tab, forget_button, run_button
from mazepup.lab.player import Job, Player
from mazepup.lab.screen import Event, handler
from mazepup.lab.screens.network.contest_session import ContestSession
from mazepup.lab.screens.network.views import facts
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.arena import arena_board
from mazepup.lab.widgets.controls import choices

if TYPE_CHECKING:
    from mazepup.lab.app import App

TRAINING_PACE = EPISODES / 2  # Episodes a second. It could be over at once, but then there would be no trails to see.
LAP_PACE = 12  # Steps a second.
NAMES = {"table": deferred("Table"), "network": deferred("Network")}
TABS = {
    "results": Tab(deferred("Results"), "test"),
    "table": Tab(NAMES["table"], "table"),
    "network": Tab(NAMES["network"], "settings"),
}


class Contest(Activity):
    session: ContestSession
    look = "network-contest"
    tabs = TABS

    def __init__(self, app: "App", name: str, place: str) -> None:
        super().__init__(app, ContestSession(app, place), name)
        self.player = Player(app, f"{name}.player")
        self.driven = inf  # How many steps of the first test lap have been shown.

    # Running.

    def undone(self) -> None:
        self.player.stop()
        self.driven = inf

    def leave(self) -> None:
        self.undone()

    def catch_up(self) -> None:
        """Make a contest again from its seed, if it is not in hand."""
        if self.session.is_part_way and not self.player.mode:
            self.player.start("catch up", self.session.training(self.player), steady=True)

    def training(self) -> Job:
        yield from self.session.training(self.player)
        self.start_lap()

    def start_lap(self) -> None:
        self.driven = 0
        self.player.start("watch", self.lap(), LAP_PACE, for_show=True)

    def lap(self) -> Job:
        for step in range(max(entrant.laps[0].steps for entrant in self.session.entrants)):
            self.driven = step + 1
            yield 1
        self.driven = inf

    @handler
    def train(self) -> None:
        if self.player.mode == "train":
            self.player.pause()
        elif self.session.seed in (None, self.session.results.seeds.get(self.session.rays)):
            self.session.begin()
            self.player.start("train", self.training(), TRAINING_PACE, for_show=True)

    @handler
    def watch(self) -> None:
        if self.player.mode == "watch":
            self.player.pause()
        elif self.session.is_over:
            self.start_lap()

    @handler
    def forget(self) -> None:
        self.undone()
        self.session.forget()

    @handler
    def set_rays(self, event: Event) -> None:
        if event.value != self.session.rays:
            self.session.choose_rays(event.value)
            self.undone()

    # In a task.

    def answer(self) -> Played | None:
        return None if self.player.mode == "train" else Played(self.session.results)

    def replay(self, answer: Setup, seed: int) -> None:
        self.session.seeds = count(100 * seed)
        for rays in read_table(answer, {"train": ()})["train"]:
            self.set_rays(Event(rays))
            self.train()
            while self.player.mode == "train":
                self.app.tick(1)

    # Drawing.

    def calmly(self, name: str, draw: Callable[[], Markup]) -> Markup:
        """What `draw` gives or, during a run, what it gave a moment ago."""
        beat = self.player.mode, self.player.beat, self.session.rays, self.session.seed
        return self.remembered(name, beat if self.player.is_running else object(), draw)

    def lane(self, entrant: Entrant) -> Markup:
        def draw() -> Markup:
            steps = min(self.driven - self.player.behind, entrant.laps[0].steps) if entrant.laps else 0
            return arena_board(f"contest-{entrant.kind}", entrant.picture(max(0, steps)))

        arena = draw() if self.session.is_over else self.calmly(f"{entrant.kind} trail", draw)  # Trails are slow.
        if entrant.kind == "table":
            size = plural("{n} row", "{n} rows", entrant.size())
        else:
            size = plural("{n} weight", "{n} weights", entrant.size())
        if entrant.is_over:
            result = phrase("{clean} of {tests} test laps clean", clean=entrant.clean, tests=TESTS)
        else:
            result = phrase("{done} of {episodes} episodes", done=entrant.training.episodes, episodes=EPISODES)
        heading = tag("h2", phrase(NAMES[entrant.kind]), " ", tag("small", size))
        return tag("section", tag("div", heading, tag("p", result)), arena, class_="network-lane")

    def world(self) -> Child:
        return tag("div", [self.lane(entrant) for entrant in self.session.entrants], class_="network-lanes")

    def buttons(self) -> Child:
        def starts(mode: str, label: str, sign: str, look: str, off: bool = False) -> Markup:
            is_mine = self.player.mode == mode
            return run_button(label, sign, self.at(mode), is_mine, is_mine and self.player.paused, class_=look, off=off)

        session, labels = self.session, {rays: phrase(words) for rays, words in RAYS.items()}
        return join(
            starts("watch", phrase("Watch"), "watch", "sunny", off=not session.is_over),
            starts("train", phrase("Train"), "train", "primary"),
            forget_button(self.at("forget"), off=session.seed is None and not session.results.every),
            tag("div", choices(phrase("Rays"), self.at("set_rays"), labels, session.rays), class_="network-row"),
        )

    def status(self) -> Status:
        session = self.session
        rules = phrase("Each gets {episodes} episodes, then {tests} test laps.", episodes=EPISODES, tests=TESTS)
        if session.seed is None:
            return Status(phrase("Which will drive better? Press Train."), rules)
        if not session.is_over:
            return Status(phrase("Paused.") if self.player.paused else phrase("Training both."), rules)
        return outcome(*session.entrants)

    def panel(self) -> Child:
        if self.tab == "results":
            return join(results_table(self.session.results), self.player.speed_control())
        entrant = next(each for each in self.session.entrants if each.kind == self.tab)
        step = int(min(self.driven, entrant.agent.step_limit))
        shown = self.calmly(self.tab, lambda: inside(entrant, self.session.rays, step))
        return part(f"contest-inside-{self.tab}", shown, class_="network-inside")

    def view(self, heading: Child = None, **attributes: str) -> Markup:
        self.catch_up()
        return super().view(heading, **attributes)


def outcome(table: Entrant, network: Entrant) -> Status:
    """The result, and what is true of this run."""
    new, steps = table.new_steps()
    if new:
        met = phrase("On {new:,} of its {steps:,} test steps, the table was in a new state.", new=new, steps=steps)
    else:
        met = phrase("The table met no new state in its tests.")
    again = phrase("This network missed most laps. That happens now and then, so press Train again.")
    did_badly = 2 * network.clean < TESTS
    news = phrase("Table {table}, network {network}.", table=table.clean, network=network.clean)
    return Status(news, sentences(met, again if did_badly else ""), trouble=did_badly)


def results_table(results: Results) -> Markup:
    """Each kind of ray's results, the latest first."""
    if not results.every:
        return tag("p", phrase("Both get the same five rays, and the same rewards. Each result will be listed here."))
    rows = [
        table_row([str(result.table), str(result.network)], phrase(words))
        for rays, words in RAYS.items()
        for result in reversed(results.every)
        if result.rays == rays
    ]
    headings = [phrase("Rays"), phrase("Table's clean laps"), phrase("Network's clean laps")]
    return table(headings, rows, class_="activity-scores")


def inside(entrant: Entrant, rays: str, step: int) -> Markup:
    """What gives an agent its values, for the state that its rover is in."""
    agent, (state, action) = entrant.agent, entrant.moment(step)
    assert isinstance(state, tuple)
    if rays == "exact":
        says = phrase("Its rays say {distances} cm.", distances=listing(state))
    else:
        says = phrase(
            "Its rays say: {readings}.",
            readings=listing(phrase("no wall") if band else phrase("wall") for band in state),
        )
    if entrant.kind == "network":
        picture = agent.weights.at(state, action, phrase("the largest"))
        picture.caption = phrase("Each input runs from -1 for a wall to 1 for no wall.")
        return join(tag("p", says), picture.html())
    is_new = state not in agent.table
    return join(
        tag("p", says),
        facts({name: f"{value:.1f}" for name, value in agent.table[state].items()}),
        tag("p", phrase("It has never met this state. The row is empty.") if is_new else None, class_="network-new"),
    )
