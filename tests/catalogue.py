"""Finds words for people that do not pass through the catalogue. `python tests/catalogue.py PATH...` lists them."""

import ast
import re
import sys
from pathlib import Path

CATALOGUE = {"phrase": 1, "plural": 2, "deferred": 1, "marked_up": 1}  # How many of its first arguments are messages.
FOR_DEVELOPERS = {"TypeError", "ValueError", "LookupError", "RuntimeError", "TimeoutError", "NotImplementedError"}
FOR_MACHINES = {"compile", "fullmatch", "match", "search", "sub", "findall", "finditer", "execute", "executemany"}
FOR_MACHINES |= {"TypeVar", "NewType", "cast", "strftime", "Markup"}
ATTRIBUTES = ("class_", "style", "look", "data_", "id", "d", "viewBox", "transform", "rel", "sandbox", "http_equiv")
SENTENCE = re.compile(r"(?:^|[.?!] )\W?[A-Z][a-z']* [a-z{]|\b[a-z']+ [a-z']+(?: [a-z']+\b|[.?!](?: |$))")
LABEL = re.compile(r"(?!(?:Enter|Space|Escape|Home|End)$)[A-Z][a-z]+[.?!:]?")
MARK = "# verbatim"  # On a line whose text is code, data, a name, or a message for developers.


def called(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", "")


def text_of(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)


def literals(node):
    """Each piece of text that might be shown, and is not in the catalogue."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        yield node
        children = [part.value for part in getattr(node, "values", []) if isinstance(part, ast.FormattedValue)]
    elif isinstance(node, ast.Call) and called(node) in CATALOGUE:
        messages = [each for each in node.args[: CATALOGUE[called(node)]] if isinstance(each, ast.Constant)]
        children = [child for child in children if child not in messages]
    elif (
        (isinstance(node, ast.Call) and called(node) in FOR_DEVELOPERS | FOR_MACHINES)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or (isinstance(node, ast.keyword) and (node.arg in ATTRIBUTES or (node.arg or "").startswith("data_")))
        or (isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ("__all__", "__slots__"))
        or isinstance(node, ast.Assert | ast.arg)
    ):
        children = []
    hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in children:
        if child not in hints:
            yield from literals(child)


def strays(source, *, labels=False):
    """The nodes that read like words for people. With `labels`, so does one word with a capital letter."""
    lines = source.splitlines()
    for node in literals(ast.parse(source)):
        text = text_of(node)
        is_marked = any(MARK in line for line in lines[node.lineno - 1 : node.end_lineno])
        if not is_marked and (SENTENCE.search(text) or (labels and LABEL.fullmatch(text))):
            yield node


def has_labels(path):
    return "/lab/" in path.as_posix() or "/classroom/" in path.as_posix()


if __name__ == "__main__":
    for given in map(Path, sys.argv[1:]):
        for path in sorted(given.resolve().rglob("*.py")) if given.is_dir() else [given.resolve()]:
            for node in strays(path.read_text("utf-8"), labels=has_labels(path)):
                print(f"{path}:{node.lineno}: {text_of(node)[:100]!r}")
