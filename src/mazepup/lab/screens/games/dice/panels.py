"""What the dice maze's tabs hold: one robot's points and rules, or how a whole class did."""

from typing import TYPE_CHECKING

from mazepup.basics.markup import Child, Markup, table, table_row, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number
from mazepup.lab.screens.games.dice.session import CHOICES
from mazepup.lab.widgets.controls import button, fold, menu, row
from mazepup.pictures.dice_sheet import battery
from mazepup.training.games.dice import sheet_rules
from mazepup.worlds.games.dice_sheets import SHEETS

if TYPE_CHECKING:
    from mazepup.lab.screens.games.dice.activity import DiceActivity

LABELS = {"explore": deferred("Explore"), "start_value": deferred("Arrows start at"), "rounds": deferred("Rounds")}


def exploring(faces: int) -> str:
    return phrase("{faces} in 6", faces=faces) if faces else phrase("Never")


def cure_menus(activity: "DiceActivity") -> Markup:
    """One robot that does not explore stops by its own rule, so it is offered no number of rounds."""
    cure, menus = activity.session.cure, []
    for name, label in LABELS.items():
        options = {value: exploring(value) if name == "explore" else str(value) for value in CHOICES[name]}
        if name != "rounds" or cure.explore or activity.session.mode == "class":
            menus.append(menu(phrase(label), activity.at("choose"), name, options, getattr(cure, name)))
    return row(menus)


def one_robot(activity: "DiceActivity") -> Child:
    session = activity.session
    sheet, got = session.sheet, session.sheet.robot.points
    points = [tag("li", number(each).replace("-", "\u2212"), class_="games-gain" if each > 0 else None) for each in got]
    heading = plural("Points after {n} round", "Points after {n} rounds", len(got))
    finish = button(phrase("Finish the sheet"), activity.at("finish"), off=sheet.is_finished)
    waiting = phrase("This sheet keeps the rules that it began with. Press New sheet to use this cure.")
    note = tag("p", "" if sheet.follows(session.cure) else waiting, role="status")
    return (
        tag("h2", heading if got else phrase("No points yet")),
        tag("ol", points, class_="games-points") if got else None,
        row(finish) if session.setup.shortcut else None,
        fold(phrase("Try a cure"), cure_menus(activity), note, id="dice-cure") if sheet.name == "advanced" else None,
        tag("h2", phrase("The rules of this sheet")),
        tag("ol", [tag("li", rule) for rule in sheet_rules(*sheet.cure)], class_="games-rules"),
    )


def whole_class(activity: "DiceActivity") -> Child:
    session = activity.session
    found = session.run.robots if session.run else (0, 0, 0, 0)
    if activity.crowd and activity.player.mode:
        found = tuple(activity.crowd.tally().values())
    bars = [
        tag("li", battery_sign(value), tag("span", [tag("i")] * robots), tag("strong", robots))
        for value, robots in zip((*SHEETS["advanced"].batteries.values(), None), found, strict=True)
        if value or robots
    ]
    headings = [phrase("Explore"), phrase("Start"), phrase("Rounds"), phrase("Robots at 64"), phrase("Points a round")]
    rows = [
        table_row((exploring(run.cure.explore), *run.cure[1:], run.at_best, number(run.points))) for run in session.runs
    ]
    results = table(headings, rows, class_="activity-scores games-tries") if rows else None
    return cure_menus(activity), tag("ul", bars, class_="games-bars"), results


def battery_sign(value: int | None) -> Markup:
    if value is None:
        return tag("span", phrase("None yet"))
    label = phrase("Battery {value}:", value=value)
    return tag("svg", battery(value), viewBox="0 0 100 100", role="img", aria_label=label)
