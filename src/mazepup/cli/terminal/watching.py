"""`train --watch`: the pup and its table, live, starting slowly and speeding up."""

import time
from collections.abc import Callable

from mazepup.basics.messages import phrase, plural
from mazepup.basics.world_info import ANYWHERE, scene_of
from mazepup.cli.terminal.output import Terminal
from mazepup.pictures.grid import MOST_WITH_ARROWS, GridPicture
from mazepup.pictures.page.picture import Line, Part, Picture, Words
from mazepup.training.agent import Agent
from mazepup.training.results.film import step_caption
from mazepup.training.results.findings import picture_of
from mazepup.training.trainer import Training
from mazepup.training.values import AgentValues

FRAME_SECONDS = 0.05
FULL_SPEED_AFTER = 16  # Seconds.
MOST_SINGLE_STEPS = 500  # In one frame. Past that, whole episodes go by in bulk.
BARS = "▁▂▃▄▅▆▇█"
PLAIN_BARS = "_.-~=+*#"


def steps_due(seconds: float) -> int:
    """Say how many steps should have been taken by now: four a second at first, then doubling each second.

    >>> [steps_due(seconds) for seconds in (0, 1, 2, 10, 14)]
    [0, 5, 11, 1063, 16439]
    """
    return int(4 * seconds + 2**seconds - 1)


def watch(training: Training, terminal: Terminal, is_stopped: Callable[[], bool]) -> None:
    """Train on the whole screen, until the training is over or is stopped."""
    bars = BARS if terminal.console.encoding.startswith("utf") else PLAIN_BARS
    with terminal.screen() as draw:
        began = time.monotonic()
        while not is_stopped():
            draw(frame(training.agent), footer(training.agent, bars, terminal.console.width))
            if training.over:
                time.sleep(1)  # Long enough to see how it ended.
                return
            if (seconds := time.monotonic() - began) >= FULL_SPEED_AFTER:
                training.run_for(5 * FRAME_SECONDS)
                continue
            due = steps_due(seconds) - training.steps
            if due > MOST_SINGLE_STEPS:
                training.advance(due)
            else:
                for _ in range(due):
                    if not training.over:
                        training.step()
            time.sleep(max(0, FRAME_SECONDS - (time.monotonic() - began - seconds)))


def frame(agent: Agent) -> Picture:
    """Draw the pup where it is, over the values so far."""
    if agent.in_force.info.control and (trip := agent.past.latest_trip()):
        drawn: Picture = trip.picture(None)
        return drawn
    state = agent.episode.state if agent.episode else ANYWHERE
    scene = scene_of(agent.world, state)
    if scene is None and agent.in_force.info.findings_picture:
        return picture_of(
            agent.world, AgentValues(agent).findings()._replace(here=None if state is ANYWHERE else state)
        )
    if scene is None:
        return Words() if state is ANYWHERE else Words(phrase("The state is {state}.", state=state))
    small = len(scene.rows) * len(scene.rows[0]) <= MOST_WITH_ARROWS
    return GridPicture(scene, agent.table.on(scene) if small else None)


def footer(agent: Agent, bars: str, width: int) -> list[Line]:
    """Write what is happening, and a bar for the length of each episode."""
    doing = ""
    if agent.episode and agent.last_step:
        doing = "  " + step_caption(agent.last_step, agent.episode.steps)
    lengths = agent.history.steps
    curve: Line = []
    if lengths:
        shown = lengths[:: 1 + len(lengths) // max(10, width - 40)]
        longest = max(1, *shown)
        drawn = "".join(bars[round(length / longest * (len(bars) - 1))] for length in shown)
        last = plural("last: {n} step", "last: {n} steps", lengths[-1])
        curve = [Part(phrase("Steps an episode") + " "), Part(drawn, "route"), Part(f" {last}")]
    episode = Part(
        phrase("Episode {episode:,}", episode=len(agent.history) + bool(agent.episode or not lengths)), "bold"
    )
    return [[], [episode, Part(doing)], curve, [Part(phrase("Ctrl-C stops, and keeps what has been learnt."), "quiet")]]
