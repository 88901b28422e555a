"""Showing work that another tab or computer has changed, with as little upset as can be."""

from contextlib import suppress
from typing import TYPE_CHECKING

from mazepup.lab.activity import Activity
from mazepup.lab.screen import Keeper, Screen
from mazepup.lab.work.records import data_of

if TYPE_CHECKING:
    from mazepup.lab.app import App


def catch_up(app: "App") -> None:
    """Bring each outdated Keeper up to date. Call it only when nothing is running."""
    work = app.work
    work.keep()
    for key in list(work.outdated):
        keeper = work.keepers[key]
        del work.outdated[key]
        if has_followed(keeper, work.records.get(key)):
            for activity in activities_of(app.screen).values():
                if activity.session is keeper:
                    activity.undone()
            work.last_kept[key] = work.record_now(key)
        elif isinstance(keeper, Screen) and not is_in_use(app, keeper):
            del work.keepers[key], work.last_kept[key]
        else:
            make_again(app)
            return


def has_followed(keeper: Keeper, record: str | None) -> bool:
    with suppress(Exception):  # A damaged record is dealt with when the Keeper is made again.
        return record is not None and keeper.follow(data_of(type(keeper), record))
    return False


def is_in_use(app: "App", screen: Screen) -> bool:
    held = (value for keeper in app.work.keepers.values() for value in vars(keeper).values())
    return screen is app.screen or any(value is screen for value in held)


def activities_of(screen: Screen) -> dict[str, Activity]:
    return {name: held for name, held in {"": screen, **vars(screen)}.items() if isinstance(held, Activity)}


def make_again(app: "App") -> None:
    """Make every Keeper again from its record, and open the panels that were open."""
    before = {name: (activity.tab, activity.is_unfolded) for name, activity in activities_of(app.screen).items()}
    app.work.forget_keepers()
    app.restart()
    for name, activity in activities_of(app.screen).items():
        first = activity.tab
        tab, activity.is_unfolded = before.get(name, (first, activity.is_unfolded))
        if tab != first and tab in activity.tabs:
            activity.tab = tab
            activity.tab_changed(first)
    app.work.last_kept = {key: app.work.record_now(key) for key in app.work.last_kept}  # Or the tabs would echo.
