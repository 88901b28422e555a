"""Table or network: the lesson's claims, and the screen with no browser."""

import re
from functools import cache
from html import unescape

import pytest

from mazepup.course.activities.network.contest import Entrant
from mazepup.lab.app import App
from mazepup.lab.screen import Event

SEEDS = range(20)


def words(app):
    app.settle()
    return " ".join(unescape(re.sub("<[^>]*>", " ", app.view())).split())


def reloaded(app):
    app.work.keep()
    return App(app.route, dict(app.work.records))


@cache
def entrants(kind, rays):
    return [Entrant(kind, rays, seed).finish() for seed in SEEDS]


def drivers(kind, rays):
    """How many finish most of their laps."""
    return sum(entrant.clean >= 3 for entrant in entrants(kind, rays))


def test_a_network_beats_a_table_on_exact_rays_but_not_on_rough_ones():
    assert (drivers("table", "exact"), drivers("table", "rough")) == (0, 20)
    assert min(drivers("network", "exact"), drivers("network", "rough")) >= 16
    assert all(table.size() >= 200 and table.new_steps()[0] for table in entrants("table", "exact"))
    assert all(table.size() <= 2**5 for table in entrants("table", "rough"))


@pytest.mark.parametrize("rays", ["exact", "rough"])
def test_it_is_the_same_network_for_both_kinds_of_ray(rays):
    # Five rays and a bias lead to 12 hidden neurons. Those and a bias lead to 3 actions.
    assert {network.size() for network in entrants("network", rays)} == {6 * 12 + 13 * 3}


def test_one_update_changes_the_networks_other_rough_states_but_not_the_tables():
    for kind, spreads in (("table", False), ("network", True)):
        agent, walled_in = Entrant(kind, "rough", 1).agent, (0, 0, 0, 0, 0)
        before = dict(agent.table[walled_in])
        agent.table[0, 0, 1, 0, 0]["forward"] = 50
        assert (dict(agent.table[walled_in]) != before) == spreads


def test_the_words_are_true_of_a_network_that_fails_and_of_one_that_does_not():
    by_laps = sorted(SEEDS, key=lambda seed: entrants("network", "rough")[seed].clean)
    for seed, fails in ((by_laps[0], True), (by_laps[-1], False)):
        app, (table, network) = App("network/rays"), (entrants(kind, "rough")[seed] for kind in ("table", "network"))
        app.handle("contest.set_rays", Event("rough"))
        app.screen.contest.session.seeds = iter([seed])
        app.screen.contest.train()
        shown = words(app)
        laps = [sum(lap.finished for lap in each.laps) for each in (table, network)]
        assert (f"Table {laps[0]}, network {laps[1]}." in shown, laps[1] < 3) == (True, fails)
        assert ("missed most laps" in shown) == fails


def trained(*kinds, route="network/rays", at="contest"):
    app = App(route)
    for rays in kinds:
        app.handle(f"{at}.set_rays", Event(rays))
        app.handle(f"{at}.train")
        app.settle()
    return app


def test_each_kind_of_ray_keeps_its_contest_after_a_reload():
    app = trained("exact")
    exact = re.search(r"Table \d+ rows.*?weights", words(app))[0]
    app.handle("contest.set_rays", Event("rough"))
    assert "Press Train" in words(app)
    app.handle("contest.train")
    shown, app = words(app), reloaded(app)
    assert words(app) == shown
    app.handle("contest.set_rays", Event("exact"))
    for tab in ("table", "network"):
        app.handle("contest.show", Event(tab))
        assert exact in words(app)
    assert len(app.screen.contest.session.results.every) == 2


@pytest.mark.parametrize("press", ["forget", "train"])
def test_what_replaces_a_contest_is_undone_after_a_reload(press):
    app = trained("rough")
    before = app.screen.keep()
    app.handle(f"contest.{press}")
    app.settle()
    assert app.screen.keep() != before
    app = reloaded(app)
    app.handle("contest.undo")
    assert "test laps clean" in words(app)
    assert app.screen.keep() == before


def test_a_kept_result_that_its_seed_no_longer_gives_is_still_listed():
    app = App("network/rays")
    app.screen.contest.session.restore({"rays": "rough", "seed": "1", "scores": {"rough": [4, 1], "exact": [0, 5]}})
    network = entrants("network", "rough")[1].clean
    assert f"In cm 0 5 Wall or no wall 5 {network} Wall or no wall 4 1" in words(app)


def test_the_task_counts_a_mistake_only_for_the_same_rays_twice():
    for kinds, level, misses in ((["exact", "rough"], 1, 0), (["rough", "rough"], 0, 1)):
        app = trained(*kinds, route="task/table-or-network", at="activity")
        words(app)
        assert (app.screen.record.level, app.screen.record.misses) == (level, misses)
