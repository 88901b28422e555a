"""Figures 5.2, 8.4 and 8.5 and example 8.4, against values that were worked out or measured by other programs."""

import pytest

from mazepup import Agent, book, compare, solve, worlds


def rightly_sticks(total, card, ace):
    if ace:
        return total >= (18 if 2 <= card <= 8 else 19)
    return total >= (13 if card in (2, 3) else 12 if card in (4, 5, 6) else 17)


@pytest.mark.parametrize("seed", range(1, 6))
def test_5_2_leaves_at_most_ten_hands_wrong(seed):
    figure = book.figure("5.2", seed=seed)
    wrong = [
        (total, card, ace)
        for ace, policy in ((True, figure.panels[0]), (False, figure.panels[2]))
        for (card, total), action in policy.cells.items()
        if (action == "stick") != rightly_sticks(total, card, ace)
    ]
    assert len(figure.panels[0].cells) == len(figure.panels[2].cells) == 100
    assert len(wrong) <= 10
    assert f"wrongly: {len(wrong)} of 200" in " ".join(str(figure).split())
    exact = solve(worlds.Blackjack()).table
    assert all(abs(exact[hand]["stick"] - exact[hand]["hit"]) < 0.1 for hand in wrong)


def test_5_2_is_judged_by_the_exact_answer():
    best = solve(worlds.Blackjack())
    assert all((action == "stick") == rightly_sticks(*hand) for hand, action in best.policy.items())
    assert best.value == pytest.approx(-0.046556, abs=1e-6)
    assert solve(worlds.Blackjack(naturals=True)).value == pytest.approx(-0.043113, abs=1e-6)


def test_8_4_the_bonus_finds_the_new_gap():
    figure = book.figure("8.4")
    assert figure.line("Dyna-Q").at(3000) == pytest.approx(74, abs=30)
    assert figure.line("Dyna-Q+").at(3000) == pytest.approx(134, abs=11)


def late_rewards(wall, steps, runs, **settings):
    """What each run of Dyna-Q earns in its last 1,000 steps."""
    agent = Agent(worlds.ChangingMaze(wall), method="dyna-q", learning_rate=1, explore=0.1, step_limit=steps, seed=1)
    [group] = compare(agent, runs=runs, steps=steps, measure="total-reward", points=steps // 1000, **settings)
    return [run[-1] - run[-2] for run in group.each_run()]


def test_8_4_only_43_percent_of_dyna_q_runs_recover():
    late = late_rewards("blocking", 3000, 400)
    assert sum(map(bool, late)) / 400 == pytest.approx(0.43, abs=0.1)  # Four standard errors.


def test_8_5_only_the_bonus_finds_the_shortcut():
    figure = book.figure("8.5")
    plain, plus = figure.line("Dyna-Q"), figure.line("Dyna-Q+")
    assert plain.at(6000) == pytest.approx(293, abs=20)
    assert plus.at(6000) == pytest.approx(364, abs=6)
    assert [(line.at(6000) - line.at(4998)) / 1.002 for line in (plain, plus)] == pytest.approx([55, 81], abs=2)
    assert max(late_rewards("shortcut", 6000, 30, planning_steps=50)) <= 1000 / 16


def test_example_8_4_sweeping_needs_far_fewer_updates():
    figure = book.figure("example 8.4", runs=100, largest=2)
    assert figure.line("Prioritised sweeping").ys == pytest.approx([925, 6923], rel=0.3)
    assert figure.line("Dyna-Q").ys == pytest.approx([6039, 24_876], rel=0.3)


def test_example_8_4_sweeping_leads_at_every_size():
    figure = book.figure("example 8.4")
    assert all(2 * few < many for few, many in zip(*(figure.line(name).ys for name in NAMES), strict=True))


NAMES = "Prioritised sweeping", "Dyna-Q"
