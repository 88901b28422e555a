"""Answers that sweep a task's controls, and facts about a run, worked out without mazepup's checks or solver."""

import os
from functools import cached_property
from itertools import combinations
from random import Random

from mazepup import MazepupError
from mazepup.course.answers import limits_of, starting_answer, whole_answer
from mazepup.course.judging import Judging

AT_RANDOM = int(os.environ.get("MAZEPUP_SWEEP", "12"))  # Answers for each task, besides the ends and the zeros.
TINY = 1e-9


def slider(task, name):
    low, high, step = limits_of(task, name)
    return [round(low + at * step, 6) for at in range(round((high - low) / step) + 1)]


def values_of(task, name, start, rng):
    """A control's special values, and a way to draw any value."""
    if name in ("moves", "senses"):
        offered = task.limits.get(name, start[name])
        sets = [list(some) for size in range(len(offered) + 1) for some in combinations(offered, size)]
        return [some for some in sets if len(some) in (0, 1, len(offered))], lambda: rng.choice(sets)
    if name in ("start", "goal", "squares", "table"):
        maze = Judging(task, {}).rig.world
        cells = [(row, column) for row in range(maze.size[0]) for column in range(maze.size[1])]
        cells = [cell for cell in cells if maze[cell] == "open"]

        def draw():
            some = [f"{row},{column}" for row, column in rng.sample(cells, rng.randint(1, 4))]
            if name == "squares":
                return {cell: rng.choice(limits_of(task, name)) for cell in some}
            if name == "table":
                return {cell: {rng.choice(maze.moves): rng.choice([-1, 1])} for cell in some}
            return list(rng.choice(cells))

        return [], draw
    values = slider(task, name)
    special = [values[0], values[-1], *[0] * (0 in values)]
    return special, lambda: rng.choice(special if rng.random() < 0.3 else values)


def sweep(task):
    """The file's answers; each control at its ends and at 0, from the starter and from the right answer; and more."""
    rng, start = Random(task.id), starting_answer(task)
    values = {name: values_of(task, name, start, rng) for name in task.controls}
    answers = [{}, *(wrong.answer for wrong in task.wrong)]
    answers += [{**base, name: value} for base in ({}, task.right) for name in values for value in values[name][0]]
    answers += [{name: 0 for name in values if 0 in values[name][0]}]
    for _ in range(AT_RANDOM):
        names = rng.sample(task.controls, rng.randint(1, len(values)))
        answers.append({**rng.choice([{}, task.right]), **{name: values[name][1]() for name in names}})
    whole = {}
    for answer in answers:
        try:
            whole[repr(answer := whole_answer(task, answer))] = answer
        except MazepupError:
            continue  # Such as a move into a wall. The controls refuse it too.
    return list(whole.values())


class Run:
    """A judged answer, and the pup that the pupil is shown. A control's value is an attribute."""

    def __init__(self, task, answer):
        self.task, self.judging = task, Judging(task, answer)
        self.verdict = self.judging.finish()
        self.answer, self.world = self.judging.answer, self.judging.rig.world
        self.agent = self.judging.typical and self.judging.typical.trial.agent
        self.changed = {name for name, value in starting_answer(task).items() if self.answer[name] != value}

    def __getattr__(self, name):
        if name not in self.answer:
            raise AttributeError(name)
        return self.answer[name]

    def passes_with(self, **changes):
        """Whether this same pup passes with some controls changed."""
        judging = Judging(self.task, self.answer | changes)
        trial = type(self.judging.typical.trial)(judging.rig, judging.rig.trained(self.agent.seed))
        return trial.miss(self.task.levels[0].check) is None

    # The pup.

    def step(self, state, action):
        return max(self.world.outcomes(state, action), key=lambda outcome: outcome[0])[1:]

    def pick(self, state):
        values = self.agent.table[state]
        return max(values, key=values.get)

    @cached_property
    def walk(self):
        """Its squares and rewards, following the arrows until an ending or a square that it has been on."""
        squares, rewards, done = [self.world.start], [], False
        while not done and squares.count(squares[-1]) == 1 and self.world.actions(squares[-1]):
            square, reward, done = self.step(squares[-1], self.pick(squares[-1]))
            squares.append(square)
            rewards.append(reward)
        return squares, rewards

    @property
    def end(self):
        return self.walk[0][-1]

    @property
    def loops(self):
        return self.walk[0].count(self.end) > 1

    @property
    def lap(self):
        """What one more lap of its loop would earn."""
        squares, rewards = self.walk
        lap = rewards[squares.index(self.end) :]
        return round(sum(lap) + len(lap) * getattr(self.world, "revisit_reward", 0), 9)

    @property
    def paid_to_loop(self):
        return self.loops and self.lap > 0

    @property
    def arrives(self):
        return not self.loops and self.world.ending(self.end) == "goal"

    @property
    def falls(self):
        return not self.loops and self.world.ending(self.end) == "hazard"

    @property
    def is_shortest(self):
        return self.arrives and len(self.walk[1]) == self.fewest

    @property
    def lit(self):
        return sum("light" in self.world[square] or "bright" in self.world[square] for square in self.walk[0][1:])

    @property
    def worth(self):
        return sum(self.agent.gamma**at * reward for at, reward in enumerate(self.walk[1]))

    @property
    def learnt_nothing(self):
        return not any(value for state in self.agent.table for value in self.agent.table[state].values())

    def episodes_ended(self, how):
        return sum(row.stopped_by == how for row in self.agent.history)

    def episodes_paid(self, least):
        return sum(row.reward > least for row in self.agent.history)

    @cached_property
    def fall_chance(self):
        chances, fallen = {self.world.start: 1.0}, 0.0
        for _ in range(400):
            before, chances = chances, {}
            for state, share in before.items():
                for chance, to, _, done in self.world.outcomes(state, self.pick(state)):
                    if not done:
                        chances[to] = chances.get(to, 0) + share * chance
                    elif self.world.ending(to) == "hazard":
                        fallen += share * chance
        return fallen

    @cached_property
    def crashes(self):
        return self.agent.test(10).stopped_by["hazard"]

    # The world.

    @cached_property
    def reached(self):
        """For each square that can be reached: its fewest steps, their total reward, and whether it ends there."""
        reached, waiting = {self.world.start: (0, 0.0, False)}, [self.world.start]
        for state in waiting:
            steps, total, _ = reached[state]
            for action in self.world.actions(state):
                to, reward, done = self.step(state, action)
                waiting += [to] * (to not in reached and not done)
                if to not in reached or (reached[to][0] == steps + 1 and reached[to][1] < total + reward):
                    reached[to] = (steps + 1, total + reward, done)
        return reached

    def nearest(self, ending):
        ends = [way for square, way in self.reached.items() if way[2] and self.world.ending(square) == ending]
        return min(ends, key=lambda way: (way[0], -way[1]), default=(None, None))[:2]

    @property
    def fewest(self):
        return self.nearest("goal")[0]

    @property
    def lead(self):
        """The walk to the treat, less the walk into the nearest hole."""
        return round(self.nearest("goal")[1] - self.nearest("hazard")[1], 9)

    def best(self, banned=()):
        """The start's value, by value iteration, for a pup that is fined heavily for landing on `banned` squares."""
        states = [state for state, way in self.reached.items() if not way[2]]
        rules = {
            state: [self.world.outcomes(state, action) for action in self.world.actions(state)] for state in states
        }
        values, change, gamma = dict.fromkeys(states, 0.0), 1, self.agent.gamma
        while change > TINY / 1000:
            change = 0
            for state in states:
                new = max(
                    sum(
                        chance * (reward - 1e6 * (to in banned) + (0 if done else gamma * values[to]))
                        for chance, to, reward, done in outcomes
                    )
                    for outcomes in rules[state]
                )
                values[state], change = new, max(change, abs(new - values[state]))
        return values[self.world.start]

    def needs(self, *squares):
        """Whether the best score can be had only by going to one of these squares."""
        return self.best() > self.best(banned=squares) + TINY
