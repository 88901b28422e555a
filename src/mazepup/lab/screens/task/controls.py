"""How the trying part of a task looks: its board, only the task's own controls, and the verdict."""

from collections.abc import Sequence

from mazepup.basics.markup import Child, Markup, join, table, table_row, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import BRIGHT, LIGHT
from mazepup.basics.words import count, number
from mazepup.course.answers import limits_of
from mazepup.course.checks.routes import told
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import Task
from mazepup.course.in_python import program_name
from mazepup.course.judging import aim_of
from mazepup.course.setups import cell_name
from mazepup.lab.screens.course.work import medal, sign
from mazepup.lab.screens.rover.board import arena_board
from mazepup.lab.screens.task.showing import Showing
from mazepup.lab.screens.task.trying import ON_THE_BOARD, Trying
from mazepup.lab.widgets.board import board, picking
from mazepup.lab.widgets.controls import button, icon, number_box, number_control, setting_control
from mazepup.pictures.arena import ArenaPicture
from mazepup.pictures.artwork import SQUARE
from mazepup.pictures.grid import GridPicture, Mark, where
from mazepup.pictures.page.picture import Picture
from mazepup.training.agent import Agent

ABOUT = {"episodes": "How many goes it gets.", "more_episodes": "How many more goes it gets, after the change."}


def shown(task: Task, picture: Picture, **events: str | int | None) -> Markup:
    """Put a picture on the stage. Where a task is about squares, its rows and columns are numbered."""
    if isinstance(picture, ArenaPicture):
        return tag("div", arena_board("task-board", picture), class_="task-picture", id="task-picture")
    if not isinstance(picture, GridPicture):
        return tag("div", picture.html(), class_="task-picture", id="task-picture")
    layers, numbered = picture.layers(), picture.has_numbers and not {*ON_THE_BOARD, "table"}.isdisjoint(task.controls)
    if numbered:
        size, places = 3.6 * max(picture.rows, picture.columns, 5), range(SQUARE // 2, 99 * SQUARE, SQUARE)
        across = [tag("text", at, x=places[at], y=-22) for at in range(picture.columns)]
        down = [tag("text", at, x=-20 - size / 3, y=places[at] + size / 3) for at in range(picture.rows)]
        layers["numbers"] = tag("g", across, down, font_size=f"{size:.0f}")
    is_lit = any(LIGHT in row or BRIGHT in row for row in picture.scene.rows)  # The values' colours would hide it.
    live = board("task-board", picture, layers=layers, look="task-lit" * is_lit, **events)
    return tag("div", live, class_="task-picture" + " task-numbered" * numbered, id="task-picture")


def picture_of(trying: Trying) -> Picture:
    """The pup on show; or the first of a check, as it trains; or the world as the controls make it."""
    judging = trying.judging
    if trying.showing:
        return trying.showing.picture()
    if judging and judging.agent and trying.is_judging:
        return Showing(judging.pups[0].trial.agent if judging.pups else judging.agent, show="values").picture()
    if trying.route:
        return GridPicture(trying.rig.world.scene(trying.route[-1]), route=trying.route)
    if "table" in trying.task.controls:
        return Showing(trying.rig.agent(1), show="values").picture()
    picture: Picture = trying.rig.world.picture()
    return picture


def stage(trying: Trying) -> Child:
    if trying.in_python:
        back = None if program_name(trying.task) else button("Use the controls", "trying.switch_python")
        return trying.box.view(button("Reset", "trying.reset"), back)
    picture = picture_of(trying)
    if not (trying.tool and isinstance(picture, GridPicture)):
        return shown(trying.task, picture), tag("div", pups(trying), class_="task-under")
    picture.marks = [*picture.marks, Mark(trying.cursor, "focus")]
    label = "The maze. Arrow keys pick a square. Press Space to change it."
    live = shown(trying.task, picture, **picking("task-squares", label, "trying.touch", "trying.key"))
    return live, tag("div", pups(trying), class_="task-under")


def pups(trying: Trying) -> Child:
    """One mark for each pup of the check. Pressing one puts that pup on the board."""
    judging, showing = trying.judging, trying.showing
    if not judging or judging.seeds == 1:
        return tag("p", showing.sentence() if showing else None)
    marks: list[Child] = []
    for at in range(judging.seeds):
        if at < len(judging.pups):
            pup = judging.pups[at]
            won, name = trying.task.levels[pup.level - 1].medal if pup.level else "", f"Pup {at + 1}"
            mark = medal(won) if won else sign(pup.level > 0, "")
            label = f"{name}: {won or ('did it' if pup.level else 'fell short')}"
            marks.append(button(mark, "trying.look_at", pressed=at == trying.shown, data_value=at, aria_label=label))
        elif trying.is_judging:
            marks.append(tag("span", at + 1, class_="course-ring", aria_hidden="true"))
    if trying.is_judging:
        words = f"Training pup {len(judging.pups) + 1}: {count(judging.steps, 'step')} so far."
    elif showing and showing.is_trained:
        name = "New pup" if trying.shown is None else f"Pup {trying.shown + 1}"
        words = f"{name}: {count(showing.agent.steps, 'step')} of training. {told(showing.route)}"
    else:
        words = showing.sentence() if showing else ""
    row = tag("div", marks, class_="row task-pups", role="group", aria_label="The pups that were trained")
    again = None if trying.is_judging else button("New pup", "trying.new_pup")
    return tag("div", row, again, class_="row"), tag("p", words)


def aims(trying: Trying) -> Markup | None:
    return aims_of(trying.task, trying.record.level)


def aims_of(task: Task, won: int) -> Markup | None:
    if not task.has_medals:
        return None
    rows = [tag("li", medal(level.medal, won=won > at), aim_of(task, level)) for at, level in enumerate(task.levels)]
    return tag("ul", rows, class_="task-aims", aria_label="Medals")


def control(trying: Trying, name: str) -> Markup:
    if name == "table":
        return value_table(trying)
    world = trying.rig.first_world
    setting = (Agent.settings() | world.settings()).get(name)
    if setting and setting.kind in ("word", "words"):
        owner = trying.rig.agent(1) if name in Agent.settings() else world
        offered = trying.start[name] if name == "moves" else trying.task.limits.get(name)
        return setting_control(owner, name, "trying.set", offered=offered)
    about = phrase(setting.about) if setting else ABOUT[name]
    return number_control(name, trying.answer[name], "trying.set", about, limits_of(trying.task, name))


def value_table(trying: Trying) -> Markup:
    """A box for each move from each square."""
    values, moves = trying.rig.agent(1).table, trying.rig.first_world.moves

    def box(cell: tuple[int, int], move: str) -> Markup | None:
        if move not in values[cell]:
            return None
        name, label = f"{cell_name(cell)} {move}", f"{move} from {where(cell)}"
        value = number(values[cell][move], 6)
        return number_box(value, "trying.set_value", name=name, aria_label=label)

    rows = [table_row([box(cell, move) for move in moves], str(cell)) for cell in values]
    return table(["row, column", *moves], rows, class_="task-table")


def square_tools(trying: Trying) -> Child:
    tools = [
        button(tool.capitalize(), "trying.choose_tool", pressed=tool == trying.tool, data_value=tool)
        for tool in trying.tools
    ]
    here = f"{where(trying.cursor).capitalize()}: {trying.rig.first_world[trying.cursor]}."
    if len(tools) > 1:
        return tag(
            "div",
            tools,
            tag("span", here, aria_live="polite", class_="visually-hidden"),
            class_="row task-small",
            role="group",
            aria_label="Paint with",
        )
    return tag(
        "p", tag("b", here, aria_live="polite"), " Click the maze, or use the arrow keys and Space.", class_="row"
    )


def controls(trying: Trying) -> Child:
    task = trying.task
    help_me = button("Hint", "trying.next_hint") if task.hints else None
    if trying.in_python:
        small = tag("div", shown(task, picture_of(trying)), class_="task-inset") if task.world else None
        return tag("div", tag("div", help_me), small, class_="task-beside")
    sliders = [control(trying, name) for name in task.controls if name not in ON_THE_BOARD]
    trains = trying.rig.episodes or {"episodes", "more_episodes"} & set(task.controls)
    go = (icon("train"), "Train") if trains else (icon("test"), "Test")
    buttons = (
        button(go, "trying.train", class_="primary task-go", id="task-train"),
        help_me,
        button("Reset", "trying.reset"),
        button("Python", "trying.switch_python") if trying.keeps else None,
    )
    look = "task-controls" + " task-many" * (len(sliders) > 2)
    return (
        tag("div", square_tools(trying) if trying.tool else None, sliders, class_=look),
        tag("div", buttons, class_="row"),
    )


def hint(hints: Sequence[str], number: int) -> Markup | None:
    return tag("p", tag("b", f"Hint {number} of {len(hints)}: "), inline(hints[number - 1])) if number else None


def reply(trying: Trying) -> Child:
    """A hint if one has been asked for, or else the verdict."""
    verdict, judging = trying.verdict, trying.judging
    if trying.hint:
        return hint(trying.task.hints, trying.hint)
    if trying.is_judging:
        return tag("p", "Training some pups\u2026")
    if verdict is None:
        return None
    mark = medal(verdict.medal) if verdict.medal else sign(verdict.passed, "")
    found = verdict.shortfall
    if judging and judging.seeds > 1 and verdict.passed and not found:
        found = f"It worked for {judging.needed} pups, so it was not just luck."
    words = join(tag("b", verdict.headline), " ", found, " ", inline(verdict.reply), verdict.cause)
    return tag("div", mark, tag("p", words), class_="task-verdict")
