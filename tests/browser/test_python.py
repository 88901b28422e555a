"""The Python screen: real programs, and programs that go wrong."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from playwright.sync_api import expect


def start(lab, code):
    lab.page.locator(".cm-content").fill(code)
    lab.press("Run")


def run(lab, code):
    """Run a program to its end, and give its status line and its output."""
    start(lab, code)
    expect(lab.page.locator(".code-status")).not_to_contain_text("Running")
    return lab.page.inner_text(".code-status").strip(), lab.page.inner_text(".code-output").strip()


def forgive_refusals(lab):
    """The browser logs an error whenever the page's policy stops something."""
    lab.errors[:] = [error for error in lab.errors if "Content Security Policy" not in error]


def test_the_first_example_trains_and_the_pup_walks(lab):
    page = lab.open("python")
    page.evaluate("""() => {
        const output = document.querySelector(".code-output");
        window.places = new Set();
        new MutationObserver(() => places.add(output.querySelector(".mp-pup")?.getAttribute("transform") ?? ""))
            .observe(output, {subtree: true, childList: true, attributes: true});
    }""")
    lab.press("Run")
    expect(page.locator(".code-status")).to_have_text("Finished.")
    places = [place for place in page.evaluate("[...places]") if place]
    assert len(places) > 2
    assert places[-1] == "translate(400 300)"  # The treat is on row 3, column 4.
    lab.check_accessibility()

    status, _ = run(lab, "total = 1\nprint(totl)\n")
    assert status.startswith("Line 2: Python does not know this name.")
    assert "Did you mean: 'total'" in status
    expect(page.locator(".code-wrong-line")).to_have_text("print(totl)")
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    lab.check_accessibility()
    lab.press("Reset")
    lab.check_accessibility()


def test_the_editor_works_by_keyboard_and_keeps_the_code(lab):
    page = lab.open("python")
    page.locator(".cm-content").fill("")
    page.keyboard.type("if 1:\nprint(\u201chi\u201d)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".code-output")).to_have_text("hi")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator(".cm-content")).not_to_be_focused()
    lab.reload()
    assert page.locator(".cm-line").all_text_contents() == ["if 1:", '    print("hi")']
    expect(page.locator(".code-output")).to_be_empty()


def test_runaway_programs_end_in_a_message_and_the_next_run_works(lab):
    page = lab.open("python")
    start(lab, "print('going')\nwhile True: pass")
    expect(page.locator(".code-output")).to_have_text("going")
    expect(lab.press("Stop").locator(".code-status")).to_have_text("Stopped.", timeout=1)  # In the press's own reply.

    start(lab, "while True: print('again')")
    expect(page.locator(".code-output")).to_contain_text("printed too much")
    lab.press("Stop")
    assert "calling itself" in run(lab, "def down(): down()\ndown()")[0]
    assert run(lab, "pile = []\nwhile True: pile.append(bytes(10**7))")[0].startswith("Line 2: Your program used up")
    assert "had to stop" in run(lab, "import os\nos._exit(1)")[0]
    assert run(lab, "6 * 7") == ("Finished.", "42")


def test_each_run_starts_clean_but_saved_files_are_still_there(lab):
    lab.open("python")
    meddling = """import builtins, random, mazepup
agent = mazepup.Agent(mazepup.Maze(), seed=1)
agent.train(5)
with open("note.txt", "w") as note: note.write(str(len(agent.history)))
mazepup.Agent.gamma = 0.5
mazepup.Maze = builtins.round = random.Random.choice = None
random.random = lambda: 2
"""
    looking = """import random
from mazepup import Agent, Maze
print(Agent(Maze(), gamma=0.9).gamma, round(1.2), random.random() < 1, random.Random().choice("a"))
print(open("note.txt").read())
"""
    assert run(lab, meddling)[0].startswith("Finished.")
    assert run(lab, "not python!")[0].startswith("Line 1:")
    start(lab, "print('going')\nwhile True: pass")
    expect(lab.page.locator(".code-output")).to_have_text("going")
    lab.press("Stop")
    assert run(lab, looking) == ("Finished.", "0.9 1 True a\n5")


def test_output_cannot_act_on_the_page(lab):
    page = lab.open("python")
    html = (
        '<a href="#maze">link</a><p id="main" class="notice mp-words" data-click="app.erase" onclick="1" '
        'style="position:fixed;inset:0;color:red">cover</p><style>body{display:none}</style><img src="x" onerror="1">'
    )
    run(lab, f"print('<b>bold</b>')\nclass Own:\n  def _repr_html_(self): return {html!r}\nOwn()")
    assert page.inner_html(".code-output") == (
        '<pre>&lt;b&gt;bold&lt;/b&gt;\n</pre><div>link<p class="mp-words" style="color: red;">cover</p><img></div>'
    )
    forgive_refusals(lab)


def test_a_program_reaches_neither_the_network_nor_storage(lab):
    reached = []

    class Listener(BaseHTTPRequestHandler):
        def handle(self):
            reached.append(self.client_address)

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        lab.open("python")
        _, output = run(
            lab,
            f"""import js
def request():
    asking = js.XMLHttpRequest.new()
    asking.open("GET", "http://127.0.0.1:{server.server_port}/", False)
    asking.send()
for attempt in request, lambda: js.indexedDB.open("x"), lambda: js.localStorage, lambda: js.caches.keys():
    try: attempt()
    except Exception: print("refused")
""",
        )
        server.shutdown()
    assert output.split() == ["refused"] * 4
    assert reached == []
    assert lab.requests.pop().startswith("http://127.0.0.1")  # Asked for, and blocked.
    forgive_refusals(lab)


def test_the_same_seed_gives_the_same_table_as_in_cpython(lab, same_bits):
    program = """
from mazepup import Agent, Maze
tables = []
for slip in (0, 0.2):
    agent = Agent(Maze(slip=slip), seed=7)
    agent.train(60)
    tables.append([value.hex() for state in agent.table for value in agent.table[state].values()])
"""
    here = {}
    exec(program, here)
    assert len(set(here["tables"][1])) > 100
    lab.open("python")
    assert json.loads(run(lab, program + "import json\nprint(json.dumps(tables))")[1]) == here["tables"]
    status, output = run(lab, same_bits.program)
    assert status == "Finished."
    same_bits.check(output)


def test_the_labs_own_worker_runs_the_kernel_too(lab, same_bits):
    page = lab.open("probe")
    page.locator("#program").fill(same_bits.program)
    same_bits.check(lab.press("execute").inner_text("#heard"))


def test_every_module_imports_with_the_trimmed_standard_library(lab):
    lab.open("python")
    program = """
import importlib, pkgutil, mazepup
for found in pkgutil.walk_packages(mazepup.__path__, "mazepup."):
    if found.name != "mazepup.pictures.outputs.window":
        importlib.import_module(found.name)
import csv, datetime, decimal, doctest, fractions, inspect, pprint, statistics, timeit, unittest, uuid, zipfile
help(len)
"""
    status, output = run(lab, program)
    assert (status, "number of items" in output) == ("Finished.", True)


def test_a_program_gets_the_modules_that_the_screens_start_without(lab):
    lab.open("python")
    code = (
        "import asyncio as a, gc, traceback\nprint(gc.isenabled(), a.get_running_loop().is_running(), dir(traceback))"
    )
    _, output = run(lab, code)
    assert output.startswith("True True")
    assert "format_exception" in output
