"""The lab trains and runs a program from file:// in Firefox, and in WebKitGTK, the nearest thing to Safari.

Each also gets the same bits as CPython, compiled and plain.

Playwright cannot drive Debian's builds of these two, but each takes WebDriver commands as plain JSON.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

VISIT = """async (program) => {
    const until = async (what, test) => {
        for (let tries = 0; tries < 900; tries++) {
            if (test()) return;
            await new Promise((wake) => setTimeout(wake, 100));
        }
        throw new Error(`${what}: ${document.body.innerText.slice(0, 600)}`);
    };
    const text = (selector) => document.querySelector(selector)?.textContent ?? "";
    const press = (name) => [...document.querySelectorAll("button")].find((b) => b.textContent.trim() === name).click();
    await until("starting", () => document.querySelector("html[data-answered]"));
    press("Train");
    await until("training", () => text("main").includes("40 steps"));
    location.hash = "python";
    await until("the editor", () => text(".cm-content").includes("import Agent"));
    press("Run");
    await until("the program", () => /Finished|Line|Stopped/.test(text(".code-status")));
    const example = [text(".code-status").trim(), document.querySelectorAll(".code-output .mp-pup").length > 0];
    location.hash = "probe";
    await until("the probe", () => document.querySelector("#program"));
    document.querySelector("#program").value = program;
    press("execute");
    await until("the same bits", () => text("#heard"));
    if (document.querySelector("#not-stored")) throw new Error(text("#not-stored"));
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const records = (await done(indexedDB.open("mazepup"))).transaction("records").objectStore("records");
    if (!(await done(records.getAllKeys())).some((path) => path.endsWith("/Bench@1"))) throw new Error("not stored");
    return [...example, text("#heard")];
}"""
SCRIPT = {"script": f"return ({VISIT})(arguments[0])"}
PATIENT = {"timeouts": {"script": 280_000}}


def find(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH.")


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def listening(command, port, home):
    """Start a program, wait until it listens, and afterwards end it with all that it started."""
    process = subprocess.Popen(command, env=os.environ | {"HOME": str(home)}, start_new_session=True)
    try:
        for _ in range(600):
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def test_firefox(lab_file, tmp_path, port, same_bits):
    # With no name look-ups, Firefox cannot go off for updates or lists of its own.
    settings = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    (tmp_path / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items()))
    command = [find("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", tmp_path]
    with (
        listening(command, port, tmp_path),
        socket.create_connection(("127.0.0.1", port), timeout=300) as connection,
        connection.makefile("rb") as answers,
    ):

        def hear():
            return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1) or b":", b":")))))

        def ask(name, details):
            message = json.dumps([0, 1, f"WebDriver:{name}", details])
            connection.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = hear()
            assert error is None
            return result

        hear()  # Its greeting.
        ask("NewSession", PATIENT)
        ask("Navigate", {"url": lab_file.as_uri()})
        *example, printed = ask("ExecuteScript", SCRIPT | {"args": [same_bits.program]})["value"]
    assert example == ["Finished.", True]
    same_bits.check(printed)


def test_webkit(lab_file, tmp_path, port, same_bits):
    def ask(method, path, body=None):
        connection = HTTPConnection("127.0.0.1", port, timeout=300)
        connection.request(method, path, json.dumps(body or {}))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
            assert response.status == 200, value
            return value

    with listening([find("xvfb-run"), "-a", find("WebKitWebDriver"), f"--port={port}"], port, tmp_path):
        session = "/session/" + ask("POST", "/session", {"capabilities": {"alwaysMatch": PATIENT}})["sessionId"]
        ask("POST", f"{session}/url", {"url": lab_file.as_uri()})
        *example, printed = ask("POST", f"{session}/execute/sync", SCRIPT | {"args": [same_bits.program]})
        ask("DELETE", session)
    assert example == ["Finished.", True]
    same_bits.check(printed)
