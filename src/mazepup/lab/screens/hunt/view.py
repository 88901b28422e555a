"""The pieces of a treasure hunt's view: the loop, the two parts of the table, and words for those who cannot see."""

from mazepup.basics.markup import Child, Markup, join, marked_up, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number, sentences
from mazepup.basics.world_info import ANYWHERE, info_of
from mazepup.lab.screens.hunt.coach import HuntCoach
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import board
from mazepup.lab.widgets.controls import button
from mazepup.pictures.grid import where
from mazepup.training.diagnosis import Diagnosis

WHO = {"best": deferred("highest value"), "exploring": deferred("exploring"), "told": deferred("your choice")}
MET = {
    "move": deferred("a move"),
    "wall": deferred("a wall"),
    "trap": deferred("a trap"),
    "treasure": deferred("the treasure"),
    "exit": deferred("the exit"),
}
Dial = tuple[str, str]  # A few large letters, and a few small words.


def state_dial(coach: HuntCoach) -> Dial:
    holding = phrase("with the treasure") if coach.has_treasure else phrase("no treasure yet")
    return str(coach.scene().pup), holding if coach.layers() else phrase("only the square")


def action_dial(coach: HuntCoach) -> Dial:
    if coach.asking or not coach.moved:
        return ("?", phrase("it asks you")) if coach.asking else ("", "")
    step = coach.moved.step
    is_tie = step and step.why == "best" and [value for _, value in step.options].count(step.old) > 1
    return str(coach.moved.action), phrase("a tie, at random") if is_tie else phrase(WHO[step.why if step else "told"])


def reward_dial(coach: HuntCoach) -> Dial:
    moved = coach.moved
    return ("+" * (moved.reward > 0) + number(moved.reward, 1), phrase(MET[coach.met])) if moved else ("", "")


def learning_dial(coach: HuntCoach) -> Dial:
    if not coach.moved:
        return "", ""
    if (step := coach.moved.step) is None:
        return (phrase("done"), phrase("last to first")) if coach.ended else (phrase("later"), phrase("at the end"))
    if not coach.shows_values:
        return "", phrase("hidden")
    return number(coach.agent.table[step.state][step.action], 1), phrase("was {value}", value=number(step.old, 1))


def loop(coach: HuntCoach) -> Markup:
    """State, action, reward and learning, with the latest of each."""
    dials = {
        "state": (phrase("State"), *state_dial(coach)),
        "action": (phrase("Action"), *action_dial(coach)),
        "reward": (phrase("Reward"), *reward_dial(coach)),
        "learning": (phrase("Learning"), *learning_dial(coach)),
    }
    items = [
        tag("li", tag("small", title), tag("b", large or "\u2013"), tag("span", small), class_=f"hunt-{name}")
        for name, (title, large, small) in dials.items()
    ]
    agent, episode = coach.agent, coach.episode
    moves = agent.steps + (coach.showing.steps if coach.showing else 0)
    counts = (
        marked_up("Episode {episode}", episode=tag("b", coach.moved.number if coach.moved else len(agent.history) + 1)),
        marked_up("Score {score}", score=tag("b", number(episode.reward if episode else 0))),
        marked_up("All moves {moves}", moves=tag("b", f"{moves:,}")),
    )
    score = tag("p", [tag("span", count) for count in counts], class_="hunt-score")
    return part("hunt-loop", join(tag("ol", items, aria_label=phrase("The loop"), class_="hunt-loop"), score))


def layer_buttons(coach: HuntCoach) -> Child:
    """A small picture of each part of the table. Pressing one puts it on the map."""
    buttons = []
    for place, (title, scene) in enumerate(coach.layers().items() if coach.shows_values else ()):
        picture = coach.map(scene)
        shapes = {name: it for name, it in picture.layers().items() if name not in ("values", "marks", "route")}
        small = tag("div", board(f"hunt-layer-{place}", picture, layers=shapes), aria_hidden="true")
        pressed = scene.pup is not None if coach.layer is None else place == coach.layer
        buttons.append(
            button(join(small, phrase(title)), f"{coach.name}.open_layer", data_value=place, pressed=pressed)
        )
    named = {"role": "group", "aria_label": phrase("Part of the table"), "id": "hunt-layers"}
    return tag("div", buttons, class_="hunt-layers", **named) if buttons else None


def values_here(coach: HuntCoach) -> str:
    """The state and its row of the table, for someone who cannot see the map."""
    if coach.is_moving:
        return ""
    world = coach.agent.world
    state = world.start if coach.state is ANYWHERE else coach.state
    row = ", ".join(f"{move} {number(value, 1)}" for move, value in coach.agent.table[state].items())
    return sentences(
        phrase("The pup is in {place}.", place=(info_of(world).in_words or where)(state)),
        phrase("Values: {values}.", values=row) if row and coach.shows_values else "",
    )


def advice(found: Diagnosis, coach: HuntCoach) -> Child:
    """What to try. The diagnosis may name any setting, but a hunt has only Explore, and a task may not have that."""
    if found.fix is None:
        return None
    if found.cause == "too-little-exploring" and "explore" in coach.tools:
        return tag("p", phrase("Open Coach, turn Explore up, and press Train. Or show it the way."))
    return tag("p", phrase("Press Train, or open Coach and help it."))
