"""BoxPushing as a world: its settings, its picture, and how it is written down. The rules are in box_rules.py."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil, inf
from typing import Any, ClassVar, Self

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.files import FileName
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.say import say
from mazepup.basics.scene import HAZARD, OPEN, Cell, Scene, Thing
from mazepup.basics.settings import Setting, check_word
from mazepup.basics.words import quoted
from mazepup.basics.world import Shortcut
from mazepup.basics.world_info import Ended
from mazepup.worlds.box_pushing.box_rules import ACTIONS, LEVELS, USUAL_LEVEL, YEARS, Board, State
from mazepup.worlds.box_pushing.numbered import shortcut_for
from mazepup.worlds.built_in import BuiltInWorld, Preset, check_cell, options_as_python

SWITCH = ("on", "off")
CHOSEN = ("fall_reward", "goal_reward", "step_limit")


def check_switch(name: str, value: Any) -> str:
    """Take "on" or "off", or True or False for them."""
    return ("on" if value else "off") if isinstance(value, bool) else check_word(name, value, SWITCH)


def check_level(name: str, level: Any) -> str:
    """Take a level's name, or the year in which the assignment used it."""
    word = str(level).strip().lower().replace(" ", "-").replace("_", "-")
    return check_word(name, YEARS.get(word, word), list(LEVELS))


SOON_NONE = {"start": 0.05, "end": 0, "episodes": 100}  # A schedule for exploring.


class BoxPushing(BuiltInWorld):
    """Push the box to the goal without a fall. Give a level's name, or type a map: A agent, B box, G goal, x danger.

    >>> world = BoxPushing()
    >>> world.outcomes(world.start, "up")  # -1, less 1 to the box, less 12 from the box to the goal.
    [(1.0, ((4, 0), (4, 1)), -14.0, False)]
    """

    FAMILY = "box_pushing"
    PRESETS: ClassVar = {
        "boxpushing": Preset(deferred("Push a box to the goal, past a cliff.")),
    }
    OTHER_NAMES: ClassVar[Mapping[str, str]] = {
        "slip": deferred("Type noise instead."),
        "hazardreward": deferred("Type fall_reward instead."),
        "rewardagentboxdistance": deferred("Type agent_box_distance instead."),
        "rewardboxgoaldistance": deferred("Type box_goal_distance instead."),
    }
    # SARSA allows for its own random steps. If those went on, a quick fall would really be its best choice.
    # The last two lean low, so their first hopes must fade slowly, or they never look past that fall.
    suggested: ClassVar[Mapping[str, Any]] = {
        "sarsa": {"explore": SOON_NONE},
        "sarsa-lambda": {"explore": SOON_NONE, "trace": 0.3},
        "monte-carlo": {"starts": "anywhere", "edition": 2},  # From the usual start, it never sees the goal.
        "n-step-sarsa": {"explore": 0.02, "learning_rate": 0.02, "patience": 0.0},
        "double-q": {"explore": 0.3, "learning_rate": 0.03, "patience": 0.0, "edition": 2},
    }

    ended: ClassVar[Mapping[str, Ended]] = {
        "goal": Ended(
            deferred("{subject} delivers the box in {steps}."),
            deferred("{subject} delivers the box in {steps}, for a reward of {reward}."),
        ),
        "hazard": Ended(
            deferred("{subject} ends in a fall after {steps}."),
            deferred("{subject} ends in a fall after {steps}, for a reward of {reward}."),
        ),
        "step limit": Ended(
            deferred("{subject} runs out of time after {steps}."),
            deferred("{subject} runs out of time after {steps}, for a reward of {reward}."),
        ),
    }

    level = Setting(
        USUAL_LEVEL, deferred("Which layout, from easy to hard."), kind="word", choices=[*LEVELS], check=check_level
    )
    fall_reward = Setting[float](None, deferred("Added when the pup or the box lands on danger."), chosen=True)
    goal_reward = Setting[float](None, deferred("Added when the box reaches the goal."), chosen=True)
    step_limit = Setting[int](
        None, deferred("The most steps in one episode."), kind="whole", low=1, high=1e7, chosen=True
    )
    noise = Setting(0.0, deferred("The chance that an action becomes one of the other three."), low=0, high=1)
    agent_box_distance = Setting[str | bool](
        "on", deferred("Whether a step costs the distance to the box."), kind="word", choices=SWITCH, check=check_switch
    )
    box_goal_distance = Setting[str | bool](
        "on",
        deferred("Whether a step costs the box's distance to the goal."),
        kind="word",
        choices=SWITCH,
        check=check_switch,
    )

    def __init__(self, layout: str | int | Iterable[str] | Board | None = None, **settings: Any) -> None:
        self._own: Board | None = None
        if isinstance(layout, Board):
            self._own = _read(layout.draw())
            settings = {name: getattr(layout, name) for name in Board._field_defaults} | settings
        elif isinstance(layout, int) or (isinstance(layout, str) and len(layout.strip().splitlines()) == 1):
            settings = {"level": layout} | settings
        elif layout is not None:
            self._own = _read(layout)
        self.change(**settings)

    @classmethod
    def open(cls, file: FileName, **settings: Any) -> Self:
        """Read a map from a text file, or from a spreadsheet saved as CSV."""
        from mazepup.worlds.box_pushing.maps import read_board_file

        rows, saved = read_board_file(file)
        return cls(rows, **saved | settings)

    def save(self, name: FileName) -> None:
        """Write a map that `BoxPushing.open` opens as this world (.txt or .csv), or a picture (.svg or .html)."""
        from mazepup.worlds.maps.saved import as_facts, is_map_name, save_map

        if not is_map_name(name):
            return super().save(name)
        settings = {setting: value for setting, value in self.given().items() if setting != "level"}
        typed = BoxPushing(self.text.splitlines(), **settings)  # A level has rewards of its own, which a map lacks.
        settings |= {name: getattr(self, name) for name in CHOSEN if getattr(self, name) != getattr(typed, name)}
        return save_map(self, name, self.text.splitlines(), as_facts(settings))

    def _layout(self) -> Board:
        return LEVELS[self.level] if self._own is None or "level" in self._given else self._own

    def _choose(self, name: str) -> Any:
        layout = self._layout()
        if layout is not self._own or name == "goal_reward":
            return getattr(layout, name)
        # On a map of your own, there must be time to deliver the box, and a fall must never be the cheap way out.
        steps, cost = _shortest_delivery(layout)
        return 50 * max(1, ceil(steps / 20)) if name == "step_limit" else -200.0 * max(1, ceil(cost / 180))

    @property
    def board(self) -> Board:
        """The rules as they now stand."""
        board: Board | None = self._worked_out.get("board")
        if board is None:
            board = self._worked_out["board"] = self._layout()._replace(
                fall_reward=self.fall_reward,
                goal_reward=self.goal_reward,
                step_limit=self.step_limit,
                noise=self.noise,
                agent_box_distance=self.agent_box_distance == "on",
                box_goal_distance=self.box_goal_distance == "on",
            )
        return board

    @property
    def start(self) -> State:
        """(the agent's square, the box's square) when an episode begins."""
        return self._layout().start

    @property
    def goal(self) -> Cell:
        """Where the box must go."""
        return self._layout().goal

    @property
    def size(self) -> tuple[int, int]:
        """(rows, columns)."""
        return self._layout()[:2]

    @property
    def text(self) -> str:
        """The map as it would be typed."""
        return self._layout().draw()

    def actions(self, state: State) -> tuple[str, ...]:
        """All four moves, always. A blocked one costs a step like any other."""
        if len(state) != 2 or type(state[0]) is not tuple:
            raise BadTypeError(
                phrase(
                    "A state is the agent's square and the box's, like {start}, not {state}.",
                    start=self.start,
                    state=quoted(state),
                )
            )
        return () if self.board.ending(state) else ACTIONS

    def outcomes(self, state: State, action: str) -> list[tuple[float, State, float, bool]]:
        """What a move might lead to, as (probability, next state, reward, done)."""
        return self.board.outcomes(state, action)

    def shortcut(self) -> Shortcut | None:
        """The same outcomes by number, so that a class's hundreds of maps are walked quickly."""
        return shortcut_for(self.board)

    def ending(self, state: State) -> str:
        """A delivery is the "goal", and a fall is a "hazard"."""
        return "goal" if self.board.ending(state) == "delivery" else "hazard"

    def mishap(self, state: State, action: str, next_state: State) -> str:
        """Words for a step that noise sent another way."""
        went = [move for move in ACTIONS if self.board.move(state, move) == next_state]
        return "" if action in went or not went else phrase("slipped {way}", way=went[0])

    def with_box_at(self, box: Cell) -> Scene:
        """The board with the box on a square of your choice, for drawing the values and the policy that go with it."""
        return self.scene((self.start[0], check_cell(deferred("The box"), box, self.size)))._replace(pup=None)

    def scene(self, state: State | None = None) -> Scene:
        """The board in a state (the start, unless given). Each square stands for the pup being there, by this box."""
        board = self._layout()
        agent, box = state or board.start
        cells = [[(row, column) for column in range(board.width)] for row in range(board.height)]
        rows = tuple("".join(HAZARD if cell in board.dangers else OPEN for cell in row) for row in cells)
        things = (Thing("start", board.start[0]), Thing("goal", board.goal), Thing("box", box))
        states = {cell: (cell, box) for row in cells for cell in row if cell != box and cell not in board.dangers}
        return Scene(rows, things, agent, slippery=self.noise > 0, states=states)

    def to_data(self) -> dict[str, Any]:
        return {"map": self._own and self._own.draw()} | super().to_data()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["map"] and data["map"].splitlines(), **data["settings"])

    def python(self, name: str, since: Self | None = None) -> list[str]:
        if self._own is None if since is None else since._own == self._own:
            return super().python(name, since)
        typed = ['"""', *(f"    {row}" for row in self._own.draw().splitlines()), '"""'] if self._own else []
        options = ", ".join(["\n".join(typed)] * bool(typed) + options_as_python(self.given()))
        return f"{name} = BoxPushing({options})".splitlines()


def _read(layout: str | Iterable[str]) -> Board:
    from mazepup.worlds.box_pushing.maps import read_board

    try:
        text = layout if isinstance(layout, str) else "\n".join(map("".join, layout))
    except TypeError:
        raise BadValueError(
            phrase('Give a level\'s name, like "corner", or type a map. You gave {layout}.', layout=quoted(layout))
        ) from None
    board, notes = read_board(text)
    if notes:
        say(" ".join(notes))
    return board


@lru_cache(maxsize=16)
def _shortest_delivery(board: Board) -> tuple[int, float]:
    """The fewest steps that deliver the box, and the least that they cost. Both are 0 if it cannot be done."""
    seen, steps = {board.start}, 0
    costs = {board.start: 0.0}
    while costs:
        before, costs, steps = costs, {}, steps + 1
        for state, cost in before.items():
            for landing in (board.move(state, action) for action in ACTIONS):
                if landing not in seen and board.ending(landing) != "fall":
                    costs[landing] = min(costs.get(landing, inf), cost - board.reward(landing))
        if delivered := [cost for state, cost in costs.items() if board.ending(state)]:
            return steps, min(delivered)
        seen.update(costs)
    return 0, 0.0
