"""A Gymnasium environment that has to be tried, as a live world. Continuous observations are sorted into bins."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError, WorldError
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.say import say
from mazepup.basics.settings import check_number, check_whole
from mazepup.basics.words import number, quoted, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import Bins, Ended
from mazepup.worlds.control.recipes import CART_POLE, FALLS, MOUNTAIN_CAR, Recipe
from mazepup.worlds.gymnasium.base import GymWorld, reset_env, step_env
from mazepup.worlds.gymnasium.endings import has_known_endings, is_ours, is_success, known_ending
from mazepup.worlds.gymnasium.spaces import Span, actions_in, numbers_of, spans_of, state_in

MOST_DECIMALS = 12  # With more continuous numbers than this, even two bins each are too many to visit.
STATES_AIMED_AT = 2000
SAMPLE_STEPS = 2000
Numbers = float | Sequence[float] | None
LASTS = Ended(
    deferred("{subject} lasts all {steps}."), deferred("{subject} lasts all {steps}, for a reward of {reward}.")
)
FAILS = Ended(
    deferred("{subject} ends in failure after {steps}."),
    deferred("{subject} ends in failure after {steps}, for a reward of {reward}."),
)


RECIPES = {"CartPoleEnv": CART_POLE, "MountainCarEnv": MOUNTAIN_CAR}


class LiveEnv(GymWorld):
    """An environment whose observations are whole numbers or words, so that each is a state as it stands."""

    def __init__(self, env: Any, why_live: str = "") -> None:
        super().__init__(env)
        self.why_live = why_live or phrase("Its observations are sorted into bins.")
        self._space = env.observation_space
        kind = type(env.unwrapped).__name__
        self.suggested: Mapping[str, Any] = {"episodes": 50_000 if kind == "BlackjackEnv" else 2000}  # Hands are short.
        self.endless = kind == "CartPoleEnv"
        self._seed: int | None = None
        self._usual_reward, self._ending = 0.0, "goal"
        self.has_goal = has_known_endings(env.unwrapped)  # It then follows the latest ending.

    @property
    def ended(self) -> Mapping[str, Ended]:
        """Its own words for how a route ends."""
        return {"step limit": LASTS} | (
            {"hazard": FAILS._replace(name=FALLS.name * self.endless)} if self.has_goal else {}
        )

    def state_of(self, observation: Any) -> State:
        """The state that an observation counts as: `agent.choose(agent.world.state_of(observation))`."""
        return state_in(self._space, observation)

    def reseed(self, seed: int) -> None:
        """Fix the luck of the next episode."""
        self._seed = seed

    def reset(self) -> State:
        """Begin an episode."""
        seed, self._seed, self._usual_reward = self._seed, None, 0.0
        return self.state_of(reset_env(self.env, seed))

    def step(self, action: Action) -> tuple[State, float, bool, bool]:
        """Try an action. Gives (next_state, reward, done, cut_off)."""
        observation, reward, terminated, truncated, info = step_env(self.env, self._for_env[action])
        if terminated:
            self._note_ending(reward, info)
        self._usual_reward = reward
        return self.state_of(observation), reward, bool(terminated), bool(truncated)

    def _note_ending(self, reward: float, info: Mapping[str, Any]) -> None:
        inner = self.env.unwrapped
        known = ("goal" if info["is_success"] else "hazard") if "is_success" in info else known_ending(inner)
        self.has_goal = has_known_endings(inner) if is_ours(inner) else known is not None
        self._ending = known or ("goal" if is_success(reward, self._usual_reward) else "hazard")

    def ending(self, state: State) -> str:
        """How the latest episode ended."""
        return self._ending


def recipe_for(env: Any) -> Recipe | None:
    """What is known to work, if it is one of Gymnasium's own and no wrapper has changed its observations."""
    inner = env.unwrapped
    return RECIPES.get(type(inner).__name__) if env.observation_space == inner.observation_space else None


def usual_ranges(world: LiveEnv, spans: list[Span]) -> list[tuple[float, float, bool]]:
    """Play at random for a while, to see how far the numbers with no limits go, and which are really whole."""
    rng, seen, over, env, ranges = Random(0), [], True, world.env, []
    actions = list(actions_in(env.action_space).values())
    for _ in range(SAMPLE_STEPS):
        if over:
            observation, over = reset_env(env, rng.randrange(2**31)), False
        else:
            observation, _, *ended, _ = step_env(env, rng.choice(actions))
            over = any(ended)
        seen.append(numbers_of(state_in(env.observation_space, observation)))
    for place, (low, high, whole) in enumerate(spans):
        values = sorted(numbers[place] for numbers in seen)
        low, high = low if low > -1e6 else values[len(seen) // 100], high if high < 1e6 else values[-len(seen) // 100]
        whole = whole or (all(value % 1 == 0 for value in values) and values[0] < values[-1])
        if whole and high - low < 1000:
            ranges.append((low - 0.5, high + 0.5, True))
        else:
            ranges.append((low, high if high > low else low + 1, False))
    return ranges


def guessed_bins(ranges: list[tuple[float, float, bool]], decimals: int) -> Bins:
    """A bin for each whole number, and for the rest as many as leave few enough states to visit."""
    each = min(20, max(2, round(STATES_AIMED_AT ** (1 / decimals))))
    return Bins(*zip(*((int(high - low) if whole else each, low, high) for low, high, whole in ranges), strict=True))


class Binned(LiveEnv):
    """A Gymnasium environment with its continuous observations sorted into bins: `Agent(Binned(env, bins=10))`.

    `bins`, `low` and `high` each take one number, or a list with one for each continuous part of the observation.
    A value beyond `low` or `high` goes in the end bin. Whatever is left out is chosen to suit the environment.
    """

    raw: LiveEnv | None = None  # The same without bins, unless the user asked for them.

    def __init__(self, env: Any, bins: Numbers = None, low: Numbers = None, high: Numbers = None) -> None:
        if not hasattr(env, "unwrapped"):
            raise BadTypeError(phrase('Binned takes a Gymnasium environment, like gymnasium.make("CartPole-v1").'))
        super().__init__(env)
        spans = list(spans_of(self._space))
        self._places = [place for place, span in enumerate(spans) if not span.whole]
        if not 0 < len(self._places) <= MOST_DECIMALS:
            raise BadValueError(
                plural(
                    "Each observation here has {n} continuous number, and bins suit from 1 to {most}. "
                    "Gymnasium's TransformObservation can pick out the few that matter.",
                    "Each observation here has {n} continuous numbers, and bins suit from 1 to {most}. "
                    "Gymnasium's TransformObservation can pick out the few that matter.",
                    len(self._places),
                    most=MOST_DECIMALS,
                )
                if self._places
                else phrase("This environment has no continuous observations, so it needs no bins: Agent(env)")
            )
        recipe = recipe_for(env)
        usual, guessed = recipe and recipe.state_bins, not recipe and any(it is None for it in (bins, low, high))
        if guessed:
            ranges = usual_ranges(self, spans)
            usual = guessed_bins([ranges[place] for place in self._places], len(self._places))
        if recipe:  # What it suggests for a network is for raw states.
            self.suggested = {name: value for name, value in recipe.suggested.items() if name != "network"}
        if usual:
            bins, low = usual.bins if bins is None else bins, usual.low if low is None else low
            high = usual.high if high is None else high
        self.bins = bins
        self._low = tuple(check_number("low", edge) for edge in self._one_each("low", low))
        self._high = tuple(check_number("high", edge) for edge in self._one_each("high", high))
        if any(low >= high for low, high in zip(self._low, self._high, strict=True)):
            raise BadValueError(
                phrase(
                    "Each low must be below its high. low is {low} and high is {high}.", low=self._low, high=self._high
                )
            )
        if guessed:
            say(
                sentences(
                    self._bins_in_words(), phrase("To choose your own: Agent(Binned(env, bins=10, low=..., high=...))")
                )
            )

    def _one_each(self, name: str, value: Any) -> list[Any]:
        value, wanted = value.tolist() if hasattr(value, "tolist") else value, len(self._places)
        values = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value] * wanted
        if len(values) != wanted:
            raise BadValueError(
                phrase(
                    "{name} needs one number, or a list of {wanted}. You gave {value}.",
                    name=name,
                    wanted=wanted,
                    value=quoted(value),
                )
            )
        return values

    @property
    def bins(self) -> Any:
        """How many bins each continuous number has. With 1, that number is ignored."""
        return self._bins

    @bins.setter
    def bins(self, bins: Numbers) -> None:
        self._bins = tuple(check_whole("bins", each, 1, 1e6) for each in self._one_each("bins", bins))

    def binning(self) -> dict[str, Any]:
        """The options that would make these bins again."""
        return {"bins": list(self._bins), "low": list(self._low), "high": list(self._high)}

    def with_decimals(self, wanted: bool) -> GymWorld:
        return self.raw if wanted and self.raw else self

    def state_of(self, observation: Any) -> State:
        """The state that an observation counts as: the number of each bin, from 0."""
        flat = getattr(observation, "ndim", 0) == 1  # The usual case, and much the quickest.
        numbers = observation.tolist() if flat else numbers_of(state_in(self._space, observation))
        for place, bins, low, high in zip(self._places, self._bins, self._low, self._high, strict=True):
            share = (numbers[place] - low) / (high - low)
            if share != share:
                raise WorldError(
                    phrase(
                        "The observation {observation} holds NaN, which fits no bin.", observation=quoted(observation)
                    )
                )
            numbers[place] = 0 if share <= 0 else bins - 1 if share >= 1 else int(share * bins)
        return tuple(numbers)

    def _bins_in_words(self) -> str:
        parts = zip(self._bins, self._low, self._high, strict=True)
        told = "; ".join(
            phrase("{bins} from {low} to {high}", bins=bins, low=number(low), high=number(high))
            for bins, low, high in parts
        )
        return phrase("Its observations are sorted into bins: {bins}.", bins=told)

    def __repr__(self) -> str:
        return f"{super().__repr__()} {self._bins_in_words()}"
