"""The training loop: choose, act, learn, over and over. States and actions are numbers here.

This same source runs as plain Python, and compiled in the kernel.
"""

from random import Random

from mazepup.learning.codes import GIVING_UP, GOING, NOTHING, STEP_LIMIT
from mazepup.learning.flat_world import NumberedWorld
from mazepup.learning.kernel.arrays import Decimals, Flags, Wholes, filled
from mazepup.learning.method import Method, Sums
from mazepup.learning.run_settings import RunSettings


class Log:
    """Room for the results: a place for each episode, and the numbers of the very last step."""

    steps: Wholes
    rewards: Decimals
    endings: Flags
    last_step: tuple[int, int, int, float, bool]  # Its state, action, outcome and reward, and whether it explored.
    last_row: Decimals  # That state's values, before the update.
    last_sums: Sums
    trail_states: Wholes  # Each step of the latest episode, if there is room for a `trail`.
    trail_actions: Wholes
    trail_rewards: Decimals

    def __init__(self, room: int, most_actions: int, trail: int = 0) -> None:
        self.trail_states, self.trail_actions = filled("i", 0, trail), filled("i", 0, trail)
        self.trail_rewards = filled("d", 0, trail)
        self.steps, self.rewards, self.endings = filled("i", 0, room), filled("d", 0, room), filled("b", GOING, room)
        self.last_step, self.last_sums = (0, 0, 0, 0.0, False), (0.0, 0.0, 0.0, 0.0)
        self.last_row = filled("d", 0, most_actions)

    def note(self, method: Method, state: int, action: int, outcome: int, reward: float) -> None:
        """Keep what `explain()` will need."""
        self.last_step = state, action, outcome, reward, method.explored
        for each in range(min(len(self.last_row), len(method.values[state]))):
            self.last_row[each] = method.values[state][each]


def run_episodes(
    world: NumberedWorld, method: Method, settings: RunSettings, rng: Random, first: int, steps_wanted: int, log: Log
) -> None:
    """Train for whole episodes, until the log is full or there have been enough steps. `first` have gone before."""
    first_outcome, next_states, rewards, endings = world.first_outcome, world.next_states, world.rewards, world.endings
    _, _, _, _, step_limit, start_reward, revisit_reward, give_up = settings
    has_chance, chooses_ahead, sums = world.has_chance, method.chooses_ahead, log.last_sums
    leaves_trail = len(log.trail_states) > 0

    for episode in range(len(log.steps)):
        method.begin_episode(settings, first + episode)
        state, ending = world.begin_anywhere(rng) if method.starts_anywhere else world.begin(rng)
        steps, total, next_action = 0, start_reward, NOTHING

        while ending == GOING:
            # Choose. SARSA has chosen already, in the step before.
            action = method.choose(state, rng) if next_action == NOTHING else next_action

            # Act. Without chance, each action has just one outcome.
            outcome = world.roll(state, action, rng) if has_chance else first_outcome[state][action]
            next_state, reward, ending = next_states[outcome], rewards[outcome], endings[outcome]
            if revisit_reward and world.is_revisit(next_state):
                reward += revisit_reward
            if leaves_trail:
                log.trail_states[steps], log.trail_actions[steps], log.trail_rewards[steps] = state, action, reward
            steps += 1
            total += reward
            if ending or total <= give_up or steps == step_limit:
                ending = ending or (GIVING_UP if total <= give_up else STEP_LIMIT)  # Learning looks past a cut-off.
                if steps >= steps_wanted or episode + 1 == len(log.steps):
                    log.note(method, state, action, outcome, reward)

            # Learn.
            if chooses_ahead and next_state != NOTHING:
                next_action = method.choose(next_state, rng)
            sums = method.learn(state, action, reward, next_state, next_action, ending, rng)
            state = next_state

        log.steps[episode], log.rewards[episode], log.endings[episode] = steps, total, ending
        steps_wanted -= steps or 1
        if steps_wanted <= 0:
            break
    log.last_sums = sums
