"""Draws a treasure hunt: the map, the two parts of the table, the loop, and the panels."""

from collections.abc import Callable

from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.words import number
from mazepup.basics.world_info import ANYWHERE, info_of
from mazepup.lab.coaching import view as helping_view
from mazepup.lab.screens.hunt.session import HuntGame
from mazepup.lab.shell.parts import part
from mazepup.lab.widgets.board import ARROW_KEYS, board
from mazepup.lab.widgets.controls import button, drawn, icon, slider, tab, tick_box
from mazepup.pictures.grid import where

PANELS = {
    "help": ("Help it", "coach"),
    "saved": ("Moves saved", "curve"),
    "why": ("Why?", "watch"),
    "robot": ("Robot", "robot"),
}
SWITCHES = {"shows_table": "Table", "shows_unsure": "Where it is unsure", "has_mist": "Mist"}
WHO = {"best": "highest value", "exploring": "exploring", "told": "your choice"}
MET = {"move": "a move", "wall": "a wall", "trap": "a trap", "treasure": "the treasure", "exit": "the exit"}


def signed(value: float) -> str:
    return "+" * (value > 0) + number(value, 1)


def loop(game: HuntGame) -> Markup:
    """State, action, reward and learning, with the latest of each."""
    scene, moved = game.scene(), game.moved
    assert scene is not None
    assert scene.pup is not None
    has_treasure = all(thing.kind != "treasure" for thing in scene.things)
    holding = "with the treasure" if has_treasure else "no treasure yet"
    stages = {
        "State": (str(scene.pup), holding if game.layers() else "only the square"),
        "Action": ("?", "it asks you") if game.asking else ("", ""),
        "Reward": ("", ""),
        "Learning": ("", ""),
    }
    if moved:
        step = moved.step
        if not game.asking:
            leaders = [value for _, value in step.options].count(step.old) if step and step.why == "best" else 1
            stages["Action"] = moved.action, WHO[step.why if step else "told"] if leaders == 1 else "a tie, so luck"
        stages["Reward"] = signed(moved.reward), MET[game.world.met_for(moved.reward)]
        stages["Learning"] = ("done", "last to first") if game.ended else ("later", "at the end")
        if step:
            now = game.agent.table[step.state][step.action]
            stages["Learning"] = (number(now, 1), f"was {number(step.old, 1)}") if game.shows_table else ("", "hidden")
    items = [
        tag("li", tag("small", name), tag("b", big or "\u2013"), tag("span", small), class_=f"hunt-{name.lower()}")
        for name, (big, small) in stages.items()
    ]
    episode = game.episode
    counts: dict[str, str | int] = {
        "Episode": moved.number if moved else len(game.agent.history) + 1,
        "Score": number(episode.reward if episode else 0),
        "All moves": f"{game.agent.steps + (game.showing.steps if game.showing else 0):,}",
    }
    score = [tag("span", name, " ", tag("b", amount)) for name, amount in counts.items()]
    return tag("div", tag("ol", items, aria_label="The loop", class_="hunt-loop"), tag("p", score, class_="hunt-score"))


def layer_buttons(game: HuntGame) -> Markup:
    """A small picture of each part of the table. Pressing one puts it on the map."""
    buttons = []
    for place, (title, scene) in enumerate(game.layers().items() if game.shows_table else ()):
        picture = game.picture(title)
        shapes = {name: it for name, it in picture.layers().items() if name not in ("values", "marks", "route")}
        small = tag("div", board(f"hunt-layer-{place}", picture, layers=shapes), aria_hidden="true")
        pressed = title == game.layer if game.layer else scene.pup is not None
        buttons.append(button(join(small, title), f"{game.name}.open_layer", data_value=title, pressed=pressed))
    return tag("div", buttons, role="group", aria_label="Part of the table", class_="hunt-layers")


def values_here(game: HuntGame) -> str:
    """The state and its row of the table, for someone who cannot see the map."""
    if game.is_moving:
        return ""
    state = game.world.start if game.state is ANYWHERE else game.state
    row = ", ".join(f"{move} {number(value, 1)}" for move, value in game.agent.table[state].items())
    values = f" Values: {row}." if row and game.shows_table else ""
    return f"The pup is in {(info_of(game.world).in_words or where)(state)}.{values}"


def explore_slider(game: HuntGame) -> Markup:
    share = game.agent.in_force.settings.explore_at(len(game.agent.history))
    return slider("Explore", f"{game.name}.set_explore", share, f"{share:.0%} at random", 1, step=0.1)


def why(game: HuntGame) -> Markup:
    if game.is_moving or not game.agent.history:
        return tag("p", "Let it have an episode or two, and pause. Then this says why it takes its route.")
    found = game.diagnosis()
    mend = button("Undo the bad help", f"{game.name}.mend", class_="primary") if found.cause == "bad-help" else None
    words = found.explanation if mend else " ".join(found.paragraphs()[1:])
    return join(tag("h2", found.headline), tag("p", words), tag("div", mend))


def greeting(game: HuntGame) -> Markup:
    """What shows until a panel is opened."""
    words = "The numbers on the map are its table. They change as it learns."
    if not game.agent.steps:
        words = "The treasure and the exit earn rewards. Traps and walls take some away."
    hello = tag("div", tag("div", drawn("pup"), drawn("treasure"), class_="row"), tag("p", words), class_="maze-hello")
    return join(hello, helping_view.speed_slider(game) if game.agent.steps else None)


def panel(game: HuntGame, extra: Child) -> Child:
    if not game.panel:
        return greeting(game)
    if game.panel == "help":
        sliders = {"speed": helping_view.speed_slider, "explore": explore_slider}
        return join(helping_view.controls(game), [draw(game) for name, draw in sliders.items() if name in game.tools])
    if game.panel == "saved":
        return helping_view.savings(game)
    return why(game) if game.panel == "why" else extra


def view(
    game: HuntGame,
    above: Child,
    *,
    rail: Child = None,
    onward: Child = None,
    extra: Child = None,
    result: Child = None,
    pause: Child = None,
    draw: Callable[..., Markup] = board,
) -> Markup:
    """The whole hunt. `above` goes over the map and `rail` beside it; `extra` fills the robot's panel.

    `result` stands in for any panel, and `pause` is the robot's bar.
    """
    name, is_new = game.name, not (game.panel or game.agent.steps)
    map_ = draw(
        "hunt-board",
        game.picture(),
        look="strolling" * (game.speed < 2 or not game.running) + " hunt-asking" * game.asking,
        id="hunt-squares",
        tabindex=0,
        role="application",
        aria_label="The map. Arrow keys steer the pup.",
        data_grid=f"{name}.touch",
    )
    boxes = [tick_box(SWITCHES[it], f"{name}.switch", getattr(game, it), name=it) for it in game.switches if game.panel]
    world = tag(
        "div",
        tag("div", above, class_="hunt-above"),
        tag("div", rail, None if is_new else layer_buttons(game), class_="hunt-rail"),
        tag("div", map_, class_="hunt-map"),
        tag("div", boxes, role="group", aria_label="Show", class_="row hunt-switches") if boxes else None,
        tag("p", values_here(game), aria_live="polite", class_="visually-hidden"),
        class_="hunt-world",
    )
    forget = button(
        join(icon("undo"), "Bring back") if game.forgotten else join(icon("forget"), "Forget"), f"{name}.forget"
    )
    tabs = [tab(*PANELS[it], f"{name}.open_panel", it == game.panel, data_value=it) for it in game.panels]
    words = tag("p", tag("strong", game.news), " ", tag("span", game.detail), role="status")
    named = {
        "id": "hunt-panel",
        "class_": "card stack",
        "aria_label": PANELS[game.panel][0] if game.panel else "The hunt",
    }
    side = tag(
        "div",
        tag("div", helping_view.run_buttons(game, forget), class_="activity-buttons") if game.can_run else None,
        pause,
        tag(
            "div",
            drawn("treasure") if game.knows and not onward else None,
            words,
            onward,
            class_="activity-status" + " activity-trouble" * game.asking,
        ),
        None if is_new else part("hunt-loop", loop(game), class_="hunt-dials"),
        tag("div", tabs, class_="activity-tabs", id="hunt-tabs") if tabs[1:] else None,
        part("hunt-panel", result or panel(game, extra), element="section", tabindex=0, **named),
        class_="hunt-side",
    )
    return tag("div", world, side, class_="hunt", data_page_key=f"{name}.press", data_keys=ARROW_KEYS)
