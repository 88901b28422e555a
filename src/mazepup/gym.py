"""mazepup's worlds as Gymnasium environments. Importing this registers them: `gymnasium.make("mazepup/Maze-v0")`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from mazepup.basics.computer import missing_extra
from mazepup.basics.errors import BadTypeError, BadValueError, NotFoundError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import DIRECTIONS
from mazepup.basics.settings import check_word
from mazepup.basics.words import number, quoted
from mazepup.basics.world import Action, State, actions_of, as_state, check_outcomes, starts_of
from mazepup.basics.world_info import Extras, info_of, is_known, scene_of
from mazepup.learning.model import model_of
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.picture import Picture, Words
from mazepup.training.episode import Episode
from mazepup.worlds.adapting import as_world, snapshot
from mazepup.worlds.catalogue import CATALOGUE

try:
    import gymnasium
    import numpy
except ImportError as error:
    raise missing_extra("mazepup.gym", "gym") from error

TIME_LIMIT = 1000  # For a world with no step limit of its own.
Info = dict[str, Any]
Outcomes = list[tuple[float, int, float, bool]]


class WorldEnv(gymnasium.Env[Any, Any]):
    """Any world as an environment. Observations and actions are numbers: places in `states` and `action_names`.

    In a world whose states are decimals, such as CartPole, an observation is the state itself, as an array.

    >>> from mazepup import Maze
    >>> env = WorldEnv(Maze("X11\\n00Y"))
    >>> observation, info = env.reset(seed=1)
    >>> env.action_names, info["action_mask"].tolist()
    (['up', 'down', 'left', 'right'], [0, 0, 0, 1])
    >>> env.step(3)[:4]
    (1, -0.05, False, False)
    """

    metadata = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 8}  # noqa: RUF012

    def __init__(self, world: Any, render_mode: str | None = None) -> None:
        self.world = snapshot(as_world(world))  # The spaces are fixed, so later edits must not reach it.
        self.render_mode = render_mode and check_word("render_mode", render_mode, self.metadata["render_modes"])
        self.states, self.action_names = _states_and_actions(self.world)
        self._numbers = {state: place for place, state in enumerate(self.states)}
        if ranges := info_of(self.world).state_ranges:
            low, high = numpy.array(ranges, numpy.float32).T
            margin = 4 * (high - low)  # The ranges are only the usual ones.
            self.observation_space = gymnasium.spaces.Box(low - margin, high + margin)
        else:
            self.observation_space = gymnasium.spaces.Discrete(len(self.states))
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self._max_episode_steps: int | None = info_of(self.world).step_limit
        self._episode: Episode | None = None
        self._last = ""
        self._window: Any = None

    def encode(self, state: State) -> Any:
        """The observation for one of the world's states."""
        if not self.states:
            return numpy.array(state, numpy.float32)
        if as_state(state) not in self._numbers:
            raise NotFoundError(phrase("{state} is not a state of this world.", state=quoted(state)))
        return self._numbers[as_state(state)]

    def decode(self, observation: int) -> State:
        """The world's state for an observation."""
        return self.states[observation] if self.states else as_state(observation)

    def ending(self, observation: int) -> str:
        """Why an episode ends at this observation: "goal", "hazard" or "dead end"."""
        return info_of(self.world).ending_at(self.decode(observation))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[int, Info]:
        super().reset(seed=seed)
        dice: Any = self.np_random  # It has the one method that an episode needs: random().
        self._episode, self._last = Episode(self.world, dice, self._max_episode_steps), ""
        return self._report(self._episode)

    def step(self, action: int) -> tuple[int, float, bool, bool, Info]:
        episode, last = self._playing(), len(self.action_names) - 1
        if not self.action_space.contains(action):
            raise BadValueError(
                phrase(
                    "An action is a number from 0 to {last}, for {action_names}, not {action}.",
                    last=last,
                    action_names=self.action_names,
                    action=quoted(action),
                )
            )
        if not episode.actions:  # Past an ending, nothing more happens.
            return self.encode(episode.state), 0.0, True, False, self._report(episode)[1]
        name, owed = self.action_names[int(action)], 0.0 if episode.steps else episode.extras.start_reward
        episode.stopped_by = ""  # A time limit does not stop anyone from playing on.
        if name in episode.actions:
            reward = owed + episode.take(name)
        else:
            reward = owed + episode.record(episode.state, self._idle_reward(episode.state), False)
        self._last = phrase("Chose {action}: reward {reward}.", action=name, reward=number(reward))
        observation, info = self._report(episode)
        return observation, reward, not episode.actions, bool(episode.actions and episode.stopped_by), info

    def action_masks(self) -> Any:
        """1 for each action that can be taken now, and 0 for one that would only stay put."""
        offered = self._playing().actions or self.action_names
        return numpy.array([name in offered for name in self.action_names], dtype=numpy.int8)

    def _playing(self) -> Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded(phrase("Call reset() first."))
        return self._episode

    def _report(self, episode: Episode) -> tuple[int, Info]:
        if self.render_mode == "human":
            self.render()
        info = {"state": episode.state, "action_mask": self.action_masks(), "stopped_by": episode.stopped_by}
        if not episode.actions:
            info["is_success"] = episode.stopped_by == "goal"
        return self.encode(episode.state), info

    def _idle_reward(self, state: State) -> float:
        """A masked action costs a step, so that standing still is never a free way to wait."""
        usual: float | None = info_of(self.world).step_reward
        if usual is not None or not is_known(self.world):
            return usual or 0.0
        rewards = [
            outcome[2] for action in actions_of(self.world, state) for outcome in self.world.outcomes(state, action)
        ]
        return float(min(0, *rewards))

    @cached_property
    def P(self) -> dict[int, dict[int, Outcomes]]:  # noqa: N802
        """As in Gymnasium's own worlds: `P[observation][action]` lists (probability, next, reward, terminated)."""
        if not is_known(self.world) or info_of(self.world).extras != Extras():
            raise AttributeError(
                phrase("This world has no P table: what happens in it depends on more than the state.")
            )
        model = model_of(self.world)
        offers = dict(zip(model.states, model.actions, strict=True))  # Walls and endings offer nothing.
        return {place: self._row(place, state, offers) for place, state in enumerate(self.states)}

    def _row(self, place: int, state: State, offers: Mapping[State, Sequence[Action]]) -> dict[int, Outcomes]:
        offered = offers.get(state, ())

        def outcomes(action: Action) -> Outcomes:
            if action not in offered:
                return [(1.0, place, self._idle_reward(state) if offered else 0.0, not offered)]
            listed = check_outcomes(self.world.outcomes(state, action), state, action)
            return [
                (chance, self._numbers[after], reward, done or after not in offers)
                for chance, after, reward, done in listed
            ]

        return dict(enumerate(map(outcomes, self.action_names)))

    @cached_property
    def initial_state_distrib(self) -> Any:
        """The chance of starting at each observation."""
        chances = numpy.zeros(len(self.states))
        for state, chance in starts_of(self.world).items():
            chances[self._numbers[state]] = chance
        return chances

    def _picture(self) -> Picture:
        if trip := self._playing().trip:
            drawn: Picture = trip.picture(None, self._last)
            return drawn
        state = self._playing().state
        scene = scene_of(self.world, state)
        return (
            GridPicture(scene, caption=self._last)
            if scene
            else Words(self._last, phrase("The state is {state}.", state=state))
        )

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return self._picture().text() + "\n"
        if self.render_mode == "rgb_array":
            from mazepup.pictures.outputs.pixels import scene_pixels, text_pixels

            picture = self._picture()
            return numpy.array(
                scene_pixels(picture.scene) if isinstance(picture, GridPicture) else text_pixels(picture.text())
            )
        if self.render_mode == "human":
            self._show()
        return None

    def _show(self) -> None:
        from mazepup.pictures.outputs.window import open_window

        self._window = self._window or open_window()
        if self._window is None:  # There is no screen.
            print(self._picture().text())
        elif not self._window.closed:
            self._window.show(self._picture())
            self._window.wait(1 / self.metadata["render_fps"])

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None


def _states_and_actions(world: Any) -> tuple[list[State], list[Action]]:
    """Squares are numbered row by row, walls too. Other states go in sorted order, if they have one."""
    if is_known(world):
        model = model_of(world)
        states, offered = list(dict.fromkeys([*model.states, *model.ends])), list(dict.fromkeys(model.actions))
    elif states := list(info_of(world).states):
        offered = [actions_of(world, state) for state in states]
    elif ranges := info_of(world).state_ranges:
        return [], list(actions_of(world, tuple(low for low, _ in ranges)))
    else:
        raise BadTypeError(
            phrase("An environment must know its observations. Give this live world a list of its `states`.")
        )
    names = info_of(world).moves or {action: None for actions in offered for action in actions}
    ordered = [move for move in DIRECTIONS if move in names] if set(names) <= set(DIRECTIONS) else list(names)
    scene = scene_of(world, states[0])
    if scene and scene.states is None:
        return [(row, column) for row, text in enumerate(scene.rows) for column in range(len(text))], ordered
    try:
        return sorted(states), ordered
    except TypeError:
        return states, ordered


def make_env(world_name: str, render_mode: str | None = None, **options: Any) -> WorldEnv:
    """Make a built-in world's environment. The options are those of the world."""
    entry = CATALOGUE[world_name]
    return WorldEnv(entry.kind(**{**entry.options, **options}), render_mode)


make_env.metadata = WorldEnv.metadata  # type: ignore[attr-defined]  # Gymnasium looks here for the render modes.


def environment_id(world_name: str) -> str:
    """The id of a built-in world. The first of each kind takes the kind's name."""
    entry = CATALOGUE[check_word("world", world_name, list(CATALOGUE))]
    own = "".join(word.capitalize() for word in world_name.split("-"))
    first = next(other for other in CATALOGUE.values() if other.kind is entry.kind) == entry
    return f"mazepup/{entry.kind.__name__ if first else own}-v0"


def environment_ids() -> list[str]:
    """The id of every built-in world, for `gymnasium.make`."""
    return list(map(environment_id, CATALOGUE))


for _name, _id in zip(CATALOGUE, environment_ids(), strict=True):
    if _id not in gymnasium.registry:
        _own_limit = hasattr(CATALOGUE[_name].kind, "step_limit")
        gymnasium.register(
            _id,
            "mazepup.gym:make_env",
            max_episode_steps=None if _own_limit else TIME_LIMIT,
            kwargs={"world_name": _name},
        )
