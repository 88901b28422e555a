"""The book's gallery: a card for each figure, by chapter. It runs none of them."""

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.course.book.finding import chapters
from mazepup.course.book.frame import Figure
from mazepup.lab.activity import heading_of
from mazepup.lab.screens.worlds.gallery import BOOK, Card, picture_of, section


def route_of(kind: type[Figure]) -> str:
    """A figure's address in the lab."""
    return f"book/{kind.name.replace(' ', '-')}"


def card_of(kind: type[Figure]) -> Card:
    """Its picture is its world. One with no number in the book has only its title."""
    about = "" if kind.label() == phrase(kind.title) else kind.title
    return Card(route_of(kind), kind.label(), about, picture_of(kind.world) if kind.world else BOOK.picture)


def gallery() -> Markup:
    """Every figure's card."""
    about = phrase(
        "These are from Reinforcement Learning: An Introduction, by Sutton and Barto (second edition). "
        "Each one is worked out on this computer when you open it, so you can change its settings."
    )
    return tag(
        "div",
        heading_of(phrase("The book")),
        tag("p", about, class_="book-about"),
        [section(chapter.heading(), list(map(card_of, chapter.figures))) for chapter in chapters()],
        class_="worlds-gallery book-gallery",
    )
