"""What mazepup's own worlds share: checked settings, a picture, and a way to be written down."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from mazepup.basics.errors import BadTypeError, BadValueError
from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell, Scene
from mazepup.basics.settings import Settable
from mazepup.basics.words import quoted
from mazepup.basics.world import State
from mazepup.pictures.page.showable import Showable

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture


KINDS: "dict[str, type[BuiltInWorld]]" = {}  # Those that have been loaded, by name.


class Preset(NamedTuple):
    """A world that the command line, the lab and lessons can ask for by name: a line about it, and its options."""

    about: str
    options: Mapping[str, Any] = {}


class BuiltInWorld(Settable, Showable):
    """A world that knows when it has been edited, so that its tables need working out only once."""

    PRESETS: ClassVar[Mapping[str, Preset]]  # A class that has its own, even none, is a kind of world that can be made.

    def __init_subclass__(cls) -> None:
        if cls.is_built_in() and "PRESETS" in vars(cls):
            KINDS[cls.__name__] = cls

    @property
    def has_own_parts(self) -> bool:
        """Whether it has been given a function or a file of the user's, and so cannot be written down."""
        return False

    def __init__(self, **settings: Any) -> None:
        self.change(**settings)

    def scene(self, state: State = None) -> Scene | None:
        """How the world looks in a state (the start, unless given), if it is a grid."""
        return None

    def picture(self) -> "Picture":
        from mazepup.pictures.grid import GridPicture
        from mazepup.pictures.page.picture import Words

        scene = self.scene()
        return GridPicture(scene) if scene else Words(self.python("world")[0].removeprefix("world = "))

    def to_data(self) -> dict[str, Any]:
        """Everything about the world, in a form that JSON can hold."""
        return {"settings": self.given()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The opposite of `to_data`. The data may come from anywhere, so it is checked."""
        return cls(**data["settings"])

    def python(self, name: str, since: Self | None = None) -> list[str]:
        """Lines of Python that make this world, or that turn an earlier one into it."""
        if since is not None:
            return changes_as_python(name, since.given(), self.given())
        return [f"{name} = {type(self).__name__}({', '.join(options_as_python(self.given()))})"]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_worked_out": {}}  # A copy works out its own tables.


def options_as_python(settings: Mapping[str, Any]) -> list[str]:
    """Write settings as they would be typed between brackets.

    >>> options_as_python({"gamma": 1.0, "moves": ("down", "right")})
    ['gamma=1', "moves=['down', 'right']"]
    """
    return [f"{name}={_typed(value)}" for name, value in settings.items()]


def changes_as_python(name: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """Write the lines that turn one lot of settings into another.

    >>> changes_as_python("agent", {"gamma": 0.5}, {"explore": 0.3})
    ['agent.gamma = None', 'agent.explore = 0.3']
    """
    changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
    return [f"{name}.{key} = {_typed(after.get(key))}" for key in changed]


def _typed(value: Any) -> str:
    if isinstance(value, tuple) and value and all(isinstance(item, str) for item in value):
        return repr(list(value))
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def check_cell(name: str, cell: Any, size: tuple[int, int] | None = None) -> Cell:
    """Make sure that something is a (row, column), and that it lies on a grid of this size.

    `name` is a label that is marked with `deferred`. It is looked up only if there is something to refuse.
    """
    try:
        row, column = (place.__index__() for place in cell)
    except (TypeError, ValueError, AttributeError):
        raise BadTypeError(
            phrase(
                "{name} must be (row, column), like (0, 2). You gave {value}.", name=phrase(name), value=quoted(cell)
            )
        ) from None
    if size and not (0 <= row < size[0] and 0 <= column < size[1]):
        raise BadValueError(
            phrase(
                "{name} cannot be at {square}, because that is off the board. "
                "Rows go from 0 to {last_row} and columns from 0 to {last_column}.",
                name=phrase(name),
                square=(row, column),
                last_row=size[0] - 1,
                last_column=size[1] - 1,
            )
        )
    return row, column
