"""The parts of Blocked or moving that are drawn from a rover."""

from collections.abc import Callable, Sequence
from typing import Any

from mazepup.basics.markup import Markup, join, table, table_row, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number, sentences
from mazepup.course.activities.network.rover import NetworkRover
from mazepup.course.activities.network.sums import Sums
from mazepup.lab.activity import Status
from mazepup.lab.screens.network.session import DrivingSession
from mazepup.lab.widgets.controls import button, choices, row
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart, Guide
from mazepup.pictures.charts.network import NetworkPicture, Neuron, shown
from mazepup.worlds.rover.blocked_or_moving import BLOCKED_REWARD, GOOD_LEVEL, LEVEL_STEPS, MOTIONS, STATES

KEYS = dict(zip(["ArrowUp", "ArrowLeft", "ArrowRight", "z", "x"], MOTIONS, strict=True))
SWITCH_NAMES = {"learning": deferred("Learning"), "exploring": deferred("Exploring")}
DOING = {  # For whether it is learning, and whether it is exploring.
    (True, True): deferred("It learns from each step, and picks one action in five at random."),
    (True, False): deferred("It learns from each step, but picks no action at random."),
    (False, True): deferred("It does not learn. It picks one action in five at random."),
    (False, False): deferred("It does not learn. It always takes the largest output."),
}
TIMES = "\u00d7"


def status(rover: NetworkRover, is_driving: bool) -> Status:
    doing, level = phrase(DOING[rover.learning, rover.exploring]), rover.drive.level
    if not (is_driving or level.steps):
        return Status(
            phrase("Can it learn to keep moving?"), phrase("It senses only whether it is blocked. Press Self-drive.")
        )
    if level.reached_at:
        return Status(
            phrase("It reached level {level} at step {step:,}.", level=GOOD_LEVEL, step=level.reached_at), doing
        )
    return Status(phrase("It is driving by itself.") if is_driving else phrase("It is waiting."), doing)


def network(rover: NetworkRover, *, hide_outputs: bool) -> Markup:
    """The network, with the present state on its inputs."""
    action, exploring = rover.choice()
    picture = rover.weights.at(
        rover.drive.state, action, phrase("exploring: at random") if exploring else phrase("the largest")
    )
    if hide_outputs:
        picture = NetworkPicture([picture.columns[0], [Neuron(name) for name in MOTIONS]], picture.weights)
    picture.caption = phrase("A wide line is a large weight. A dashed one is below zero.")
    return picture.html()


def facts(named: dict[str, str]) -> Markup:
    """A few values, each under its name."""
    return tag("dl", [tag("div", tag("dt", name), tag("dd", fact)) for name, fact in named.items()])


def score(rover: NetworkRover) -> Markup:
    level, (action, reward) = rover.drive.level, rover.last or (phrase("none yet"), 0)
    return facts(
        {
            phrase("Last action"): action,
            phrase("Reward"): f"{reward:+.0f}" if reward else "-",
            phrase("Level"): number(level.value, 0),
            phrase("Step"): f"{level.steps:,}",
        }
    )


def switches(rover: NetworkRover, free: Sequence[str], change: str) -> Markup:
    """Learning and Exploring. One that is not `free` only shows how it is set."""

    def switch(name: str) -> Markup:
        state: dict[str, Any] = {"checked": getattr(rover, name), "disabled": name not in free}
        box = tag("input", type="checkbox", name=name, data_change=change if name in free else None, **state)
        return tag("label", box, phrase(SWITCH_NAMES[name]), class_="tick")

    return tag("div", map(switch, SWITCH_NAMES), class_="network-row", id="network-switches")


def level(rover: NetworkRover) -> Markup:
    words = tag("p", phrase("The level is the average of the last {steps} rewards.", steps=LEVEL_STEPS))
    if len(rover.levels) < 2:
        return words
    line, goal = Curve.through(phrase("level"), rover.levels), phrase("goal: {level}", level=GOOD_LEVEL)
    return join(
        Chart([line], phrase("step"), phrase("level"), [Guide(goal, GOOD_LEVEL)], size=(360, 170)).html(), words
    )


def pad(click: str) -> Markup:
    buttons = [
        button(join(name, tag("small", f"{motion.reward:+.0f}")), click, data_value=name)
        for name, motion in MOTIONS.items()
    ]
    return tag(
        "div",
        buttons,
        class_="activity-pad network-pad",
        id="network-pad",
        data_page_key=click,
        data_keys=" ".join(KEYS),
    )


def pad_help() -> Markup:
    cost = phrase("A blocked move earns {reward}.", reward=number(BLOCKED_REWARD))
    return tag("p", sentences(cost, phrase("The arrow keys go forward. Z and X go back.")))


def wiring(rover: NetworkRover, click: str) -> Markup:
    actions = {name: name for name in MOTIONS}
    rows = [choices(phrase("When {state}:", state=state), click, actions, rover.best(state), state) for state in STATES]
    return tag("div", rows, class_="network-wiring stack")


def weights(rover: NetworkRover, change: str) -> Markup:
    def cell(state: str, action: str) -> Markup:
        label = phrase("Weight from {state} to {action}", state=state, action=action)
        value, name = shown(rover.weights[state][action]), f"{state}/{action}"
        return tag("input", value=value, autocomplete="off", data_change=change, name=name, aria_label=label)

    rows = [table_row([cell(state, name) for state in STATES], name) for name in MOTIONS]
    headings = [phrase("To"), *(phrase("From {state}", state=state) for state in STATES)]
    return table(headings, rows, class_="network-weights")


def freeze_first(click: str) -> Markup:
    return join(
        tag("p", phrase("Be the network. First freeze it, so that its numbers keep still.")),
        row(button(phrase("Freeze it"), click, class_="primary")),
    )


def sums_reply(sums: Sums, rover: NetworkRover) -> str:
    """What there is to say about the form as it is now."""
    if sums.marks is None:
        return phrase("Copy the inputs and weights. Work out each output.")
    if not sums.is_right:
        return sums.marks.words()
    action, exploring = rover.choice()
    if exploring:
        words = phrase("Right! But this step is exploring, so it picks {action} at random.", action=action)
    elif action != sums.largest:
        words = phrase("Right! Two outputs look the same, and the network picks {action}.", action=action)
    else:
        words = phrase("Right! The network picks {action} too.", action=action)
    left = [state for state in STATES if state not in sums.solved]
    return sentences(words, *(phrase("Now press Single step until it is {state}.", state=state) for state in left))


def sums_form(session: DrivingSession, at: Callable[[str], str]) -> Markup:
    """The form on which a pupil works out a frozen network's outputs."""
    sums = session.sums

    def box(name: str) -> Markup:
        names = {"id": f"sum-{name}", "name": name, "placeholder": name, "aria_label": name}
        invalid = "true" if name in sums.flagged else None
        value = sums.typed.get(name, "")
        return tag("input", value=value, aria_invalid=invalid, autocomplete="off", data_input=at("write"), **names)

    def line(output: int, action: str) -> Markup:
        first, second = (sums.typed.get(name, "").strip()[:3] or name for name in ("I1", "I2"))
        pick: dict[str, Any] = {"type": "radio", "name": "largest", "value": action, "checked": action == sums.largest}
        label = phrase("O{output} is the largest", output=output)
        return tag(
            "div",
            [
                tag("span", f"{first} {TIMES}"),
                box(f"w1{output}"),
                tag("span", f"+ {second} {TIMES}"),
                box(f"w2{output}"),
            ],
            [tag("span", "="), box(f"O{output}"), tag("input", data_change=at("write"), aria_label=label, **pick)],
            class_="network-sum",
        )

    inputs = [tag("b", phrase("Inputs")), box("I1"), box("I2"), tag("small", phrase("Largest?"))]
    reply = tag("p", sums_reply(sums, session.rover), role="status")
    return join(
        tag("div", inputs, class_="network-inputs"),
        tag("div", [line(output, action) for output, action in enumerate(MOTIONS, 1)]),
        tag("div", button(phrase("Check"), at("check"), class_="primary"), reply, class_="network-verdict"),
    )
