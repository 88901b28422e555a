"""Run in Pyodide: compiles mazepup's modules, naming each by the digest that publishing/page.py looks for."""

import ast
import hashlib
import marshal
import zipfile
from importlib.util import MAGIC_NUMBER


def without_hints(tree: ast.AST) -> ast.AST:
    """Python makes a second function to hold each function's type hints, and nothing in the lab reads them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return tree


with zipfile.ZipFile("/input.zip") as sources, zipfile.ZipFile("/output", "w", zipfile.ZIP_DEFLATED) as output:
    for name in sources.namelist():
        source = sources.read(name)
        try:
            code = compile(without_hints(ast.parse(source)), f"/packages/{name}", "exec")
        except SyntaxError:
            continue  # It goes in as source, and the error shows where it is imported.
        digest = hashlib.sha256(name.encode() + b"\0" + source).hexdigest()
        output.writestr(digest, MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
