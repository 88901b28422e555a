"""`mazepup robot --share`, as a real process that a phone joins on loopback."""

import io
import json
import re
import ssl
import subprocess
import sys
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import segno
from rich.console import Console

from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.sharing import show_code


def test_a_phone_is_warned_first_and_then_obeyed(tmp_path):
    line = "robot learn treasure-hunt --simulated --share --host 127.0.0.1 --seed 1"
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    phone = build_opener(ProxyHandler({}), HTTPSHandler(context=trusting))
    ends = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "mazepup", *line.split()], cwd=tmp_path, **ends) as laptop:
        try:
            said = ""
            while "Which way?" not in said:
                said += laptop.stdout.readline() or "Which way? It has ended."
            link = re.search(r"https://127\.0\.0\.1:\d+/\S+/", said)[0]
            assert said.index("not private") < said.index(link)
            phone.open(f"{link}advice", json.dumps({"question": 1, "action": "right"}).encode(), timeout=30).close()
            assert next(line for line in laptop.stdout if "Step" in line) == "Step 1: right (advised), reward -1.\n"
        finally:
            laptop.kill()


def test_the_printed_code_has_every_dot_of_the_qr_code():
    link, terminal = "https://192.168.1.20:43210/0123456789abcdefghijkl/", Terminal()
    terminal.console = Console(file=(printed := io.StringIO()))
    show_code(terminal, link)
    upper, lower = "\N{UPPER HALF BLOCK}\N{FULL BLOCK}", "\N{LOWER HALF BLOCK}\N{FULL BLOCK}"
    dots = [[sign in half for sign in line] for line in printed.getvalue().splitlines() for half in (upper, lower)]
    assert [row[3:-3] for row in dots[3:-4]] == [list(row) for row in segno.make_qr(link, error="L").matrix]


def test_sharing_is_refused_where_it_would_do_nothing(mazepup):
    assert "needs --share" in mazepup("robot learn --simulated --host 127.0.0.1").error
    assert "takes no --share" in mazepup("robot check --simulated --share").error
    assert "not one" in mazepup("robot learn blocked-or-moving --simulated --share --host 127.0.0.1").error
