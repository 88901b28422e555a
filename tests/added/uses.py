"""Run in a copy of the package that has the two files beside this one. It is no test by itself."""

import contextlib
import io
import json
import re

from mazepup import Agent, cli, compare, worlds
from mazepup.lab.app import App
from mazepup.lab.screen import Event


def library():
    agent = Agent(worlds.Ladder(rungs=3), method="test-actor", critic_pace=0.5, seed=1)
    agent.train(300)
    assert (agent.route().steps, agent.policy[0]) == (3, "climb")
    assert 0.9 < agent.policy.chances(0)["climb"] < 1
    assert "critic_pace 0.5" in str(agent)
    assert "by the chances" in str(agent.explain())
    assert "That is a preference" in str(agent.explain())
    assert "critic's surprise" in str(agent.report())
    assert agent.at(100).history == agent.history[:100]
    assert "Ladder(rungs=3)" in agent.as_python()

    agent.save("pup.json")
    opened = Agent.open("pup.json")
    for each in (agent, opened):
        each.train(5)
    assert (opened.world.rungs, opened.critic_pace, opened.table) == (3, 0.5, agent.table)

    slow, quick, usual = (
        *compare(Agent(worlds.Ladder(), method="test-actor", seed=1), learning_rate=[0, 0.5], runs=3, episodes=500),
        *compare(Agent(worlds.Ladder(), seed=1), runs=3, episodes=50),
    )
    assert (round(slow.steps, 6), usual.steps) == (8, 4)  # Half its steps are rests.
    assert 4 < quick.steps < 4.2


def command(line):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        cli.run(line.split())
    return out.getvalue()


def command_line():
    result = json.loads(command("train ladder --rungs 2 --method test-actor --critic-pace 0.4 --seed 1 --json"))
    assert (result["steps"], result["finished"]) == (2, True)
    assert "test-actor" in command("compare ladder --method q-learning --method test-actor --runs 2")


def lab():
    app = App("worlds")
    assert "Climb a ladder." in app.view()
    app = App("worlds/ladder")
    app.handle("show", Event("settings"))
    app.handle("settings.of_agent", Event("test-actor", name="method"))
    assert all(words in app.view() for words in ("How quickly the critic learns.", "How tall it is."))
    app.handle("run.train")
    app.settle()
    assert "reaches the goal in 4 steps" in app.view()
    for panel in re.findall(r'data-click="show" data-value="(\w+)"', app.view()):
        app.handle("show", Event(panel))
        app.settle()
        assert "Sorry" not in app.view()
    again = App("worlds/ladder", app.work.everything())
    assert again.screen.session.agent.table == app.screen.session.agent.table


if __name__ == "__main__":
    library(), command_line(), lab()
    print("All there.")
