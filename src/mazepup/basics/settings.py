"""Settings that check themselves, so that a wrong name or value is stopped at the line that has it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from mazepup.basics.errors import BadTypeError, BadValueError, UnknownNameError, did_you_mean
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, number, quoted, sentences

T = TypeVar("T")
BIGGEST = 1e9  # For rewards and other numbers with no natural limit.
NO_SUCH = {"setting": deferred("{owner} has no setting {name!r}."), "name": deferred("{owner} has no name {name!r}.")}


def check_number(name: str, value: Any, low: float = -BIGGEST, high: float = BIGGEST) -> float:
    """Make sure that a value is a number from `low` to `high`. `name` is what is typed, or a label from `phrase`.

    >>> check_number("explore", 15, 0, 1)
    Traceback (most recent call last):
    mazepup.basics.errors.BadValueError: explore must be from 0 to 1, not 15. For 15%, type 0.15.
    """
    if isinstance(value, bool) or not hasattr(value, "__float__") or getattr(value, "shape", None):
        hint = phrase("Leave out the quotes.") if isinstance(value, str) else ""
        hint = phrase("Decimals take a dot, like 0.5.") if isinstance(value, tuple) else hint
        problem = phrase("{name} must be a number, not {value}.", name=name, value=quoted(value))
        raise BadTypeError(sentences(problem, hint))
    if not low <= value <= high:  # NaN fails this too.
        problem = phrase(
            "{name} must be from {low} to {high}, not {value}.",
            name=name,
            low=f"{low:,.0f}" if low % 1 == 0 else number(low, 8),
            high=f"{high:,.0f}" if high % 1 == 0 else number(high, 8),
            value=quoted(value),
        )
        if high == 1 and 2 <= value <= 100:
            hint = phrase("For {percentage:g}%, type {share}.", percentage=value, share=number(value / 100, 6))
            problem = sentences(problem, hint)
        raise BadValueError(problem)
    return float(value)


def check_whole(name: str, value: Any, low: float = 0, high: float = BIGGEST) -> int:
    """Make sure that a value is a whole number from `low` to `high`."""
    if not check_number(name, value, low, high).is_integer():
        raise BadValueError(phrase("{name} must be a whole number, not {value}.", name=name, value=quoted(value)))
    return int(value)


def check_word(name: str, value: Any, choices: Sequence[str]) -> str:
    """Make sure that a value is one of a few words."""
    if not isinstance(value, str) or value not in choices:
        problem = phrase("There is no {kind} called {value}.", kind=name, value=quoted(value))
        advice = phrase("Type {choices}.", choices=listing(map(repr, choices), "or"))
        raise BadValueError(sentences(problem, did_you_mean(value, choices), advice))
    return value


class Setting(Generic[T]):
    """One thing that a user may set. Setting it to None puts it back to its default.

    `about` is marked with `deferred`, and shown with `phrase`.
    `kind` tells the command line and the lab how to ask for it: "number", "whole", "word" or "words".
    With `chosen=True` the default depends on the world, and comes from the owner's `_choose(name)`.
    """

    def __init__(
        self,
        default: T | None,
        about: str,
        *,
        kind: str = "number",
        low: float = -BIGGEST,
        high: float = BIGGEST,
        choices: Sequence[str] = (),
        chosen: bool = False,
        check: Callable[[str, Any], Any] | None = None,
    ) -> None:
        self.default, self.about, self.kind, self.chosen = default, about, kind, chosen
        self.low, self.high, self.choices, self._check = low, high, choices, check

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def with_default(self, default: T | None) -> Self:
        """The same setting for another owner, with a default of its own. With None, the default is chosen."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), default=default, chosen=default is None)
        return twin

    def check(self, value: Any, label: str = "") -> Any:
        """Give back the value as it will be stored, or say what is wrong with it, calling it by any `label`."""
        name = label or self.name
        if self._check:
            return self._check(name, value)
        if self.kind == "word":
            return check_word(name, value, self.choices)
        return (check_whole if self.kind == "whole" else check_number)(name, value, self.low, self.high)

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: "Settable", kind: type) -> T: ...
    def __get__(self, owner: "Settable | None", kind: type) -> Any:
        if owner is None:
            return self
        if self.name in owner._given:
            return owner._given[self.name]
        return owner._choose(self.name) if self.chosen else self.default

    def __set__(self, owner: "Settable", value: T | None) -> None:
        before = owner.given()
        if value is None:
            owner._given.pop(self.name, None)
        else:
            owner._given[self.name] = self.check(value)
        owner._changed()
        if refusal := owner._refusal(self.name):
            owner._given = before
            owner._changed()
            raise BadValueError(refusal)


class Switch(Setting[bool]):
    """A setting that is True or False. The lab and the command line call those "on" and "off"."""

    WORDS: ClassVar = {"on": True, "off": False, "true": True, "false": False}

    def __init__(self, default: bool, about: str) -> None:
        super().__init__(default, about, kind="word", choices=("on", "off"))

    def check(self, value: Any, label: str = "") -> bool:
        if isinstance(value, str) and value in self.WORDS:
            return self.WORDS[value]
        if not isinstance(value, bool):
            problem = deferred("{name} is either on or off, so it cannot be {value}. Type True or False.")
            raise BadValueError(phrase(problem, name=label or self.name, value=quoted(value)))
        return value


def as_word(value: object) -> object:
    """A setting's value as it stands among its `choices`.

    >>> as_word(False), as_word("sarsa")
    ('off', 'sarsa')
    """
    return ("on" if value else "off") if isinstance(value, bool) else getattr(value, "word", value)


class Perishable:
    """Something that a `Settable` has kept. Whoever else holds it can see at a glance whether it is still right."""

    is_stale = False


class Settable:
    """Something with settings. It refuses names that it does not have, and offers the right one."""

    OTHER_NAMES: ClassVar[Mapping[str, str]] = {}  # What people type from habit, and what to type here (`deferred`).

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        self = super().__new__(cls)
        self._given = {}
        self._worked_out = {}
        return self

    _given: dict[str, Any]
    _worked_out: dict[Any, Any]  # Anything that follows from the settings. It is thrown away when one changes.

    @classmethod
    def settings(cls) -> dict[str, Setting[Any]]:
        """Every setting, by name."""
        found = (vars(base).items() for base in reversed(cls.__mro__))
        return {name: value for items in found for name, value in items if isinstance(value, Setting)}

    @classmethod
    def add_setting(cls, name: str, setting: Setting[Any]) -> None:
        """Give the class one more."""
        setting.name = name
        setattr(cls, name, setting)

    def given(self) -> dict[str, Any]:
        """The settings that the user gave, as opposed to those left to their defaults."""
        return dict(self._given)

    def change(self, **settings: Any) -> None:
        """Change several settings at once."""
        for name, value in settings.items():
            if not self.can_set(name):
                raise BadTypeError(self.no_such("setting", name))
            setattr(self, name, value)

    @classmethod
    def can_set(cls, name: str) -> bool:
        """Whether this is the name of something that a user may set."""
        found = getattr(cls, name, None)
        return isinstance(found, Setting) or (isinstance(found, property) and found.fset is not None)

    @classmethod
    def is_built_in(cls) -> bool:
        """False for a user's own subclass, whose rules may hang on things that we cannot see."""
        return cls.__module__.startswith("mazepup.")

    def kept(self, make: Callable[[Self], T]) -> T:
        """What `make(self)` gives, worked out once and kept until something is changed."""
        if make not in self._worked_out:
            self._worked_out[make] = make(self)
        found: T = self._worked_out[make]
        return found

    def _changed(self) -> None:
        self._throw_away()

    def _throw_away(self) -> None:
        for each in self._worked_out.values():
            if isinstance(each, Perishable):
                each.is_stale = True
        self._worked_out = {}

    def _refusal(self, name: str) -> str:
        """Why a setting that has just been changed must be put back, if it must."""
        return ""

    def _choose(self, name: str) -> Any:
        raise NotImplementedError

    @classmethod
    def hint_for(cls, noun: str, name: str) -> str:
        """What to type in place of a "setting" or a "name" that it does not have, if that can be guessed."""
        names = [known for known in dir(cls) if known[0].islower() and (noun == "name" or cls.can_set(known))]
        advice = cls.OTHER_NAMES.get(name.lower().replace("_", ""))
        return phrase(advice) if advice else did_you_mean(name, names)

    @classmethod
    def no_such(cls, noun: str, name: str) -> str:
        """The words for a "setting" or a "name" that it does not have."""
        hint = cls.hint_for(noun, name)
        settings = listing(known for known in dir(cls) if known[0].islower() and cls.can_set(known))
        problem = phrase(NO_SUCH[noun], owner=cls.__name__, name=name)
        return sentences(problem, hint or phrase("Its settings are {settings}.", settings=settings))

    if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise let any name through.

        def __setattr__(self, name: str, value: Any) -> None:
            if not name.startswith("_") and not self.can_set(name) and self.is_built_in():
                if callable(getattr(type(self), name, None)):
                    raise UnknownNameError(
                        phrase("{name} is something to do, not a setting. Use brackets: {name}(...)", name=name)
                    )
                raise UnknownNameError(self.no_such("setting", name))
            object.__setattr__(self, name, value)

        def __getattr__(self, name: str) -> Any:
            if isinstance(getattr(type(self), name, None), property | Setting):
                return object.__getattribute__(self, name)  # It exists but failed: let the real error through.
            raise UnknownNameError(name if name.startswith("_") else self.no_such("name", name))
