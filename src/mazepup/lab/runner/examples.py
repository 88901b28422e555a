"""Programs to start from. Each runs unchanged in IDLE."""

from pathlib import Path

import mazepup
from mazepup.basics.messages import deferred

TRAIN = '''\
from mazepup import Agent, Maze

# 0 is a wall and 1 is open.
# The pup starts at X. The treat is at Y.
maze = Maze("""
    X1101
    10111
    11100
    0011Y
""")
agent = Agent(maze)

agent.train()
agent.watch()
'''  # verbatim

OWN_LOOP = """\
from mazepup import Agent, Maze

maze = Maze()
agent = Agent(maze)

for episode in range(200):
    state = maze.start
    steps = 0
    done = False
    while not done:
        action = agent.choose(state)
        # In this maze, only one thing can happen.
        outcome = maze.outcomes(state, action)[0]
        chance, after, reward, done = outcome
        agent.learn(state, action, reward, after, done)
        state = after
        steps += 1
    if episode % 40 == 0:
        print("Episode", episode, "took", steps, "steps")

print(agent.route())
"""  # verbatim

OWN_WORLD = '''\
from mazepup import Agent, solve


class Stairs:
    """Climb to stair 6. A jump may go wrong."""

    start = 0

    def actions(self, stair):
        return ["walk", "jump"]

    def outcomes(self, stair, action):
        if action == "walk":
            return [self.land(1, stair + 1)]
        well = self.land(0.8, stair + 2)
        tumble = self.land(0.2, 0)
        return [well, tumble]

    def land(self, chance, stair):
        # Chance, next state, reward, is it over?
        return (chance, stair, -1, stair >= 6)


agent = Agent(Stairs())
agent.train()
print(agent.table)
print(solve(Stairs()))  # The exact answer.
'''  # verbatim

OWN_RULE = """\
from mazepup import Agent, Maze

# This is mazepup's real update rule, copied from
# its source. Change it. Does the pup still learn?
{rule}

agent = Agent(Maze(), rule=my_rule)
agent.train(200)
print(agent.route())
print(agent.history)
"""  # verbatim


def real_rule() -> str:
    """Read the library's own rule, so that what the pupil edits can never drift from what runs."""
    source = (Path(mazepup.__file__).parent / "learning" / "rules.py").read_text("utf-8")
    body = source.partition("def q_update(")[2].partition("\n\n\n")[0]
    return f"def my_rule({body.replace(': float', '').replace(' -> float', '')}\n"  # Without the type hints.


def examples() -> dict[str, str]:
    """Each program, by a name that pupils' records hold. Show the name with `phrase`."""
    return {
        deferred("Train a pup"): TRAIN,
        deferred("Write the loop"): OWN_LOOP,
        deferred("Make a world"): OWN_WORLD,
        deferred("Change the rule"): OWN_RULE.format(rule=real_rule()),
    }
