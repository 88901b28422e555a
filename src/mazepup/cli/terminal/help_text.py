"""Puts a command's help into words when the command is built, and not when its module is imported."""

import inspect
from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Annotated, Any, Self, get_args, get_origin

from mazepup.basics.messages import phrase


class Later(str):
    """Help that has fields, which `deferred` cannot hold. Its `words` are asked for when the command is built."""

    __slots__ = ("words",)
    words: Callable[[], str]

    def __new__(cls, words: Callable[[], str]) -> Self:
        self = super().__new__(cls)
        self.words = words
        return self


def in_words(command: Callable[..., Any]) -> Callable[..., Any]:
    """The same command, with the help of each of its options taken from the catalogue."""

    @wraps(command)
    def worded(*arguments: Any, **options: Any) -> Any:
        return command(*arguments, **options)

    signature = inspect.signature(command)
    parameters = list(map(_worded, signature.parameters.values()))
    vars(worded)["__signature__"] = signature.replace(parameters=parameters)
    worded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}  # Typer reads both.
    return worded


def _worded(parameter: inspect.Parameter) -> inspect.Parameter:
    if get_origin(parameter.annotation) is not Annotated:
        return parameter
    kind, described = get_args(parameter.annotation)
    described = copy(described)
    for part in ("help", "rich_help_panel"):
        if (text := getattr(described, part)) is not None:
            setattr(described, part, text.words() if isinstance(text, Later) else phrase(text))
    return parameter.replace(annotation=Annotated[kind, described])
