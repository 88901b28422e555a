"""Who may ask for what, how much and how fast; and what is never kept."""

import csv
import io
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mazepup.basics.errors import MazepupError
from mazepup.classroom.page.frame import PANELS
from mazepup.classroom.store import FILE, Store

OPEN = {"GET /", "GET /line", "GET /teacher"}  # These hold nothing about any class.
PRIVATE = {"Python@1": '"my private program"'}


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_every_route_with_no_credentials_and_with_another_pupils(server):
    owner, other = server.join(), server.join()
    server.report(owner, work=PRIVATE)
    before = server.view("1/pupils"), server.view("classes")
    routes = {f"{method.upper()} {path}" for path, item in server.app.openapi()["paths"].items() for method in item}
    assert routes >= OPEN | {"POST /join", "POST /resume", "POST /report", "GET /teacher/view", "POST /teacher/act"}
    bodies = {
        "/report": {"route": "maze", "events": {}, "work": {"Python@1": '"spoilt"'}},
        "/teacher/act": {"press": "1", "action": "delete", "route": "1"},
    }
    for route in routes:
        method, path = route.replace("{number}", "1").split()
        for token in (None, "", other["token"], other["pass_code"], server.code(), "\xe9"):
            answer = server.ask(path, bodies.get(path, {"code": ""}) if method == "POST" else None, token)
            is_own_report = path == "/report" and token == other["token"]
            assert answer.status in ((200,) if route in OPEN or is_own_report else (401, 404)), (route, token)
            assert answer.status == 401 or not path.startswith("/teacher/")
            for secret in (owner["nickname"], owner["token"], "private program", server.secret, server.code()):
                assert secret not in answer.text
    assert owner["nickname"] in server.view("1/pupils")
    assert server.view("classes") == before[1]
    assert server.ask("/resume", {"code": owner["pass_code"]}).json["work"] == PRIVATE
    assert [server.ask(path).status for path in ("/docs", "/redoc", "/openapi.json", f"/{FILE}")] == [404] * 4


def test_the_teachers_page_shows_no_secret_and_nothing_that_a_pupil_typed(server):
    seat = server.join()
    server.report(
        seat,
        {"kind": "try", "place": "gamma", "level": 0, "cause": "Jo Bloggs", "why": "Jo Bloggs"},
        {"kind": "try", "place": "Jo Bloggs", "level": 0},
        {"kind": "curve", "place": "Jo Bloggs", "points": [[1, 2]]},
        route="Jo Bloggs/Jo Bloggs",
        work={"CourseWork@1": '{"records": {"Jo Bloggs": 1}, "elsewhere": {}}', "Python@1": '"Jo Bloggs"'},
    )
    pages = [server.view(f"1/{panel}/1") for panel in PANELS] + [server.teacher("export/1"), server.teacher("report/1")]
    for hidden in ("bloggs", server.secret, seat["token"], seat["pass_code"]):
        assert hidden.lower() not in "".join(pages).lower()
    assert "Bloggs" not in str(server.stop().all("SELECT * FROM events"))


def test_a_typed_name_stays_text_in_pages_and_spreadsheets(server):
    name = '=1+1,"<img src=x>'
    server.act("rename", name)
    laptop = server.pupil()
    pages = [server.view(f"1/{panel}") for panel in PANELS] + [server.view("classes"), server.teacher("report/1")]
    for page in [*pages, laptop.shown]:
        assert "<img" not in page
        assert "&lt;img src=x&gt;" in page
    assert list(csv.reader(io.StringIO(server.teacher("export/1"))))[1][0] == f"'{name}"
    assert [server.act("rename", typed).status for typed in (" ", "x" * 41)] == [400, 400]


def test_a_big_class_joins_at_once_from_one_address_with_slips_of_the_finger(server):
    code = server.code()

    def join(_):
        server.ask("/join", {"code": "BBBBB"})
        return server.ask("/join", {"code": code}).json["nickname"]

    with ThreadPoolExecutor(30) as pool:
        assert len(set(pool.map(join, range(100)))) == 100


def test_guessing_is_stopped_even_when_a_guess_is_right_and_spares_those_who_have_joined(server):
    seat, code, began = server.join(), server.code(), server.now()
    server.ahead = 0
    heard = sum(server.ask("/resume", {"code": f"B{guess:08}"}).status == 404 for guess in range(200))
    assert 120 <= heard <= 121 + server.now() - began  # A burst of 120, then one a second.
    while server.ask("/join", {"code": "B"}).status != 429:
        pass
    server.ahead -= 5  # However slow this computer is, no time passes.
    assert server.ask("/join", {"code": code}).status == 429
    assert server.report(seat).status == 200
    server.ahead += 60
    assert server.ask("/join", {"code": code}).status == 200


def test_sizes_and_rates_are_limited(server):
    seat = server.join()
    assert server.ask("/join", {"code": "B" * 600}).status == 413
    assert server.report(seat, work={"A@1": "x" * 3_000_000}).status == 413
    for body in ("", "[]", "[" * 100_000, b"\xff", '{"route": 1}', '{"route": "", "events": {"x": ""}, "work": {}}'):
        assert server.ask("/report", body, seat["token"]).status == 400
    for name in "ABC":
        stored = server.report(seat, work={f"{name}@1": "x" * 900_000}).json["stored"]
    assert stored.keys() == {"A@1", "B@1"}
    assert 429 in (server.report(seat).status for _ in range(2_000))


def test_a_damaged_event_or_record_holds_up_nothing(server):
    seat, good = server.join(), {"kind": "curve", "place": "maze", "points": [[1, 9], [2, 5]]}
    bad = [None, {"kind": "curve", "place": "maze", "points": [[1, 1e999]]}, good | {"points": []}, {"kind": "try"}]
    for record in ("", "[]", "[" * 5000, json.dumps({"records": {"gamma": {"stamp": 1}}, "elsewhere": 3})):
        assert server.report(seat, *bad, good, route="task/gamma", work={"CourseWork@1": record}).status == 200
        assert all(server.view(f"1/{panel}/1") for panel in PANELS)
    assert "goes from 9 to 5" in server.view("1/curves")


def test_the_lab_is_compressed_and_fetched_once(server):
    first = server.ask("/", **{"Accept-Encoding": "gzip"})
    assert first.headers["content-encoding"] == "gzip"
    assert server.ask("/", **{"If-None-Match": first.headers["etag"]})[:2] == (304, "")
    assert "data-class" in server.ask("/").text
    assert "set-cookie" not in first.headers


@pytest.mark.parametrize("ending", ["delete", "remove", "expire"])
def test_what_is_deleted_is_gone_from_the_disk(server, tmp_path, ending):
    server.act("add", "9C")
    seat, other = server.join(), server.join(2)
    server.report(seat, work={"Python@1": "an older private program"})
    server.report(seat, work={"Python@1": "my private program " * 2000})
    server.report(other, work={"Python@1": "someone else's work"})
    server.ahead += 119 * 86400
    server.act("keep", "2")
    server.view("classes") if ending == "expire" else server.act(ending, route="1/pupil/1")
    store = server.stop()
    if ending == "expire":
        server.school.expire()
        assert len(store.rooms()) == 2
        server.ahead += 31 * 86400
        server.school.expire()
    assert store.seated(seat["token"]) is None
    assert b"private program" not in everything_in(tmp_path)
    assert b"someone else's work" in everything_in(tmp_path)


def test_a_file_that_cannot_be_used_is_refused_and_left_alone(tmp_path):
    with closing(Store(tmp_path).db), pytest.raises(MazepupError, match="already running"):
        Store(tmp_path)
    for change, why in (("user_version = 99", "another version"), ("application_id = 5", "not mazepup's")):
        with closing(sqlite3.connect(tmp_path / FILE)) as db:
            db.execute(f"PRAGMA {change}")
        before = everything_in(tmp_path)
        with pytest.raises(MazepupError, match=why):
            Store(tmp_path)
        assert everything_in(tmp_path) == before
    (tmp_path / FILE).write_text("Not a database. " * 100)
    with pytest.raises(MazepupError, match="damaged"):
        Store(tmp_path)
    with pytest.raises(MazepupError, match="--data"):
        Store(tmp_path / FILE)
