"""Imports the modules in /job/wanted.txt, and compiles all that they bring in to /job/out."""

import ast
import importlib
import marshal
import sys
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

_UNCHECKED_HASH = b"\1\0\0\0" + bytes(8)  # Such a .pyc needs no source beside it.
_HAS_DOCSTRING = ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef


def main() -> None:
    for name in Path("/job/wanted.txt").read_text().split():
        with suppress(ImportError):  # `from a import b` may name a module or a member.
            importlib.import_module(name)
    for module in list(sys.modules.values()):
        spec: Any = getattr(module, "__spec__", None)
        if spec and spec.has_location:
            path, data = spec.origin.removeprefix("/library/"), Path(spec.origin).read_bytes()
            if path.endswith(".py"):  # Any other is an extension.
                path, data = f"{path}c", _compiled(data, path.removeprefix("site-packages/"))
            target = Path("/job/out", path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)


def _compiled(source: bytes, path: str) -> bytes:
    """Docstrings are emptied and not removed, because some libraries edit theirs."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, _HAS_DOCSTRING) and ast.get_docstring(node, clean=False):
            first: Any = node.body[0]
            first.value.value = ""
        elif "_add_newdocs" in path and isinstance(node, ast.Constant) and "\n" in str(node.value):
            node.value = ""  # numpy keeps the docstrings of its C functions in these modules.
    # numpy is made for `python -OO`, and asserts what its docstrings hold unless they are gone.
    level = 2 if path.startswith("numpy/") else 0
    code = compile(tree, path, "exec", dont_inherit=True, optimize=level)
    return MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


if __name__ == "__main__":
    main()
