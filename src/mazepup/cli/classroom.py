"""`mazepup class`: serve the lab to a school's network, with a page for the teacher."""

import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, sentences
from mazepup.cli.pack import OwnLessons
from mazepup.cli.proving import insist_on_proof
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.sharing import show_code
from mazepup.publishing import edition

OPEN = deferred("{code} is the code for {name}")
CLOSED = deferred("{code} is the code for {name} (joining is closed)")


def advice(bound: str, addresses: list[str]) -> str:
    """What to do if pupils cannot reach the server."""
    if bound.startswith("127."):
        return phrase("Only this computer can open that address. For pupils to join, start again without --host.")
    if not addresses:
        return phrase(
            "This computer seems to be on no local network, so only it can join. Join the school's, and start again."
        )
    others = phrase("Or try {addresses}", addresses=listing(addresses[1:], "or")) if addresses[1:] else ""
    return sentences(phrase("If pupils cannot open it, allow Python through the firewall."), others)


def classroom(
    lessons: OwnLessons = None,
    host: Annotated[
        str | None, typer.Option(help=deferred("Answer at just this address of this computer."), metavar="ADDRESS")
    ] = None,
    port: Annotated[int | None, typer.Option(help=deferred("Answer on this port."), metavar="NUMBER")] = None,
    data: Annotated[
        str | None, typer.Option(help=deferred("Keep the classes in this folder."), metavar="FOLDER")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=deferred("Only print the teacher's link."))] = False,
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
        news = school.expire()
        if not store.rooms():
            with store.db:
                store.add_room(phrase("My class"), school.today)
        server = make_server(make_app(school, lab, terminal.say))
        del lab  # The server holds it compressed.
        if terminal.is_live and len(rooms := store.rooms()) == 1:
            show_code(terminal, school.link(rooms[0]))
        if lessons:
            print(phrase("Your lessons from {folder} are in the lab.", folder=lessons))
        print(phrase("Pupils go to {address}", address=school.address))
        for room in store.rooms():
            print(" ", phrase(OPEN if room.is_open else CLOSED, code=spaced(room.code), name=room.name))
        for words in filter(None, [*map(school.left_out, store.rooms()), *news]):
            terminal.say(words)
        link = f"http://{here}:{port}/teacher#key={store.secret}"
        print("", phrase("Your secret link. Keep this window off the projector:"), link, "", sep="\n")
        terminal.say(advice(bound, [f"http://{other}:{port}/" for other in hosts]))
        print(phrase("Classes are kept in {file}", file=store.path))
        print(phrase("Press Ctrl-C to stop."), flush=True)
        if not no_browser:  # Opening some browsers does not return until they close.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([socket])
