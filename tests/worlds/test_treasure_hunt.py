"""The treasure hunt's rules, its optima, and what help saves. Each figure is the median of seeds 0 to 199."""

from functools import cache
from statistics import median

import pytest

from mazepup import Agent, MazepupError, solve
from mazepup.training.coaching.knowing import knows_the_way
from mazepup.training.trainer import Training
from mazepup.worlds import ForgetfulHunt, RefillingHunt, TreasureHunt

SEEDS = range(200)
WORLDS = {level: TreasureHunt(level) for level in ("beach", "island", "cave")}
BEST = {
    "beach": (68, 52.64, ["RRDD"]),
    "island": (66, 40.74, ["RRDDRD", "RRDDDR", "DDRRRD", "DDRRDR"]),
    "cave": (60, 24.14, ["RRRRLLDRRDDD", "RRRRLLDDDRRD"]),
}
SKIPPING = {"beach": "DDRR", "island": "RRDRDD", "cave": "RRDRRDDD"}
every_map = pytest.mark.parametrize("level", WORLDS)


def moves(letters):
    return [{"L": "left", "R": "right", "U": "up", "D": "down"}[letter] for letter in letters]


@cache
def best_moves(level):
    table = solve(WORLDS[level], 0.9).table
    return {
        state: [move for move, value in row.items() if value > max(row.values()) - 1e-9] for state, row in table.items()
    }


def cost(agent, episode=None):
    """All its moves until it knows the way, or None if it still does not after 300 episodes."""
    while not (agent.history and knows_the_way(agent)):
        if len(agent.history) >= 300:
            return None
        episode(agent) if episode else Training(agent, 1).finish()
    return agent.steps


@cache
def costs(level, help_="none", questions=12):
    def episode_without_the_bonus(agent):
        episodes = len(agent.history)
        while len(agent.history) == episodes:
            if not agent.help.questions_left:
                Training(agent, 1).finish()
                return
            asking = agent.help.is_asking()
            agent.help.decline()
            agent.step(best_moves(level)[agent.episode.state][0] if asking else None)

    episodes = {
        "advice": lambda agent: agent.help.train(lambda state: best_moves(level)[state][0]),
        "advice without the bonus": episode_without_the_bonus,
    }
    found = []
    for seed in SEEDS:
        agent = Agent(WORLDS[level], seed=seed)
        agent.help.questions = questions
        if help_ in ("shown", "shown badly"):
            agent.demonstrate(moves(BEST[level][2][0] if help_ == "shown" else SKIPPING[level]))
        for move in moves(BEST[level][2][0]) if help_ == "shown move by move" else ():
            agent.step(move)
        found.append(cost(agent, episodes.get(help_)))
    return found


def test_each_move_earns_exactly_one_reward():
    world = WORLDS["island"]
    steps = [
        (((0, 0), False), "right", ((0, 1), False), -1, False),
        (((0, 0), False), "up", ((0, 0), False), -10, False),  # The edge.
        (((0, 2), False), "right", ((0, 2), False), -10, False),  # An inner wall, from each side.
        (((0, 3), False), "left", ((0, 3), False), -10, False),
        (((1, 0), False), "right", ((1, 1), False), -20, True),
        (((2, 1), False), "right", ((2, 2), True), 20, False),
        (((2, 1), True), "right", ((2, 2), True), -1, False),  # The treasure pays once.
        (((3, 2), False), "right", ((3, 3), False), 50, True),
        (((3, 2), True), "right", ((3, 3), True), 50, True),
    ]
    assert [world.outcomes(*step[:2]) for step in steps] == [[(1, *step[2:])] for step in steps]


def test_first_updates_and_the_hundredth_move():
    agent = Agent(TreasureHunt("beach"), seed=1)
    assert [agent.step(move).new for move in moves("URRDD")] == pytest.approx([-7, -0.7, 14, -0.7, 35])
    assert agent.demonstrate(["up"] * 100).stopped_by == "step limit"


@pytest.mark.parametrize("state", [(0, 0), 3, ((9, 9), False), ((0, 0), "yes")])
def test_a_state_that_is_not_one_is_refused(state):
    with pytest.raises(MazepupError, match="is not a"):
        Agent(TreasureHunt()).table[state]


@every_map
def test_the_best_return_value_and_routes(level):
    world, (total, value, routes) = WORLDS[level], BEST[level]

    def routes_from(state):
        onward = [(move, world.outcomes(state, move)[0][1]) for move in best_moves(level).get(state, [])]
        return [[move, *rest] for move, after in onward for rest in routes_from(after)] or [[]]

    assert (solve(world).value, solve(world, 0.9).value) == (total, pytest.approx(value, abs=0.005))
    # Gamma 0.9 ranks routes by when the treasure comes too. Those listed all have it equally soon.
    assert sorted(routes_from(world.start)) == sorted(map(moves, routes))


def routes_after_100_episodes(world, seeds=SEEDS):
    agents = [Agent(world, seed=seed) for seed in seeds]
    for agent in agents:
        Training(agent, 100).finish()
    return [agent.route() for agent in agents]


@every_map
def test_with_the_treasure_in_the_state_every_seed_finds_the_best(level):
    assert {route.reward for route in routes_after_100_episodes(WORLDS[level])} == {BEST[level][0]}


@pytest.mark.parametrize(("level", "best"), [("beach", 173), ("island", 170), ("cave", 0)])
def test_with_only_the_square_in_the_state_some_do_not(level, best):
    rewards = [route.reward for route in routes_after_100_episodes(ForgetfulHunt(level), range(40))]  # It is slow.
    assert rewards.count(BEST[level][0]) == pytest.approx(best / 5, rel=0.13)  # Two standard deviations.
    assert level != "cave" or set(rewards) == {43}  # Seven moves and the exit, with no treasure.


@every_map
def test_a_treasure_that_pays_on_every_visit_makes_them_all_loop(level):
    assert {route.stopped_by for route in routes_after_100_episodes(RefillingHunt(level))} == {"loop"}


@pytest.mark.parametrize(
    ("help_", "questions", "expected"),
    [
        ("none", 0, (46, 96, 485)),
        ("shown", 0, ({4}, {6}, 33)),
        ("shown move by move", 0, (23, 73, 431)),
        ("advice", 12, ({4}, {6}, {12})),
        # On the beach, a separate simulation gave medians from 9 to 17.5 for ten lots of 200 seeds.
        ("advice", 3, (pytest.approx(13.25, abs=4.25), 75, 423)),
        ("advice without the bonus", 12, (19, 65, 431)),
    ],
)
def test_the_moves_needed_with_each_kind_of_help(help_, questions, expected):
    found = [costs(level, help_, questions) for level in WORLDS]
    found = [set(each) if isinstance(like, set) else median(each) for each, like in zip(found, expected, strict=True)]
    assert found == [pytest.approx(like, rel=0.15) if isinstance(like, int) else like for like in expected]


@every_map
def test_one_good_demonstration_saves_at_least_85_percent(level):
    assert 1 - median(costs(level, "shown", 0)) / median(costs(level, "none", 0)) >= 0.85


def test_a_demonstration_that_skips_the_treasure_is_worse_than_none():
    recovered = [sum(each is not None for each in costs(level, "shown badly")) for level in ("beach", "cave")]
    assert recovered == [pytest.approx(89, abs=14), pytest.approx(16, abs=8)]  # Two standard deviations.
    assert median(each or 10**6 for each in costs("island", "shown badly")) == pytest.approx(359, rel=0.15)


@every_map
def test_the_diagnosis_names_bad_help_and_undoing_it_mends_the_agent(level):
    misled = 0
    for seed in range(20):
        agent = Agent(WORLDS[level], seed=seed)
        agent.demonstrate(moves(SKIPPING[level]))
        Training(agent, 5).finish()
        if agent.route().actions == moves(SKIPPING[level]):
            misled += 1
            assert agent.diagnose().cause == "bad-help"
            agent.diagnose().apply()
            assert cost(agent) == costs(level, "none", 0)[seed]
    assert misled >= 15


def test_moves_made_after_it_knew_the_way_do_not_count_against_the_help():
    agent = Agent(TreasureHunt(), seed=1)
    agent.demonstrate(moves("RRDDRD"))
    Training(agent, 50).finish()
    savings = agent.help.savings(200)
    assert (savings.moves, savings.each_alone) == (6, costs("island", "none", 0))
    assert f"That saves {savings.saved:.0%}" in savings.sentence()


def test_the_table_is_drawn_before_and_after_the_treasure():
    agent = Agent(TreasureHunt("beach"), seed=1)
    agent.demonstrate(moves("RRDD"))
    # 0.7 * 50 = 35, and 0.7 * (-1 + 31.5) = 21.35; then 0.7 * (20 + 19.215) = 27.45, and 0.7 * (-1 + 24.7) = 16.6.
    before, after = agent.table._repr_html_().split("Before the treasure")
    assert [f">{value}<" in before for value in (17, 27, 21, 35)] == [True, True, False, False]
    assert [f">{value}<" in after for value in (17, 27, 21, 35)] == [False, False, True, True]


def test_after_40_episodes_in_the_cave_most_know_the_way_unless_they_were_badly_helped():
    knowing = []
    for shown in ([], [moves(SKIPPING["cave"])]):
        agents = [Agent(WORLDS["cave"], seed=seed) for seed in range(60)]
        for agent in agents:
            list(map(agent.demonstrate, shown))
            Training(agent, 40).finish()
        knowing.append(sum(map(knows_the_way, agents)) / len(agents))
    assert knowing[0] > 0.7 > 0.2 > knowing[1]
