"""The command line. To add one, write `cli/NAME.py` with a function NAME and its help ABOUT, and list it here."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import typer

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import deferred, phrase
from mazepup.cli import lab
from mazepup.cli.terminal.help_text import in_words
from mazepup.cli.terminal.wording import explain_error

COMMANDS = {
    "train": deferred("Train an agent, and show what it has learnt."),
    "solve": deferred("Work out the best route exactly."),
    "predict": deferred("Learn what a given policy is worth."),
    "play": deferred("Be the agent, with the arrow keys."),
    "compare": deferred("Try several settings, many times each."),
    "book": deferred("Make any figure from Sutton and Barto's book."),
    "lessons": deferred("Check the course, or a folder of your own lessons."),
    "report": deferred("Write a report on an agent, ready to print."),
    "assignment": deferred("Write starter kits for coursework."),
    "mark": deferred("Mark the coursework that students hand in."),
    "robot": deferred("Check and drive a LEGO robot, or a simulated one."),
    "evidence": deferred("Report what a class gained, from its result codes."),
    "class": deferred("Serve the lab to a class, and see who is stuck."),
    "pack": deferred("Write the lab as one file, for computers with no Python."),
}
RENAMED = {"class": "classroom"}  # Python keeps that word for itself.
HELP = ["--help", "-h"]
BAD_INPUT, INTERRUPTED = 2, 130


def build(arguments: Sequence[str]) -> typer.Typer:
    """Put the commands together. Only one that is named is imported, so that the others cost nothing."""
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": HELP})
    app.callback(invoke_without_command=True, help=phrase(lab.ABOUT))(in_words(lab.lab))
    for name, about in COMMANDS.items():
        if name not in arguments:
            app.command(name, short_help=phrase(about))(lambda: None)
            continue
        own_name = RENAMED.get(name, name)
        module = import_module(f"mazepup.cli.{own_name}")
        in_full = phrase(getattr(module, "ABOUT", "")) or None  # With none, its docstring is used.
        # A command whose options depend on what is typed makes itself.
        command = module.command_for(arguments) if hasattr(module, "command_for") else getattr(module, own_name)
        app.command(name, help=in_full, short_help=phrase(about))(in_words(command))
    return app


def hide_types(command: Any) -> None:
    """Keep help from saying that a switch takes a <bool>. It takes nothing."""
    for parameter in command.get_params(typer.Context(command, help_option_names=HELP)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        hide_types(subcommand)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit code."""
    try:
        command = typer.main.get_command(build(arguments))
        hide_types(command)
        return int(command.main(arguments, "mazepup", standalone_mode=False) or 0)
    except (MazepupError, typer.TyperException) as error:
        sys.stdout.flush()
        print(explain_error(error), file=sys.stderr)
        return BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED


def main() -> NoReturn:
    """The `mazepup` command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # An old console cannot show every file's name.
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # Whatever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 1
    sys.exit(code)
