"""`mazepup robot --share`: the code for phones to scan, and what they will meet."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, sentences
from mazepup.cli.terminal.output import Terminal
from mazepup.robots.jobs.floor_run import FloorRun
from mazepup.robots.jobs.pen_run import PenRun

ShareOption = Annotated[
    bool,
    typer.Option(
        "--share", help=deferred("Let phones on the same Wi-Fi watch through their cameras, and give advice.")
    ),
]
HostOption = Annotated[
    str | None,
    typer.Option(
        "--host", metavar="ADDRESS", help=deferred("With --share: which of this computer's addresses phones join.")
    ),
]
NO_NETWORK = deferred(
    "This computer is on no local network, so no phone could reach it. Join the phones' Wi-Fi, or "
    "one phone's hotspot, and try again. If it is on one already, add --host and its address."
)
WHO_CAN_JOIN = deferred(
    "Anyone with this link can watch and advise until the robot finishes. If it will not open, put "
    "the laptop and the phone on one hotspot, and allow Python through the laptop's firewall."
)
WARNING = (
    deferred(
        "Before you scan: the phone will warn that the connection is not private. That is expected. A "
        "camera needs https, and this laptop made its own certificate, which phones do not know. Go past "
        "the warning only for {host}."
    ),
    deferred("Android: Advanced, then Proceed. iPhone or iPad: Show Details, then Visit this website."),
)


def show_code(terminal: Terminal, link: str) -> None:
    """Print a QR code, black on white whatever the terminal's colours are. Each letter is two of its dots high."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=3)]
    for upper, lower in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True):
        line = "".join(" \u2584\u2580\u2588"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        terminal.console.print(line, style="#000000 on #ffffff", soft_wrap=True)


def choose_hosts(share: bool, host: str | None) -> list[str]:
    """The addresses that phones could join, the likeliest first. Without --share there are none."""
    if not share:
        if host is not None:
            raise BadValueError(phrase("--host says where phones join, so it needs --share too."))
        return []
    from mazepup.publishing.serving import own_addresses

    if not (hosts := own_addresses() if host is None else [host]):
        raise BadValueError(phrase(NO_NETWORK))
    return hosts


@contextmanager
def shared(outing: FloorRun, terminal: Terminal, hosts: list[str]) -> Iterator[None]:
    """Let phones join at the first of the hosts, if there is one, for as long as the block lasts."""
    if not hosts:
        yield
        return
    if isinstance(outing, PenRun):
        raise BadValueError(
            phrase("--share draws on a grid, and this world is not one. Try the treasure hunt, or a maze.")
        )
    from mazepup.publishing.sharing import Share

    with Share(outing, hosts[0]) as share:
        others = phrase("Or try --host {addresses}.", addresses=listing(hosts[1:], "or")) if hosts[1:] else ""
        terminal.say(sentences(phrase(WHO_CAN_JOIN), others), gap=True)
        for words in WARNING:
            terminal.say(phrase(words, host=hosts[0]))
        if terminal.is_live:
            show_code(terminal, share.link)
        print(share.link, file=terminal.stream, flush=True)  # In one piece, so that it can be copied.
        terminal.say(phrase("The phone will show a warning first. Read about it above the code."))
        yield
