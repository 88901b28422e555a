"""Turns a figure's generator into the plain program that a student reads.

Its imports go first, and then its settings. `yield x` becomes `picture = x`, and the picture is printed at the end.
`phrase("rate {rate}", rate=rate)` becomes `f"rate {rate}"`.
"""

import ast
import re
import textwrap
from collections.abc import Callable, Mapping
from functools import cache
from string import Formatter
from typing import Any

from mazepup.basics.messages import phrase


def shown_program(function: Callable[..., Any], settings: Mapping[str, Any], title: str) -> str:
    """Write the program, with these values for its settings."""
    imports, body = _parts(function)
    given = "\n".join(f"{name} = {_literal(value)}" for name, value in settings.items())
    return "\n\n".join(filter(None, [f"# {title}\n{imports}", given, f"{body}\nprint(picture)\n"]))


def _literal(value: Any) -> str:
    if not isinstance(value, str):
        return repr(value)
    return f'"{value}"' if repr(value) == f"'{value}'" and '"' not in value else repr(value)


@cache
def _source(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _parts(function: Callable[..., Any]) -> tuple[str, str]:
    source, first_line = _source(function.__code__.co_filename), function.__code__.co_firstlineno
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    tree = next(node for node in functions if node.decorator_list and node.decorator_list[0].lineno == first_line)
    starts = [0, 0, *(found.end() for found in re.finditer(b"\n", source))]  # Of each line, counting from 1.

    def span(node: Any) -> tuple[int, int]:
        return starts[node.lineno] + node.col_offset, starts[node.end_lineno] + node.end_col_offset

    def written(node: ast.AST, first: int = 0, end: int = 0) -> str:
        """A node's source, with the changes made."""
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Yield) and (given := node.value.value):
            picture = written(given.elts[0] if isinstance(given, ast.Tuple) else given)
            return "\0" if picture == "picture" else f"picture = {picture}"
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "phrase":
            fields = {each.arg: written(each.value).replace('"', "'") for each in node.keywords}
            return _text(phrase(ast.literal_eval(node.args[0])), fields)
        if isinstance(node, ast.AnnAssign) and node.value:
            return f"{written(node.target)} = {written(node.value)}"
        first, end = (first, end) if end else span(node)
        pieces = []
        for child in sorted(_placed_children(node), key=span):
            if span(child)[0] >= first and not isinstance(node, ast.JoinedStr):
                pieces += [source[first : span(child)[0]].decode(), written(child)]
                first = span(child)[1]
        return "".join(pieces) + source[first:end].decode()

    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    last_line = starts[(tree.end_lineno or 0) + 1]
    body = written(tree, starts[(imports[-1].end_lineno or 0) + 1], last_line)
    body = re.sub(r" *# (?:type: ignore|noqa|verbatim).*|\n *\0.*", "", body.replace("\r", ""))
    return "\n".join(map(ast.unparse, imports)), textwrap.dedent(body).strip("\n")


def _placed_children(node: ast.AST) -> list[ast.AST]:
    """The nodes just inside this one that have a place in the source."""
    found: list[ast.AST] = []
    for child in ast.iter_child_nodes(node):
        found += [child] if hasattr(child, "lineno") else _placed_children(child)
    return found


def _text(message: str, fields: Mapping[Any, str]) -> str:
    """Write a message as a string, or as an f-string if it has fields.

    >>> print(_text("rate {rate:g}", {"rate": "2 * rate"}))
    f"rate {2 * rate:g}"
    """
    if not fields:
        return _literal(message)
    pieces = []
    for words, name, form, _ in Formatter().parse(message):
        pieces.append(words.replace('"', '\\"'))
        if name:
            pieces.append("{" + fields[name] + (f":{form}" if form else "") + "}")
    return 'f"' + "".join(pieces) + '"'
