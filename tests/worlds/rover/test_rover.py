"""The rover as a world: its rules, what agents learn in it, and what it says about bad input."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import mazepup
from mazepup import Agent, MazepupError
from mazepup.course import load_course
from mazepup.course.checks import Trial
from mazepup.course.setups import Rig
from mazepup.training.episode import Episode
from mazepup.training.results.film import film_of_next_episode
from mazepup.training.results.route import follow
from mazepup.worlds import Rover
from mazepup.worlds.rover.challenges import CHALLENGES, PRACTICE, UNSEEN

RING = "=X=\n=.=\n==="


def trained(world, seed=1, episodes=None):
    agent = Agent(world, seed=seed)
    agent.train(episodes or world.challenge.episodes)
    return agent


def test_the_car_drives_clean_laps_of_tracks_that_it_has_never_seen():
    assert not set(PRACTICE) & set(UNSEEN)
    assert all("o" in track for track in UNSEEN)
    agents = [trained(Rover("car"), seed) for seed in range(1, 21)]
    assert {agents[0].route().trip.arena.text} < set(UNSEEN)
    assert sum(agent.test(4).finished for agent in agents) / 20 >= 0.9


@pytest.mark.parametrize("name", [name for name in CHALLENGES if name != "car"])
def test_each_challenge_is_learnt_with_no_settings(name):
    assert sum(trained(Rover(name), seed).test(5).finished for seed in (1, 2)) / 2 >= 0.8


@pytest.mark.parametrize("task", load_course().sections()["Robots that learn"][:8], ids=lambda task: task.id)
def test_no_medal_goes_to_an_untrained_a_random_or_a_waiting_rover(task):
    rig, rng = Rig(task, task.right), Random(1)
    agent = rig.agent(1)
    assert Trial(rig, agent).miss(task.levels[0].check)

    def passes(pick):
        return sum(follow(Episode(rig.world.exam, rng, agent.step_limit), pick).finished for _ in range(10))

    assert passes(lambda state: rng.choice(rig.world.actions())) < task.levels[0].check["clean_runs"]["at_least"]
    rig.world.moves = ["wait"]
    assert not follow(Episode(rig.world, rng, agent.step_limit), lambda state: "wait").finished


def test_driving_in_circles_does_not_count_as_six_metres():
    world = Rover("no-crash", arena=".....\n.....\n..X..\n.....\n.....")
    route = follow(Episode(world, Random(1), Agent(world).step_limit), lambda state: "turn left")
    assert route.stopped_by == "step limit"


def test_rewards_and_states_on_a_straight_road():
    # From the middle of the top straight, 8 cm a step. The side rays would need 26 / sin 25 = 61.5 cm to meet a wall.
    rover = Rover("laps", arena="===X===\n=.....=\n=======", noise=0, step_reward=-0.25, forward_reward=2)
    assert rover.reset() == "all clear"
    assert rover.step("forward") == ("all clear", pytest.approx(1 + 2 - 0.25), False)
    rover.step("turn left")  # Now 23 degrees to the left, so that ray meets the wall at 26 / sin 48 = 35 cm.
    assert rover.step("forward")[0] == "wall near on the left"
    *_, last = (rover.step("forward") for _ in range(5))  # Each goes 3.1 cm sideways, and there are 18 to spare.
    assert last[1:] == (-10, True)
    with pytest.raises(ValueError, match="reset"):
        rover.step("forward")


def test_raw_distances_can_be_the_state():
    rover = Rover("laps", arena=RING, noise=0, readings="numbers", reach=100)
    assert rover.reset()[1] == 77  # 30 + sqrt(56^2 - 30^2)
    assert rover.inputs((50, 77, 100)) == pytest.approx([0, 0.54, 1])


def test_the_policy_reads_in_the_robots_terms():
    lines = str(trained(Rover("laps", senses=["left", "right"]), episodes=30).policy).splitlines()
    assert {"all clear: forward", "wall near on the left: turn right", "wall near on the right: turn left"} < set(lines)


def test_three_functions_of_a_pupils_own(tmp_path):
    def senses(rover):
        return rover.left < 40, rover.distance(-25) < 40

    def moves():
        return {"go": (60, 60), "port": (12, 54), "starboard": (54, 12)}

    def reward(rover):
        return -10 if rover.bumped else rover.progress / 12 - 2 * rover.near

    world = Rover("laps", senses=senses, moves=moves, reward=reward)
    agent = trained(world)
    assert (agent.policy[True, False], agent.policy[False, True]) == ("starboard", "port")
    assert agent.test(3).finished == 1
    agent.save(tmp_path / "own.json")
    with pytest.raises(ValueError, match="Give it again"):
        Agent.open(tmp_path / "own.json")
    assert Agent.open(tmp_path / "own.json", world=world).table == agent.table


def test_testing_copying_and_saving_leave_an_open_episode_as_it_was(tmp_path):
    def three_steps_in():
        agent = Agent(Rover("laps", arena=RING, speed=30, moves=["forward", "spin left"]), seed=3)
        for _ in range(3):
            agent.step()
        return agent

    plain, busy = three_steps_in(), three_steps_in()
    busy.test(2)
    busy.copy().train(2)
    busy.save(tmp_path / "pup.json")
    agents = plain, busy, Agent.open(tmp_path / "pup.json")
    for agent in agents:
        assert agent.episode.steps == 3
        agent.train(2)
    assert plain.table == busy.table == agents[2].table


def test_comparing_a_setting_tries_each_value_and_leaves_the_world_alone():
    agent = Agent(Rover("laps"), seed=1)
    slow, fast = mazepup.compare(agent, speed=[20, 80], runs=2, episodes=3).records()
    assert slow["training_steps"] > 2 * fast["training_steps"]
    assert agent.world.speed == 40


def test_an_edit_ends_the_open_episode():
    agent = Agent(Rover("laps"), seed=1)
    agent.step()
    agent.world.moves = ["wait"]
    agent.step()
    assert (agent.history[0].stopped_by, agent.step().action) == ("being stopped", "wait")


def test_learning_uses_nothing_that_differs_between_computers():
    exact = {"", "pi", "inf", "sqrt", "floor", "prod", "fsum"}
    for path in (Path(mazepup.__file__).parent / "worlds" / "rover").glob("*.py"):
        imported = re.findall(r"^(?:from math import (.*)|import math)$", path.read_text(), re.MULTILINE)
        assert path.stem == "simulator" or {*", ".join(imported).split(", ")} <= exact


def test_it_is_drawn_as_text_svg_a_sentence_and_a_film():
    agent = Agent(Rover("laps", arena=RING), seed=1)
    film = film_of_next_episode(agent)
    first, last = film.frame(0), film.frame(film.length - 1)
    assert "A track, 1.8 by 1.8 metres. The rover is 90 cm from the left and 30 cm from the top" in first.sentence()
    assert re.search("[<>]", first.text())
    assert "!" in last.text()
    assert "translate(90.0 30.0)" in first.svg()
    assert (len(first.rover.rays), len(last.trail)) == (3, agent.history[0].steps + 1)


@pytest.mark.parametrize("text", ["=X=\r\n=.=\r\n===\r\n", "\ufeff\n  = x =\n\n  = 1 =\n  = = =", RING.split()])
def test_an_arena_may_be_typed_in_the_usual_ways(text):
    assert Rover("laps", arena=text).arena == RING


@pytest.mark.parametrize(
    ("challenge", "settings", "message"),
    [
        ("no-crash", {"arena": ".#.", "start": (0, 1)}, "row 0, column 1: that is inside a wall. Move the start"),
        ("no-crash", {"start": (1, 2)}, "inside a post"),
        ("no-crash", {"start": (9, 9)}, "outside the arena"),
        ("no-crash", {"arena": "##"}, "nowhere for the rover to start"),
        ("laps", {"start": (1, 1)}, "off the track"),
        ("laps", {"arena": "===\n=..\n==="}, "not closed: it stops at row 0, column 2. Join its ends"),
        ("line", {"arena": "--.\n-.-\n---"}, "line is not closed"),
        ("laps", {"arena": "===\n===\n==="}, "forks at row 0, column 1"),
        ("laps", {"arena": "==.==\n==.=="}, "second track at row 0, column 3"),
        ("laps", {"arena": "..."}, "needs a track"),
        ("find-light", {"arena": "..."}, "needs a lamp"),
        ("no-crash", {"arena": "...\n.."}, "Row 1 has 2 squares"),
        ("no-crash", {"arena": "..?"}, "column 2 of the arena has '.'"),
        ("no-crash", {"arena": "." * 41}, "up to 40"),
        ("lpas", {}, "Did you mean 'laps'"),
        ("laps", {"sensors": ["left"]}, "Type senses instead"),
        ("laps", {"senses": ["lfet"]}, "Did you mean 'left'"),
        ("laps", {"senses": lambda: 1}, r"def senses\(rover\)"),
        ("laps", {"senses": lambda rover: None}, "needs a return"),
        ("laps", {"senses": lambda rover: {"a": 1}}, "cannot name a row"),
        ("laps", {"senses": lambda rover: object()}, "cannot name a row"),
        ("laps", {"senses": lambda rover: [1, [rover.distance(90)]]}, r"cannot name a row.*int\(rover.front / 20\)"),
        ("laps", {"senses": lambda rover: int(rover.x * 1e6 + rover.y * 1e3)}, "states that come round again"),
        ("laps", {"senses": lambda rover: rover.frnot}, "Did you mean 'front'"),
        ("laps", {"moves": {"go": 30}}, "a word and two numbers"),
        ("laps", {"reward": lambda rover: float("nan")}, "gave nan.*ordinary number"),
        ("laps", {"reward": lambda rover: None}, "needs a return"),
        ("laps", {"reward": lambda rover: "1"}, "must be a number"),
        ("laps", {"crash_reward": float("nan")}, "not nan"),
    ],
)
def test_bad_input_gets_a_message_that_says_what_to_do(challenge, settings, message):
    with pytest.raises(MazepupError, match=message):
        Agent(Rover(challenge, **settings), seed=1).train(100)


def test_a_refused_arena_changes_nothing():
    rover = Rover("laps", arena=RING)
    with pytest.raises(ValueError, match="not closed"):
        rover.arena = "==="
    assert rover.arena == RING


def test_without_ir_sim_it_says_what_to_install():
    code = "import sys; sys.modules['irsim'] = sys.modules['matplotlib'] = None\n"
    code += "from mazepup.worlds import Rover; Rover().reset(); Rover(simulator='ir-sim')"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60).stderr
    assert said.strip().endswith('-m pip install "ir-sim>=2.12"')
