"""The server that phones join, over real https on loopback."""

import http.client
import json
import ssl
from urllib.parse import urlsplit

import pytest

from mazepup import Agent
from mazepup.basics.errors import BadValueError
from mazepup.publishing.serving import likeliest_first
from mazepup.publishing.sharing import MOST_A_SECOND, Share, listen_at
from mazepup.robots.jobs.floor_run import FloorRun
from mazepup.robots.robot import Robot
from mazepup.worlds import TreasureHunt


class Phone:
    """It has gone past the certificate's warning."""

    def __init__(self, link):
        self.link = urlsplit(link)
        trusting = ssl.create_default_context()
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        self.line = http.client.HTTPSConnection(self.link.netloc, context=trusting, timeout=30)

    def send(self, path, body=None, start=None):
        self.line.request("GET" if body is None else "POST", (start or self.link.path) + path, body)
        reply = self.line.getresponse()
        return reply.status, reply.read().decode()

    def view(self):
        return json.loads(self.send("view")[1])

    def advise(self, question, **choice):
        return self.send("advice", json.dumps({"question": question, **choice}))[1]


def drive_on(outing):
    """Until the next question."""
    for _ in range(10_000):
        outing.tick()
        if outing.pause:
            outing.post("carry on")
        elif outing.is_asking or outing.over:
            return
        outing.robot.wire.wait(0.02)


@pytest.fixture
def outing():
    return FloorRun(Agent(TreasureHunt("beach"), seed=1), Robot.simulated(), episodes=1, asks=True)


@pytest.fixture
def phone(outing):
    with Share(outing, "127.0.0.1") as share:
        joined = Phone(share.link)
        yield joined
        joined.line.close()


def test_only_the_first_answer_to_the_open_question_moves_the_robot(outing, phone):
    assert "not asking" in phone.advise(phone.view()["question"], action="down")
    drive_on(outing)
    first = phone.view()["question"]
    assert "on that square" in phone.advise(first, cell=[0, 0])
    assert phone.advise(first, action="F 200") == "It can go left, right, up or down from here."
    assert phone.advise(first, cell=[0, 2]) == "You advised right."
    assert "already" in phone.advise(first, action="down")
    drive_on(outing)
    assert "already" in phone.advise(first, action="down")  # A slow phone does not answer the next question.
    drive_on(outing)
    assert (outing.steps, outing.state, outing.is_asking) == (1, ((0, 1), False), True)


def test_without_the_token_there_is_nothing_to_see_or_do(outing, phone):
    drive_on(outing)
    assert len(phone.link.path.strip("/")) == 22  # 128 bits.
    mistyped = phone.link.path[:-2] + "/"
    for path, body in (("", None), ("view", None), ("advice", '{"question": 1, "action": "down"}')):
        assert phone.send(path, body, start=mistyped) == (
            404,
            "This link is not the robot's. Scan the code on the laptop again.",
        )
    assert [phone.send("", start=start)[0] for start in ("/", "/docs/", "/%C3%A9/")] == [404] * 3
    drive_on(outing)
    assert outing.steps == 0


def test_what_is_not_advice_is_refused(outing, phone):
    drive_on(outing)
    for body in ("", "down", "[]", '{"question": 1, "cell": [1]}', '{"question": 1, "drive": 200}', b"\xff"):
        assert phone.send("advice", body)[0] == 400
    assert phone.send("advice", json.dumps({"question": 1, "action": "down" * 100}))[0] == 413
    assert phone.advise(1, action="down") == "You advised down."


def test_a_phone_that_asks_too_often_is_told_to_wait(phone, monkeypatch):
    monkeypatch.setattr("mazepup.publishing.sharing.monotonic", lambda: 5.0)
    assert [phone.send("view")[0] for _ in range(MOST_A_SECOND + 1)] == [200] * MOST_A_SECOND + [429]
    monkeypatch.setattr("mazepup.publishing.sharing.monotonic", lambda: 6.0)
    assert phone.send("view")[0] == 200


def test_the_address_is_one_that_a_phone_in_the_room_can_reach():
    adapters = {
        "vEthernet (WSL)": ["172.20.0.1"],
        "Ethernet": ["10.0.0.5"],
        "Ethernet 2": ["169.254.3.3"],  # Unplugged.
        "Wi-Fi": ["192.168.1.20"],
        "Loopback": ["127.0.0.1"],
    }
    assert likeliest_first(adapters) == ["192.168.1.20", "10.0.0.5", "172.20.0.1"]
    with pytest.raises(BadValueError, match="not one of this computer's addresses"):
        listen_at("my laptop")
