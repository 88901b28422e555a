"""`mazepup robot`: check a robot, or take an agent out on the floor with it."""

import getpass
import itertools
import sys
from typing import Annotated

import typer

from mazepup.basics.errors import BadValueError
from mazepup.basics.files import as_path
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_word
from mazepup.basics.words import listing, sentences
from mazepup.cli.opening import is_saved_agent, open_agent, refuse_no_route
from mazepup.cli.settings import read_whole
from mazepup.cli.terminal.driving import Person, drive
from mazepup.cli.terminal.help_text import Later
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.sharing import HostOption, ShareOption, choose_hosts, shared
from mazepup.cli.train import check_save_name
from mazepup.robots.jobs import checking
from mazepup.robots.jobs.pen_run import run_for_world
from mazepup.robots.programs.files import write_bridge
from mazepup.robots.robot import Robot
from mazepup.robots.saved_robots import Garage
from mazepup.training.trainer import Training
from mazepup.worlds.treasure.hunt import MAPS

JOBS = {  # With the options that each takes.
    "check": ("simulated", "name", "wifi"),
    "run": ("WORLD", "simulated", "name", "wifi", "seed", "share", "host"),
    "learn": ("WORLD", "simulated", "name", "wifi", "seed", "episodes", "advice", "save", "share", "host"),
    "bridge": ("WORLD",),
}
ABOUT = deferred(
    "Drive a LEGO robot, or a simulated one. Ctrl-C stops its motors. It remembers the last robot that you used."
)


def robot(
    job: Annotated[
        str,
        typer.Argument(
            metavar="JOB",
            help=deferred(
                "check: a guided check and calibration. run: train on screen, then drive on the floor. "
                "learn: learn on the floor. bridge: write the files for an ESP8266 into a folder."
            ),
        ),
    ] = "check",
    world: Annotated[
        str | None,
        typer.Argument(
            metavar="WORLD",
            help=Later(
                lambda: phrase(
                    "A hunt ({hunts}), any grid, blocked-or-moving, or a saved agent. Default: island.",
                    hunts=listing(MAPS, "or"),
                )
            ),
        ),
    ] = None,
    simulated: Annotated[bool, typer.Option("--simulated", help=deferred("Use a simulated robot."))] = False,
    name: Annotated[
        str | None, typer.Option(metavar="HUB", help=deferred("Use Bluetooth, and the hub with this name."))
    ] = None,
    wifi: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=deferred("Use the bridge at this address."))
    ] = None,
    episodes: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("How many to learn from. Default: 1."))
    ] = None,
    advice: Annotated[bool, typer.Option("--advice", help=deferred("Let it ask the way where it is unsure."))] = False,
    seed: Annotated[
        str | None, typer.Option(metavar="NUMBER", help=deferred("The same seed gives the same run."))
    ] = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help=deferred("Where to keep what it learns. Default: a new floor-N.json.")),
    ] = None,
    share: ShareOption = False,
    host: HostOption = None,
) -> None:
    """Do one job with a robot."""
    given = {"WORLD": world, "simulated": simulated, "name": name, "wifi": wifi, "share": share, "host": host}
    check_options(job, given | {"episodes": episodes, "advice": advice, "seed": seed, "save": save})
    hosts = choose_hosts(share, host)
    terminal = Terminal()
    if job == "bridge":
        set_up_bridge(world, terminal)
        return
    way, machine = choose_robot(simulated, name, wifi)
    person = Person(terminal, machine)
    if job == "check":
        with machine:
            connect(way, machine, terminal)
            check_and_calibrate(machine, terminal)
        return

    wanted = None if job == "run" else read_whole("episodes", episodes or "1", 1)
    if job == "learn":
        save = save or next(file for n in itertools.count(1) if not as_path(file := f"floor-{n}.json").exists())
        check_save_name(save)
    world = world or "treasure-hunt"
    level = {"level": world.lower()} if world.lower() in MAPS else {}
    agent = open_agent("treasure-hunt" if level else world, {"seed": seed, **level}, terminal)
    refuse_no_route(agent.world, terminal)
    run_for_world(agent, machine, 0)  # Refuses a world that is no use on the floor, before any time is spent on it.
    if job == "run" and (level or not is_saved_agent(world)):
        terminal.say(sentences(phrase("On screen first."), Training(agent).finish().summary()))
    outing = run_for_world(agent, machine, wanted, asks=advice or share)
    person.has_phone = share
    with machine:
        connect(way, machine, terminal)
        with shared(outing, terminal, hosts):
            drive(outing, person, save)


def check_options(job: str, given: dict[str, object]) -> None:
    """Refuse an option that would do nothing."""
    for option, value in given.items():
        if option not in JOBS[check_word(phrase("job"), job, list(JOBS))] and value not in (None, False):
            raise BadValueError(
                phrase("mazepup robot {job} takes no {option}.", job=job, option="--" * option.islower() + option)
            )


def choose_robot(simulated: bool, name: str | None, wifi: str | None) -> tuple[str, Robot]:
    """Give the way to reach the robot, and the robot, which has not yet been contacted."""
    ways = [(way, value) for way, value in (("bluetooth", name), ("wifi", wifi)) if value is not None]
    if len(ways) + simulated > 1:
        raise BadValueError(phrase("Give only one of --simulated, --name and --wifi."))
    if simulated:
        return "simulated", Robot.simulated()
    chosen = ways[0] if ways else Garage.open().last
    if chosen is None:
        raise BadValueError(
            phrase(
                "Say which robot: --name HUB for Bluetooth, --wifi ADDRESS for a bridge, "
                "or --simulated if you have none."
            )
        )
    way, which = chosen
    return way, Robot.wifi(which) if way == "wifi" else Robot.bluetooth(which)


def connect(way: str, machine: Robot, terminal: Terminal) -> None:
    name = machine.wire.name
    terminal.say(phrase("Connecting to {name}. Ctrl-C stops the motors at any time.", name=name))
    machine.do(checking.greet())
    if not machine.is_simulated:
        garage = Garage.open()
        garage.last = way, name
        garage.save()
        if name not in garage.calibrations:
            terminal.say(
                phrase("{name} has not been calibrated yet. The command for that is: mazepup robot check", name=name)
            )


def check_and_calibrate(machine: Robot, terminal: Terminal) -> None:
    for job in (checking.check, checking.calibrate):
        terminal.say(machine.do(job(machine)), gap=True)
        if not machine.is_simulated:
            garage = Garage.open()
            garage.calibrations[machine.wire.name] = machine.calibration
            terminal.say(phrase("That is saved in {file}.", file=garage.save()), gap=True)
    terminal.say(
        phrase("Now try: mazepup robot run --simulated")
        if machine.is_simulated
        else phrase("Now try: mazepup robot run")
    )


def set_up_bridge(folder: str | None, terminal: Terminal) -> None:
    if folder is None:
        raise BadValueError(phrase("Give a folder for the bridge's files, like this: mazepup robot bridge my-bridge"))
    try:
        network = input(phrase("The name of the Wi-Fi network (2.4 GHz):") + " ")
        password = (getpass.getpass if sys.stdin.isatty() else input)(phrase("Its password:") + " ")
    except EOFError:
        raise BadValueError(
            phrase("The bridge needs a Wi-Fi network's name, and then its password, one on each line.")
        ) from None
    program, settings = write_bridge(folder, network, password)
    terminal.say(
        phrase("Wrote {program} and {settings}. Copy both to the ESP8266.", program=program, settings=settings)
    )
    terminal.say(phrase("bridge.json holds the Wi-Fi password and a new pairing code, so delete it once it is copied."))
