"""The line protocol, at both ends, on a clock that the tests turn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazepup.robots.links.protocol import HELLO, Command, Link, Reply
from mazepup.robots.links.simulated import SimulatedWire
from mazepup.robots.programs.hub import Driver, seal


class Hub(SimulatedWire):
    def __init__(self, hello="1 I"):
        super().__init__()
        assert self.after(0) == ["0 READY 1"]
        if hello:
            self.say(hello)

    def say(self, line):
        self.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        return self.read().decode().splitlines()

    def after(self, seconds, heartbeat=False):
        heard = []
        for _ in range(round(seconds * 4)):
            heard += [line for line in self.say("0 H") if line != "0 H"] if heartbeat else []
            self.wait(0.25)
            heard += self.read().decode().splitlines()
        return heard + self.read().decode().splitlines()


def test_the_hub_answers_as_the_table_says():
    hub = Hub(hello="")
    assert hub.say("1 I") == ["1 OK 1"]
    assert hub.say("7 F 200\r") == ["7 ACK"]
    assert hub.say("8 L 90") == ["8 ERR BUSY"]
    assert hub.after(1.25, heartbeat=True) == ["7 OK 200"]
    assert hub.say("8 L 90") + hub.after(1, heartbeat=True) == ["8 ACK", "8 OK 90"]
    assert (hub.wheels.x, hub.wheels.y, hub.wheels.heading) == pytest.approx((200, 0, 90))
    assert hub.say("9 V 150 -40") + hub.say("10 V 100 0") == ["9 OK", "10 OK"]
    assert hub.say("11 S") == ["10 ERR STOPPED", "11 OK"]
    assert hub.say("12 Q 0") == ["12 ERR DEVICE"]
    hub.driver.senses[1] += [lambda: 12, lambda: 80.4]
    assert hub.say("12 Q 1") == ["12 OK 12 80"]
    assert hub.say("0 H") == ["0 H"]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        *[
            (line, "0 ERR PARSE")
            for line in ("F 200", "2 F far", "0 F 20", "1000 F 20", b"2 F 2\xff0", "2 F 1" + " " * 99)
        ],
        *[(line, "2 ERR RANGE") for line in ("2 F 0", "2 F 1001", "2 L 361", "2 F", "2 F 1 1", "2 V 301 0", "2 Q 3")],
        ("2 X 1", "2 ERR VERB"),
        ("2 FB 1", "2 ERR VERB"),
    ],
)
def test_a_bad_line_moves_nothing(line, reply):
    hub = Hub()
    assert hub.say(line) == [reply]
    assert hub.wheels.done()


def test_a_repeated_command_never_moves_twice():
    hub = Hub()
    assert hub.say("7 F 100") + hub.say("7 F 100") == ["7 ACK", "7 ACK"]
    hub.after(0.75)
    assert hub.say("7 F 100") + hub.after(1) == ["7 OK 100"]
    assert hub.wheels.x == pytest.approx(100)


def test_a_hub_that_has_restarted_does_not_take_a_repeat_for_a_new_command():
    hub = Hub(hello="")
    assert hub.say("7 F 100") == []
    assert hub.wheels.done()


def test_no_line_that_has_lost_bytes_is_obeyed():
    line = seal("217 F 1000")
    hub = Hub(hello=seal("1 I"))
    for start in range(len(line)):
        for end in range(start + 1, len(line) + 1 - (start == 0)):
            assert hub.say(line[:start] + line[end:]) == [seal("0 ERR PARSE")]
    assert hub.say(line) == [seal("217 ACK")]


@given(st.binary(max_size=200))
def test_junk_moves_nothing_and_breaks_neither_end(junk):
    hub, link = Hub(hello=seal("1 I")), Link()
    hub.say(junk)
    link.send(HELLO, 0)
    link.feed(junk + b"\n", 0)
    assert hub.wheels.done()
    link.feed(hub.say(link.tick(0).strip())[0].encode() + b"\n", 0)
    assert link.greeted


@pytest.mark.parametrize("line", ["2 F 1000", "2 V 100 0"])
def test_the_motors_stop_within_a_second_of_the_last_heartbeat(line):
    hub = Hub()
    hub.say(line)
    hub.after(2, heartbeat=True)
    hub.say("0 H")
    assert hub.wheels.speed
    hub.wait(0.99)
    assert (hub.wheels.speed, hub.after(0)) == (0, ["2 ERR WATCHDOG"])


def test_a_stall_or_a_move_that_never_ends_stops_the_motors():
    hub = Hub()
    hub.wheels.jammed = True
    assert hub.say("2 F 100") + hub.after(0.25) == ["2 ACK", "2 ERR STALL"]
    hub.wheels.stalled = lambda: False
    assert hub.say("3 F 100") + hub.after(9.75, heartbeat=True) == ["3 ACK"]
    assert (hub.after(0.5, heartbeat=True), hub.wheels.speed) == (["3 ERR STALL"], 0)


def test_only_the_link_that_said_hello_first_is_obeyed_or_counts_as_a_heartbeat():
    hub, overheard = Hub(), []
    hub.say("2 F 1000")
    for line in ("1 I", "3 S", "0 H"):
        hub.driver.hear(line, overheard.append, 800)
    assert (overheard, hub.after(1)) == ([], ["2 ERR WATCHDOG"])


def test_a_hub_with_no_motors_says_so():
    said = []
    driver, send = Driver(None, [[], [], []]), said.append
    for line in ("1 I", "2 F 10"):
        driver.hear(line, send, 0)
    assert said == ["1 OK 1", "2 ERR DEVICE"]


def hear(link, text, now=0):
    link.feed(seal(text).encode() + b"\r\n", now)


def greeted():
    link = Link()
    link.send(HELLO, 0)
    link.tick(0)
    hear(link, "1 OK 1")
    return link


def sent(link, now):
    return [line[:-3] for line in link.tick(now).decode().splitlines()]


def test_the_computer_beats_four_times_a_second_and_resends_twice():
    link = greeted()
    link.send(Command("F", (200,)), 0)
    lines = []
    for quarter in range(5):
        lines.append(sent(link, quarter / 4))
        hear(link, "0 H", quarter / 4)
    assert lines == [["2 F 200"], ["0 H"], ["2 F 200", "0 H"], ["0 H"], ["2 F 200", "0 H"]]
    hear(link, "1 OK 1")  # A late copy of an older reply.
    assert link.command
    for byte in seal("2 OK 199").encode() + b"\r\n":
        link.feed(bytes([byte]), 1)
    assert (link.command, link.reply, sent(link, 9)) == (None, Reply((199,)), [])


def test_ids_wrap_and_every_command_fits_the_smallest_bluetooth_write():
    link, lines = Link(), []
    for _ in range(1000):
        link.send(Command("V", (-300, -180)), 0)
        lines.append(link.tick(0))
    assert [line.split()[0] for line in lines[-2:]] == [b"999", b"1"]
    assert max(map(len, lines)) == 19


def test_silence_while_moving_is_a_lost_link_and_the_robot_is_told_to_stop():
    link = greeted()
    link.send(Command("F", (1000,)), 0)
    link.tick(0)
    assert "3 S" not in sent(link, 0.69)
    assert (sent(link, 0.71), link.reply.cause, link.greeted) == (["3 S"], "LOST", False)


def test_a_garbled_link_and_another_version_are_each_named():
    link = Link()
    link.send(HELLO, 0)
    link.feed(b"1 OK\n\xfe\xff\n OK 1*AA\n", 1)
    link.tick(7)
    assert link.reply.cause == "GARBLED"
    link.send(HELLO, 8)
    hear(link, "2 OK 2", 8)
    assert (link.reply.cause, link.greeted) == ("VERSION", False)
