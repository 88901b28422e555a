"""The checks that a lesson file can name. Each measures one thing; the file says what it should find.

To add some, put a module in this folder and mark its functions with `@check`. There is no list to add them to.
"""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import quoted
from mazepup.course.format.shapes import Wanted
from mazepup.course.format.source import no_such
from mazepup.course.setups import Rig
from mazepup.training.agent import Agent
from mazepup.training.results.route import Route

CLOSE = 1e-6  # Numbers this near each other are the same.
WRONG_KIND = {
    bool: deferred("{name} must be true or false, not {value}."),
    list: deferred("{name} must be a square, like [0, 9], not {value}."),
    str: deferred("{name} must be a name in quotes, not {value}."),
}


class Found(NamedTuple):
    """What a check measured, and a sentence that tells a pupil."""

    value: Any
    words: str


class Measured:
    """Something that checks can measure."""

    def measure(self, name: str) -> Found:
        """Run one check."""
        raise NotImplementedError

    def miss(self, wanted: Wanted) -> Found | None:
        """The first thing that is not as it should be, if any."""
        return next((self.measure(name) for name in wanted if not fits(self.measure(name).value, wanted[name])), None)


class Trial(Measured):
    """One trained agent, to be measured. If none is given, one is trained when a check first needs it."""

    def __init__(self, rig: Rig, agent: Agent | None = None) -> None:
        self.rig, self.world, self._agent = rig, rig.world, agent
        self._found: dict[str, Found] = {}

    @cached_property
    def agent(self) -> Agent:
        """The agent."""
        return self.rig.trained(1) if self._agent is None else self._agent

    @cached_property
    def route(self) -> Route:
        """What it does with exploring off."""
        return self.agent.route()

    def measure(self, name: str) -> Found:
        """Run one check. One that luck plays no part in is run once for all the agents."""
        named = check_named(name)
        if named.of is not Trial:
            raise BadValueError(phrase("The check {name} is only for an activity.", name=quoted(name)))
        found: dict[str, Found] = self._found if named.luck else self.rig.worked_out
        if name not in found:
            found[name] = named.measure(self)
        return found[name]


class Played(Measured):
    """What a pupil has made or done in an activity, such as a matchbox machine, to be measured."""

    def __init__(self, subject: Any) -> None:
        self.subject = subject
        self._found: dict[str, Found] = {}

    def measure(self, name: str) -> Found:
        if name not in self._found:
            named = check_named(name)
            if not isinstance(self.subject, named.of):
                raise BadValueError(phrase("The check {name} is not one for this activity.", name=quoted(name)))
            self._found[name] = named.measure(self.subject)
        return self._found[name]


Measure = Callable[[Any], Found]


class Check(NamedTuple):
    """A measure, the kind of thing that it finds (a type, or its possible words), and whether luck plays a part."""

    measure: Measure
    kind: type | tuple[str, ...]
    luck: bool
    of: type  # What it measures: a Trial, or an activity's subject.


_CHECKS: dict[str, Check] = {}


def check(kind: type | tuple[str, ...], *, luck: bool = True, of: type = Trial) -> Callable[[Measure], Measure]:
    """Let lesson files use a function, by its name."""

    def mark(measure: Measure) -> Measure:
        if _CHECKS.setdefault(measure.__name__, Check(measure, kind, luck, of)).measure is not measure:
            raise TypeError(f"Two checks are called {measure.__name__}. Rename one.")
        return measure

    return mark


@cache
def all_checks() -> dict[str, Check]:
    """Every check of every module in this folder."""
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py*")):  # The lab has only the .pyc.
        import_module(f"{__name__}.{path.stem}")
    return _CHECKS


def check_named(name: str) -> Check:
    """Find a check, or offer the nearest."""
    checks = all_checks()
    if name not in checks:
        raise BadValueError(
            no_such(phrase("There is no check called {name}.", name=quoted(name)), name, sorted(checks))
        )
    return checks[name]


def vet_range(name: str, wanted: Any) -> None:
    """Make sure that a number, or a range of numbers, is well written."""
    for end, value in wanted.items() if isinstance(wanted, Mapping) and wanted else [("at_most", wanted)]:
        check_word(phrase("end of a range"), end, ["at_least", "at_most"])
        check_number(name, value)


def vet_wanted(name: str, wanted: Any) -> None:
    """Make sure that a file asks a check for the kind of thing that it finds."""
    kind = check_named(name).kind
    if isinstance(kind, tuple):
        check_word(name, wanted, kind)
    elif kind is float:
        vet_range(name, wanted)
    elif type(wanted) is not kind or (isinstance(wanted, list) and [type(part) for part in wanted] != [int, int]):
        raise BadValueError(phrase(WRONG_KIND[kind], name=name, value=quoted(wanted)))


def is_range(wanted: Any) -> bool:
    """Whether this gives the ends of a range."""
    return isinstance(wanted, Mapping) and bool(wanted.keys() & {"at_least", "at_most"})


def fits(value: Any, wanted: Any) -> bool:
    """Whether what was found is what was wanted.

    >>> fits(20, {"at_most": 20}), fits(0.1 + 0.2, 0.3), fits([0, 9], [9, 0])
    (True, True, False)
    """
    if type(value) in (int, float) and (is_range(wanted) or type(wanted) in (int, float)):
        ends = wanted if is_range(wanted) else {"at_least": wanted, "at_most": wanted}
        return bool(ends.get("at_least", value) - CLOSE <= value <= ends.get("at_most", value) + CLOSE)
    if isinstance(value, list) and isinstance(wanted, list) and all(type(word) is str for word in (*value, *wanted)):
        return sorted(value) == sorted(wanted)  # The same moves, in any order.
    return bool(value == wanted)
