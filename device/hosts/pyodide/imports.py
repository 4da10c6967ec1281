"""Finds what apps import that Pyodide does not have."""

import ast
import importlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from ...core.errors import PalmtopError
from ...packages import textfiles
from ...packages.bundle import Bundle


class Import(NamedTuple):
    path: str
    line: int
    module: str
    names: list[str]


def check_imports(bundle: Bundle, modules: Collection[str]) -> None:
    """Call it on code that compiles, with the top-level modules that there are.

    What a trusted app names is imported as well. A foreign app causes no import.
    """
    for found in imports_in(bundle.files):
        package = found.module.partition(".")[0]
        missing = None if package in modules or package == "device" else package
        if bundle.is_trusted:
            missing = _missing(found.module, found.names)
        if missing:
            raise PalmtopError(
                f"{bundle.id}/{found.path}, line {found.line}: the page's Python has no {missing}. "
                "Take the import out, or put it under `try` and `except ImportError`."
            )


def imports_in(files: Mapping[str, bytes]) -> Iterator[Import]:
    """Each absolute import that this code cannot do without."""
    for path in (path for path in files if path.endswith(".py")):
        for node in _needed(ast.parse(textfiles.decode_source(files[path], path))):
            if isinstance(node, ast.Import):
                yield from (Import(path, node.lineno, alias.name, []) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield Import(path, node.lineno, node.module, [alias.name for alias in node.names])


def _needed(node: ast.AST) -> Iterator[ast.AST]:
    """Leaves out what only a type checker or a script runs, and what handles its own failure."""
    yield node
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.If(test=test) if _mentions(test, "TYPE_CHECKING", "__name__", "sys.platform"):
            children = ()
        case ast.Try(handlers=handlers) if any(
            _mentions(handler.type, "ImportError", "ModuleNotFoundError") for handler in handlers
        ):
            children = ()
    for child in children:
        if not isinstance(child, ast.expr):  # An expression holds no import.
            yield from _needed(child)


def _mentions(expression: ast.expr | None, *names: str) -> bool:
    source = ast.unparse(expression) if expression else ""
    return any(name in source for name in names)


def _missing(module: str, names: list[str]) -> str | None:
    name = module
    try:
        found = importlib.import_module(module)
        for member in names:
            if member != "*" and not hasattr(found, member):
                importlib.import_module(name := f"{module}.{member}")
    except ImportError:
        return name
    return None
