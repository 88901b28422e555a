"""The controls for helping any agent. Each function draws one piece of a `Helping`."""

from collections.abc import Collection

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.scene import DIRECTIONS
from mazepup.basics.world import actions_of, starts_of
from mazepup.lab.coaching.coach import AMOUNTS, SPEEDS, Helping
from mazepup.lab.coaching.steps import MODES
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import KEYS, button, icon, slider, tick_box


def run_buttons(helping: Helping, *more: Child, step: str = "Step") -> Markup:
    """Go and Step."""
    sign, word = ("pause", "Pause") if helping.running else ("train", "Go")
    go = button(join(icon(sign), word), f"{helping.name}.go", class_="primary", id=f"{helping.name}-go")
    return join(go, button(join(icon("step"), step), f"{helping.name}.step", class_="sunny"), more)


def mode_buttons(helping: Helping) -> Markup:
    """Who chooses the moves."""
    send = f"{helping.name}.set_mode"
    row = [button(MODES[mode], send, pressed=mode == helping.mode, data_value=mode) for mode in helping.modes]
    return tag("div", row, role="group", aria_label="Who chooses", class_="help-modes") if row[1:] else Markup()


def pad(helping: Helping) -> Markup:
    """A button for each action. Moves on a grid are laid out as a cross."""
    world, episode, send = helping.agent.world, helping.episode, f"{helping.name}.press"
    offered = episode.actions if episode and episode.actions else actions_of(world, next(iter(starts_of(world))))
    if not set(offered) <= DIRECTIONS.keys():
        row = [button(str(action), send, data_value=str(action)) for action in offered]
        return tag("div", row, role="group", aria_label="Choose for it", class_="row help-actions")
    waiting = helping.asking or helping.mode == "show"
    return arrow_pad(offered, send, waiting, data_key=send, data_keys=" ".join(KEYS))


def arrow_pad(offered: Collection[object], send: str, waiting: bool, **attributes: str) -> Markup:
    """A cross of buttons for the moves on a grid. It lights up while it is `waiting` for one."""
    arrows = [
        button(
            icon("arrow"),
            send,
            data_value=move,
            off=move not in offered,
            aria_label=move.capitalize(),
            style=f"grid-area:{down + 2}/{across + 2}",
            class_=f"help-{move}",
        )
        for move, (down, across) in DIRECTIONS.items()
        if move in offered or not (down and across)
    ]
    look = "help-pad" + " help-waiting" * waiting
    return tag("div", arrows, role="group", aria_label="Steer", class_=look, **attributes)


def judging(helping: Helping) -> Markup:
    """Praise and scold, by 1, 5 or 10."""
    rows = [
        join(
            tag("b", word, aria_hidden="true"),
            [
                button(
                    f"{sign * amount:+}".replace("-", "\u2212"),
                    f"{helping.name}.judge",
                    data_value=sign * amount,
                    off=not helping.can_judge,
                    aria_label=f"{word} by {amount}",
                    class_=f"help-{word.lower()}",
                )
                for amount in AMOUNTS
            ],
        )
        for word, sign in (("Praise", 1), ("Scold", -1))
    ]
    return tag("div", rows, class_="help-judging")


def undo_button(helping: Helping) -> Markup:
    """Undo the latest help or, part way through a demonstration, start it again."""
    if helping.showing and helping.showing.steps:
        return button(join(icon("undo"), "Start again"), f"{helping.name}.undo")
    every = button("Undo all", f"{helping.name}.undo", data_value="all") if len(helping.agent.help) > 1 else None
    return join(button(join(icon("undo"), "Undo help"), f"{helping.name}.undo", off=not helping.agent.help), every)


def controls(helping: Helping) -> Markup:
    """The pad, and whatever suits the mode."""
    name = helping.name
    if "judging" not in helping.tools:
        return tag("div", pad(helping), class_="help-controls help-large") if helping.can_steer else Markup()
    if helping.mode == "show":
        unfinished = bool(helping.showing and helping.showing.steps)
        beside = join(
            tag("p", "Arrow keys and taps work too."),
            button("Stop here, and learn", f"{name}.finish_showing", off=not unfinished),
        )
    elif helping.asking:
        beside = join(tag("p", "Press the way that it should go."), button("No advice", f"{name}.decline"))
    else:
        beside = judging(helping)
    more = tag("div", beside, tag("div", undo_button(helping), class_="row"), class_="stack help-beside")
    return join(mode_buttons(helping), tag("div", pad(helping), more, class_="help-controls"))


def unsure_box(helping: Helping) -> Markup:
    """Whether to shade the squares where it is unsure."""
    return tick_box("Where it is unsure", f"{helping.name}.show_unsure", helping.shows_unsure)


def speed_slider(helping: Helping) -> Markup:
    """How fast it goes by itself."""
    return slider("Speed", f"{helping.name}.set_speed", helping.speed, list(SPEEDS)[helping.speed], len(SPEEDS) - 1)


def savings(helping: Helping) -> Markup:
    """The chart of moves saved. It is worked out only while `shows_savings` is set."""
    if helping.is_moving:
        return tag("p", "Pause, to count the moves that your help has saved.")
    if helping.needs_counting or not helping.counting.savings:
        bar = tag("progress", value=f"{helping.counting.share:.2f}", aria_label="Counting")
        return tag("p", "Some pups are learning with no help, to compare. ", bar)
    return part(f"{helping.name}-savings", helping.counting.savings.picture().html(), class_="help-savings")
