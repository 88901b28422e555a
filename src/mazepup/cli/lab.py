"""`mazepup`, with no command: open the lab in a browser."""

from contextlib import suppress
from typing import Annotated

import typer

from mazepup import __version__
from mazepup.basics.messages import deferred, phrase

ABOUT = deferred("Teach and learn reinforcement learning. With no command, mazepup opens the lab in your browser.")


def lab(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(help=deferred("Serve the lab on this port."), metavar="NUMBER")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=deferred("Only print the lab's address."))] = False,
    version: Annotated[bool, typer.Option("--version", help=deferred("Show the version."))] = False,
) -> None:
    """Open the lab, unless a command follows."""
    if version:
        print(f"mazepup {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        if port is not None or no_browser:
            context.fail(phrase("--port and --no-browser are for the lab, so they cannot come before a command."))
        return

    import threading
    import webbrowser

    from mazepup.publishing.server import DEFAULT_PORT, LabServer

    with LabServer(DEFAULT_PORT if port is None else port) as server, suppress(KeyboardInterrupt):
        print(
            phrase(
                "The lab is at {address}\nOnly this computer can reach it. Press Ctrl-C to stop.",
                address=server.address,
            ),
            flush=True,
        )
        if not no_browser:  # Opening some browsers does not return until they close.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
