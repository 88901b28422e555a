"""`mazepup class`: serve the lab to a school's network, with a page for the teacher."""

import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from mazepup.basics.files import as_path
from mazepup.basics.words import listing
from mazepup.cli.pack import OwnLessons
from mazepup.cli.proving import insist_on_proof
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.sharing import show_code
from mazepup.publishing import edition

NO_NETWORK = "This computer seems to be on no local network, so only it can join. Join the school's, and start again."
ONLY_HERE = "Only this computer can open that address. For pupils to join, start again without --host."


def classroom(
    lessons: OwnLessons = None,
    host: Annotated[
        str | None, typer.Option(help="Answer at just this address of this computer.", metavar="ADDRESS")
    ] = None,
    port: Annotated[int | None, typer.Option(help="Answer on this port.", metavar="NUMBER")] = None,
    data: Annotated[str | None, typer.Option(help="Keep the classes in this folder.", metavar="FOLDER")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the teacher's link.")] = False,
) -> None:
    """Serve the lab to your school's network, and see how each pupil is doing. Nobody types a name."""
    from mazepup.publishing.serving import own_addresses  # First, because it says what to install.

    # isort: split
    from mazepup.classroom.codes import spaced
    from mazepup.classroom.proofs import note_proved, unproved
    from mazepup.classroom.school import School
    from mazepup.classroom.server import DEFAULT_PORT, EVERYWHERE, listen, make_app, make_server
    from mazepup.classroom.store import Store

    terminal = Terminal()
    store = Store(Path(typer.get_app_dir("mazepup")) if data is None else as_path(data))
    with closing(store.db), listen(host or EVERYWHERE, DEFAULT_PORT if port is None else port) as socket:
        bound, port = socket.getsockname()
        hosts, here = (own_addresses(), "127.0.0.1") if bound == EVERYWHERE else ([host or bound], bound)
        if lessons is not None:
            insist_on_proof(unproved(lessons, store), partial(note_proved, store))
        lab = edition(lessons).lab
        school = School(store, f"http://{(hosts or [here])[0]}:{port}/", lessons=lessons)
        school.expire()
        if not store.rooms():
            with store.db:
                store.add_room("My class", school.today)
        server = make_server(make_app(school, lab))
        del lab  # The server holds it compressed.
        if terminal.is_live and len(rooms := store.rooms()) == 1:
            show_code(terminal, school.link(rooms[0]))
        print(f"Your lessons from {lessons} are in the lab.\n" * bool(lessons) + f"Pupils go to {school.address}")
        for room in store.rooms():
            print(f"  {spaced(room.code)} is the code for {room.name}" + " (joining is closed)" * (not room.is_open))
        for words in filter(None, map(school.left_out, store.rooms())):
            terminal.say(words)
        link = f"http://{here}:{port}/teacher#key={store.secret}"
        print(f"\nYour secret link. Keep this window off the projector:\n{link}\n")
        others = f" Or try {listing((f'http://{other}:{port}/' for other in hosts[1:]), 'or')}" if hosts[1:] else ""
        advice = f"If pupils cannot open it, allow Python through the firewall.{others}" if hosts else NO_NETWORK
        terminal.say(ONLY_HERE if bound.startswith("127.") else advice)
        print(f"Classes are kept in {store.path}\nPress Ctrl-C to stop.", flush=True)
        if not no_browser:  # Opening some browsers does not return until they close.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([socket])
