"""How long a class is kept. It counts from the last use, and no class goes until its teacher has been warned."""

from datetime import date, timedelta

from mazepup.basics.messages import deferred, phrase
from mazepup.classroom.store import Room, Store

KEPT_FOR = timedelta(days=120)
NOTICE = timedelta(days=30)  # From the first warning on the teacher's page.
MONTHS = deferred("January, February, March, April, May, June, July, August, September, October, November, December")


def in_words(day: date) -> str:
    """Write a date.

    >>> in_words(date(2027, 5, 2))
    '2 May 2027'
    """
    month = phrase(MONTHS).split(",")[day.month - 1].strip()
    return phrase("{day} {month} {year}", day=day.day, month=month, year=day.year)


def begin_counting(store: Store, today: date) -> None:
    """A class whose last use is not known counts as used today."""
    with store.db:
        store.db.execute("UPDATE rooms SET used = ? WHERE used = ''", [str(today)])


def note_use(store: Store, room: Room, today: date) -> None:
    if room.used != str(today):
        store.change(room, used=str(today), warned="")


def is_idle(room: Room, today: date) -> bool:
    """Whether it is time to warn of it."""
    return today >= date.fromisoformat(room.used) + KEPT_FOR - NOTICE


def last_day(room: Room, today: date) -> date:
    """When it will be deleted if nobody uses it. Until its teacher has been warned, that is never near."""
    warned = date.fromisoformat(room.warned) if room.warned else today
    return max(date.fromisoformat(room.used) + KEPT_FOR, warned + NOTICE)


def warning(room: Room, today: date) -> str:
    return phrase(
        "{name} has not been used since {used}. It will be deleted on {last_day}, with its pupils' work.",
        name=room.name,
        used=in_words(date.fromisoformat(room.used)),
        last_day=in_words(last_day(room, today)),
    )


def idle_rooms(store: Store, today: date) -> list[Room]:
    return [room for room in store.rooms() if is_idle(room, today)]


def note_warned(store: Store, today: date) -> None:
    """Call this only when the teacher's page has shown the warnings. Nobody need be reading the terminal."""
    with store.db:
        for room in idle_rooms(store, today):
            if not room.warned:
                store.change(room, warned=str(today))


def sweep(store: Store, today: date) -> list[str]:
    """Delete the classes whose day has come. Give the news of those, and a warning for each that is near it."""
    news = []
    for room in idle_rooms(store, today):
        if last_day(room, today) <= today:
            store.delete("rooms", "id = ?", room.id)
            used = in_words(date.fromisoformat(room.used))
            news.append(phrase("{name} has been deleted. It was last used on {used}.", name=room.name, used=used))
        else:
            news += [warning(room, today), phrase("To keep {name}, press Keep it on your page.", name=room.name)]
    return news
