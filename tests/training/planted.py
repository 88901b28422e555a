"""Set-ups with a planted fault, in generated mazes. The right cause is known from how each was made."""

from random import Random

from mazepup import Agent, Maze
from mazepup.training.trainer import Training


def some_maze(rng, **settings):
    """A maze of any shape whose route has 14 to 60 steps."""
    while True:
        size = rng.randint(6, 13), rng.randint(6, 13)
        maze = Maze.random(*size, seed=rng.randrange(10**9), loops=rng.choice([0, 0.1, 0.3]), **settings)
        if 14 <= maze.shortest_route() <= 60:
            return maze


def distances(maze):
    """Steps from the start to each square, by a search of the test's own."""
    found, edge = {maze.start: 0}, [maze.start]
    for row, column in edge:
        for near in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if near in maze and maze[near] == "open" and near not in found:
                found[near] = found[row, column] + 1
                edge += [near] * (near not in maze.exits)
    return found


def long_enough(rng, maze):
    return rng.randint(6, 12) * maze.shortest_route() + 100


def no_route(rng):
    maze = some_maze(rng)
    if rng.random() < 0.25:
        maze.moves.remove(rng.choice(["down", "right"]))
    else:
        ring = rng.randint(2, maze.shortest_route() - 1)
        for cell in [cell for cell, steps in distances(maze).items() if steps == ring]:
            maze[cell] = "wall"
    return maze, {}, rng.randint(0, 10)


def reward_loop(rng):
    maze = some_maze(rng)
    if rng.random() < 0.5:
        maze.step_reward = rng.choice([0.2, 0.5, 1])
    else:
        maze[rng.choice([cell for cell, steps in distances(maze).items() if 1 <= steps <= 6])] = "light"
        maze.light_reward = rng.choice([0.5, 1, 2])
    return maze, {}, rng.randint(5, 30)


def quitting_pays(rng):
    if rng.random() < 0.3:
        maze = some_maze(rng, step_reward=-rng.choice([0.1, 0.5, 1]))
        maze.give_up = maze.step_reward * maze.shortest_route() * rng.uniform(0.3, 0.9)
        return maze, {}, 100
    maze = some_maze(rng)
    maze[next(cell for cell in maze.walls if sum(cell) <= 3 and (cell[0] + cell[1]) % 2)] = "hazard"
    maze.change(**rng.choice([{"step_reward": -1, "hazard_reward": -1}, {"hazard_reward": 2}]))
    return maze, {}, 100


def with_a_near_exit(rng, prize):
    """Add a small treat a few steps from the start, off the way to the big one."""
    while True:
        maze = some_maze(rng)
        far, before = maze.goal, maze.shortest_route()
        near = rng.choice([cell for cell, steps in distances(maze).items() if 2 <= steps <= 4])
        maze.exits = {near: 1, far: prize}
        if distances(maze).get(far, 99) <= min(before + 2, 24):
            return maze


def gamma_too_low(rng):
    if rng.random() < 0.5:
        return with_a_near_exit(rng, 10), {"gamma": rng.choice([0.3, 0.5, 0.6]), "explore": 0.8}, 200
    maze = some_maze(rng)
    return maze, {"gamma": rng.choice([0, 0.01, 0.05])}, rng.randint(10, 40)


def step_limit(rng):
    maze = some_maze(rng)
    return maze, {"step_limit": rng.randint(3, maze.shortest_route() - 1)}, rng.randint(20, 300)


def not_learning(rng):
    return some_maze(rng, slip=rng.choice([0, 0.2])), {"learning_rate": 0}, rng.randint(1, 20)


def too_little_exploring(rng):
    explore = rng.choice([0, 0, 0.02, 0.05])
    if rng.random() < 0.7:
        return with_a_near_exit(rng, 50), {"explore": explore, "gamma": 0.99}, rng.randint(60, 400)
    maze = Maze("X" + "1" * 6 + "\n" + "1111111\n" * rng.randint(3, 6) + "111111Y", step_reward=0)
    return maze, {"explore": 0}, rng.randint(100, 300)


def too_little_training(rng):
    maze = some_maze(rng, slip=rng.choice([0, 0, 0.2]), hazards=rng.choice([0, 0, 1]))
    return maze, rng.choice([{}, {"learning_rate": 0.3}, {"explore": 0.3}]), rng.randint(0, maze.shortest_route() // 2)


def learning_rate_too_high(rng):
    maze = some_maze(rng, slip=rng.choice([0.2, 0.3, 0.4]))
    return maze, {"learning_rate": rng.choice([0.9, 1])}, long_enough(rng, maze)


def learning_rate_too_low(rng):
    maze = some_maze(rng)
    return maze, {"learning_rate": rng.choice([0.005, 0.02])}, 4 * maze.shortest_route() + 50


PLANTERS = [
    no_route,
    reward_loop,
    quitting_pays,
    gamma_too_low,
    step_limit,
    not_learning,
    too_little_exploring,
    too_little_training,
    learning_rate_too_high,
    learning_rate_too_low,
]


def broken_agents(planter, amount, seed):
    """Trained agents with the fault. One that learnt the best in spite of it is not broken, so it is passed over."""
    rng = Random(f"{planter.__name__} {seed}")
    while amount:
        try:
            maze, settings, episodes = planter(rng)
        except StopIteration:  # This maze has no wall near the start to make a hazard of.
            continue
        agent = Agent(maze, seed=rng.randrange(10**6), **settings)
        training = Training(agent, episodes).finish()
        if planter in (reward_loop, quitting_pays, gamma_too_low) or not training.learnt:
            amount -= 1
            yield agent


def is_mended(agent, diagnosis):
    """Make the proposed change and train. Mended means that it then reaches the goal, and is as good as the best."""
    diagnosis.apply()
    return Training(agent).finish().learnt and agent.route().finished
