"""The controls for coaching any agent. Each function draws one piece of a `Coach`."""

from collections.abc import Collection

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.scene import DIRECTIONS
from mazepup.basics.world import actions_of, starts_of
from mazepup.lab.activity import forget_button, run_button
from mazepup.lab.coaching.coach import AMOUNTS, Coach
from mazepup.lab.coaching.steps import MODES, resumed
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.controls import KEYS, button, icon

ARROWS = {  # In the order of a row of them.
    "down-left": deferred("Down-left"),
    "left": deferred("Left"),
    "up-left": deferred("Up-left"),
    "up": deferred("Up"),
    "down": deferred("Down"),
    "up-right": deferred("Up-right"),
    "right": deferred("Right"),
    "down-right": deferred("Down-right"),
}
JUDGING = (
    (1, "coach-praise", deferred("Praise"), deferred("Praise by {amount}")),
    (-1, "coach-scold", deferred("Scold"), deferred("Scold by {amount}")),
)


def main_buttons(coach: Coach, *, steers: bool = True) -> Markup:
    """The pad, then Watch, Train and Forget. The pad is among them so that it is always next to the world."""
    runs = [
        run_button(label, run, f"{coach.name}.{run}", coach.player.mode == run, id=f"run-{run}", class_=look)
        for run, label, look in (("watch", phrase("Watch"), "sunny"), ("train", phrase("Train"), "primary"))
    ]
    runs += [forget_button(f"{coach.name}.forget", id="run-forget")]
    return join(pad(coach) if steers and coach.can_steer else None, runs if coach.can_run else None)


def pad(coach: Coach) -> Markup:
    """A button for each action."""
    world, episode, send = coach.agent.world, coach.episode, f"{coach.name}.press"
    offered = episode.actions if episode and episode.actions else actions_of(world, next(iter(starts_of(world))))
    waiting = coach.asking or coach.mode == "show"
    if set(offered) <= DIRECTIONS.keys():
        return arrow_pad(offered, send, waiting, id="coach-pad", data_key=send, data_keys=" ".join(KEYS))
    row = [button(str(action), send, data_value=str(action)) for action in offered]
    look = "activity-pad coach-pad coach-words" + " coach-waiting" * waiting
    return tag("div", row, role="group", aria_label=phrase("Choose for it"), class_=look, id="coach-pad")


def arrow_pad(offered: Collection[object], send: str, waiting: bool, **attributes: str) -> Markup:
    """Buttons for the moves on a grid, in a cross or a row. It lights up while it is `waiting` for one."""
    arrows = [
        button(
            icon("arrow"),
            send,
            data_value=move,
            off=move not in offered,
            aria_label=phrase(label),
            style=f"grid-area:{DIRECTIONS[move][0] + 2}/{DIRECTIONS[move][1] + 2}",
            class_=f"coach-{move}",
        )
        for move, label in ARROWS.items()
        if move in offered or not all(DIRECTIONS[move])
    ]
    look = "activity-pad coach-pad" + " coach-waiting" * waiting
    return tag("div", arrows, role="group", aria_label=phrase("Steer"), class_=look, **attributes)


def mode_buttons(coach: Coach) -> Child:
    """Who chooses the moves."""
    send = f"{coach.name}.set_mode"
    row = [button(phrase(MODES[mode]), send, pressed=mode == coach.mode, data_value=mode) for mode in coach.modes]
    return tag("div", row, role="group", aria_label=phrase("Who chooses"), class_="coach-modes") if row[1:] else None


def judging(coach: Coach) -> Markup:
    """Praise and scold, by 1, 5 or 10."""
    rows = [
        join(
            tag("b", phrase(word), aria_hidden="true"),
            [
                button(
                    f"{sign * amount:+}".replace("-", "\u2212"),
                    f"{coach.name}.judge",
                    data_value=sign * amount,
                    off=not coach.can_judge,
                    aria_label=phrase(label, amount=amount),
                    class_=look,
                )
                for amount in AMOUNTS
            ],
        )
        for sign, look, word, label in JUDGING
    ]
    return tag("div", rows, class_="coach-judging")


def draft_note(coach: Coach) -> Child:
    """What has become of a half-done demonstration that is not on the map."""
    draft = coach.session.half_done
    if not draft or (coach.showing and coach.showing.steps):
        return None
    if not resumed(draft, coach.agent):
        return tag("p", phrase("Your half-done demonstration is kept, but it does not fit the world as it is now."))
    words = plural(
        "Your demonstration is kept, with its {n} move. Press You show to carry on.",
        "Your demonstration is kept, with its {n} moves. Press You show to carry on.",
        len(draft.actions),
    )
    return tag("p", words)


def controls(coach: Coach) -> Markup:
    """Whatever suits the mode and the tools."""
    name, may_judge = coach.name, "judging" in coach.tools
    row: list[Child] = []
    if coach.mode == "show":
        is_begun = bool(coach.showing and coach.showing.steps)
        row += [button(phrase("Stop here, and learn"), f"{name}.finish_showing", off=not is_begun)] * coach.can_run
        row += [button(phrase("Start again"), f"{name}.start_again", off=not coach.session.half_done)]
    elif coach.asking:
        row += [button(phrase("No advice"), f"{name}.decline", id="coach-step")]
    else:
        row += [button(join(icon("step"), phrase("One step")), f"{name}.step", id="coach-step")]
    if may_judge and coach.mode != "show":
        row += [button(phrase("Remove all help"), f"{name}.remove_help", off=not coach.agent.help)]
    return join(
        mode_buttons(coach),
        draft_note(coach),
        judging(coach) if may_judge and coach.mode != "show" and not coach.asking else None,
        tag("div", row, class_="row coach-row", id="coach-row"),
        coach.player.speed_control() if "speed" in coach.tools and coach.mode != "show" else None,
    )


def savings(coach: Coach) -> Markup:
    """The chart of moves saved. It is worked out only while it is on show."""
    if coach.agent.model is None:
        return tag("p", phrase("The moves saved cannot be counted here, because this world has no exact answer."))
    if coach.is_moving:
        return tag("p", phrase("Pause, to count the moves that your help has saved."))
    if counted := coach.savings():
        return part("coach-savings", counted.picture().html(), class_="coach-savings")
    bar = tag("progress", value=f"{coach.share_counted:.2f}", aria_label=phrase("Counting"))
    return tag("p", phrase("Some pups are learning with no help, to compare."), " ", bar)
