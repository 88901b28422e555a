"""What a screen is made of. docs/lab-internals.md shows how to write one."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from mazepup.basics.markup import Child, Markup
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell

if TYPE_CHECKING:
    from mazepup.lab.app import App
    from mazepup.training.agent import Agent

Method = TypeVar("Method", bound=Callable[..., None])


class Picture(NamedTuple):
    """A picture file, decoded by the browser."""

    width: int
    height: int
    pixels: bytes  # Row by row, four bytes each: red, green, blue, and 0 where it is see-through.


class File(NamedTuple):
    """A file that was chosen, dropped or pasted."""

    name: str
    data: bytes
    picture: Picture | None = None


class Event(NamedTuple):
    """Something that the pupil did."""

    value: str = ""  # A field's contents, pasted text or a key's name; for anything else, its `data-value`.
    name: str = ""  # The element's `name`, so that one handler can serve many controls.
    checked: bool = False  # A tick box is ticked, or a <details> is open.
    fields: Mapping[str, str] = MappingProxyType({})  # A submitted form.
    cell: Cell | None = None  # The square under the pointer. None when a hovering pointer leaves.
    phase: str = ""  # On a grid: "down", "drag", "up" or "hover".
    shift: bool = False
    file: File | None = None
    ends_typing: bool = False  # This press also took the focus from a box that had been typed in.


class Glance(NamedTuple):
    """How a record is shown under Earlier work."""

    name: str
    picture: Child = None


def handler(method: Method) -> Method:
    """Let the page call this method. It takes an Event, or nothing."""
    method.is_handler = True  # type: ignore[attr-defined]
    return method


def call_handler(method: Callable[..., None], event: Event) -> None:
    """Give a handler the Event, if it takes one."""
    method(event) if method.__code__.co_argcount > 1 else method()


class Component:
    """Something with handlers. Held as `screen.box`, its handler `run` is "box.run" in markup."""

    def find_handler(self, name: str) -> Callable[..., None]:
        """Look up a handler. Nothing else can be reached from the page."""
        first, _, rest = name.partition(".")
        found: Any = getattr(self, first, None)
        if rest and isinstance(found, Component):
            return found.find_handler(rest)
        if rest or not getattr(found, "is_handler", False):
            raise LookupError(f"{type(self).__name__} has no @handler called {name!r}.")
        method: Callable[..., None] = found
        return method

    def leave(self) -> None:
        """Called on a screen, and on the components that it holds, when the address moves on."""


class Keeper(Component):
    """State that outlives a reload. `app.shared(Options)` gives every screen the same Options."""

    record_key = ""  # It is in pupils' browsers, files and links, so never change it. With none, nothing is kept.
    version = 1  # Raise this when `restore` can no longer read what `keep` used to give.
    fields: ClassVar[Mapping[str, Any] | type] = {}  # Each one's type, `| None` if it may be left out. Or `list`.
    most_letters = 20_000_000  # A longer record is refused. `keep_less` must fit in this.
    title = ""  # `deferred`. It also names the record under Earlier work.
    card = ""  # The address of its card in the Worlds gallery. Earlier work shows that picture, if `glance` has none.
    is_minor = False  # It holds only choices, such as a speed. So when two copies meet, the loser is not kept.
    kinds: ClassVar[dict[str, type["Keeper"]]] = {}  # Each that has been imported, by its `record_key`.

    def __init_subclass__(cls, **given: Any) -> None:
        super().__init_subclass__(**given)
        if vars(cls).get("record_key"):
            Keeper.kinds[cls.record_key] = cls

    def __init__(self, app: "App") -> None:
        self.app = app

    def keep(self) -> Any:
        """Give the pupil's work as data that JSON can hold."""
        return None

    @classmethod
    def keep_less(cls, data: Any) -> Any:
        """Give what matters most in kept data, for a browser or a class that has no room for it all."""
        return data

    def share(self) -> Any:
        """Give the small part of the work that belongs in a link, in a form that `restore` reads."""
        return None

    def restore(self, data: Any) -> None:
        """Take back kept or shared data, in place of no work. It is untrusted: raise anything if it is wrong."""

    def follow(self, data: Any) -> bool:
        """Take another tab's or computer's data in place, and say if you could. If not, the Keeper is made again."""
        return False

    @classmethod
    def merge(cls, winner: Any, loser: Any, base: Any) -> tuple[Any, bool]:
        """Give the data for two copies that have both changed since `base`, and whether it has all of the loser's."""
        return winner, False

    @classmethod
    def glance(cls, data: Any) -> Glance:
        """A name and a picture for kept or shared data."""
        return Glance(phrase(cls.title))


class Screen(Keeper):
    """One page of the lab."""

    def enter(self, argument: str) -> None:
        """Called when the address becomes `#name` or `#name/argument`."""

    def is_alone(self) -> bool:
        """Say whether the header should offer no way to the other screens."""
        return False

    def link_argument(self) -> str:
        """Give the argument for a link to this screen."""
        return self.app.argument

    def agent_on_show(self) -> "Agent | None":
        """Give the agent whose curve the class may be sent."""
        return None

    def view(self) -> Markup:
        """Draw the screen as it is now."""
        raise NotImplementedError
