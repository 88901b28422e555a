"""The one player. A job is a generator that yields when there is something to show; the player decides when it runs."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mazepup.basics.markup import Markup
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_whole
from mazepup.lab.screen import Component, Event, handler
from mazepup.lab.widgets.controls import slider, typed_number

if TYPE_CHECKING:
    from mazepup.lab.app import App

# A job yields how many steps it has just taken: nothing for one, 0 for work that shows nothing, or WAIT.
Job = Iterator[float | None]
WAIT = -1  # Nothing more can be done until the next tick.
Pace = float | Callable[[float], float]  # Steps a second, which may depend on how many seconds it has run.
Result = TypeVar("Result")

SLICE = 0.03  # Seconds of work in one tick. A busy worker hears no presses, so longer work is cut up.
MOST_OWED = 0.25  # Seconds. A job that cannot keep up does not rush later.
CALM = 1 / 3  # Seconds between changes of a picture in a fast run, so that nothing flashes.
SPEEDS = [
    (deferred("1 step a second"), 1),
    (deferred("5 steps a second"), 5),
    (deferred("40 steps a second"), 40),
    (deferred("automatic"), None),  # The job's own pace.
    (deferred("as fast as it can"), inf),
]
AUTOMATIC = 3


class Player(Component):
    """Runs one job at a time. `mode` names that job, and is "" when there is none.

    `name` is where its handlers are found, such as "run.player". Only a player that shows its controls needs one.
    """

    def __init__(self, app: "App", name: str = "", speed: int = AUTOMATIC) -> None:
        self.app, self.name, self.speed = app, name, speed
        self.mode, self.paused = "", False
        self.seconds = 0.0  # Since the job began.
        self.last_tick = 0.0  # The seconds in this tick.
        self.owed = 0.0  # Steps that are due. A job that takes many at once reads this, and `time_left`.
        self._job: Job = iter(())
        self._pace: Pace = inf
        self._for_show = self._steady = False

    def start(
        self, mode: str, job: Iterable[float | None], pace: Pace = inf, *, for_show: bool = False, steady: bool = False
    ) -> None:
        """Run a job in place of any other. With no `pace`, it goes as fast as it can at the automatic speed.

        A pace that is only `for_show` is dropped for a pupil who wants less movement. A `steady` one ignores the speed.
        """
        self.stop()
        self.mode, self._job, self.seconds, self.owed = mode, iter(job), 0.0, 0.0
        self.set_pace(pace, for_show=for_show, steady=steady)
        self.app.clock.add(self)

    def set_pace(self, pace: Pace, *, for_show: bool = False, steady: bool = False) -> None:
        """A job may call this as it goes from one part to the next."""
        self._pace, self._for_show, self._steady = pace, for_show, steady
        self.owed = min(self.owed, 1e-9)

    def stop(self) -> None:
        """Drop the job. Nothing more of it runs."""
        self.mode, self.paused, self._job = "", False, iter(())

    def hurry(self) -> None:
        """Run the rest of the job as fast as it can go."""
        self.set_pace(inf, steady=True)

    @property
    def rate(self) -> float:
        """Steps a second, as things stand."""
        chosen = None if self._steady else SPEEDS[self.speed][1]
        if chosen is not None:
            return chosen
        if self._for_show and self.app.reduced_motion:
            return inf
        return self._pace(self.seconds) if callable(self._pace) else self._pace

    @property
    def is_running(self) -> bool:
        return bool(self.mode) and not self.paused

    @property
    def behind(self) -> float:
        """How much of the latest step has yet to be shown, from 1 down to 0. Draw smooth movement with this."""
        return max(0.0, min(1.0, -self.owed)) if self.is_running and not self.app.reduced_motion else 0.0

    @property
    def beat(self) -> int:
        """A count that goes up at the CALM pace."""
        return int(self.seconds / CALM)

    @property
    def time_left(self) -> float:
        """The seconds that a job may work for, before it next yields."""
        return self.app.clock.time_left

    def earn(self, seconds: float) -> None:
        """Let time pass."""
        self.seconds, self.last_tick, rate = self.seconds + seconds, seconds, self.rate
        self.owed = inf if rate == inf else min(self.owed + seconds * rate, max(1, max(seconds, MOST_OWED) * rate))

    def advance(self) -> float:
        """Run the job up to its next yield, and give what it yields."""
        job = self._job
        try:
            steps = next(job)
        except BaseException as error:
            if self._job is job:  # Or else it has started another, as its last act.
                self.stop()
            if not isinstance(error, StopIteration):
                raise
            return WAIT
        steps = 1 if steps is None else steps
        if self._job is job and steps != WAIT:
            self.owed -= steps
        return steps

    @handler
    def pause(self) -> None:
        """Pause, or carry on."""
        self.paused = bool(self.mode) and not self.paused
        self.app.clock.add(self)

    @handler
    def step(self) -> None:
        """Pause, after one more step."""
        self.owed = 1
        while self.mode and self.advance() == 0:
            pass
        self.paused, self.owed = bool(self.mode), 0

    @handler
    def set_speed(self, event: Event) -> None:
        self.choose_speed(typed_number(event.value))

    def choose_speed(self, speed: Any) -> None:
        """Take a place in SPEEDS, from the control or from a record."""
        self.speed, self.owed = check_whole("speed", speed, 0, len(SPEEDS) - 1), 0.0

    def speed_control(self) -> Markup:
        """The speed control, which is the same on every screen."""
        words = phrase(SPEEDS[self.speed][0])
        return slider(phrase("Speed"), f"{self.name}.set_speed", self.speed, words, len(SPEEDS) - 1)


class Working(Generic[Result]):
    """An answer that takes a while to work out. It is tied to its input, so a stale one is never given."""

    def __init__(self, app: "App") -> None:
        self.player = Player(app)
        self._input: object = object()
        self._result: Result | None = None
        self._is_done = False

    def result(self, given: object, job: Callable[[], Generator[Any, None, Result]]) -> Result | None:
        """What the job returns for this input, or None until it has. Ask from a view: unwanted work is dropped."""
        self.player.app.clock.wanted.add(self.player)
        if given != self._input or not (self._is_done or self.player.mode):
            self._input, self._result, self._is_done = given, None, False
            self.player.start("working", self._work(job))
        return self._result

    def _work(self, job: Callable[[], Generator[Any, None, Result]]) -> Job:
        try:
            self._result = yield from job()
        except Exception:
            self._is_done = True  # Or it would be tried again, and fail again, for ever.
            raise
        self._is_done = True


class Clock:
    """The lab's one pacing loop, held as `app.clock`. It shares each tick among the players that are running."""

    def __init__(self) -> None:
        self.players: list[Player] = []
        self.wanted: set[Player] = set()  # Those whose result the view that is being drawn has asked for.
        self._were_wanted: set[Player] = set()
        self._end = 0.0

    def add(self, player: Player) -> None:
        self.players = [*(other for other in self.players if other.mode and other is not player), player]

    def busy(self) -> bool:
        return any(player.is_running for player in self.players)

    @property
    def time_left(self) -> float:
        return max(0.002, self._end - time.perf_counter())

    def tick(self, seconds: float) -> None:
        """Let some seconds pass, working for about SLICE at most. Each job that is due gets at least one turn."""
        running, end = [player for player in self.players if player.is_running], time.perf_counter() + SLICE
        for place, player in enumerate(running):
            now = time.perf_counter()
            self._end = now + (end - now) / (len(running) - place)
            player.earn(seconds)
            while player.is_running and player.owed > 0:
                if player.advance() == WAIT or time.perf_counter() >= self._end:
                    break

    def drop_unwanted(self) -> None:
        """Called after each view."""
        for player in self._were_wanted - self.wanted:
            player.stop()
        self._were_wanted, self.wanted = self.wanted, set()

    def stop(self) -> None:
        """Stop every job, as when the pupil leaves a screen."""
        for player in self.players:
            player.stop()
