"""Processor seconds for each feature, through the library."""

import gymnasium
from measure import best_seconds
from sizes import codes_of, maze_of

from mazepup import Agent, DiceClass, Matchboxes, Maze, NoughtsAndCrosses, compare, solve
from mazepup.course import load_course, open_task
from mazepup.course.progress.collecting import collect, tallies
from mazepup.robots import Robot
from mazepup.training.trainer import Training
from mazepup.worlds import BoxPushing, Rover, TreasureHunt

REPEATS = 2


def trained(world, episodes=None, **settings):
    return Training(Agent(world, seed=1, **settings), episodes).finish().agent


def in_a_maze(times, folder):
    pup, text = trained(maze_of(times)), maze_of(times).text
    broken = [trained(maze_of(times), 20, gamma=0.1) for _ in range(REPEATS)]
    edited = [trained(maze_of(times)) for _ in range(REPEATS)]

    def edit():
        agent = edited.pop()
        agent.world.step_reward = -0.06
        agent.step()

    return {
        "Open a map": lambda: repr(Maze(text)),
        "Solve": lambda: repr(solve(maze_of(times))),
        "Train until learnt": lambda: trained(maze_of(times)),
        "The same with Dyna-Q": lambda: trained(maze_of(times), method="dyna-q"),
        "Test": lambda: pup.test(100),
        "Show the table": lambda: repr(pup.table),
        "Explain a step": lambda: repr(pup.explain()),
        "Diagnose": lambda: repr(broken.pop().diagnose()),
        "Look back half way": lambda: pup.copy().at(len(pup.history) // 2),
        "Edit a trained maze": edit,
        "Show as Python": pup.as_python,
        "Save and open": lambda: (pup.save(folder / "pup.json"), Agent.open(folder / "pup.json")),
        "20 seeds": lambda: repr(compare(Agent(maze_of(times), seed=1), runs=20)),
        "Report": lambda: pup.report(folder / "report.html"),
    }


def on_a_robot(episodes):
    with Robot.simulated() as robot:
        robot.learn(Agent(TreasureHunt(), seed=1), episodes)


def elsewhere(times):
    codes = codes_of(times)
    return {
        "20 races of 200 episodes": lambda: compare(
            Agent(Maze(), seed=1), runs=20, episodes=200 * times, explore=[0.1, 0.3]
        ),
        "BoxPushing, 2,000 episodes": lambda: trained(BoxPushing(), 2000 * times),
        "Gymnasium's Taxi, 500 episodes": lambda: trained(gymnasium.make("Taxi-v4"), 500 * times),
        "MENACE, 1,000 games": lambda: Matchboxes(NoughtsAndCrosses(), seed=1).train(1000 * times),
        "30 dice robots, 10 rounds": lambda: repr(DiceClass(30, rounds=10 * times, seed=1)),
        "Rover, 20 episodes": lambda: trained(Rover("laps"), 20 * times),
        "Network, 20 episodes": lambda: trained(Rover("laps", readings="numbers"), 20 * times, method="network"),
        "Moves saved by help, 20 runs": lambda: Agent(TreasureHunt(), seed=1).help.savings(20 * times),
        "Simulated robot, 1 episode": lambda: on_a_robot(times),
        "Check 3 tasks": lambda: [open_task("gamma").check(gamma=0.9) for _ in range(3 * times)],
        "Result codes of 30 pupils": lambda: tallies(collect({"codes": codes}, load_course()).results),
    }


def library(times, folder):
    return {name: best_seconds(job, REPEATS) for name, job in (in_a_maze(times, folder) | elsewhere(times)).items()}
