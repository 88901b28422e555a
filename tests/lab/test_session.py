"""The one session's Undo, on work that is only two numbers."""

import pytest

from mazepup.basics.errors import BadValueError, SaveFileError
from mazepup.lab.app import App
from mazepup.lab.screen import Event
from mazepup.lab.session import Session


class Numbers(Session):
    record_key, fields = "Numbers", {"drawn": int, "learnt": int}

    def clear(self):
        self.drawn = self.learnt = 0

    def keep(self):
        return {"drawn": self.drawn, "learnt": self.learnt}

    def restore(self, data):
        self.drawn, self.learnt = data["drawn"], data["learnt"]

    def part(self, name):
        return self.drawn if name else self.keep()

    def put_back(self, name, data):
        setattr(self, name, data) if name else super().put_back(name, data)

    def draw(self, value, run=None):
        with self.change("Undo the drawing", "drawn", run=run):
            self.drawn = value

    def forget(self):
        with self.change("Undo Forget"):
            self.clear()


def opened(records=None):
    return App("course", records).shared(Numbers)


def reloaded(session):
    session.app.work.keep()
    return opened(session.app.work.records)


def test_undo_and_redo_outlive_a_reload_and_lose_neither_side():
    session = opened()
    session.learnt = 5
    session.forget()
    session.learnt = 2
    session = reloaded(session)
    assert (session.undo_label, session.undo(), session.learnt) == ("Undo Forget", True, 5)
    session = reloaded(session)
    assert (session.redo(), session.learnt) == (True, 2)


def test_undoing_a_part_keeps_what_was_done_to_the_rest_since():
    session = opened()
    session.draw(7)
    session.learnt = 3
    session.undo()
    assert session.keep() == {"drawn": 0, "learnt": 3}


def test_one_drag_is_undone_as_one():
    session = opened()
    for value, run in [(1, "first"), (2, "first"), (3, "second"), (4, "second")]:
        session.draw(value, run)
    assert [session.undo() and session.drawn for _ in range(3)] == [2, 0, False]


def test_a_refusal_or_a_press_that_changes_nothing_uses_up_no_undo():
    session = opened()
    session.learnt = 5
    for _ in range(100):
        session.forget()
    with pytest.raises(BadValueError), session.change("Undo a mistake"):
        raise BadValueError
    assert (session.undo(), session.learnt) == (True, 5)


def test_a_damaged_copy_changes_nothing():
    session = opened()
    session.forget()
    session.learnt = 5
    session.app.work.write("undo@1/Numbers#1", '["Undo Forget","",{"drawn":1}]')
    with pytest.raises(SaveFileError):
        session.undo()
    assert (session.keep(), session.undo_label) == ({"drawn": 0, "learnt": 5}, "")


def test_a_record_with_a_field_of_the_wrong_kind_is_put_aside():
    session = opened({"Numbers@1": '{"drawn": "7", "learnt": 1}'})
    assert (session.keep(), len(session.app.work.earlier())) == ({"drawn": 0, "learnt": 0}, 1)


def test_a_deleted_program_comes_back_after_a_reload_and_later_typing_stays():
    app = App("python")
    app.handle("new")
    app.handle("box.edit", Event("mine = 1"))
    app.handle("remove")
    app.handle("box.edit", Event("later = 2"))
    app.work.keep()
    app = App("python", app.work.records)
    app.handle("take_back")
    assert app.screen.box.code == "mine = 1"
    assert "later = 2" in app.screen.programs.values()
