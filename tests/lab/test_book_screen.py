"""The book's gallery and figures, in the lab."""

import pytest
from browser_model import Computer, words_in
from controls import Page

from mazepup import Chart, book
from mazepup.basics.errors import BadValueError
from mazepup.course.book.finding import figure_called, figures
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.widgets.controls import rungs_of


@pytest.fixture
def counting(monkeypatch):
    """Figure 4.1 becomes a line that grows to 100 times gamma, in a hundred stages. Each tick runs one."""

    def program(gamma, **_):
        for stage in range(1, 101):
            if gamma == 0 and stage == 3:
                raise BadValueError("Nothing counts.")
            yield Chart([0, stage * gamma]), stage / 100

    monkeypatch.setattr(figure_called("4.1"), "program", staticmethod(program))
    monkeypatch.setattr("mazepup.lab.player.SLICE", 0)
    app = App("book/4.1")
    app.tick(0.025)
    return app


def test_the_gallery_links_to_every_figure_and_runs_none(monkeypatch):
    for kind in figures():
        monkeypatch.setattr(kind, "program", None)
    app = App("book")
    links = [each.get("href") for each in Page(app.view()).root.within() if each.get("href").startswith("#book/")]
    assert [figure_called(link.removeprefix("#book/")) for link in links] == figures()
    assert not app.busy()
    assert 'href="#book"' in App("worlds").view()


def test_an_unknown_figure_shows_the_gallery_and_says_why():
    assert "From chapter 4, it has" in (words := words_in(App("book/4.9").view()))
    assert "Chapter 4: Dynamic programming" in words


def test_a_figure_is_drawn_as_it_runs_and_can_be_paused(counting):
    assert "from 0 to 1." in counting.view()
    counting.tick(0.025)
    counting.handle("run")
    assert "from 0 to 2." in counting.view()
    assert "not finished" in counting.view()
    counting.handle("download", Event(".svg"))
    assert (counting.busy(), counting.effects) == (False, [])
    counting.handle("run")
    counting.settle()
    assert "from 0 to 100." in counting.view()
    assert "not finished" not in counting.view()


def test_no_chart_outlives_its_settings(counting):
    counting.settle()
    counting.handle("set", Event("0.5", "gamma"))
    assert "from 0 to 0.5." in counting.view()
    counting.settle()
    assert "What to notice may not hold now." in counting.view()
    counting.handle("undo")
    assert "from 0 to 1." in counting.view()
    counting.settle()
    assert "may not hold" not in counting.view()


def test_settings_that_fail_leave_no_chart_and_say_why(counting):
    counting.handle("slide", Event("0", "gamma"))
    counting.settle()
    assert "Nothing counts." in counting.view()
    assert "mp-chart" not in counting.view()


def test_a_bad_value_changes_nothing(counting):
    counting.settle()
    counting.handle("set", Event("7", "gamma"))
    assert "must be from 0 to 1" in counting.notices[0].text
    assert "from 0 to 100." in counting.view()


def test_settings_outlive_a_reload_and_reset_can_be_undone():
    tab = Computer().visit("book/4.1").press("set", "0.5", name="gamma").click("Reset").reload().run()
    assert "has the book's settings" in tab.words
    assert tab.click("Undo").reload().run().app.screen.result.settings["gamma"] == 0.5
    assert App(tab.app.link().partition("#")[2]).screen.session.figure.gamma == 0.5


def test_downloads_and_the_program_are_the_librarys():
    app, result = App("book/4.1"), book.figure("4.1", gamma=0.5)
    app.handle("set", Event("0.5", "gamma"))
    app.settle()
    for ending in (".svg", ".csv", ".html", ".py"):
        app.handle("download", Event(ending))
        name, text = app.effects[-1]["name"], app.effects[-1]["data"].encode("latin-1").decode()
        assert (name, text) == (f"figure_4_1{ending}", result.program if ending == ".py" else result.file_text(name))
    app.handle("open_python")
    assert (app.route, app.screen.box.code) == ("python", result.program)


def test_every_slider_reaches_both_ends_and_the_books_value():
    for setting in [setting for kind in figures() for setting in kind.settings().values() if not setting.choices]:
        rungs = [setting.check(rung) for rung in rungs_of(setting)]
        assert {setting.low, setting.default, setting.high} <= set(rungs)
        assert len(rungs) <= 130
