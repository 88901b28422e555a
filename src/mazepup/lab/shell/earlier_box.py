"""The list of Earlier work, with a picture and a name for each thing in it."""

import time
from contextlib import suppress

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import listing
from mazepup.lab.screen import Glance
from mazepup.lab.screens.worlds.gallery import card_picture
from mazepup.lab.widgets.controls import button, drawn
from mazepup.lab.work.earlier import MOST_EARLIER, REASONS, Earlier
from mazepup.lab.work.records import data_of, kind_of


def glance_at(earlier: Earlier) -> Glance:
    """Name what an entry holds. Its picture is the first that any of its records has."""
    glances = []
    for key, record in earlier.records.items():
        with suppress(Exception):  # It may be here because it could not be read.
            if (kind := kind_of(key)) and not kind.is_minor:
                name, picture = kind.glance(data_of(kind, record))
                glances.append(Glance(name, picture or card_picture(kind.card)))
    names = [*dict.fromkeys(glance.name for glance in glances if glance.name)]
    picture = next((glance.picture for glance in glances if glance.picture), drawn("pup"))
    return Glance(listing(names) if names else phrase("Saved work"), picture)


def card(earlier: Earlier, *, with_buttons: bool = True) -> Markup:
    name, picture = glance_at(earlier)
    why = REASONS.get(earlier.why) or (earlier.why if earlier.why in REASONS.values() else "")
    when = ""
    with suppress(ValueError, OverflowError, OSError):
        when = time.strftime(phrase("%d/%m/%Y, %H:%M"), time.localtime(earlier.when))
    buttons = (
        button(phrase("Bring back"), "app.bring_back", data_value=earlier.key),
        button(phrase("Delete"), "app.delete_earlier", data_value=earlier.key),
    )
    return tag(
        "div",
        tag("div", picture, class_="earlier-picture", aria_hidden="true", inert=True),
        tag("p", tag("b", name), tag("span", phrase(why)), tag("span", when)),
        tag("div", buttons, class_="row") if with_buttons else None,
        class_="earlier",
    )


def earlier_list(entries: list[Earlier]) -> Markup:
    if not entries:
        return tag(
            "p", phrase("Nothing yet. When a link or a file takes the place of your work, your work is kept here.")
        )
    room = phrase("There is room for {most} things here. You have {used}.", most=MOST_EARLIER, used=len(entries))
    return tag("div", tag("p", room, class_="quiet"), [card(earlier) for earlier in entries])
