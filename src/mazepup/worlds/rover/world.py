"""`Rover`: a challenge, an arena and the settings, put together as a live world."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

from mazepup.basics.computer import missing_extra
from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.luck import seed_or_new
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.settings import Setting, check_word
from mazepup.basics.words import quoted
from mazepup.basics.world import State
from mazepup.basics.world_info import Ended
from mazepup.worlds.built_in import BuiltInWorld, Preset, check_cell, options_as_python
from mazepup.worlds.rover.arena import Arena, arena_of, read_rows
from mazepup.worlds.rover.body import STEP
from mazepup.worlds.rover.challenges import CHALLENGES, LEARNING, LONG_DRIVE, MOVES, USUAL, Challenge, wheel_shares
from mazepup.worlds.rover.driving import MOST_CODES, Driving, Pay, Rules
from mazepup.worlds.rover.own_code import OwnSenses, check_function, check_wheels, own_reward
from mazepup.worlds.rover.senses import SENSES, Senses
from mazepup.worlds.rover.starts import Starts, starts_in
from mazepup.worlds.rover.trip import Trip

if TYPE_CHECKING:
    from mazepup.basics.files import FileName
    from mazepup.pictures.page.picture import Picture

MOST_ARENAS, MOST_LISTED_STATES = 20, 200_000
MOST_NETWORK_EPISODES = 160
SIMULATORS = ("built-in", "ir-sim", "ir-sim-window")
REACHED = {
    "distance": Ended(
        deferred("{subject} drives six metres in {steps}."),
        deferred("{subject} drives six metres in {steps}, for a reward of {reward}."),
    ),
    "dark": Ended(
        deferred("{subject} drives six metres in the dark in {steps}."),
        deferred("{subject} drives six metres in the dark in {steps}, for a reward of {reward}."),
    ),
    "lamp": Ended(
        deferred("{subject} reaches the lamp in {steps}."),
        deferred("{subject} reaches the lamp in {steps}, for a reward of {reward}."),
    ),
    "lap": Ended(
        deferred("{subject} drives a clean lap in {steps}."),
        deferred("{subject} drives a clean lap in {steps}, for a reward of {reward}."),
    ),
}
CRASHES = Ended(
    deferred("{subject} crashes after {steps}."), deferred("{subject} crashes after {steps}, for a reward of {reward}.")
)
LIT_UP = Ended(
    deferred("{subject} crashes, or is lit up, after {steps}."),
    deferred("{subject} crashes, or is lit up, after {steps}, for a reward of {reward}."),
)
LOSES_THE_LINE = Ended(
    deferred("{subject} loses the line after {steps}."),
    deferred("{subject} loses the line after {steps}, for a reward of {reward}."),
)
OUT_OF_TIME = Ended(
    deferred("{subject} runs out of time after {steps}."),
    deferred("{subject} runs out of time after {steps}, for a reward of {reward}."),
)


def _some_of(name: str, noun: str, if_none: str, words: Any, choices: Sequence[str]) -> tuple[str, ...]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise BadTypeError(
            phrase(
                "{name} is a list, like {example}, or a function. You gave {value}.",
                name=name,
                example=list(choices[1:3]),
                value=quoted(words),
            )
        )
    picked = {check_word(noun, word.replace("-", " ") if isinstance(word, str) else word, choices) for word in words}
    if not picked:
        raise BadValueError(if_none)
    return tuple(word for word in choices if word in picked)


def _check_senses(name: str, senses: Any) -> Any:
    if callable(senses):
        return check_function(name, senses, "rover")
    return _some_of(name, phrase("sense"), phrase("The rover needs at least one sense."), senses, SENSES)


def _check_moves(name: str, moves: Any) -> Any:
    if callable(moves):
        return check_wheels(check_function(name, moves)())
    if isinstance(moves, Mapping):
        return check_wheels(moves)
    return _some_of(name, phrase("move"), phrase("The rover needs at least one move."), moves, MOVES)


def _reward(about: str) -> Setting[float]:
    return Setting(None, about, low=-1e6, high=1e6, chosen=True)


class Rover(BuiltInWorld):
    """A robot on two wheels, with a challenge: "no-crash", "find-light", "keep-dark", "line", "laps" or "car".

    >>> rover = Rover("no-crash", arena="..X..")
    >>> rover.actions(rover.reset())
    ('forward', 'turn left', 'turn right')
    """

    FAMILY = "rover"
    PRESETS: ClassVar = {
        "laps": Preset(deferred("A rover with three rays drives round a track."), {"challenge": "laps"}),
        "no-crash": Preset(deferred("A rover drives round a room, and must hit nothing."), {"challenge": "no-crash"}),
        "find-light": Preset(deferred("A rover with two light sensors finds a lamp."), {"challenge": "find-light"}),
        "keep-dark": Preset(deferred("A rover keeps moving, and keeps out of the light."), {"challenge": "keep-dark"}),
        "line": Preset(deferred("A rover follows a line on the floor."), {"challenge": "line"}),
        "car": Preset(deferred("A self-driving car, tested on tracks that it has never seen."), {"challenge": "car"}),
    }
    OTHER_NAMES: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("actions", "action"), deferred("Type moves instead.")),
        **dict.fromkeys(("sensors", "sense"), deferred("Type senses instead.")),
        **dict.fromkeys(("track", "map"), deferred("Type arena instead.")),
    }

    driving_pass_mark: ClassVar[float] = 0.8  # The share of tests that a rover must pass, to be said to drive.

    senses = Setting[Any](
        None, deferred("What the agent is told."), kind="words", choices=SENSES, chosen=True, check=_check_senses
    )
    moves = Setting[Any](
        None, deferred("What it can do."), kind="words", choices=MOVES, chosen=True, check=_check_moves
    )
    bands = Setting[int](
        None, deferred("How many distances a ray can tell apart."), kind="whole", low=2, high=20, chosen=True
    )
    reach = Setting[float](None, deferred("How far a ray can see, in cm."), low=10, high=1000, chosen=True)
    readings = Setting(
        "words",
        deferred("States as words for a table. For a network, as numbers in cm, or as the numbers of the bands."),
        kind="word",
        choices=("words", "numbers", "bands"),
    )
    speed = Setting[float](None, deferred("How fast it drives forward, in cm a second."), low=1, high=1000, chosen=True)
    steering = Setting[float](None, deferred("How sharply it turns."), low=0, high=1.8, chosen=True)
    noise = Setting(0.05, deferred("How far out its wheels and rays can be, as a share."), low=0, high=1)
    crash_reward = _reward(deferred("What a crash, or losing the line, earns. It ends the episode."))
    step_reward = _reward(deferred("What every other step earns."))
    forward_reward = _reward(deferred("Added for a step forward at full speed."))
    progress_reward = _reward(deferred("Added for such a step round the track, or towards the lamp."))
    near_reward = _reward(deferred("Added for a step that ends within 7 cm of a wall or post."))
    turn_reward = _reward(deferred("Added for each 30 degrees that it turns."))
    light_reward = _reward(deferred("Added for a step in bright light."))
    line_reward = _reward(deferred("Added for a step with the line under a floor sensor."))
    simulator = Setting("built-in", deferred("What works out the driving."), kind="word", choices=SIMULATORS)

    def __init__(self, challenge: str = "laps", **settings: Any) -> None:
        name = (
            challenge.strip().lower().replace(" ", "-").replace("_", "-") if isinstance(challenge, str) else challenge
        )
        if isinstance(challenge, str) and "\n" in challenge.strip():
            raise BadValueError(phrase('Name the challenge first, then give the arena: Rover("laps", arena=text)'))
        self._name = check_word(phrase("challenge"), name, list(CHALLENGES))
        self._arenas: tuple[str, ...] = ()
        self._start: Cell | None = None
        self._reward: Callable[[Any], Any] | None = None
        self._world_file: FileName | None = None
        self._trip: Trip | None = None
        self._seed: int | None = None
        super().__init__(**dict(sorted(settings.items(), key=lambda item: item[0] == "start")))
        _ = self.rules  # Whatever does not fit together is refused now.

    @property
    def name(self) -> str:
        """The name of its challenge."""
        return self._name

    @property
    def challenge(self) -> Challenge:
        """Its challenge."""
        return CHALLENGES[self._name]

    def _choose(self, name: str) -> Any:
        return self.challenge.settings.get(name, USUAL.get(name, 0.0))

    # Settings that are more than a number or a word.

    @property
    def arenas(self) -> list[Arena]:
        """The arenas that it trains in. Each episode is in one of them."""
        return [arena_of(text) for text in self._arenas or self.challenge.arenas]

    @property
    def arena(self) -> str:
        """Its arena as text, or the first if it has several. Set it to text, or to a list of texts."""
        return self.arenas[0].text

    @arena.setter
    def arena(self, arena: str | Sequence[str] | None) -> None:
        texts: Sequence[Any] = () if arena is None else arena if isinstance(arena, list | tuple) else [arena]
        if len(texts) > MOST_ARENAS:
            raise BadValueError(phrase("A rover can have up to {most_arenas} arenas.", most_arenas=MOST_ARENAS))
        if len(texts) > 1 and all(len(read_rows(text)) == 1 for text in texts):
            texts = ["\n".join(texts)]  # These are the rows of one arena.
        self._place(tuple("\n".join(read_rows(text)) for text in texts), self._start)

    @property
    def start(self) -> Cell | None:
        """The (row, column) that it starts on. With None it starts on the arena's X or, with no X, anywhere."""
        return self._start

    @start.setter
    def start(self, start: Cell | None) -> None:
        self._place(self._arenas, None if start is None else check_cell("start", start))

    def _place(self, arenas: tuple[str, ...], start: Cell | None) -> None:
        for text in arenas or self.challenge.arenas:
            starts_in(arena_of(text), self.challenge.aim, start)
        self._arenas, self._start = arenas, start
        self._changed()

    @property
    def reward(self) -> Callable[[Any], Any] | None:
        """A function `reward(rover)` to use in place of all the reward settings."""
        return self._reward

    @reward.setter
    def reward(self, reward: Callable[[Any], Any] | None) -> None:
        self._reward = None if reward is None else check_function("reward", reward, "rover")
        self._changed()

    @property
    def world_file(self) -> "FileName | None":
        """An ir-sim world file of your own, to drive in instead of an arena."""
        return self._world_file

    @world_file.setter
    def world_file(self, name: "FileName | None") -> None:
        if name is not None and self.challenge.aim != "distance":
            raise BadValueError(
                phrase('A world file has no track and no lamp. Use it with Rover("no-crash", world_file=...).')
            )
        self._world_file = name
        self._changed()

    # What follows from the settings.

    @property
    def rules(self) -> Rules:
        """The settings, ready for a trip."""
        rules: Rules | None = self._worked_out.get("rules")
        if rules is None:
            rules = self._worked_out["rules"] = self._make_rules()
        return rules

    @property
    def uses_ir_sim(self) -> bool:
        """Whether ir-sim works out the driving."""
        return self.simulator != "built-in" or self._world_file is not None

    @property
    def sensing(self) -> Senses:
        """Its named senses. With a function of your own, these are the usual rays."""
        names = USUAL["senses"] if callable(self.senses) else self.senses
        return Senses(names, self.bands, self.reach, self.readings)

    def _make_rules(self) -> Rules:
        wheels = self.moves
        if not isinstance(wheels, dict):
            shares = wheel_shares(self.steering)
            wheels = {name: (shares[name][0] * self.speed, shares[name][1] * self.speed) for name in wheels}
        aim, pay = self.challenge.aim, Pay._make(getattr(self, f"{name}_reward") for name in Pay._fields)
        starts = [Starts(arena, starts_in(arena, aim, self._start)) for arena in self.arenas]
        rules = Rules(aim, starts, wheels, self.sensing, self.speed * STEP, self.noise, pay)
        if callable(self.senses):
            rules.own_senses = OwnSenses(self.senses, for_table=self.readings == "words")
        if self._reward:
            rules.own_reward = partial(own_reward, self._reward)
        if self.uses_ir_sim:
            try:
                from mazepup.worlds.rover.simulator import Simulator
            except ImportError as error:
                raise missing_extra(phrase("The ir-sim simulator"), "sim") from error

            window = self.simulator == "ir-sim-window"
            rules.own_body = Simulator(self.reach, callable(self.senses), window, self._world_file).body
        return rules

    @property
    def exam(self) -> Self:
        """Where `route` and `test` try an agent. For the car, that is on tracks which it has never trained on."""
        if not self.challenge.unseen or self._arenas == self.challenge.unseen:
            return self
        if "exam" not in self._worked_out:
            given = self.given() | {"arena": self.challenge.unseen, "reward": self._reward}
            self._worked_out["exam"] = type(self)(self._name, **given)
        exam: Self = self._worked_out["exam"]
        return exam

    @property
    def suggested(self) -> Mapping[str, Any]:
        """Agent settings that suit it."""
        longest = max(arena.loop.length or LONG_DRIVE for arena in (*self.arenas, *self.exam.arenas))
        # A rover that only goes round in circles drives at half speed, and so runs out of steps in a room.
        allowed = 2.5 * longest if self.challenge.aim == "lap" else 1.6 * max(LONG_DRIVE, self.arenas[0].width)
        episodes, limit = self.challenge.episodes, int(allowed / (self.speed * STEP))
        # A network's errors feed on each other less with a lower gamma.
        network = {"gamma": 0.9, "episodes": min(2 * episodes, MOST_NETWORK_EPISODES)}
        return {**LEARNING, "episodes": episodes, "step_limit": limit, "network": network}

    @property
    def ended(self) -> Mapping[str, Ended]:
        """Its own words for how a route ends."""
        aim, on_line = self.challenge.aim, self.arenas[0].kind == "line"
        failed = LIT_UP if aim == "dark" else LOSES_THE_LINE if on_line else CRASHES
        return {"goal": REACHED[aim], "hazard": failed, "step limit": OUT_OF_TIME}

    @property
    def states(self) -> list[str]:
        """Every state that it could be in. It is empty if there are too many to list, or they cannot be known."""
        listed = not callable(self.senses) and self.readings == "words"
        return self.sensing.every_state() if listed and self.sensing.how_many() <= MOST_LISTED_STATES else []

    @property
    def inputs(self) -> Callable[[Sequence[float]], list[float]] | None:
        """Unless its readings are words, what turns a state into a network's inputs. Each runs from -1 to 1."""
        return None if self.readings == "words" or callable(self.senses) else self.sensing.scaled

    @property
    def input_names(self) -> Sequence[str]:
        """What those inputs are called."""
        return self.sensing.names if self.inputs else ()

    # Being a live world.

    def actions(self, state: State = None) -> tuple[str, ...]:
        """The names of its moves."""
        return self.rules.actions

    def begin(self, seed: int | None = None) -> Trip:
        """Start an episode that keeps its own place."""
        return Trip(self.rules, seed_or_new(seed))

    def driving(self) -> Driving | None:
        """A new driver of episodes, for compiled code. None if this rover has a part that cannot be compiled."""
        if type(self) is not Rover or self.has_own_parts or self.uses_ir_sim:
            return None
        return Driving(self.rules) if self.rules.senses.how_many_codes < MOST_CODES else None

    def reseed(self, seed: int) -> None:
        """Fix the luck of the next `reset`."""
        self._seed = seed

    def reset(self) -> State:
        """Start an episode, for a loop of your own."""
        self._trip, self._seed = self.begin(self._seed), None
        return self._trip.state

    def step(self, action: str) -> tuple[State, float, bool]:
        """Take an action in that episode. Gives (next_state, reward, done)."""
        if self._trip is None or self._trip.stopped_by or not self._trip.is_in(self):
            raise BadValueError(phrase("No episode is under way. Start one like this: state = rover.reset()"))
        return self._trip.step(check_word(phrase("move"), action, self.actions()))

    def picture(self) -> "Picture":
        """The rover where `step` has taken it, or at a start."""
        trip = self._trip if self._trip and self._trip.is_in(self) else self.begin(1)
        return trip.picture(caption=phrase(self.challenge.about))

    # Writing it down.

    @property
    def has_own_parts(self) -> bool:
        """Whether it uses a function or a file of the user's. Those are never saved."""
        return callable(self.senses) or self._reward is not None or self._world_file is not None

    def _options(self) -> dict[str, Any]:
        arena = {"arena": list(self._arenas) if len(self._arenas) > 1 else self._arenas[0]} if self._arenas else {}
        others = {"start": self._start, "reward": self._reward, "world_file": self._world_file}
        return arena | {name: value for name, value in others.items() if value} | self.given()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_trip": None}

    def to_data(self) -> dict[str, Any]:
        return {"challenge": self._name, "settings": self._options()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        if "world_file" in data["settings"]:
            raise BadValueError(phrase("A saved rover cannot name a file."))
        return cls(data["challenge"], **data["settings"])

    def python(self, name: str, since: Self | None = None) -> list[str]:
        if self.has_own_parts:
            raise BadValueError(
                phrase("This rover has a function or a file of your own, so you already have its program.")
            )
        return [f"{name} = Rover({', '.join([repr(self._name), *options_as_python(self._options())])})"]
