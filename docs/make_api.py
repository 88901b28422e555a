"""Writes docs/api.md from the package's own docstrings. Run it after changing one; a test checks that it is current."""

import inspect
from functools import cached_property
from importlib import import_module
from pathlib import Path

from mazepup.basics.settings import Setting

PAGE = Path(__file__).with_name("api.md")
OPENING = """# API

Every name that a program may rely on. `help(name)` says more, and [the library](library.md) shows them in use.
Every result also prints itself and has `.save(name)`.
"""
PACKAGES = ("mazepup", "mazepup.worlds", "mazepup.course", "mazepup.course.book", "mazepup.robots")
RESULTS = {
    "trainer": ["Training"],
    "results.route": ["Route"],
    "results.testing": ["Test"],
    "results.history": ["History"],
    "results.solution": ["Solution"],
    "diagnosis.finding": ["Diagnosis"],
    "compare.comparison": ["Comparison", "Group"],
    "coaching.help": ["Help"],
    "replay.timeline": ["Timeline"],
}
WORKINGS = {  # Public only to the rest of the package.
    *("picture", "records", "to_data", "from_data", "python", "settings", "can_set", "is_built_in", "has_own_parts"),
    *("in_force", "model", "learner", "past", "has_own_seed", "prepare", "look_again", "raise_explore", "take_past"),
    *("scene", "last_drawn", "rules", "raised_explore", "explore_now", "repeat", "note", "run_on"),
    *("run_loop", "least_slice", "steps_until"),
    *("stages_of", "plus", "tally", "usual_spread"),
}


def summary(thing):
    words = thing.about if isinstance(thing, Setting) else (inspect.getdoc(thing) or "").split("\n\n")[0]
    return " ".join(words.split()).replace("|", "\\|")


def call(name, function):
    """How it is called, without type hints or defaults that are not plain values."""
    parts = []
    for each in inspect.signature(function).parameters.values():
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        plain = each.default is None or type(each.default) in (int, float, str, bool)
        default = "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
        if each.kind is each.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        if each.name not in ("self", "mistaken"):
            parts.append(f"{stars}{each.name}{default}")
    return f"{name}({', '.join(parts)})"


def members(kind, just_settings):
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("mazepup.") and base.__name__ not in (
            "Showable",
            "Settable",
            "Picture",
            "Chart",
            "Panels",
        ):
            found |= {name: each for name, each in vars(base).items() if name[0].islower() and name not in WORKINGS}
    for name, each in found.items():
        if isinstance(each, Setting):
            yield f"`{name}` = {'chosen' if each.chosen else f'`{each.default!r}`'}", summary(each)
        elif not just_settings and isinstance(each, property | cached_property):
            yield f"`.{name}`", summary(each)
        elif not just_settings and inspect.isroutine(getattr(kind, name)):
            yield f"`.{call(name, getattr(kind, name))}`", summary(getattr(kind, name))


def entry(thing, just_settings=False, made_by_users=True):
    name, is_class = thing.__name__, inspect.isclass(thing)
    callable_part = thing.__init__ if is_class and not issubclass(thing, tuple) else thing
    callable_part = (lambda: None) if callable_part is object.__init__ else callable_part
    title = call(name, callable_part) if made_by_users and not (is_class and issubclass(thing, Exception)) else name
    rows = [f"| {member} | {words} |" for member, words in members(thing, just_settings) if words] if is_class else []
    return "\n".join(
        ["", f"### `{title}`", "", summary(thing), *(["", "| | |", "|---|---|", *rows] if rows else []), ""]
    )


def page():
    parts, seen = [OPENING], set()
    for package in map(import_module, PACKAGES):
        parts.append(f"\n## {package.__name__.replace('course.book', 'book')}\n")
        things = [thing for name in sorted(package.__all__) if (thing := getattr(package, name)) not in seen]
        things = [thing for thing in things if not inspect.ismodule(thing)]
        parts += [entry(thing, just_settings=package.__name__ == "mazepup.worlds") for thing in things]
        seen.update(things)
    parts.append("\n## Results\n")
    for module, names in RESULTS.items():
        parts += [
            entry(getattr(import_module(f"mazepup.training.{module}"), name), made_by_users=False) for name in names
        ]
    parts.append(entry(import_module("mazepup.course.book.result").Result, made_by_users=False))
    return "".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
