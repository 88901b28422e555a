"""BoxPushing against the assignment's own numbers."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazepup import Agent, solve
from mazepup.basics.errors import MapError
from mazepup.learning.model import model_of
from mazepup.training.trainer import Training
from mazepup.worlds import BoxPushing, CliffBoxGridWorld, CliffBoxPushingBase
from mazepup.worlds.box_pushing import box_rules
from mazepup.worlds.box_pushing.maps import looks_like_board

LETTERS = {"U": 1, "D": 2, "L": 3, "R": 4}
# Level or year, states, best return, its steps, the start's value at gamma 0.99, and a best route.
LAYOUTS = [
    (None, 2646, -171, 19, -160.764068, "RULURRRRRRRRRRRRURD"),
    (2021, 2301, -153, 18, -144.266533, "RULURRRRRRRRRRRURD"),
    (2022, 2565, -388, 41, -335.704769, "RUUULURRRRURDDDLDRRRDRULURRRDRUULURRURDDD"),
    (2025, 2461, 642, 37, 382.225831, "RUUULURRRRURDDDLDRRRRRDRUUULURRRURDDD"),
    (2026, 2739, 577, 39, 315.899159, "UULURURDDDLDRRRDRUUULURRRRRURDLDRRRURDD"),
]
MAP = ".......\n.B..x.G\n.......\nA..x..."


def test_every_transition_of_the_assignments_code_matches(shared_data):
    world, env = BoxPushing(), CliffBoxPushingBase()
    with (shared_data / "boxpushing-transitions.csv").open(encoding="utf-8") as file:
        rows = [[int(float(cell)) for cell in row] for row in list(csv.reader(file))[1:]]
    assert len(rows) == 10_584
    for *before, action, agent_row, agent_column, box_row, box_column, reward, ended in rows:
        state, after = (tuple(before[:2]), tuple(before[2:])), ((agent_row, agent_column), (box_row, box_column))
        assert world.outcomes(state, ["up", "down", "left", "right"][action - 1]) == [(1, after, reward, ended)]
        env.reset()
        env.agent_pos, env.box_pos = state
        assert (*env.step([action])[:2], env.get_state()) == (reward, ended, after)
    assert set(model_of(world).states) == {(tuple(row[:2]), tuple(row[2:4])) for row in rows}


@pytest.mark.parametrize(("level", "states", "best", "steps", "value", "route"), LAYOUTS)
def test_each_layout_has_its_exact_values(level, states, best, steps, value, route):
    world = BoxPushing(level)
    assert (len(solve(world).values), solve(world).value, solve(world).route().steps) == (states, best, steps)
    assert solve(world, 0.99).value == pytest.approx(value, abs=1e-6)

    env = CliffBoxGridWorld(level=level or "cliff")
    results = [env.step(LETTERS[letter]) for letter in route]
    assert sum(reward for _, reward, _, _ in results) == best
    assert [info["ending"] for *_, info in results] == [""] * (steps - 1) + ["delivery"]


def test_the_starts_action_values_and_lower_gammas():
    world = BoxPushing()
    expected = {"up": -186.414863, "down": -174.156427, "left": -174.156427, "right": -160.764068}
    assert dict(solve(world, 0.99).table[world.start]) == pytest.approx(expected, abs=1e-6)
    assert solve(world, 0.9).value == pytest.approx(-98.712854, abs=1e-6)
    assert [solve(world, gamma).route().finished for gamma in (0.774, 0.775)] == [False, True]
    assert [solve(BoxPushing(year), 0.9).route().reward for year in (2022, 2025)] == [-407, 623]


@pytest.mark.parametrize(("noise", "expected"), [(0.1, -278.609), (0.2, -942.885)])
def test_noise_gives_the_best_expected_return_in_100_steps(noise, expected):
    numpy = pytest.importorskip("numpy")
    model = model_of(BoxPushing(2026, noise=noise))
    _, first_outcome, chances, next_states, rewards, endings = map(numpy.array, model.flat)
    values = numpy.zeros(len(model.states))
    for _ in range(100):  # Backward induction, which the solver does not do: it has no step limit.
        worth = chances * (rewards + numpy.where(endings, 0, values[next_states]))
        values = numpy.add.reduceat(worth, first_outcome[:-1]).reshape(-1, 4).max(axis=1)
    assert values[0] == pytest.approx(expected, abs=1e-3)


def test_each_distance_can_be_switched_off():
    def first_reward(**switches):  # After "up", the box is 1 from the pup and 12 from the goal.
        return BoxPushing(**switches).outcomes(((5, 0), (4, 1)), "up")[0][2]

    assert first_reward(agent_box_distance=False) == -13
    assert first_reward(box_goal_distance="off") == -2
    assert CliffBoxPushingBase(reward_agent_box_distance=False, reward_box_goal_distance=False).step([1])[0] == -1


def test_with_no_settings_it_is_learnt_on_95_of_100_seeds():
    world = BoxPushing()
    routes = [Training(Agent(world, seed=seed)).finish().agent.route() for seed in range(100)]
    assert sum((route.reward, route.steps) == (-171, 19) for route in routes) >= 95


@pytest.mark.parametrize("level", [level for level in box_rules.LEVELS if level != "cliff"])
def test_with_no_settings_every_other_level_is_learnt(level):
    world = BoxPushing(level)
    for seed in range(3):
        assert Training(Agent(world, seed=seed)).finish().agent.route().reward == solve(world).value


def test_falls_deliveries_and_time_outs_are_told_apart():
    agent = Agent(BoxPushing(), seed=1)
    for moves in ("RR", "L" * 50, LAYOUTS[0][-1]):
        for letter in moves:
            agent.step(box_rules.ACTIONS[LETTERS[letter] - 1])
    told = [(row.stopped_by, row.reward) for row in agent.history]
    assert told == [("hazard", -229), ("step limit", 50 * -15), ("goal", -171)]

    env = CliffBoxPushingBase()
    assert [env.step([3])[1:] for _ in range(50)][-2:] == [(False, {"ending": ""}), (True, {"ending": "time-out"})]
    assert env.reset() is None
    assert [env.step([4]) for _ in range(2)][-1] == (-215, True, {"ending": "fall"})
    assert env.episode_actions == [[4], [4]]


def test_the_newer_class_has_flat_states_a_history_and_a_display(capsys):
    env = CliffBoxGridWorld(render=True)
    assert (env.reset(), env.step(1)[0], env.action_history) == ((5, 0, 4, 1), (4, 0, 4, 1), [1])
    assert (env.world_height, env.world_width, env.action_space, env.goal_pos.tolist()) == (
        6,
        14,
        [1, 2, 3, 4],
        [4, 13],
    )
    env.print_world()
    assert capsys.readouterr().out.splitlines()[::5] == ["Action: 1", "A B . x . . . . . . . x x G"]
    with pytest.raises(ValueError, match="add 1"):
        env.step(0)


def test_the_older_class_takes_its_own_options():
    assert CliffBoxPushingBase(world_width=13).board == box_rules.LEVELS["narrow"]
    handout = {"A": [4, 3], "B": [4, 11], "C": [5, 2], "D": [5, 12]}
    assert CliffBoxPushingBase(world_width=14, danger_region=handout).board == box_rules.LEVELS["cliff"]
    with pytest.raises(ValueError, match="6 by 14"):
        CliffBoxPushingBase(world_width=20)


def test_noise_in_the_classes_follows_the_seed():
    def ups(seed):
        env = CliffBoxGridWorld(level=2026, noise=0.3, seed=seed)
        return [(env.reset(), env.step(1))[1][0][:2] == (3, 1) for _ in range(2000)]

    assert ups(1) == ups(1) != ups(2)
    assert sum(ups(1)) / 2000 == pytest.approx(0.7, abs=0.04)  # Four standard errors.


def test_the_rules_and_the_classes_run_with_nothing_else(tmp_path):
    folder = Path(box_rules.__file__).parent
    shutil.copy(folder / "box_rules.py", tmp_path)
    classes = (folder / "box_classes.py").read_text(encoding="utf-8")
    (tmp_path / "environment.py").write_text(classes.replace("mazepup.worlds.box_pushing.", ""), encoding="utf-8")
    program = "from environment import CliffBoxPushingBase as Env; print(Env().step([4])[0])"
    run = subprocess.run([sys.executable, "-ES", "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("-14\n", "")


@given(
    between=st.sampled_from(["", " ", ",", ";", "\t", ", "]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n", "  \n"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    title=st.sampled_from(["", "Level 3\n", "My level\n========\n\n", "\ufeff", "# Box bag\n", "A big box\n", "Map\n"]),
    floor=st.sampled_from("._"),
    indent=st.sampled_from(["", "    "]),
)
def test_a_map_reads_the_same_however_it_is_typed(between, ending, case, title, floor, indent):
    rows = [indent + between.join(case(row).replace(".", floor)) for row in MAP.split()]
    text = title + ending.join(rows) + ending
    assert BoxPushing(text).text == MAP
    assert looks_like_board(text)


def test_a_spreadsheet_may_leave_the_floor_empty_unless_a_whole_edge_is(tmp_path):
    (tmp_path / "map.csv").write_text(",,x,\n,B,,G\nA,,,\n")
    assert BoxPushing.open(tmp_path / "map.csv").text == "..x.\n.B.G\nA..."
    with pytest.raises(MapError, match="last column holds only empty cells"):
        BoxPushing(",,x,,\n,B,,G,\nA,,,,\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n....\n.B.G\nA.o.", "'o' at line 4, column 3"),
        (".oo.\n.B.G\nA...", "'o' at line 1, column 2"),
        ("....\n.B.G\nA..", "line 3 .* has 3 squares"),
        ("....\n.BBG\nA...", "2: at line 2, column 2 and line 2, column 3"),
        ("....\n.B..\nA...", "one G, for the goal. It has none"),
        (".B..\n...G\nA...", "box cannot be at line 1, column 2"),
        ("....\n.B..\nA..G", "goal cannot be at line 3, column 4"),
        ("\n\n", "no map here"),
        ("ABG" + "." * 18 + ("\n" + "." * 21) * 20, "too big: 21 by 21"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(text, message):
    with pytest.raises(MapError, match=message):
        BoxPushing(text)


def test_mazes_are_not_taken_for_box_maps():
    assert not any(map(looks_like_board, ["X11\n00Y", "#A.B#\n#####", "SFFH\nFFFG", "Big bag\nS..\n..G"]))


@pytest.mark.parametrize("level", box_rules.LEVELS)
def test_on_a_typed_map_delivering_pays_and_there_is_time_for_it(level):
    world = BoxPushing(BoxPushing(level).text)
    route = solve(world).route()
    assert route.finished
    assert 2 * route.steps <= world.step_limit


def test_a_typed_map_is_saved_with_its_agent_and_written_as_python(tmp_path):
    agent = Agent(BoxPushing(MAP, noise=0.1, box_goal_distance=False), seed=1)
    agent.train(20)
    agent.world.level = "corner"
    agent.train(5)
    agent.save(tmp_path / "pup.json")
    assert Agent.open(tmp_path / "pup.json").world.board == agent.world.board
    variables = {}
    exec(agent.as_python(), variables)
    assert variables["agent"].table == agent.table


def test_the_policy_can_be_drawn_for_any_square_of_the_box():
    world = BoxPushing()
    values = solve(world).table.on(world.with_box_at((3, 13)))
    assert max(values[2, 13], key=values[2, 13].get) == "down"
    assert values[2, 13]["down"] == -2  # The last push: -1, and 1 from the box.
