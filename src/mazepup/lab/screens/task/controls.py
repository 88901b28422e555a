"""A task's own controls, and no others."""

from mazepup.basics.markup import Child, Markup, table, table_row, tag
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import number
from mazepup.course.answers import limits_of
from mazepup.course.setups import cell_name
from mazepup.lab.screens.task.session import TaskSession
from mazepup.lab.widgets.controls import button, number_box, number_control, setting_control
from mazepup.training.agent import Agent

ON_THE_BOARD = ("squares", "start", "goal")  # Controls that are worked by picking a square.
ABOUT = {
    "episodes": deferred("How many tries it gets."),
    "more_episodes": deferred("How many more tries it gets, after the change."),
}
SQUARES = {
    "wall": deferred("Wall"),
    "open": deferred("Open"),
    "hazard": deferred("Hazard"),
    "light": deferred("Light"),
    "bright light": deferred("Bright light"),
    "start": deferred("Start"),
    "goal": deferred("Goal"),
}


def control(session: TaskSession, name: str) -> Markup:
    if name == "table":
        return value_table(session)
    world = session.rig.first_world
    setting = (Agent.settings() | world.settings()).get(name)
    if setting and setting.kind in ("word", "words"):
        owner = session.rig.agent(1) if name in Agent.settings() else world
        offered = session.start[name] if name == "moves" else session.task.limits.get(name)
        return setting_control(owner, name, "trying.set", offered=offered)
    about = phrase(setting.about if setting else ABOUT[name])
    return number_control(name, session.answer[name], "trying.set", about, limits_of(session.task, name))


def value_table(session: TaskSession) -> Markup:
    """A box for each move from each square."""
    values, moves = session.rig.agent(1).table, session.rig.first_world.moves

    def box(cell: Cell, move: str) -> Markup | None:
        if move not in values[cell]:
            return None
        label = phrase("{move} from row {row}, column {column}", move=move, row=cell[0], column=cell[1])
        value = number(values[cell][move], 6)
        return number_box(value, "trying.set_value", name=f"{cell_name(cell)} {move}", aria_label=label)

    rows = [table_row([box(cell, move) for move in moves], str(cell)) for cell in values]
    return table([phrase("row, column"), *moves], rows, class_="task-table")


def square_tools(session: TaskSession, tools: list[str], chosen: str, cursor: Cell) -> Child:
    kind = session.rig.first_world[cursor]
    here = phrase("Row {row}, column {column}: {kind}.", row=cursor[0], column=cursor[1], kind=name_of(kind))
    if len(tools) == 1:
        how = phrase("Click the maze, or use the arrow keys and Space.")
        return tag("p", tag("b", here, aria_live="polite"), " ", how, class_="row")
    return tag(
        "div",
        [button(name_of(tool), "trying.choose_tool", pressed=tool == chosen, data_value=tool) for tool in tools],
        tag("span", here, aria_live="polite", class_="visually-hidden"),
        class_="row task-small",
        role="group",
        aria_label=phrase("Paint with"),
    )


def name_of(square: str) -> str:
    return phrase(SQUARES.get(square, square))


def controls(session: TaskSession, tools: Child) -> Markup:
    sliders = [control(session, name) for name in session.task.controls if name not in ON_THE_BOARD]
    return tag("div", tools, sliders, class_="task-controls" + " task-many" * (len(sliders) > 2))
