"""The treasure hunt's tasks. Each is a hunt of its own, with a few jobs to do in order."""

from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.markup import Child, Markup, tag
from mazepup.basics.scene import Scene
from mazepup.basics.settings import check_whole, check_word
from mazepup.basics.world import Action
from mazepup.course.format.shapes import Task
from mazepup.lab.screen import handler
from mazepup.lab.screens.hunt import view as hunt_view
from mazepup.lab.screens.hunt.session import HuntGame
from mazepup.lab.widgets.controls import button
from mazepup.pictures.charts.bars import Bars
from mazepup.training.agent import Agent
from mazepup.training.trainer import Training
from mazepup.worlds.treasure.by_square import ForgetfulHunt
from mazepup.worlds.treasure.hunt import REWARDS, Hunt, TreasureHunt

if TYPE_CHECKING:
    from mazepup.lab.app import App

TUNING = ("explore", "speed")
PAST_THE_TREASURE = ["right", "right", "down", "right", "down", "down"]  # On the island.
LONG_WAY_ROUND = ["right", "right", "down", "right", "down", "left", "left", "down", "right", "right"]


def with_only_the_table_of(agent: Agent) -> Agent:
    """A pup that starts with another's values, and does not explore."""
    return Agent.from_table(agent.world, {state: dict(row) for state, row in agent.table.items()}, explore=0)


class Job(NamedTuple):
    """One thing to do, and the controls for it."""

    ask: str
    modes: tuple[str, ...] = ("tries",)
    tools: tuple[str, ...] = ("judging", "speed")
    new_pup: bool = False
    table: bool = True


class Mission(HuntGame):
    """Jobs in order. `is_met` says whether the one in hand is done."""

    jobs: tuple[Job, ...]
    map_name, first_speed, celebrates = "beach", 1, True
    panels: tuple[str, ...] = ("help",)
    switches: tuple[str, ...] = ()

    def __init__(self, app: "App", name: str) -> None:
        self.moves: list[int] = []  # All the pup's moves, when each job was done.
        self.place = 0  # The job on show. It waits on one that is done, if the next needs a new pup.
        self.modes = self.jobs[0].modes
        super().__init__(app, name, self.map_name)
        self.speed = self.first_speed
        self.set_up()
        self.begin()

    def is_met(self) -> bool:
        return self.knows

    @property
    def done(self) -> bool:
        return len(self.moves) == len(self.jobs)

    def set_up(self) -> None:
        job = self.jobs[self.place]
        self.modes, self.tools, self.shows_table = job.modes, job.tools, job.table
        self.mode = self.mode if self.mode in job.modes and not job.new_pup else job.modes[0]

    def has_met(self, what: str) -> bool:
        return bool(self.moved and self.moved.reward == REWARDS[what])

    def look_at_route(self) -> None:
        if self.celebrates:
            super().look_at_route()

    def changed(self) -> None:
        super().changed()
        if len(self.moves) == self.place and self.is_met():
            self.moves.append(self.agent.steps)
            self.halt()
            if not self.done and not self.jobs[self.place + 1].new_pup:
                self.go_on()

    @handler
    def go_on(self) -> None:
        if self.place < len(self.moves) < len(self.jobs):
            self.place, mode = self.place + 1, self.mode
            self.set_up()
            if self.jobs[self.place].new_pup:
                self.agents = {}
            if self.jobs[self.place].new_pup or self.mode != mode:
                self.begin()

    def words(self) -> str:
        return self.jobs[self.place].ask

    def result(self) -> Child:
        """Something to show in place of the controls, at the end."""
        return None

    def view(self) -> Markup:
        is_over = len(self.moves) > self.place
        count = f"{self.place + 1} of {len(self.jobs)}. " if self.jobs[1:] else ""
        words = tag("strong", "Done! ", class_="hunt-done") if is_over else tag("strong", count)
        job = tag("p", words, self.words(), role="status", class_="hunt-job")
        onward = button("New pup", f"{self.name}.go_on", class_="primary", data_focus="hunt-squares")
        result = self.result() if self.done else None
        return hunt_view.view(self, job, onward=onward if is_over and not self.done else None, result=result)

    def keep(self) -> dict[str, Any]:
        return {"place": self.place, "moves": list(self.moves), **super().keep()}

    def restore(self, data: Any) -> None:
        self.place = check_whole("place", data["place"], 0, len(self.jobs) - 1)
        self.moves = [check_whole("moves", moves) for moves in data["moves"]]
        check_whole("jobs done", len(self.moves), self.place, self.place + 1)
        self.set_up()
        super().restore(data)


class Rules(Mission):
    """State, action and reward, met by walking in the mist."""

    celebrates = False
    jobs = tuple(
        Job(ask, ("show",), (), table=False)
        for ask in (
            "You are the pup. Walk into the wall at the edge, and look at the reward.",
            "Find the treasure in the mist. When you get it, look at the state.",
            "Now take the treasure to the exit. Mind the trap!",
        )
    )

    def set_up(self) -> None:
        super().set_up()
        self.has_mist = True

    def is_met(self) -> bool:
        return self.has_met(("wall", "treasure", "exit")[self.place]) and (self.place < 2 or self.state[1])


class Episodes(Mission):
    """The two ways for an episode to end, and why there must be many."""

    jobs = (
        Job("Use the arrows to steer the pup into the trap.", tools=("steering",)),
        Job("That ended the episode. Now end one at the exit.", tools=("steering",)),
        Job("Press Go. Count the episodes that a new pup needs.", tools=("speed",), new_pup=True),
    )

    def is_met(self) -> bool:
        return self.knows if self.place == 2 else self.has_met(("trap", "exit")[self.place])


class ReadTheTable(Mission):
    """The pupil does what the table says, on a table that is not yet the best."""

    map_name, celebrates = "island", False
    jobs = (
        Job("Be the pup. In each square, go the way with the highest number.", ("show",), ()),
        Job("The treasure changed the state, so these are new numbers. Keep going.", ("show",), ()),
    )

    def new_agent(self) -> Agent:
        agent = Agent(self.new_world(self.level), seed=1)
        Training(agent, 3).finish()
        for route in (PAST_THE_TREASURE, *[LONG_WAY_ROUND] * 3):
            agent.demonstrate(route)
        return with_only_the_table_of(agent)

    def steer(self, action: Action) -> None:
        values = {} if self.ended else dict(self.agent.table[self.state])
        if action in values and values[action] < max(values.values()):
            self.news, self.detail = f"{action.capitalize()} is not the highest here.", "Look at the pup's own square."
        else:
            super().steer(action)

    def is_met(self) -> bool:
        return self.has_met(("treasure", "exit")[self.place])


class Exploring(Mission):
    """A pup that has settled on a poor route."""

    map_name, first_speed = "island", 2
    jobs = (
        Job("This pup knows one way out. Leave Explore at 0, and press Go.", tools=("speed",)),
        Job("It scores 45 each time. Turn Explore up, and go on till it finds a better way.", tools=TUNING),
        Job("Now set Explore so that it scores 66, three times in a row.", tools=TUNING),
    )

    def new_agent(self) -> Agent:
        shown = super().new_agent()
        shown.demonstrate(PAST_THE_TREASURE)
        return with_only_the_table_of(shown)

    def is_met(self) -> bool:
        scores = list(self.agent.history.rewards[-3:])
        return (len(scores) == 3, self.knows, scores == [66] * 3 and self.ended)[self.place]


class ShowTheWay(Mission):
    """Alone, and then with one demonstration."""

    map_name, first_speed = "island", 2
    jobs = (
        Job("Press Go. How many moves does it need with no help?", tools=("speed",)),
        Job("Show this pup the best way, just once. It takes 6 moves.", ("show", "tries"), new_pup=True),
    )

    def result(self) -> Child:
        first, second = self.moves
        knew = self.agent.past.coaching.knew
        if knew and not knew.deeds:
            words = "Both pups learnt the way with no help. Any difference is luck."
            return Bars({"first pup": first, "second pup": second}, "moves", words).html()
        return Bars({"no help": first, "your help": second}, "moves").html()


class Advise(Mission):
    """Twelve questions in the cave."""

    map_name, panels = "cave", ("help", "saved")
    switches = ("shows_unsure",)
    jobs = (Job("Press Go. The pup may ask 12 questions. Guide it to the gold, and then out.", ("asks",)),)


class HiddenTable(Mission):
    """The same teaching twice, with the same luck: once blind, and once with the table on show."""

    map_name = "island"
    jobs = (
        Job("The table is hidden. Steer, praise and scold till it knows the way. Use few moves.", table=False),
        Job("Now you can see the table. Teach this pup in as few moves as you can.", new_pup=True),
    )

    def new_agent(self) -> Agent:
        return Agent(self.new_world(self.level), seed=1)

    def result(self) -> Child:
        hidden, shown = self.moves
        fewer = "fewer moves" if shown < hidden else "more moves" if shown > hidden else "just as many moves"
        words = f"With the table on show, you needed {fewer}. No one can beat 6."
        return Bars({"table hidden": hidden, "table shown": shown}, "moves", words).html()


class BadHelp(Mission):
    """A demonstration that skips the treasure, its diagnosis, and the cure."""

    map_name, first_speed, panels = "cave", 3, ("help", "saved", "why")
    jobs = (
        Job("Be a bad teacher. Show it the quick way to the exit, with no treasure.", ("show", "tries")),
        Job("Press Go. Will it find the gold by itself, in 40 episodes?", ("show", "tries")),
        Job("Most pups with no help know the way by now. Press Why? and mend it.", ("show", "tries")),
        Job("Now be a good teacher. Show it the best way, then press Go.", ("show", "tries")),
    )

    def new_agent(self) -> Agent:
        """The first pup's luck is known to keep it on the quick way. One that follows Forget has new luck."""
        return super().new_agent() if self.agents else Agent(self.new_world(self.level), seed=1)

    def is_met(self) -> bool:
        if self.place == 0:
            return self.has_met("exit") and not self.state[1] and not self.can_judge
        if self.place == 1:
            return self.ended and len(self.agent.history) >= 40 and self.diagnosis().cause == "bad-help"
        return self.knows if self.place == 3 else not self.agent.help or self.diagnosis().cause != "bad-help"

    def begin(self, news: str = "") -> None:
        if self.place in (1, 2) and not self.agent.steps and (self.place == 1 or self.forgotten):
            self.place, self.moves, self.mode = 0, [], "show"
        self.panel, self.shows_savings = "help", False
        super().begin(news)

    def words(self) -> str:
        lucky = "This pup got lucky, and found the gold by exploring. Press Forget, and try again."
        return lucky if self.place == 1 and self.knows else super().words()


class SquareOnly(Mission):
    """What a state must hold."""

    map_name, first_speed = "cave", 4
    jobs = (
        Job("This pup's state is only its square. Press Go, for 100 episodes.", tools=("speed",)),
        Job("This pup's state also says if it has the treasure. Press Go.", tools=("speed",), new_pup=True),
    )

    def new_world(self, level: str) -> Hunt:
        return TreasureHunt(level) if self.place else ForgetfulHunt(level)

    def scene(self) -> Scene | None:
        trip = self.episode and self.episode.trip
        return trip.map.scene(trip.state, trip.taken) if trip else super().scene()

    def is_met(self) -> bool:
        return self.knows if self.place else self.ended and len(self.agent.history) >= 100

    def words(self) -> str:
        return self.agent.route().sentence("Its route") if len(self.moves) > self.place else super().words()


MISSIONS: dict[str, type[Mission]] = {
    "rules": Rules,
    "episodes": Episodes,
    "table": ReadTheTable,
    "exploring": Exploring,
    "show": ShowTheWay,
    "advise": Advise,
    "hidden-table": HiddenTable,
    "bad-help": BadHelp,
    "state": SquareOnly,
}


def make(app: "App", name: str, activity: str, task: Task) -> Mission:
    """The activity that a task names after "hunt/"."""
    return MISSIONS[check_word("activity", activity, list(MISSIONS))](app, name)
