"""The world that your function is given. It keeps a record of every episode, so you need not."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from .data import as_state, plain
from .errors import KitError, never_stops
from .rules import Action, Outcome, State, World, rules_of

MOST_NOTES = 48  # Past this, every other note is dropped.
RESET, RESET_ANYWHERE = (), (None,)  # In the record of moves. No action is like these.


class Episode(NamedTuple):
    """How one episode went. Its ending is one of the world's own, "time-out" or "stopped"."""

    steps: int
    reward: float
    ending: str


class Step(NamedTuple):
    """One action, and what came of it."""

    state: State
    action: Action
    reward: float
    next_state: State
    ending: str


class Environment:
    """Learn with `reset` and `step`, or plan with `states` and `outcomes`."""

    def __init__(self, world: World, seed: int = 0) -> None:
        self.world, self.luck, self.rules = world, seed, rules_of(world)
        self.start = self.state = self.rules.starts[0][0]
        self.step_limit: int = world["step_limit"]
        self.history: list[Episode] = []
        self.moves: list[Any] = []  # Each action and each reset. With the seed, they are enough to play it all again.
        self.notes: dict[int, Any] = {}  # By the number of episodes, or of sweeps, that were over.
        self.keeps_notes = True
        self.timesteps = self.total_steps = 0
        self.anywhere = False  # Whether exploring starts were used.
        self._reward, self._over, self._known = 0.0, False, self.rules.known
        self._rng = Random(f"world {seed}")  # Unlike any that a learner makes from the same seed.
        self._moves_left = world.get("most_moves", float("inf"))
        self._gap, self._noted_at, self._sweeps = 1, 0, 0
        self._starts: Iterator[State] | None = None

    def reset(self, anywhere: bool = False) -> State:
        """Begin an episode, and give its state. With `anywhere`, each begins in the next of all the states."""
        if self.timesteps and not self._over:
            self.history.append(Episode(self.timesteps, self._reward, "stopped"))
        self.timesteps, self._reward, self._over = 0, 0.0, False
        self.moves.append(RESET_ANYWHERE if anywhere else RESET)
        self._count_move()
        if anywhere:
            self._starts = self._starts or cycle(self.states())
            self.anywhere, self.state = True, next(self._starts)
        elif len(starts := self.rules.starts) > 1:
            self.state = self._draw([(chance, state) for state, chance in starts])[1]
        else:
            self.state = self.start
        return self.state

    def step(self, action: Action) -> tuple[State, float, bool, dict[str, str]]:
        """Take an action. Gives (next_state, reward, done, info).

        `info["ending"]` says how the episode ended, or is "" while it goes on. A "time-out" is no true ending.
        """
        if self._over:
            raise KitError(
                "plays-past-the-end",
                "step() was called after the episode ended. Stop when done is True, and call reset() each time.",
            )
        if type(action) not in (int, str) or (outcomes := self._known.get((self.state, action))) is None:
            action = self.checked(self.state, action)
            outcomes = self.rules.outcomes(self.state, action)
        _, self.state, reward, ending = outcomes[0] if len(outcomes) == 1 else self._draw(outcomes)
        self.moves.append(action)
        self.timesteps += 1
        self.total_steps += 1
        self._reward += reward
        if not ending and self.timesteps >= self.step_limit:
            ending = "time-out"
        if ending:
            self.history.append(Episode(self.timesteps, self._reward, ending))
            self._over = True
            self._count_move(self.timesteps)
        return self.state, reward, self._over, {"ending": ending}

    def states(self) -> list[State]:
        """Every state that can be reached, except those where an episode ends."""
        return self.rules.states()

    def actions(self, state: State) -> list[Action]:
        """What can be chosen in a state."""
        return list(self.rules.actions(self._as_key(state)))

    def outcomes(self, state: State, action: Action) -> list[tuple[float, State, float, bool]]:
        """All that an action may lead to, without taking it: a list of (probability, next_state, reward, done)."""
        self._count_move()
        state = self._as_key(state)
        outcomes = self.rules.outcomes(state, self.checked(state, action))
        return [(chance, next_state, reward, bool(ending)) for chance, next_state, reward, ending in outcomes]

    def look(self, state: State, action: Action) -> tuple[State, float, bool]:
        """In a world with no chance, what an action would lead to: (next_state, reward, done)."""
        if len(outcomes := self.outcomes(state, action)) > 1:
            raise KitError("chance-ignored", "This action has several outcomes. Use env.outcomes, not env.look.")
        return outcomes[0][1:]

    def note(self, values: Any) -> None:
        """Call this after each episode or sweep, to record how your values change."""
        self._sweeps += 1
        now = len(self.history) if self.total_steps else self._sweeps
        if self.keeps_notes and now >= self._noted_at + self._gap:
            self._noted_at, self.notes[now] = now, self.copy_of(values)
            if len(self.notes) > MOST_NOTES:
                self.notes, self._gap = dict(list(self.notes.items())[::2]), 2 * self._gap

    def copy_of(self, values: Any) -> Any:
        """What is kept of a note."""
        return plain(values)

    def print_world(self) -> None:
        """Show where things stand."""
        print(f"The state is {self.state!r}. The actions are {', '.join(map(repr, self.actions(self.state)))}.")

    def checked(self, state: State, action: Any) -> Action:
        """One of a state's actions, as the world itself writes it."""
        if not (actions := self.rules.actions(state)):
            raise KitError("no-actions", f"No action can be taken in {state!r:.60}. Nothing follows an ending.")
        if (action := as_state(plain(action))) not in actions:
            told = ", ".join(map(repr, actions[:12]))
            raise KitError("no-such-action", f"There is no action {action!r:.40} in {state!r}. It has {told}.")
        return actions[actions.index(action)]

    def replay(self, moves: Sequence[Any]) -> list[list[Step]]:
        """Make the moves that were made in another copy of this world. Gives the steps of each episode."""
        episodes: list[list[Step]] = [[]]
        for move in moves:
            if move in (RESET, RESET_ANYWHERE):
                Environment.reset(self, move == RESET_ANYWHERE)
                episodes.append([])
            else:
                state = self.state
                next_state, reward, _, info = Environment.step(self, move)
                episodes[-1].append(Step(state, move, reward, next_state, info["ending"]))
        return [steps for steps in episodes if steps]

    def episodes(self) -> list[list[Step]]:
        """The steps of each episode so far."""
        return Environment(self.world, self.luck).replay(self.moves)

    def _as_key(self, state: Any) -> State:
        return state if type(state) in (int, str, tuple) else as_state(plain(state))

    def _draw(self, outcomes: Sequence[Any]) -> Outcome | Any:
        left = self._rng.random()
        for outcome in outcomes:
            left -= outcome[0]
            if left < 0:
                break
        return outcome

    def _count_move(self, moves: int = 1) -> None:
        self._moves_left -= moves
        if self._moves_left < 0:
            raise never_stops()
