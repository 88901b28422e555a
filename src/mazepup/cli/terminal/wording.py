"""Says what the library says, but with options named as they are typed on the command line.

It looks only for names from code, which are the same in every language.
"""

import re
import sys
from collections.abc import Iterable

from mazepup.basics.messages import phrase
from mazepup.basics.settings import as_word
from mazepup.basics.words import listing, sentences

DEFAULT = "default"  # Typed as a value, it puts a setting back as it was.


def flag(name: str) -> str:
    """Name the option for a setting.

    >>> flag("learning_rate")
    '--learning-rate'
    """
    return "--" + name.replace("_", "-")


def typed(value: object) -> str:
    """Write a value as it would be typed after its option.

    >>> typed(1.0), typed(["up", "down"]), typed((3, 2))
    ('1', 'up,down', '3,2')
    """
    if value is None:
        return DEFAULT
    if isinstance(value, list | tuple):
        return ",".join(map(typed, value))
    if hasattr(value, "to_data"):  # A schedule.
        return ":".join(map(typed, value.to_data().values()))
    return str(as_word(value)).removesuffix(".0")


def as_argument(name: str) -> str:
    """Put a file's name in quotes if it needs them."""
    return name if re.fullmatch(r"[\w./:~-]+", name) else f'"{name}"'


def with_flags(text: str, names: Iterable[str]) -> str:
    """Put options in place of the names of settings.

    >>> with_flags("Type step_reward instead, like slip=0.2.", ["step_reward", "slip"])
    'Type --step-reward instead, like --slip 0.2.'
    """
    return re.sub(rf"(?<![\w'-])({'|'.join(names)})\b(=?)", lambda found: flag(found[1]) + " " * len(found[2]), text)


def explain_error(error: Exception) -> str:
    """Give the one message that bad input gets."""
    if needs := getattr(error, "needs", ()):
        symbols = (wall if wall[-1].isalnum() and wall[0] != "#" else f'"{wall}"' for wall in vars(error)["walls"])
        walls = listing((f"--wall {symbol}" for symbol in symbols), "or")
        answers = (walls if need == "wall" else f"{flag(need)} ROW,COL" for need in needs)
        return sentences(vars(error)["problem"], phrase("You can give {options}.", options=listing(answers)))
    if not hasattr(error, "format_message"):
        return re.sub(r"(?<!, )(?<![\w(])gamma=(?=\d)", "--gamma ", str(error))  # Not among a call's arguments.
    context = getattr(error, "ctx", None)
    option = getattr(error, "option_name", "")
    if context and "mazepup.cli.settings" in sys.modules and (advice := other_name(option, context.command.params)):
        return sentences(phrase("There is no option {option}.", option=option), advice)
    message: str = error.format_message()
    see = phrase("To see what you can type: {command} --help", command=context.command_path) if context else ""
    return sentences(message + "." * (message[-1] not in ".?"), see)  # Typer's own words are always English.


def other_name(option: str, parameters: Iterable[object]) -> str:
    """Answer a name that other programs use, such as --epsilon, with ours."""
    from mazepup.cli.terminal.owners import owners

    names = [name for parameter in parameters if (name := getattr(parameter, "name", None))]
    for owner in owners():
        advice = owner.OTHER_NAMES.get(re.sub("[-_]", "", option).lower(), "")
        ours = next((word for word in re.findall(r"\w+", advice) if word in names), None)
        if ours == "episodes":  # In Python, it is not a setting.
            return phrase("Type --episodes instead.")
        if ours:
            return with_flags(phrase(advice), [ours])
    return ""
